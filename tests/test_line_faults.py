"""The whole station: real producers, a real Modbus client and a driver on a socket."""

import shutil
from contextlib import closing
from functools import partial
from threading import Event

import psutil
import pytest

from inspector import Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.genicam.camera import GenICamCamera
from inspector.devices.line_protocol import LineDriver
from inspector.devices.plc.link import PlcLink
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.flaws import Flaw
from inspector.domain.rig import Rig
from inspector.station.cycle_states import State
from inspector.station.equipment import Equipment
from tests.lines import PATIENCE, Nest, free_port, records, results, running, scripted, sql
from tests.panels import panel
from tests.pattern_rig import PatternRig
from tests.pictures import QUICK
from tests.plc import SimulatedPlc, StillClock
from tests.producers import TLSIMU, TLSIMU_MONO, VIKY, VIKY_SERIAL, FaultyCamera, frame_number


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The PLC link's, so that a busy machine cannot stop the heartbeat."""
    clock = StillClock()
    monkeypatch.setattr("inspector.station.equipment.PlcLink", partial(PlcLink, clock=clock))
    return clock


@pytest.fixture(scope="module")
def stripes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stripes")
    Station(folder, QUICK).teach_live(
        "stripes",
        24,
        kind="part",
        settings={"sensor_region": "0,0,256,192"},
        camera=f"genicam:{TLSIMU_MONO}",
        producers=[TLSIMU],
        start="auto",
    )
    return folder


@pytest.fixture
def striped(stripes, tmp_path):
    return Station(shutil.copytree(stripes, tmp_path / "striped"))


def test_teaching_and_inspecting_take_each_frame_fresh_and_intact(striped):
    taught = map(striped.workspace.read_image, striped.workspace.database.log())
    numbers = [frame_number(pixels) for pixels in taught]
    assert numbers == list(range(numbers[0], numbers[0] + 24))
    assert striped.products["stripes"].capture.camera.pixel_format == "Mono8"
    assert not any(striped.workspace.captures.iterdir())
    rig = Rig(producers=(TLSIMU,))
    with closing(GenICamCamera(TLSIMU_MONO, rig)) as camera:
        equipment = Equipment(rig, camera, scripted(*"ABC"))
        units = list(striped.cycle("stripes", equipment, Event()))
    assert [result.verdict for result, _ in units] == [Verdict.PASS] * 3
    assert [frame_number(unit.shots[0].pixels) for _, unit in units] == numbers[:3]


def test_a_camera_with_no_trigger_is_taught_and_rejects_another_cameras_picture(striped):
    viky = {"camera": f"genicam:{VIKY_SERIAL}", "producers": [VIKY, TLSIMU], "start": "auto"}
    report = striped.teach_live("ball", 24, kind="part", accept=True, **viky)
    assert report.added >= 20
    with closing(striped.run("ball", **viky)) as line:
        assert Verdict.PASS in [next(line).verdict for _ in range(3)]
    striped.configure("ball", pixel_format=None)
    with closing(striped.run("ball", **viky | {"camera": f"genicam:{TLSIMU_MONO}"})) as line:
        assert next(line).verdict is Verdict.FAIL


@pytest.mark.parametrize("fault", ["kill", "stall", "hang", "crash", "lost", "incomplete"])
def test_a_camera_fault_costs_that_unit_only(striped, tmp_path, fault):
    camera, port = FaultyCamera(tmp_path / "camera"), free_port()
    grab = camera.grab

    def killed_first(*arguments):
        camera.grab = grab
        psutil.Process(camera.process_id).kill()
        return grab(*arguments)

    with running(striped, "stripes", camera, plc_port=port, plc=True) as next_result:
        with SimulatedPlc(port) as plc:
            # Two, since a reopened TLSimu repeats its first frame.
            outcomes = [plc.run_unit("first"), plc.run_unit("before")]
            if fault == "kill":
                camera.grab = killed_first
            else:
                camera.faults.inject(fault)
            outcomes += [plc.run_unit("struck"), plc.run_unit("after")]
        assert [next_result() for _ in outcomes][2].reason.startswith("GenICam camera")
    expected = [("first", "PASS"), ("before", "PASS"), ("struck", "ERROR"), ("after", "PASS")]
    assert [(one.serial, one.verdict) for one in outcomes] == records(striped) == expected
    assert [one.ok for one in outcomes] == [True, True, False, True]


def test_the_plc_fires_a_wired_camera(striped, tmp_path):
    port = free_port()
    camera = FaultyCamera(tmp_path / "camera", trigger="hardware")
    with (
        running(striped, "stripes", camera, plc_port=port, trigger="hardware", plc=True) as taken,
        SimulatedPlc(port, on_armed=camera.faults.pulse) as plc,
    ):
        assert [plc.run_unit(serial).ok and taken().serial for serial in "AB"] == ["A", "B"]


def test_a_driver_that_times_out_costs_that_unit_only(line_station, monkeypatch):
    def hasty_at_first(driver, *request):
        driver._rig = Rig(pattern_timeout_s=next(timeouts, PATIENCE))
        show(driver, *request)

    nest, show, timeouts = Nest(panel()), LineDriver.show, iter([PATIENCE, 0.05])
    monkeypatch.setattr(LineDriver, "show", hasty_at_first)
    with PatternRig(nest.show) as rig:

        def ignore_the_second(*state):
            if state == (State.SETTLING, "black") and len(rig.lines) == 1:
                rig.ignore_next()
            elif state == (State.STORING, None):
                nest.load(panel(seed=1))

        first, second = results(
            line_station,
            "panel",
            nest,
            None,
            scripted(*"AB"),
            ignore_the_second,
            driver=f"line:{rig.url}",
        )
    assert (first.verdict, second.verdict) == (Verdict.ERROR, Verdict.PASS)
    assert "within 0.05 s" in first.reason


@pytest.mark.parametrize("moment", ["on_pattern", "on_result"])
def test_a_dropped_plc_costs_that_unit_only(line_station, clock, moment):
    camera, port = SimulatedCamera(panel(seed=seed) for seed in range(2)), free_port()
    rig = {"plc": True, "plc_port": port, "driver": "plc"}
    with running(line_station, "panel", camera, **rig) as next_result, SimulatedPlc(port) as plc:
        plc.on_pattern = lambda number: None
        setattr(plc, moment, lambda _: plc.drop())
        assert plc.run_unit("struck").verdict == "DROPPED"
        clock.now += 3
        assert "heartbeat" in next_result().reason
        plc.on_pattern, plc.on_result = (lambda number: None), None
        plc.reconnect()
        assert not plc.status().ok
        assert plc.run_unit("after").ok
        next_result()
    assert records(line_station) == [("struck", "ERROR"), ("after", "PASS")]


def test_a_fail_that_the_plc_does_not_take_stands(line_station, clock):
    camera, port = SimulatedCamera(iter([panel(Flaw("scratch")), panel(seed=1)])), free_port()
    with (
        running(line_station, "panel", camera, plc=True, plc_port=port) as next_result,
        SimulatedPlc(port, on_result=lambda _: plc.drop()) as plc,
    ):
        plc.run_unit("A")
        clock.now += 3
        assert "FAIL was not taken" in next_result().reason
        plc.on_result = None
        plc.reconnect()
        assert plc.run_unit("A")[:2] == (next_result().verdict, False)
    assert records(line_station) == [("A", "FAIL"), ("A", "REVIEW")]


def test_the_plc_chooses_the_product_and_reads_only_what_is_stored(line_station, images):
    line_station.teach("washer", images / "washers", kind="part", accept=True)
    camera, port, seen = FolderCamera.open(images / "test"), free_port(), []
    rig = {"plc": True, "plc_port": port, "plc_products": {4: "washer", 5: "gone"}}
    with (
        running(line_station, "panel", camera, **rig) as next_result,
        SimulatedPlc(port, on_result=lambda _: seen.append(records(line_station)[-1])) as plc,
    ):
        orders = [("=1+1", 4), ("B", 5), ("C", 6), *((f"垫圈{n}", 4) for n in range(6))]
        outcomes = [plc.run_unit(*order) for order in orders]
        assert [next_result().product for _ in orders][:2] == ["washer", "gone"]
    assert [one.verdict for one in outcomes] == ["FAIL", "ERROR", "ERROR", *["FAIL"] * 5, "PASS"]
    assert seen == [(one.serial, one.verdict) for one in outcomes]
    assert [one.serial for one in outcomes] == [serial for serial, _ in orders]


def test_a_result_that_cannot_be_stored_is_not_ok(line_station):
    camera, port = SimulatedCamera(iter([panel()])), free_port()
    sql(
        line_station.workspace.folder,
        "CREATE TRIGGER t BEFORE INSERT ON inspections BEGIN SELECT RAISE(FAIL, 'full'); END",
    )
    with (
        running(line_station, "panel", camera, plc_port=port, plc=True) as next_result,
        SimulatedPlc(port) as plc,
    ):
        assert plc.run_unit("A")[:2] == ("ERROR", False)
        assert next_result().reason.startswith("not stored")
