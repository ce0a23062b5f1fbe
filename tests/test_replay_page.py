import json
import shutil
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from inspector import Station, Verdict
from inspector.gui.replay import gallery
from inspector.station import replay
from inspector.station.folder_replay import Outcome, ReplayedUnit
from inspector.station.replay_listing import Order
from tests.desks import PATIENCE, click, notice, settle, until, visit
from tests.lines import records


def begin(qtbot, page, folder):
    page.source.folder.text.setText(str(folder))
    click(qtbot, page.start)


def replayed(qtbot, page, folder):
    begin(qtbot, page, folder)
    until(qtbot, lambda: not page.is_busy)
    return page.units.gallery.listing


def open_unit(qtbot, desk, page, place):
    view = page.units.gallery
    where = view.visualRect(view.model().index(place)).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=where)
    settle(qtbot, desk)
    return page.comparison.sides


def save(qtbot, monkeypatch, page, folder):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    click(qtbot, page.save)
    until(qtbot, lambda: not page.is_busy)


def test_an_operator_replays_a_folder_as_the_command_does(
    qtbot, monkeypatch, open_desk, station, images, tmp_path
):
    folder = shutil.copytree(images / "test", tmp_path / "in")
    (folder / "<b>x.png").write_bytes(b"cut")
    desk = open_desk(station, engineer=False)
    page = visit(qtbot, desk, "replay")
    assert not page.save.isEnabled()
    listing = replayed(qtbot, page, folder)
    station.replay("washer", folder, tmp_path / "command")
    lines = (tmp_path / "command" / "units.jsonl").read_text("utf-8")
    expected = [(one["serial"], one["verdict"]) for one in map(json.loads, lines.splitlines())]
    assert [(one.serial, *one.verdicts) for one in listing.shown] == expected
    assert " ".join(page.summary.counts.text().split()) == "✓ PASS 6 ✕ FAIL 6 ! ERROR 1"
    assert records(station) == []

    page.units.order.choose(Order.SCORE)
    side, other = open_unit(qtbot, desk, page, 0)
    assert (side.heading.text(), side.verdict.text()) == ("Version 1 · <b>x.png", "! ERROR")
    page.units.verdict.choose(Verdict.FAIL)
    assert page.units.shown.text() == "6 shown; 13 of 13 units inspected"
    scores = [one.outcomes[0].score for one in listing.shown]
    assert scores == sorted(scores, reverse=True)
    open_unit(qtbot, desk, page, 1)
    assert side.viewer.unit.result.serial == listing.shown[1].serial
    assert side.viewer.defects.count()
    assert not other.isVisible()
    until(qtbot, lambda: page.units.gallery.thumbnail(listing.shown[1]))

    save(qtbot, monkeypatch, page, tmp_path / "saved")
    assert (tmp_path / "saved" / "units.jsonl").read_text("utf-8") == lines
    assert "is saved in" in notice(desk)


def test_two_versions_side_by_side(qtbot, monkeypatch, open_desk, station, images, tmp_path):
    (task,) = station.products["washer"].tasks
    station.draft.configure("washer", thresholds={task.name: 0.5})
    desk = open_desk(station)
    page = visit(qtbot, desk, "replay")
    page.source.second.choose("active")
    begin(qtbot, page, images / "test")
    assert "two different versions" in page.progress.message.text()
    page.source.version.choose("candidate")
    listing = replayed(qtbot, page, images / "test")
    escapes = listing.changes()[Verdict.FAIL, Verdict.PASS]
    assert page.summary.changes.text().split() == f"✕ FAIL → ✓ PASS {escapes}".split()
    page.units.only_differing.click()
    assert len(listing.shown) == escapes

    first, second = open_unit(qtbot, desk, page, 0)
    assert [side.heading.text()[:9] for side in (first, second)] == ["Version 2", "Version 1"]
    assert [side.verdict.text() for side in (first, second)] == ["✕ FAIL", "✓ PASS"]
    for leader, follower, box in ((first, second, (9, 9, 8, 8)), (second, first, (200, 90, 8, 8))):
        leader.viewer.view.zoom_to(box)
        area = follower.viewer.view.shown_area
        assert area.contains(*box[:2])
        assert area.width() < 100

    save(qtbot, monkeypatch, page, tmp_path / "saved")
    reports = sorted(one.parent.name for one in (tmp_path / "saved").glob("*/report.html"))
    assert reports == ["version-1", "version-2"]


def test_both_versions_show_the_same_shot(qtbot, open_desk, line_station, images, tmp_path):
    shutil.copytree(min((images / "panels" / "test").iterdir()), tmp_path / "in" / "one")
    desk = open_desk(line_station)
    page = visit(qtbot, desk, "replay")
    page.source.second.choose(1)
    page.source.pattern.setEditText("{serial}/{level}")
    replayed(qtbot, page, tmp_path / "in")
    strips = [side.viewer.strip.buttons for side in open_unit(qtbot, desk, page, 0)]
    for leader, place in zip(strips, (0, 3), strict=True):
        click(qtbot, leader.button(place))
        assert [strip.checkedId() for strip in strips] == [place, place]


@pytest.mark.parametrize("is_closed", [False, True])
def test_stopping_keeps_what_is_done_and_leaves_no_thread(
    qtbot, monkeypatch, open_desk, station, images, is_closed
):
    desk = open_desk(station)
    page = visit(qtbot, desk, "replay")
    inspect = replay.inspect_unit

    def held_at_the_third(inspection, unit, repeats):
        assert unit.serial != "2.png" or page._worker.stop.wait(PATIENCE / 1000)
        return inspect(inspection, unit, repeats)

    monkeypatch.setattr(replay, "inspect_unit", held_at_the_third)
    begin(qtbot, page, images / "washers")
    until(qtbot, lambda: "2 of 24" in page.progress.message.text())
    if is_closed:
        desk.window().close()
        assert page._worker.isFinished()
    else:
        click(qtbot, page.progress.cancel)
        until(qtbot, page.start.isEnabled)
        assert page.units.shown.text() == "3 shown; 3 of 24 units inspected"
    assert not [one for one in threading.enumerate() if one.name.startswith("prefetch")]


def test_what_cannot_be_replayed_is_named(qtbot, open_desk, station, images, tmp_path):
    empty = visit(qtbot, open_desk(Station(tmp_path / "new")), "replay")
    assert "no product yet" in empty.empty.text()
    assert not empty.start.isEnabled()
    station.draft.clone("washer", "twin", accept=True)
    page = visit(qtbot, open_desk(station), "replay")
    replayed(qtbot, page, tmp_path / "absent")
    assert "There is no folder" in page.progress.message.text()
    page.source.product.choose("twin")
    assert page.source.version.value == "candidate"
    page.source.second.choose("active")
    replayed(qtbot, page, images / "test")
    assert page.progress.message.text() == "Version 1 has no product 'twin'."


def test_only_a_few_thumbnails_stay_in_memory(qtbot, open_desk, station, images):
    desk = open_desk(station)
    page = visit(qtbot, desk, "replay")
    real = replayed(qtbot, page, images / "test" / "good").shown[0]
    view = page.units.gallery
    for place in range(6, 3000):
        view.add(ReplayedUnit(place, "", (Outcome(Verdict.PASS, 0.5),), real.thumbnail))
    for place in range(0, 3000, 60):
        view.scrollTo(view.model().index(place))
        view.viewport().repaint()
    settle(qtbot, desk)
    assert len(view._thumbnails) == gallery._THUMBNAILS_KEPT
    assert view.thumbnail(view.listing.shown[2940])
