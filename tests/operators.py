"""Working at the operator's page."""

from itertools import count

from PySide6.QtCore import Qt

from inspector.devices.camera import Camera
from inspector.domain.rig import Rig
from inspector.domain.shots import Shot
from tests.desks import click, dialog, until, visit
from tests.pictures import part

STAIN = (60, 96)


class WasherNest(Camera):
    """A live camera. Set `stain` to load a bad washer, or `fault` to break it."""

    name, is_live = "washer nest", True

    def __init__(self):
        self.stain = self.fault = None
        self.closings, self._seeds = 0, count(100)

    def grab(self, level, seconds, guard):
        if self.fault:
            raise self.fault
        return Shot("", part("washer", next(self._seeds), self.stain))

    def preview(self, guard):
        return self.grab(None, 0, guard)

    def close(self):
        self.closings += 1


def at_the_line(qtbot, desk, camera, **rig):
    desk.session.line.use(Rig(rate=1000).changed(**rig), camera)
    return visit(qtbot, desk, "line")


def shown(page):
    return page.pane.shown.unit.result


def rest(qtbot, page):
    """Until the line has stopped and everything is read."""
    until(qtbot, lambda: not page.session.line.is_busy and page.session.fetcher.is_idle)


def run_to_the_end(qtbot, page):
    click(qtbot, page.run)
    rest(qtbot, page)


def press(qtbot, page, key=Qt.Key.Key_Return):
    qtbot.keyClick(page.window().focusWidget(), key)


def scan(qtbot, page, serial):
    qtbot.keyClicks(page.window().focusWidget(), serial)
    press(qtbot, page)


def asked(qtbot, page, words):
    until(qtbot, lambda: page.control.question and words in page.question.text.text())


def inspect(qtbot, page, serial):
    """Scans a unit, and returns its result once the line wants the next."""
    before = page.pane.recent.rows[:1]
    scan(qtbot, page, serial)
    until(qtbot, lambda: page.pane.recent.rows[:1] != before)
    until(qtbot, lambda: page.control.question or not page.session.line.is_busy)
    until(qtbot, lambda: page.session.fetcher.is_idle)
    return page.pane.recent.rows[0].unit.result


def skip_the_check(qtbot, page):
    click(qtbot, page.check.skip)
    click(qtbot, dialog(qtbot, page).ok)
    until(qtbot, lambda: page.session.fetcher.is_idle)


def audited(station):
    return [(one.action, one.detail) for one in station.workspace.database.audit.latest()]
