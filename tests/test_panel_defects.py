import math
from dataclasses import replace

import numpy as np
import pytest

from inspector import Verdict
from inspector.devices.simulation.flaws import DEFECTS, Flaw
from inspector.station.unit_inspection import inspect_unit
from tests.panels import painted, panel

FAINT = [Flaw("spot", 3), Flaw("line", 1, 0.1), Flaw("mura", 40, 0.04), Flaw("ghost", 30, 0.03)]


@pytest.mark.parametrize("seed", range(6))
def test_a_good_unit_passes_and_looks_cold(panel_station, seed):
    result = panel_station.inspect("panel", panel(seed=seed).unit)
    assert (result.verdict, result.reason, result.defects) == (Verdict.PASS, "", ())
    assert max(shot.heat.max() for shot in result.shots) < 1


@pytest.mark.parametrize("flaw", [*map(Flaw, DEFECTS), *FAINT], ids=str)
def test_a_defect_fails_where_it_is(panel_station, flaw):
    simulated = panel(flaw, seed=20)
    result = panel_station.inspect("panel", simulated.unit)
    assert result.verdict is Verdict.FAIL
    for shot in result.shots:
        assert (shot.score > 1) == bool(shot.defects or shot.causes)
    worst = result.shots[result.worst_shot]
    mask = simulated.masks[worst.level]
    if flaw.kind != "no_refresh":
        box = worst.defects[0]
        assert mask[box.y : box.y + box.height, box.x : box.x + box.width].any()


@pytest.mark.parametrize("size", [3, 5, 9, 14])
def test_a_spot_is_measured_and_counted_once(panel_station, size):
    simulated = panel(Flaw("spot", size), seed=size)
    result = panel_station.inspect("panel", simulated.unit)
    (counted,) = result.defects
    spot, truth = counted.defect, simulated.truth
    assert (spot.kind, set(counted.levels)) == ("spot", set(simulated.masks))
    assert spot.measurement.length == pytest.approx(size, abs=1.5)
    assert spot.width == pytest.approx(size, abs=1.5)
    assert math.dist(spot.measurement.centre, (truth.x, truth.y)) < 1
    assert {d.number for shot in result.shots for d in shot.defects} == {1}


def test_two_spots_are_two_defects_with_their_place_on_the_panel(panel_station):
    unit = painted(panel(), (8, 9, 4), (300, 200, 10), levels=["white"], gray=52).unit
    found = [one.defect.measurement for one in panel_station.inspect("panel", unit).defects]
    small, large = sorted(found, key=lambda one: one.area)
    assert small.position == pytest.approx((7.5, 8.5), abs=1)
    assert large.position == pytest.approx((299.5, 199.5), abs=1)
    assert large.area == pytest.approx(78.5, rel=0.15)
    assert large.contrast == pytest.approx(-0.75, abs=0.05)


def test_bars_are_not_taken_for_moire(panel_station):
    *others, white = panel().unit.shots
    bars = 1 + 0.03 * (np.arange(white.pixels.shape[1]) // 12 % 2)
    ghost = replace(white, pixels=(white.pixels * bars).round().astype(np.uint8))
    result = panel_station.inspect("panel", replace(panel().unit, shots=(*others, ghost)))
    assert result.shots[-1].defects


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("empty_nest", "no panel is found"),
        ("upside_down", "upside down"),
        ("blur", "blurred"),
        ("saturation", "saturated"),
        ("lamp_off", "lamp may be off"),
        ("lens_dust", "zone A"),
        ("stale_frame", "a repeated frame"),
        ("missing_frame", "is missing"),
        ("swapped_frames", "nearer to level"),
        ("mid_refresh", "too "),
    ],
)
def test_a_station_fault_never_passes(panel_station, fault, cause):
    result = panel_station.inspect("panel", panel(fault=fault, seed=30).unit)
    assert result.verdict in (Verdict.FAIL, Verdict.ERROR)
    assert cause in result.reason


def changed(unit, change):
    return replace(unit, shots=tuple(replace(s, pixels=change(s.pixels)) for s in unit.shots))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda pixels: pixels[:-2], "was taught on 612×512"),
        (lambda pixels: pixels * np.float32("nan"), "float32 pixels"),
        (lambda pixels: pixels[::-1, ::-1], "upside down"),
        (lambda pixels: np.roll(pixels, 130, axis=0), "no panel is found"),
    ],
)
def test_a_frame_that_cannot_be_inspected_is_an_error(panel_station, change, cause):
    result = panel_station.inspect("panel", changed(panel(seed=31).unit, change))
    assert result.verdict is Verdict.ERROR
    assert cause in result.reason


def test_a_nan_in_the_reference_is_an_error(panel_station):
    inspection = panel_station.inspection("panel")
    broken = {
        task: replace(one, spreads={name: plane * np.nan for name, plane in one.spreads.items()})
        for task, one in inspection.examiner.references.items()
    }
    inspection = replace(inspection, examiner=replace(inspection.examiner, references=broken))
    result = inspect_unit(inspection, panel().unit)
    assert result.verdict is Verdict.ERROR
    assert "NaN" in result.reason


def test_many_stuck_pixels_are_an_error_that_names_them(panel_station):
    inspection, stuck = panel_station.inspection("panel"), {}
    for task, one in inspection.examiner.references.items():
        camera = one.flat.camera.copy()
        camera[::20, ::20] = np.nan
        stuck[task] = replace(one, flat=replace(one.flat, camera=camera))
    inspection = replace(inspection, examiner=replace(inspection.examiner, references=stuck))
    result = inspect_unit(inspection, panel().unit)
    assert result.verdict is Verdict.ERROR
    assert "stuck pixels, hide" in result.reason


def test_the_last_units_frames_do_not_pass_as_the_next_ones(panel_station):
    unit = panel(seed=32).unit
    assert [panel_station.inspect("panel", unit).verdict for _ in "12"] == [Verdict.PASS] * 2
    result = panel_station.inspect("panel", replace(unit, serial="next"))
    assert result.verdict is Verdict.ERROR
    assert "repeated frame, the same as one of unit S32" in result.reason


def test_gray_saved_as_colour_scores_the_same(panel_station):
    unit = panel(Flaw("spot", 4), seed=33).unit
    colour = changed(unit, lambda pixels: np.dstack([pixels] * 3))
    gray, rgb = (panel_station.inspect("panel", one) for one in (unit, colour))
    assert (rgb.score, rgb.reason) == (gray.score, gray.reason)
