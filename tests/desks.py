"""Driving the window as a person does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

PATIENCE = 120_000


def click(qtbot, button):
    assert button.isEnabled()
    assert button.isVisible()
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def until(qtbot, condition):
    qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


def settle(qtbot, desk):
    """Until no job runs and no read is outstanding."""
    until(qtbot, lambda: not desk.session.is_busy and desk.session.fetcher.is_idle)


def visit(qtbot, desk, name):
    click(qtbot, desk.navigation.buttons[name])
    settle(qtbot, desk)
    assert desk.current == name
    return desk.page(name)


def dialog(qtbot, desk, kind=QDialog):
    """The one that is open, once it is."""

    def shown():
        return [one for one in desk.window().findChildren(kind) if one.isVisible()]

    until(qtbot, shown)
    return shown()[-1]


def notice(desk):
    return desk.job_bar.message.text() if desk.job_bar.isVisible() else ""
