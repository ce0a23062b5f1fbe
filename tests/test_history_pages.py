from datetime import UTC, datetime, timedelta
from threading import Event

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit

from inspector import Station
from inspector.domain.records import Review
from inspector.domain.results import Verdict
from inspector.gui.history import record_table
from inspector.gui.history.period_picker import CHOSEN_DAYS
from inspector.station import history_export
from inspector.workspace.history_search import HistorySearch
from tests.desks import click, dialog, notice, settle, until, visit
from tests.histories import NOON, add
from tests.lines import PATIENCE, results, scripted
from tests.test_history_replay import BAD, GOOD, Frames


@pytest.fixture
def blank(tmp_path):
    return Station(tmp_path / "blank")


def choose_row(qtbot, desk, table, row):
    place = table.visualRect(table.model().index(row, 0)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    settle(qtbot, desk)


def save_as(qtbot, desk, button, path):
    click(qtbot, button)
    picker = dialog(qtbot, desk, QFileDialog)
    picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    picker.accept()


@pytest.mark.parametrize("name", ["history", "statistics"])
def test_without_records_a_page_says_so(qtbot, open_desk, blank, name):
    page = visit(qtbot, open_desk(blank, engineer=False), name)
    assert page.nothing.isVisible()
    assert "No unit has been inspected" in page.nothing.text()
    assert not page.exports.csv.isEnabled()


def test_each_control_narrows_the_search(qtbot, open_desk, blank):
    long = "<b>" + "wide " * 100
    add(blank.workspace, "A_1", at=NOON, product="retired")
    add(blank.workspace, "AB1", Verdict.FAIL, lot="L1")
    add(blank.workspace, long, Verdict.ERROR, lot=long, product=long, operator=long, reason=long)
    desk = open_desk(blank, engineer=False)
    page = visit(qtbot, desk, "history")
    bar = page.filters

    def serials():
        settle(qtbot, desk)
        return [record.serial for record in page.table.rows]

    assert serials() == [long, "AB1", "A_1"]
    assert page.detail.serial.text() == long
    assert "not kept" in page.detail.missing.text()
    assert not page.detail.replay.isEnabled()
    qtbot.keyClicks(bar.serial, "a")
    assert serials() == ["AB1", "A_1"]
    assert page.counts.text().split() == ["Records:", "2", "✓", "PASS", "1", "✕", "FAIL", "1"]
    qtbot.keyClicks(bar.serial, "_")
    assert serials() == ["A_1"]
    qtbot.keyClicks(bar.lot, "L1")
    assert (serials(), page.nothing.text()) == ([], "No record matches this search.")
    bar.serial.clear()
    assert serials() == ["AB1"]
    bar.lot.clear()
    for choice, value, found in (
        (bar.product, "retired", ["A_1"]),
        (bar.verdict, Verdict.FAIL, ["AB1"]),
        (bar.period.choice, 7, [long, "AB1"]),
    ):
        choice.choose(value)
        assert serials() == found
        choice.setCurrentIndex(0)
    bar.period.choice.choose(CHOSEN_DAYS)
    for edit in (bar.period.first, bar.period.last):
        edit.setDate(QDate(NOON.astimezone().date()))
    assert serials() == ["A_1"]
    visit(qtbot, desk, "statistics").period.choice.choose(CHOSEN_DAYS)
    assert desk.minimumSizeHint().width() <= 1200


def test_rows_load_on_scrolling_and_stay_put_as_units_arrive(qtbot, open_desk, blank, monkeypatch):
    monkeypatch.setattr(record_table, "ROWS_AT_ONCE", 25)
    monkeypatch.setattr(record_table, "_ROWS_AHEAD", 0)
    for n in range(40):
        add(blank.workspace, f"S{n}")
    desk = open_desk(blank)
    page = visit(qtbot, desk, "history")
    table = page.table
    assert len(table.rows) == 25
    choose_row(qtbot, desk, table, 2)
    table.scrollToBottom()
    until(qtbot, lambda: len(table.rows) == 40)
    top = table.rows[table.rowAt(0)]
    add(blank.workspace, "new")
    desk.session.records_changed.emit()
    settle(qtbot, desk)
    assert [record.id for record in table.rows] == list(range(41, 0, -1))
    assert table.rows[table.rowAt(0)] == top
    assert table.current.serial == page.detail.serial.text() == "S37"


def test_a_unit_is_shown_replayed_and_sent_to_review(qtbot, open_desk, station):
    results(station, "washer", Frames(BAD, GOOD), 2, scripted("=1+1", "=1+1"))
    desk = open_desk(station, engineer=False)
    view = visit(qtbot, desk, "history").detail
    facts = view.facts.values
    assert (facts["test"].text(), facts["review"].text()) == ("Retest", "Waiting")
    assert not view.review.isEnabled()
    click(qtbot, view.replay)
    settle(qtbot, desk)
    assert "had failed before" in view.outcome.text()

    view.tabs.setCurrentWidget(view.tests)
    choose_row(qtbot, desk, view.tests, 1)
    assert (view.verdict.text(), view.outcome.isVisible()) == ("✕ FAIL", False)
    assert view.viewer.view.outlines
    assert view.viewer.view.heat.image is None
    click(qtbot, view.replay)
    settle(qtbot, desk)
    assert view.outcome.text() == "Reproduced: version 1 gives FAIL again, with the same scores."
    assert view.viewer.view.heat.image is not None

    click(qtbot, view.review)
    until(qtbot, lambda: facts["review"].text() == "Waiting")
    database = station.workspace.database
    assert HistorySearch(database.connection).get(1).review is Review.OPEN
    assert database.audit.latest()[0].action == "sent a unit to review"


def test_a_failure_to_keep_images_is_shown(qtbot, open_desk, station):
    station.workspace.unit_images.write_text("in the way")
    results(station, "washer", Frames(GOOD), 1, scripted("A"))
    page = visit(qtbot, open_desk(station), "history")
    assert page.warning.isVisible()
    assert "unit-images" in page.warning.text()


def test_an_operator_exports_the_search(qtbot, open_desk, blank, tmp_path):
    for serial in ("wanted", "other"):
        add(blank.workspace, serial)
    desk = open_desk(blank, engineer=False)
    page = visit(qtbot, desk, "history")
    qtbot.keyClicks(page.filters.serial, "w")
    for suffix in ("csv", "html"):
        save_as(qtbot, desk, getattr(page.exports, suffix), tmp_path / "out")
        until(qtbot, page.exports.csv.isVisible)
        assert f"out.{suffix}. Records: 1." in notice(desk)
        text = (tmp_path / f"out.{suffix}").read_text(encoding="utf-8")
        assert ("wanted" in text, "other" in text) == (True, False)


def test_an_export_can_be_cancelled(qtbot, open_desk, blank, tmp_path, monkeypatch):
    add(blank.workspace)
    go_on, read = Event(), history_export.stored_results
    monkeypatch.setattr(
        history_export, "stored_results", lambda *asked: go_on.wait(PATIENCE) and read(*asked)
    )
    desk = open_desk(blank)
    exports = visit(qtbot, desk, "history").exports
    save_as(qtbot, desk, exports.csv, tmp_path / "out.csv")
    click(qtbot, exports.cancel)
    go_on.set()
    until(qtbot, exports.csv.isVisible)
    assert "cancelled" in notice(desk)
    assert not list(tmp_path.glob("out*"))


def test_statistics_follow_product_lot_and_period(qtbot, open_desk, blank):
    add(blank.workspace, product="plate")
    add(blank.workspace, lot="L1", at=datetime.now(UTC) - timedelta(20))
    failed = add(blank.workspace, "S", Verdict.FAIL, kinds=["spot", "line", "spot"])
    add(blank.workspace, "S", retest_of=failed)
    desk = open_desk(blank, engineer=False)
    page = visit(qtbot, desk, "statistics")

    def figures():
        settle(qtbot, desk)
        return [page.figures[name].text() for name in ("yield", "units", "FAIL", "retests")]

    assert (page.product.value, figures()) == ("washer", ["50.00%", "2", "1", "1"])
    assert list(page.trend.curve.yData) == [100, 0]
    assert [one.toPlainText() for one in page.pareto.figures] == ["2   Σ 67%", "1   Σ 100%"]
    assert {kind: len(dots.data) for kind, dots in page.map.dots.items()} == {"spot": 2, "line": 1}
    qtbot.keyClicks(page.lot, "L1")
    assert (figures(), page.no_defects.isVisible()) == (["100.00%", "1", "0", "0"], True)
    page.period.choice.choose(7)
    assert (figures()[0], page.nothing.isVisible()) == ("–", True)
    page.lot.clear()
    page.product.choose("plate")
    assert figures() == ["100.00%", "1", "0", "0"]
