from contextlib import closing
from dataclasses import replace
from itertools import islice
from threading import Event

import numpy as np
import pytest

from inspector import InspectorError, Verdict
from inspector.devices import auto_start
from inspector.devices.camera import BadFrameError
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.operator import Operator
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulator import PATTERN, line_units
from inspector.domain.rig import Rig
from inspector.domain.shots import Shot, Unit
from inspector.imaging.decoding import write_image
from inspector.station.cycle_states import State, StateMachine
from inspector.station.equipment import Equipment
from inspector.station.recall import Agreement, replay_record
from inspector.station.unit_inspection import UnitInspection, inspect_unit
from inspector.workspace.history_search import HistorySearch
from tests.lines import PATIENCE, Nest, records, results, scripted
from tests.panels import painted, panel
from tests.pattern_rig import PatternRig
from tests.pictures import SMALL, part

LEVELS = list(SMALL.levels)


def test_each_level_is_shown_then_settles_then_is_taken_fresh(line_station):
    nest, states = Nest(panel()), []
    with PatternRig(nest.show) as rig:
        (result,) = results(
            line_station,
            "panel",
            nest,
            operator=scripted(" A-1\r"),
            listener=lambda *state: states.append(state),
            driver=f"line:{rig.url}",
        )
    assert (result.serial, result.verdict) == ("A-1", Verdict.PASS)
    assert nest.events[1:] == [
        event
        for number, level in enumerate(LEVELS, 1)
        for event in (("show", level, number), ("arm",), ("grab", level))
    ]
    assert [state for state, _ in states] == [
        *(State.WAITING, State.PREPARING),
        *(State.SHOWING, State.SETTLING, State.GRABBING) * len(LEVELS),
        *(State.JUDGING, State.STORING, State.SIGNALLING, State.WAITING, State.STOPPED),
    ]
    assert records(line_station) == [("A-1", "PASS")]


def test_nothing_is_signalled_before_it_is_stored():
    machine = StateMachine(None)
    for state in (State.WAITING, State.PREPARING, State.GRABBING, State.JUDGING):
        machine.enter(state)
    with pytest.raises(RuntimeError, match="from judging to signalling"):
        machine.enter(State.SIGNALLING)


def test_a_level_is_inspected_during_the_next_refresh(line_station, monkeypatch):
    nest, inspected, add = Nest(panel()), {level: Event() for level in LEVELS}, UnitInspection.add

    def add_and_tell(unit, shot):
        assert refreshing[shot.level].wait(PATIENCE)
        add(unit, shot)
        assert unit._measured
        inspected[shot.level].set()

    def refresh(level, number):
        """Ends only once the level before is inspected, which begins only once this has."""
        if number > 1:
            refreshing[LEVELS[number - 2]].set()
            assert inspected[LEVELS[number - 2]].wait(PATIENCE)
        nest.show(level, number)

    refreshing = {level: Event() for level in LEVELS}
    refreshing[LEVELS[-1]].set()
    monkeypatch.setattr(UnitInspection, "add", add_and_tell)
    with PatternRig(refresh) as rig:
        (result,) = results(
            line_station, "panel", nest, operator=scripted("A"), driver=f"line:{rig.url}"
        )
    assert result.verdict is Verdict.PASS


def test_the_line_and_replay_agree_on_every_unit(line_station):
    live = results(line_station, "panel", SimulatedCamera(line_units(5, SMALL)), 12)
    inspection = line_station.inspection("panel")
    for result, simulated in zip(live, line_units(5, SMALL), strict=False):
        offline = inspect_unit(inspection, simulated.unit)
        assert (result.serial, result.verdict) == (offline.serial, offline.verdict)
        assert [shot.measures for shot in result.shots] == [s.measures for s in offline.shots]
    assert {Verdict.PASS, Verdict.FAIL, Verdict.ERROR} == {result.verdict for result in live}


def test_the_order_is_the_recipes_and_outlives_a_new_name(line_station):
    line_station.configure("panel", order="white, black")
    line_station.configure("panel", rename={"white": "白"})
    order = line_station.products["panel"].levels_in_order
    assert order == ("白", "black", "dark", "gray", "light")
    for wrong, cause in (("black,black", "once"), ("pink", "no level 'pink'")):
        with pytest.raises(InspectorError, match=cause):
            line_station.configure("panel", order=wrong)


def test_without_a_driver_the_operator_is_asked_for_each_level(line_station):
    nest, asked = Nest(panel(Flaw("scratch"))), []

    def hear(question):
        if question:
            asked.append(question)
            nest.shown = next((level for level in LEVELS if f"Show {level} " in question), "white")
            operator.answer("B" if len(asked) == 1 else "")

    operator = Operator(hear)
    operator.answer("pressed before anything was asked")
    (result,) = results(line_station, "panel", nest, 1, operator)
    assert (result.serial, result.verdict, len(asked)) == ("B", Verdict.FAIL, 6)
    assert "scratch" in result.reason


def test_a_panel_that_does_not_refresh_never_passes(line_station):
    (result,) = results(line_station, "panel", Nest(panel()), operator=scripted("A", *[""] * 5))
    assert result.verdict is Verdict.ERROR
    assert "repeated frame" in result.reason


def test_stopping_in_mid_unit_stores_an_error_and_stopping_before_it_nothing(line_station):
    (result,) = results(line_station, "panel", Nest(panel()), operator=scripted("A", "", ""))
    assert (result.verdict, len(result.shots)) == (Verdict.ERROR, 2)
    assert results(line_station, "panel", Nest(panel())) == []
    assert records(line_station) == [("A", "ERROR")]


def test_an_unexpected_fault_costs_one_unit(line_station):
    nest = Nest(panel())
    nest.shown = "no such level"
    outcomes = results(line_station, "panel", nest, operator=scripted("A", "", "B", ""))
    assert [(one.serial, one.verdict) for one in outcomes] == [("A", "ERROR"), ("B", "ERROR")]
    assert "unexpected fault: KeyError" in outcomes[0].reason


def test_a_folder_is_stepped_through_or_picked_from_by_serial(line_station, images):
    camera = FolderCamera.open(images / "panels" / "test", PATTERN)
    operator = scripted("", "S00004", "S00004", "")
    outcomes = results(line_station, "panel", camera, operator=operator, start="operator")
    assert [(one.serial, one.verdict) for one in outcomes] == [
        ("S00001", "PASS"),
        ("S00004", "FAIL"),
        ("S00004", "ERROR"),
        ("S00002", "PASS"),
    ]


def test_a_folder_is_replayed_at_its_rate(station, images, monkeypatch):
    pauses = []
    monkeypatch.setattr(auto_start, "pause", lambda seconds, guard: pauses.append(seconds))
    outcomes = list(station.run("washer", camera=f"folder:{images / 'test' / 'good'}", rate=0.001))
    assert [one.verdict for one in outcomes] == [Verdict.PASS] * 6
    assert pauses[0] <= 0
    assert pauses[1:] == pytest.approx([1000] * 5, abs=PATIENCE)


def test_an_outage_between_units_is_one_error(station, monkeypatch):
    class Flaky(Nest):
        def unit_is_waiting(self, shots):
            if next(outages):
                raise InspectorError("unplugged")
            return True

        def grab(self, level, seconds, guard):
            return Shot("", part("washer", 100))

    outages = iter([True, True, True, False, True])
    monkeypatch.setattr(auto_start, "RETRY_S", 0)
    outcomes = results(station, "washer", Flaky(panel()), 3, trigger="hardware")
    assert [one.verdict for one in outcomes] == ["ERROR", "PASS", "ERROR"]


def test_frames_that_only_the_wire_paces_are_never_dropped(line_station):
    class Pulsed(Nest):
        def grab(self, level, seconds, guard):
            self.shown = level
            shot = super().grab(level, seconds, guard)
            if len(self.events) == 3:
                raise BadFrameError("incomplete")
            return shot

    nest = Pulsed(panel())
    (result,) = results(line_station, "panel", nest, 1, trigger="hardware")
    assert (result.verdict, result.reason) == (Verdict.ERROR, "dark: incomplete")
    assert nest.events == [("arm",), *(("grab", level) for level in LEVELS)]


def test_a_pulsed_line_falls_into_step_again_after_a_fault(line_station):
    class Pulsed(Nest):
        def grab(self, level, seconds, guard):
            if (shot := next(pulses)) is shots[1]:
                raise InspectorError("the camera's process was killed")
            return Shot("", shot.pixels, level)

    shots = [shot for seed in range(3) for shot in panel(seed=seed).unit.shots]
    pulses = iter(shots)
    outcomes = results(line_station, "panel", Pulsed(panel()), 3, trigger="hardware")
    assert [one.verdict for one in outcomes] == ["ERROR", "PASS", "PASS"]


def test_a_frozen_camera_passes_no_second_part(station):
    nest = Nest(panel())
    nest.frames = {"white": part("washer", 100)}
    outcomes = results(station, "washer", nest, operator=scripted(*"AABBC"))
    assert [one.verdict for one in outcomes] == ["PASS", "PASS", *["ERROR"] * 3]


@pytest.mark.parametrize("fault", [BadFrameError, InspectorError])
def test_a_fault_does_not_hide_that_the_camera_is_frozen(station, fault):
    class Frozen(Nest):
        def grab(self, level, seconds, guard):
            if next(damaged):
                raise fault("incomplete")
            return Shot("", part("washer", 100))

    damaged = iter([False, True, False])
    outcomes = results(station, "washer", Frozen(panel()), operator=scripted(*"ABC"))
    assert [one.verdict for one in outcomes] == ["PASS", "ERROR", "ERROR"]


def test_a_restart_of_the_line_does_not_hide_that_the_camera_is_frozen(station):
    nest = Nest(panel())
    nest.frames = {"white": part("washer", 100)}
    equipment = Equipment(Rig(), nest, scripted("A", None, "B"))
    for _ in range(2):
        list(station.cycle("washer", replace(equipment), Event()))
    assert records(station) == [("A", "PASS"), ("B", "ERROR")]


@pytest.mark.parametrize("camera", ["folder", "hot"])
def test_one_level_that_comes_by_itself_is_no_pass(line_station, tmp_path, camera):
    good, bad = panel(seed=1), painted(panel(seed=2), (100, 100, 9))
    for name, simulated in (("1.png", good), ("2.png", bad)):
        write_image(tmp_path / "in" / name, simulated.unit.shots[-1].pixels)
    with closing(line_station.run("panel", camera=f"{camera}:{tmp_path / 'in'}")) as line:
        first, second = islice(line, 2)
    assert (first.verdict, second.verdict) == (Verdict.REVIEW, Verdict.FAIL)
    assert "only one level" in first.reason
    record = HistorySearch(line_station.workspace.database.connection).get(first.record_id)
    assert replay_record(line_station, record).agreement is Agreement.EXACT


def test_one_level_is_not_stored_as_a_named_panel(line_station, images):
    camera = FolderCamera.open(images / "panels" / "test", "")
    (result,) = results(line_station, "panel", camera, None, scripted("A"), start="operator")
    assert (result.verdict, "{serial}" in result.reason) == (Verdict.ERROR, True)


@pytest.mark.parametrize("depth", [10, 12, 16])
def test_a_deep_frame_is_scaled_by_the_depth_that_the_camera_states(line_station, depth):
    shots = tuple(
        replace(shot, pixels=(shot.pixels * ((2**depth - 1) / 255)).astype(np.uint16), depth=depth)
        for shot in panel().unit.shots
    )
    assert line_station.inspect("panel", Unit("deep", shots)).verdict is Verdict.PASS


def test_a_rig_that_cannot_work_is_refused_before_any_unit(station):
    for rig, cause in ((Rig(driver="passive"), "for panels"), (Rig(driver="sim"), "simulator")):
        with pytest.raises(InspectorError, match=cause):
            next(station.cycle("washer", Equipment(rig, Nest(panel()), scripted()), Event()))
    assert records(station) == []
