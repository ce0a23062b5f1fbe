import time
from threading import Event

from inspector.devices.folder_camera import FolderCamera
from inspector.domain.rig import Rig
from inspector.gui import line_runner
from tests.desks import until
from tests.lines import records
from tests.operators import WasherNest


def test_only_the_last_camera_asked_for_stays_open(qtbot, open_desk, station, monkeypatch):
    line, go_on, cameras = open_desk(station).session.line, Event(), {}

    def open_slowly(rig, workspace):
        go_on.wait(120)
        return cameras.setdefault(rig.camera, WasherNest())

    monkeypatch.setattr(line_runner, "open_camera", open_slowly)
    line.use(Rig(), first := WasherNest())
    line.start("washer")
    line.open(Rig(camera="genicam:1"))
    until(qtbot, lambda: first.closings and not line.is_running)
    line.open(Rig(camera="genicam:2"))
    line.open(Rig(camera="genicam:3"))
    assert (line.is_opening, line.equipment) == (True, None)
    go_on.set()
    until(qtbot, lambda: line.equipment)
    assert line.equipment.camera is cameras["genicam:3"]
    closings = {name: camera.closings for name, camera in cameras.items()}
    assert closings == {"genicam:1": 1, "genicam:3": 0}


def test_the_line_waits_for_a_slow_window(qtbot, open_desk, station, images):
    def dawdle_over_the_first(*_):
        while not stored and len(records(station)) < ahead:
            time.sleep(0.02)
        time.sleep(0 if stored else 0.5)
        stored.append(len(records(station)))

    line, stored, ahead = open_desk(station).session.line, [], line_runner.UNITS_AHEAD + 2
    line.use(Rig(rate=1000), FolderCamera.open(images / "test"))
    line.inspected.connect(dawdle_over_the_first)
    line.start("washer")
    until(qtbot, lambda: not line.is_busy)
    assert (stored[0], len(stored)) == (ahead, 12)
