import csv
from ipaddress import ip_address

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from inspector import Station
from inspector.domain.capture import CameraSettings
from inspector.domain.rig import Rig
from inspector.gui.settings import devices_tab
from inspector.station import doctor
from inspector.station.rig_changes import StoredRig
from tests.desks import click, dialog, settle, until, visit
from tests.lines import free_port
from tests.producers import TLSIMU, TLSIMU_MONO

DEVICES, PREFERENCES, AUDIT, DOCTOR = range(4)


@pytest.fixture
def open_settings(qtbot, open_desk):
    def open_settings(station, tab=DEVICES):
        desk = open_desk(station)
        page = visit(qtbot, desk, "settings")
        qtbot.mouseClick(page.tabs, Qt.MouseButton.LeftButton, pos=page.tabs.tabRect(tab).center())
        settle(qtbot, desk)
        return desk, (page.devices, page.preferences, page.audit, page.doctor)[tab]

    return open_settings


def retype(qtbot, field, text):
    assert field.isVisible()
    field.clear()
    qtbot.keyClicks(field, text)


def save(qtbot, desk, tab):
    click(qtbot, tab.bar.save)
    settle(qtbot, desk)
    return tab.bar.message.text()


def last_entry(station):
    (entry,) = station.workspace.database.audit.latest(1)
    return entry.who, entry.action, entry.detail


def test_a_folder_becomes_the_lines_camera(qtbot, open_settings, station, images):
    desk, tab = open_settings(station)
    assert "where the frames come from" in save(qtbot, desk, tab)
    tab.camera.kind.choose("folder")
    assert not any(one.isVisible() for one in (tab.camera.finder, tab.camera.trigger, tab.plc))
    retype(qtbot, tab.camera.folder.text, str(images / "absent"))
    save(qtbot, desk, tab)
    until(qtbot, lambda: "There is no folder" in tab.bar.message.text())
    retype(qtbot, tab.camera.folder.text, str(images / "test"))
    assert "Saved" in save(qtbot, desk, tab)
    camera = f"folder:{images / 'test'}"
    assert last_entry(station) == ("engineer", "changed the devices", f"camera = {camera}")
    until(qtbot, lambda: desk.session.line.equipment)
    assert desk.session.line.equipment.rig == station.rig == Rig(camera=camera)


def test_a_hot_folder_takes_no_pattern_driver(qtbot, open_settings, station, tmp_path):
    station.setup(camera="sim", driver="line:COM3")
    desk, tab = open_settings(station)
    tab.camera.kind.choose("hot")
    retype(qtbot, tab.camera.folder.text, str(tmp_path))
    assert not any(one.isVisible() for one in (tab.cycle.driver, tab.cycle.port, tab.cycle.baud))
    save(qtbot, desk, tab)
    assert station.rig == Rig(camera=f"hot:{tmp_path}")


def test_devices_do_not_change_under_a_running_line(qtbot, open_settings, station, images):
    rig = station.setup(camera=f"folder:{images / 'test'}", start="operator")
    desk, tab = open_settings(station)
    desk.session.line.open(rig)
    until(qtbot, lambda: desk.session.line.equipment)
    desk.session.line.start("washer")
    tab.camera.kind.choose("sim")
    assert "Stop the line" in save(qtbot, desk, tab)
    assert station.rig == rig


def test_every_stored_setting_is_shown_and_survives_saving(qtbot, open_settings, station):
    rig = station.setup(
        **{"camera": "genicam:7", "pattern": "{serial}", "producers": [TLSIMU], "rate": 0.125},
        **{"trigger": "hardware", "trigger_line": "Line3", "driver": "line:COM3", "baud": 9600},
        **{"plc": True, "plc_address": "127.0.0.2", "plc_port": 502, "start": "auto"},
        **{"plc_products": {1: "washer", 2: "washer", 9: "<b>retired"}, "plc_timeout_s": 3},
        **{"frame_timeout_s": 0.055, "pattern_timeout_s": 20},
        **{"plant": f"postgresql://line@127.0.0.1:{free_port()}/plant", "station_name": "A1"},
    )
    assert rig.model_dump(exclude_defaults=True).keys() == rig.model_dump().keys()
    desk, tab = open_settings(station)
    assert tab.plc.numbers["washer"].text() == "1, 2"
    retype(qtbot, tab.cycle.baud, "19200")
    save(qtbot, desk, tab)
    assert station.rig == rig.changed(baud=19200)
    assert last_entry(station)[2] == "baud = 19200"


def test_a_wrong_value_is_named_and_loses_no_edit(qtbot, monkeypatch, open_settings, station):
    monkeypatch.setattr(devices_tab, "serial_ports", lambda: ["COM7"])
    station.draft.clone("washer", "twin", accept=True)
    desk, tab = open_settings(station)
    tab.camera.kind.choose("sim")
    tab.cycle.driver.choose("plc")
    assert "only when its link is on" in save(qtbot, desk, tab)
    tab.cycle.driver.choose("line")
    assert "board's port" in save(qtbot, desk, tab)
    tab.cycle.port.setEditText(tab.cycle.port.itemText(0))
    tab.cycle.start.choose("plc")
    retype(qtbot, tab.plc.numbers["washer"], "3")
    for field, wrong, cause, right in (
        (tab.plc.address, "plc.example", "plc address cannot be plc.example", ""),
        (tab.cycle.timeout, "0", "pattern timeout", "20"),
        (tab.plc.numbers["twin"], "x", "'x' is not a product number", ""),
        (tab.plc.numbers["twin"], "3", "Two products have the number 3", "4"),
    ):
        retype(qtbot, field, wrong)
        assert cause in save(qtbot, desk, tab)
        assert (field.text(), station.rig) == (wrong, Rig())
        retype(qtbot, field, right)
    visit(qtbot, desk, "replay")
    visit(qtbot, desk, "settings")
    save(qtbot, desk, tab)
    rig = station.rig
    assert (rig.plc, rig.plc_address, rig.driver) == (True, ip_address("127.0.0.1"), "line:COM7")
    assert (rig.plc_products, rig.pattern_timeout_s) == ({3: "washer", 4: "twin"}, 20)


def test_a_camera_is_found_through_a_picked_producer(
    qtbot, monkeypatch, open_settings, station, tmp_path
):
    (broken := tmp_path / "broken.cti").write_bytes(b"not a library")
    monkeypatch.setattr(
        QFileDialog, "getOpenFileNames", lambda *_, **__: ([TLSIMU, str(broken)], "")
    )
    desk, tab = open_settings(station)
    tab.camera.kind.choose("genicam")
    finder = tab.camera.finder
    click(qtbot, finder.add)
    click(qtbot, finder.search)
    until(qtbot, finder.search.isEnabled)
    assert "broken.cti" in finder.status.text()
    finder.cameras.selectRow(0)
    click(qtbot, finder.remove)
    save(qtbot, desk, tab)
    assert station.rig == Rig(camera=f"genicam:{TLSIMU_MONO}", producers=(TLSIMU,))


def test_closing_during_a_search_leaves_no_process(qtbot, open_settings, station):
    station.setup(camera=f"genicam:{TLSIMU_MONO}", producers=[TLSIMU])
    desk, tab = open_settings(station)
    before = set(psutil.Process().children())
    click(qtbot, tab.camera.finder.search)
    until(
        qtbot, lambda: set(psutil.Process().children()) - before or tab.camera.finder.cameras.rows
    )
    desk.window().close()
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    "damage", [b"rate = -1", b"rate = fast", b"colour = 'red'", b"\xff\xfe", b"pattern = 'open"]
)
def test_what_can_be_read_of_a_damaged_file_is_kept(tmp_path, damage):
    settings = {"camera": "sim", "driver": "plc", "plc": True, "producers": [TLSIMU, TLSIMU * 2]}
    rig = Station(tmp_path).setup(**settings, plc_products={3: "washer"})
    file = tmp_path / "station.toml"
    file.write_bytes(damage + b"\r\n" + file.read_bytes().replace(b"\n", b"\r\n"))
    stored = StoredRig.of(Station(tmp_path))
    assert stored.rig == rig
    assert "station.toml" in stored.fault


def test_a_damaged_file_is_mended(qtbot, open_settings, station, workspace):
    (workspace / "station.toml").write_text("rate = 2\ncamera = sim\n")
    desk, tab = open_settings(station)
    assert "line 2" in tab.bar.message.text()
    tab.camera.kind.choose("sim")
    assert "Saved" in save(qtbot, desk, tab)
    assert station.rig == Rig(camera="sim", rate=2)
    assert "camera = sim" in (workspace / "station.toml.damaged").read_text()


def test_preferences_are_checked_stored_and_announced(qtbot, open_settings, station):
    desk, tab = open_settings(station, PREFERENCES)
    tab.keep_images.choose("rejects")
    tab.language.choose("zh_CN")
    retype(qtbot, tab.rejects, "1")
    assert "rejects to alarm cannot be 1" in save(qtbot, desk, tab)
    retype(qtbot, tab.rejects, "5")
    with qtbot.waitSignal(desk.session.preferences_changed):
        assert "next opened" in save(qtbot, desk, tab)
    assert desk.session.preferences == station.workspace.database.preferences()
    assert last_entry(station)[2] == "language = zh_CN, keep_images = rejects, rejects_to_alarm = 5"


def test_an_operator_chooses_the_language(qtbot, open_desk, station):
    desk = open_desk(station, engineer=False)
    click(qtbot, desk.navigation.language_button)
    asked = dialog(qtbot, desk)
    asked.language.choose("zh_CN")
    click(qtbot, asked.ok)
    settle(qtbot, desk)
    assert station.workspace.database.preferences().language == "zh_CN"
    assert not desk.session.is_engineer


def test_the_audit_log_is_searched_and_exported(
    qtbot, monkeypatch, open_settings, station, tmp_path
):
    for detail in ("=1+1 at 100%", "1000 units", "<b>x at 100%"):
        station.audit("overrode a refusal", detail)
    desk, tab = open_settings(station, AUDIT)
    assert tab.table.rows[-1].action == "released"
    retype(qtbot, tab.search, "100% OVERRODE")
    settle(qtbot, desk)
    tab.table.selectRow(0)
    assert (tab.count.text(), tab.detail.toPlainText()) == ("Entries: 2", "<b>x at 100%")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "a.csv"), ""))
    click(qtbot, tab.export)
    settle(qtbot, desk)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as sheet:
        assert [row["detail"] for row in csv.DictReader(sheet)] == ["<b>x at 100%", "'=1+1 at 100%"]


def test_the_doctor_blames_a_missing_camera_but_not_one_in_use(
    qtbot, monkeypatch, open_settings, station
):
    station.setup(camera=f"genicam:{TLSIMU_MONO}", producers=[TLSIMU])
    find = doctor.find_cameras
    monkeypatch.setattr(doctor, "find_cameras", lambda _, guard: find([], guard))

    def cameras():
        until(qtbot, tab.check.isEnabled)
        return [one.health for one in tab.findings if one.subject == "Cameras"]

    desk, tab = open_settings(station, DOCTOR)
    assert cameras() == [doctor.Health.FAULT]
    assert "Faults to mend" in tab.summary.text()
    desk.session.line.open(station.rig)
    until(qtbot, lambda: desk.session.line.equipment)
    with qtbot.waitSignal(desk.session.line.previewed, timeout=60_000):
        desk.session.line.preview(CameraSettings())
    click(qtbot, tab.check)
    assert cameras() == [doctor.Health.OK]
