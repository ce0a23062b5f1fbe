from threading import Event

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from inspector import InspectorError, Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.hot_folder import HotFolder
from inspector.devices.waiting import pause
from inspector.domain.records import Context, Purpose, Review
from inspector.domain.results import UnitResult
from inspector.domain.rig import Rig
from inspector.domain.shots import Shot
from inspector.gui.line import recent_units
from inspector.gui.roles import SignInDialog
from inspector.station.passwords import set_password
from inspector.station.shift import note_check, skip_check
from tests.desks import PATIENCE, click, dialog, notice, until
from tests.lines import Nest, free_port, records, sql
from tests.operators import (
    STAIN,
    WasherNest,
    asked,
    at_the_line,
    audited,
    inspect,
    press,
    rest,
    run_to_the_end,
    scan,
    shown,
    skip_the_check,
)
from tests.panels import panel
from tests.plc import SimulatedPlc


@pytest.fixture
def nest():
    return WasherNest()


@pytest.fixture
def due(qtbot, open_desk, station, nest):
    return at_the_line(qtbot, open_desk(station, engineer=False), nest)


@pytest.fixture
def page(qtbot, due):
    skip_the_check(qtbot, due)
    return due


def name_the_lot(qtbot, page, lot, operator=""):
    click(qtbot, page.change_lot)
    form = dialog(qtbot, page)
    qtbot.keyClicks(form.lot, lot)
    qtbot.keyClicks(form.operator, operator)
    click(qtbot, form.ok)
    rest(qtbot, page)


def check(qtbot, page, nest, known_bad=STAIN):
    click(qtbot, page.check.begin)
    for words, stain in (("golden", None), ("known-bad", known_bad)):
        asked(qtbot, page, words)
        nest.stain = stain
        press(qtbot, page)
    rest(qtbot, page)
    nest.stain = None


def pick(qtbot, page, place):
    table = page.pane.recent
    spot = table.visualRect(table.model().index(place, 1)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def key_event(page, key, text="", *, repeat=False, at=0):
    event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, repeat)
    event.setTimestamp(at)
    QApplication.sendEvent(page.serial, event)


def test_a_shift_from_its_check_to_a_restart(qtbot, due, nest, station, workspace, open_desk):
    page = due
    name_the_lot(qtbot, page, "<b>L1", "=Ana")
    scan(qtbot, page, "early")
    assert "shift check" in notice(page.window().desk)
    assert not page.session.line.is_busy
    check(qtbot, page, nest)
    assert page.status.shift.text().endswith("passed")
    assert not page.check.isVisible()
    assert inspect(qtbot, page, "=1+1").verdict is Verdict.PASS
    assert (page.panel.banner.text(), page.panel.serial.text()) == ("✓ PASS", "=1+1")
    nest.stain = STAIN
    inspect(qtbot, page, "../a b")
    assert "defect at" in page.panel.reason.text()
    assert page.tally.first_pass_yield.text() == "50.0%"
    stored = sql(workspace, "SELECT purpose, lot, operator, serial FROM inspections")
    assert [row[0] for row in stored] == ["golden", "known-bad", "production", "production"]
    assert stored[-1][1:] == ("<b>L1", "=Ana", "../a b")
    page.window().close()

    page = at_the_line(qtbot, open_desk(Station(workspace)), nest)
    assert page.status.shift.text().endswith("passed")
    assert page.tally.counts.first_tests == {Verdict.PASS: 1, Verdict.FAIL: 1}
    name_the_lot(qtbot, page, "L2")
    assert page.tally.first_pass_yield.text() == "–"


def test_only_an_engineer_skips_after_a_known_bad_unit_passed(qtbot, open_desk, station, nest):
    set_password(station.workspace, "long enough", "engineer")
    page = at_the_line(qtbot, open_desk(station, password=True), nest)
    check(qtbot, page, nest, known_bad=None)
    assert page.panel.banner.text() == "✕ Check failed"
    assert "Call an engineer" in page.check.message.text()
    skip_the_check(qtbot, page)
    click(qtbot, dialog(qtbot, page, SignInDialog).cancel)
    click(qtbot, page.run)
    assert not page.session.line.is_busy
    skip_the_check(qtbot, page)
    form = dialog(qtbot, page, SignInDialog)
    qtbot.keyClicks(form.password, "long enough\r")
    until(qtbot, lambda: page.status.shift.text().endswith("skipped"))
    assert not page.session.is_engineer
    entry = station.workspace.database.audit.latest()[0]
    assert (entry.who, entry.action) == ("engineer", "skipped the shift check")


def test_a_failed_check_holds_up_a_hot_folder_and_a_plc_that_may_order_it(
    qtbot, open_desk, station, nest
):
    station.clone("washer", "other")
    note_check(station, UnitResult("A", "other", 1, Verdict.PASS, "", ()), Purpose.KNOWN_BAD)
    skip_check(station, "washer", by_engineer=False)
    desk = open_desk(station)
    page = at_the_line(qtbot, desk, nest, plc=True, plc_products={2: "other"})
    assert "may order other" in page.check.message.text()
    click(qtbot, page.run)
    assert not desk.session.line.is_busy
    at_the_line(qtbot, desk, HotFolder(station.workspace.folder / "models", Rig()))
    assert page.control.gate.is_open
    page.product.choose("other")
    until(qtbot, lambda: "Call an engineer" in page.check.message.text())
    assert not page.control.gate.is_open


def test_a_product_that_is_withdrawn_is_not_replaced_by_another(qtbot, open_desk, station, nest):
    station.clone("washer", "other")
    page = at_the_line(qtbot, open_desk(station), nest)
    page.product.choose("other")
    page.session.change("Going back", lambda _: station.versions.roll_back())
    until(qtbot, lambda: "other is no longer released" in page.panel.reason.text())
    page.refresh()
    assert (page.product.value, page.run.isEnabled(), page.product.isEnabled()) == (
        None,
        False,
        True,
    )


def test_a_check_that_runs_out_stops_the_next_unit(qtbot, page, station, monkeypatch):
    inspect(qtbot, page, "A")
    monkeypatch.setattr("inspector.station.shift._holds", lambda *_: False)
    scan(qtbot, page, "B")
    assert (page.check.isVisible(), page.serial.text()) == (True, "B")
    assert page.panel.banner.text() == "No verdict"
    assert records(station) == [("A", "PASS")]


def test_a_line_that_starts_its_own_units_stops_with_its_check(
    qtbot, open_desk, station, nest, monkeypatch
):
    page = at_the_line(qtbot, open_desk(station), nest, start="auto", rate=0.001)
    skip_the_check(qtbot, page)
    click(qtbot, page.run)
    until(qtbot, lambda: page.pane.shown)
    monkeypatch.setattr("inspector.station.shift._holds", lambda *_: False)
    rest(qtbot, page)
    assert "the shift check is due" in notice(page.window().desk)
    assert (page.check.isVisible(), len(records(station))) == (True, 1)


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_F9])
def test_a_pedal_starts_one_unit_however_long_it_is_held(qtbot, page, station, key):
    key_event(page, key)
    until(qtbot, lambda: page.pane.shown and page.control.question)
    key_event(page, key, repeat=True)
    assert page.control.question
    assert len(records(station)) == 1


def test_a_space_after_a_pause_is_the_pedal(qtbot, page):
    key_event(page, Qt.Key.Key_A, "A", at=1000)
    key_event(page, Qt.Key.Key_Space, " ", at=3000)
    until(qtbot, lambda: page.pane.shown)
    assert shown(page).serial == "A"


def test_the_scanner_reaches_the_serial_whatever_was_clicked(qtbot, page):
    with qtbot.waitActive(page.window(), timeout=PATIENCE):
        page.window().activateWindow()
    inspect(qtbot, page, "first")
    for clicked in (page.run, page.pane.recent, page.pane.viewer.view, page.pane.viewer.raw):
        clicked.setFocus(Qt.FocusReason.MouseFocusReason)
        assert QApplication.focusWidget() is page.serial
    assert inspect(qtbot, page, "second").serial == "second"


def test_each_level_is_asked_for_and_the_last_pass_goes(qtbot, open_desk, line_station):
    nest = Nest(panel())
    page = at_the_line(qtbot, open_desk(line_station), nest)
    skip_the_check(qtbot, page)
    scan(qtbot, page, "<b>7")
    for level in nest.frames:
        asked(qtbot, page, f"Show {level}")
        nest.shown = level
        if level == "gray":
            scan(qtbot, page, "next")
            assert page.control.question
        press(qtbot, page)
    asked(qtbot, page, "Load a unit")
    assert (page.panel.serial.text(), page.panel.banner.text()) == ("<b>7", "✓ PASS")
    press(qtbot, page)
    asked(qtbot, page, "Show")
    assert (page.panel.banner.text(), page.pane.viewer.unit) == ("Inspecting…", None)
    run_to_the_end(qtbot, page)
    assert records(line_station) == [("<b>7", "PASS"), ("next", "ERROR")]


def test_a_retest_keeps_both_records_and_does_not_pass(qtbot, page, nest, station):
    nest.stain = STAIN
    inspect(qtbot, page, "A")
    nest.stain = None
    click(qtbot, page.pane.retest)
    asked(qtbot, page, "Load A again")
    inspect(qtbot, page, "")
    assert records(station) == [("A", "FAIL"), ("A", "REVIEW")]
    assert (page.panel.banner.text(), page.panel.remark.text()[:6]) == ("? REVIEW", "Retest")
    assert (page.tally.first_pass_yield.text(), page.tally.retests.text()) == ("0.0%", "1")
    assert inspect(qtbot, page, "B").verdict is Verdict.PASS


def test_an_earlier_unit_is_retested_from_its_own_files(qtbot, open_desk, station, images):
    page = at_the_line(qtbot, open_desk(station), FolderCamera.open(images / "test"))
    run_to_the_end(qtbot, page)
    pick(qtbot, page, 7)
    first = shown(page)
    assert page.pane.heading.text() == f"Earlier unit: ✕ FAIL  {first.serial}"
    assert (page.panel.banner.text(), page.panel.serial.text()) == ("Earlier: ✕ FAIL", first.serial)
    click(qtbot, page.pane.retest)
    rest(qtbot, page)
    assert (shown(page).retest_of, shown(page).score) == (first.record_id, first.score)
    assert not page.pane.held_bar.isVisible()


def test_a_good_part_goes_to_review_and_keeps_its_verdict(qtbot, page, nest, station, workspace):
    nest.stain = STAIN
    ruled = inspect(qtbot, page, "A")
    station.workspace.database.history.set_review(ruled.record_id, Review.BAD)
    click(qtbot, page.pane.good)
    until(qtbot, lambda: "has been ruled on" in notice(page.window().desk))
    inspect(qtbot, page, "B")
    with qtbot.waitSignal(page.session.records_changed, timeout=PATIENCE):
        click(qtbot, page.pane.good)
    stored = sql(workspace, "SELECT verdict, review FROM inspections")
    assert stored == [("FAIL", "bad"), ("FAIL", "open")]
    assert ("sent a unit to review", "B of washer (FAIL, record 2)") in audited(station)
    assert (page.panel.banner.text(), page.pane.good.isEnabled()) == ("✕ FAIL", False)


def test_an_alarm_stays_until_it_is_acknowledged(qtbot, page, nest, station):
    nest.fault = InspectorError("The cable is loose.")
    for serial in "ABC":
        assert not page.alarms.isVisible()
        inspect(qtbot, page, serial)
    assert page.status.camera.text().endswith("no frames")
    nest.fault = None
    inspect(qtbot, page, "D")
    text = page.alarms.message.text()
    assert text.startswith("3 units in a row")
    click(qtbot, page.alarms.acknowledge)
    until(qtbot, page.alarms.isHidden)
    assert ("acknowledged an alarm", text) in audited(station)


def test_recent_units_keep_within_their_memory(qtbot, open_desk, station, images, monkeypatch):
    monkeypatch.setattr(recent_units, "_MOST_BYTES", 3 * 256 * 192 * 3)
    page = at_the_line(qtbot, open_desk(station), FolderCamera.open(images / "test" / "good"))
    run_to_the_end(qtbot, page)
    assert [one.unit.result.record_id for one in page.pane.recent.rows] == [6, 5, 4]


def test_the_plc_is_shown_and_never_told_to_ship_a_check_unit(qtbot, open_desk, station, nest):
    port = free_port()
    page = at_the_line(qtbot, open_desk(station), nest, plc=True, plc_port=port, plc_timeout_s=120)
    click(qtbot, page.check.begin)
    until(qtbot, lambda: page.control.state == "waiting for a unit")
    assert page.status.plc.text().endswith("PLC: not connected")
    with SimulatedPlc(port) as plc:
        until(qtbot, lambda: page.status.plc.text().endswith("PLC: connected"))
        outcome = plc.run_unit("golden")
    assert records(station) == [("golden", "PASS")]
    assert (outcome.verdict, outcome.ok) == ("REVIEW", False)


def test_work_of_another_page_is_not_shown_here(qtbot, page):
    inspect(qtbot, page, "A")
    line, has_asked = page.session.line, Event()

    def job(equipment, stop):
        def guard():
            has_asked.set()
            if stop.is_set():
                raise InspectorError("It was stopped.")

        equipment.operator.next_request(guard)

    line.lend(job)
    until(qtbot, lambda: has_asked.is_set() and not line.is_running)
    QApplication.processEvents()
    assert (page.control.question, page.run.isEnabled()) == ("", False)
    with qtbot.waitSignal(line.failed, timeout=PATIENCE):
        line.stop()
    rest(qtbot, page)
    assert (page.panel.banner.text(), page.run.isEnabled()) == ("No verdict", True)


def test_in_passive_mode_a_verdict_stays_until_the_next_panel_shows(qtbot, open_desk, line_station):
    nest = Nest(panel())
    seen = [nest.frames["black"]]
    nest.preview = lambda guard: pause(0.01, guard) or Shot("", seen[-1])
    page = at_the_line(
        qtbot, open_desk(line_station), nest, driver="passive", pattern_timeout_s=120
    )
    skip_the_check(qtbot, page)
    click(qtbot, page.run)
    for level in nest.frames:
        seen.append(nest.frames[level])
        until(qtbot, lambda level=level: page.control.level == level or page.pane.shown)
    until(qtbot, lambda: page.pane.shown and page.control.state.startswith("waiting"))
    assert page.panel.banner.text() == "✓ PASS"
    seen.append(nest.frames["black"])
    until(qtbot, lambda: page.panel.banner.text() == "Inspecting…")
    assert page.pane.heading.text().startswith("Earlier unit")


def test_a_verdict_never_stands_beside_another_units_picture(qtbot, open_desk, station, images):
    page = at_the_line(qtbot, open_desk(station), FolderCamera.open(images / "test"))
    run_to_the_end(qtbot, page)
    rows = page.pane.recent.rows
    passed, failed = rows[1], rows[7]

    def get_banner():
        assert page.panel.serial.text() == shown(page).serial
        return page.panel.banner.text(), page.panel.banner.property("verdict")

    pick(qtbot, page, 1)
    assert get_banner() == ("Earlier: ✓ PASS", "check")
    pick(qtbot, page, 7)
    page.control.judged.emit(passed.unit, Context())
    assert get_banner() == ("Earlier: ✕ FAIL", "FAIL")
    page.control.judged.emit(failed.unit, Context())
    assert get_banner() == ("✕ FAIL", "FAIL")
    pick(qtbot, page, 1)
    click(qtbot, page.pane.back)
    assert get_banner() == ("✕ FAIL", "FAIL")
