import psutil
import pytest
from PySide6.QtCore import Qt

import inspector
from inspector import Station, Verdict
from inspector.devices.camera import Lineup
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.genicam.camera import GenICamCamera
from inspector.devices.waiting import unguarded
from inspector.domain.results import ShotResult
from inspector.domain.rig import Rig
from inspector.gui import application
from inspector.gui.widgets.shot_strip import ShotStrip
from inspector.imaging.decoding import write_image
from inspector.station.demo import demo_camera
from tests.desks import click, settle, until, visit
from tests.operators import at_the_line, run_to_the_end, shown
from tests.pictures import HEIGHT, QUICK, SMALL, WIDTH, part
from tests.producers import TLSIMU, TLSIMU_MONO, frame_number


def test_an_empty_workspace_leads_to_the_products(qtbot, open_desk, tmp_path):
    desk = open_desk(Station(tmp_path, QUICK))
    page = visit(qtbot, desk, "line")
    assert not page.run.isEnabled()
    assert page.setup.heading.text() == "No product yet"
    desk.session.page_wanted.disconnect()
    with qtbot.waitSignal(desk.session.page_wanted) as wanted:
        click(qtbot, page.setup.link)
    assert wanted.args == ["products"]


def test_a_missing_camera_is_explained(qtbot, open_desk, station, tmp_path, images):
    desk = open_desk(station)
    page = visit(qtbot, desk, "line")
    assert (page.setup.heading.text(), page.setup.link.text()) == (
        "No camera is chosen",
        "Open Settings",
    )
    desk.session.line.open(Rig(camera=f"folder:{tmp_path / 'absent'}"))
    until(qtbot, lambda: "no folder" in page.setup.advice.text())
    desk.session.line.open(Rig(camera=f"folder:{images / 'test'}"))
    until(qtbot, page.run.isEnabled)
    assert page.serial.isVisible()
    assert page.status.camera.text().endswith("Camera: stored images")


def test_a_defect_is_outlined_listed_and_zoomed_to(qtbot, open_desk, station, images):
    page = at_the_line(qtbot, open_desk(station), FolderCamera.open(images / "test" / "bad"))
    run_to_the_end(qtbot, page)
    viewer = page.pane.viewer
    assert page.tally.counts.first_tests == {Verdict.FAIL: 6}
    assert page.panel.banner.text() == "✕ FAIL"
    assert viewer.view.outlines[0].rect().contains(60, 96)
    for layer in (viewer.view.frame, viewer.view.heat):
        area = layer.mapRectToParent(layer.boundingRect())
        assert (area.width(), area.height()) == pytest.approx((WIDTH, HEIGHT))
    place = viewer.defects.visualItemRect(viewer.defects.item(0)).center()
    qtbot.mouseClick(viewer.defects.viewport(), Qt.MouseButton.LeftButton, pos=place)
    centre = viewer.view.shown_area.center()
    assert (centre.x(), centre.y()) == pytest.approx((60, 96), abs=20)


def test_a_new_version_takes_over_while_the_line_runs(qtbot, open_desk, station, images):
    endless = FolderCamera("washers", FolderCamera.open(images / "test" / "good").listing * 10_000)
    page = at_the_line(qtbot, open_desk(station), endless, rate=5)
    click(qtbot, page.run)
    until(qtbot, lambda: page.pane.shown)
    assert shown(page).version == 1
    plates = images / "plates"
    page.session.change(
        "Teaching", lambda progress: station.teach("plate", plates, kind="part", progress=progress)
    )
    until(qtbot, lambda: shown(page).version == 2 and "version 2" in page.status.model.text())
    assert (page.product.count(), page.product.value, page.run.text()) == (2, "washer", "Stop")
    click(qtbot, page.run)
    page.product.choose("plate")
    until(qtbot, lambda: not page.session.line.is_busy)
    assert (page.panel.banner.text(), page.pane.shown) == ("No verdict", None)


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_stopping_in_mid_teaching_changes_nothing(qtbot, open_desk, station, images, how):
    desk = open_desk(station)
    job = desk.session.job

    def lesson(report):
        def held(stage, done, total):
            report(stage, done, total)
            job.stop.wait(120)

        return station.teach("plate", images / "plates", progress=held)

    desk.session.change("Teaching", lesson)
    until(qtbot, lambda: desk.job_bar.message.text() != "Teaching")
    if how == "cancel":
        click(qtbot, desk.job_bar.cancel)
        settle(qtbot, desk)
        assert "Cancelled" in desk.job_bar.message.text()
    desk.window().close()
    assert not job.isRunning()
    assert list(station.products) == ["washer"]


def test_an_unreadable_frame_replaces_the_last_pass(qtbot, open_desk, station, tmp_path):
    write_image(tmp_path / "in" / "1.png", part("washer", 100))
    (tmp_path / "in" / "<b>2.png").touch()
    page = at_the_line(qtbot, open_desk(station), FolderCamera.open(tmp_path / "in"))
    run_to_the_end(qtbot, page)
    assert page.tally.counts.first_tests == {Verdict.PASS: 1, Verdict.ERROR: 1}
    assert "<b>2.png" in page.panel.reason.text()
    assert page.panel.reason.textFormat() is Qt.TextFormat.PlainText
    assert page.pane.viewer.view.frame.image is None


def test_a_damaged_model_stops_the_line_with_an_error(qtbot, open_desk, station, workspace):
    next((workspace / "models").iterdir()).write_bytes(b"")
    page = at_the_line(qtbot, open_desk(station), demo_camera(station))
    run_to_the_end(qtbot, page)
    assert "ERROR" in page.panel.banner.text()
    assert "damaged" in page.panel.reason.text()


def test_the_live_picture_moves_and_closing_leaves_no_process(qtbot, open_desk, station):
    camera, numbers = GenICamCamera(TLSIMU_MONO, Rig(producers=(TLSIMU,))), set()
    page = at_the_line(qtbot, open_desk(station), camera)
    page.session.line.previewed.connect(lambda picture: numbers.add(frame_number(picture.pixels)))
    click(qtbot, page.live)
    until(qtbot, lambda: len(numbers) >= 5)
    assert page.pane.viewer.view.frame.image is not None
    child = psutil.Process(camera.process_id)
    page.window().close()
    assert not child.is_running()


def test_a_new_unit_has_its_shot_buttons_at_once(qtbot):
    qtbot.addWidget(strip := ShotStrip())
    strip.show()
    strip.show_shots([ShotResult.error("a.png", level, "Too dark") for level in ("black", "white")])
    assert [button.isVisible() for button in strip.buttons.buttons()] == [True, True]


def test_the_demo_teaches_runs_the_line_and_offers_the_check(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(inspector, "Station", lambda folder: Station(folder, QUICK))
    monkeypatch.setattr("inspector.station.demo.DEMO_LOOK", SMALL)
    application.themed_application()
    window = application.demo_window(tmp_path)
    qtbot.addWidget(window)
    window.show()
    until(qtbot, lambda: window.desk)
    page = window.desk.page("line")
    until(qtbot, lambda: len(page.pane.recent.rows) >= 4)
    first = [one.unit.result.verdict for one in page.pane.recent.rows[::-1][:4]]
    assert first == [Verdict.PASS] * 3 + [Verdict.FAIL]
    viewer = page.pane.viewer
    click(qtbot, viewer.strip.buttons.button(4))
    assert (viewer.view.frame.image == viewer.unit.pictures[4].pixels).all()
    assert not page.check.isVisible()
    click(qtbot, page.status.check)
    until(qtbot, lambda: page.status.shift.text().endswith("passed"))
    until(qtbot, lambda: page.panel.serial.text() == "Known-bad unit: FAIL")
    unit = demo_camera(page.session.station).begin_unit(Lineup(None, ()), unguarded)
    assert unit.serial not in {one.unit.result.serial for one in page.pane.recent.rows}
