"""Teaching panels, and their levels."""

import shutil
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from inspector import InspectorError, Station, Verdict
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulation.look import LEVELS
from inspector.devices.simulator import PATTERN, teaching_units
from inspector.imaging.decoding import write_image
from inspector.imaging.levels import group_levels
from tests.panels import painted, panel, save
from tests.pictures import SHALLOW, SMALL, TWO_LEVELS


@pytest.mark.parametrize(
    ("levels", "drift"), [(1, 0.03), (2, 0.03), (5, 0.03), (8, 0.03), (16, 0.01)]
)
def test_levels_are_found_from_brightness(levels, drift):
    for seed in range(20):
        random = np.random.default_rng(seed)
        truth = random.permutation(np.repeat(np.arange(levels), 30))
        lamp = random.uniform(1 - drift, 1 + drift, len(truth))
        groups = group_levels(np.linspace(0.12, 0.85, levels)[truth] * lamp)
        assert [set(truth[group]) for group in groups] == [{level} for level in range(levels)]


SATURATED = {
    "levels": {"white": 1.0},
    "vignetting": 0,
    "lamp_drift": 0,
    "lot_drift": 0,
    "level_offset": 0,
}


def test_shots_without_a_pattern_are_grouped_and_added_to(tmp_path, images):
    station = Station(tmp_path, SHALLOW)
    tasks = station.teach("panel", images / "panels" / "train", pattern="").recipe.tasks
    assert len(tasks) == len(LEVELS)
    for shot, task in zip(panel().unit.shots, tasks, strict=True):
        result = station.inspect("panel", shot.pixels)
        assert (result.verdict, result.shots[0].level) == (Verdict.REVIEW, task.level)
    later = station.teach("panel", images / "panels" / "test" / "S00001").recipe.tasks
    assert [(t.level, t.units) for t in later] == [(t.level, t.units + 1) for t in tasks]


def test_a_wrong_level_is_named(panel_station):
    unit = panel(Flaw("no_refresh"), seed=60).unit
    result = panel_station.inspect("panel", unit)
    assert result.verdict is Verdict.FAIL
    assert "nearer to level" in result.reason


def test_levels_nearer_than_the_lamp_drifts_are_told_apart_by_the_border(tmp_path):
    look = replace(
        SMALL,
        levels={"a": 0.76, "b": 0.81},
        border_reflectance=0.4,
        lamp_drift=0.05,
        lot_drift=0.003,
    )
    folder = save(tmp_path / "in", (panel(seed=seed, look=look) for seed in range(21)))
    station = Station(tmp_path / "ws", SHALLOW)
    station.teach("p", folder, pattern=PATTERN)
    for seed in range(30, 36):
        assert station.inspect("p", panel(seed=seed, look=look).unit).verdict is Verdict.PASS
        swapped = station.inspect("p", panel(None, "swapped_frames", seed + 10, look).unit)
        assert [shot.verdict for shot in swapped.shots] == [Verdict.FAIL] * 2


def test_close_levels_may_drift_together_but_not_by_a_step(tmp_path):
    def look(gain):
        levels = {name: gain * 0.6 * 1.06**step for step, name in enumerate("abcd")}
        steady = {"lot_drift": 0, "level_offset": 0.001, "lamp_drift": 0.05}
        return replace(SMALL, levels=levels, border_reflectance=0.3, **steady)

    folder = save(tmp_path / "in", (panel(seed=seed, look=look(1)) for seed in range(21)))
    station = Station(tmp_path / "ws", SHALLOW)
    station.teach("p", folder, pattern=PATTERN)
    drifted, stepped = (panel(seed=30, look=look(gain)).unit for gain in (1.035, 1 / 1.06))
    assert station.inspect("p", drifted).verdict is Verdict.PASS
    assert "the wrong level" in station.inspect("p", stepped).reason


def test_a_level_with_no_edge_at_all_takes_the_pose_of_its_unit(tmp_path):
    look = replace(TWO_LEVELS, border_reflectance=0.82, nest_reflectance=0.82)
    folder = save(tmp_path / "in", (panel(seed=seed, look=look) for seed in range(21)))
    station = Station(tmp_path / "ws", SHALLOW)
    station.teach("p", folder, pattern=PATTERN)
    assert station.inspect("p", panel(seed=30, look=look).unit).verdict is Verdict.PASS
    unit = painted(panel(seed=31, look=look), (12, 14, 3), levels=["white"]).unit
    (spot,) = station.inspect("p", unit).defects
    assert spot.defect.measurement.position == pytest.approx((11.5, 13.5), abs=1)


def test_teaching_sets_aside_what_is_wrong_and_evens_out_the_camera(tmp_path):
    def soiled(flaw=None, fault=None, seed=0):
        simulated = panel(flaw, fault, seed, TWO_LEVELS)
        for shot in simulated.unit.shots:
            shot.pixels[200, 300] = 255 - shot.pixels[200, 300]
            shot.pixels[260:268, 150:158] = shot.pixels[260:268, 150:158] * 0.9
        return simulated

    wrong = [soiled(Flaw("spot", 3), seed=2), soiled(Flaw("mura", 40, 0.05), seed=9)]
    wrong += [soiled(None, "upside_down", 12), soiled(None, "blur", 20)]
    good = [soiled(seed=seed) for seed in range(100, 122)]
    station = Station(tmp_path / "ws", SHALLOW)
    report = station.teach("p", save(tmp_path / "in", good + wrong), pattern=PATTERN)
    causes = {file.split("/")[0]: cause for file, cause in report.why_set_aside.items()}
    defective = dict.fromkeys(("S2", "S9"), "looks defective")
    assert causes == defective | {"S12": "is upside down", "S20": "is blurred"}
    assert (report.recipe.units, len(list((tmp_path / "ws" / "models").iterdir()))) == (22, 3)
    assert station.inspect("p", soiled(seed=200).unit).verdict is Verdict.PASS
    assert station.inspect("p", wrong[0].unit).verdict is Verdict.FAIL


def test_added_units_that_share_a_small_defect_are_set_aside(panel_station, tmp_path):
    station = Station(shutil.copytree(panel_station.workspace.folder, tmp_path / "ws"))
    panels = [panel(seed=seed) for seed in range(70, 86)]
    panels[:4] = [painted(one, (90, 90, 3)) for one in panels[:4]]
    report = station.teach("panel", save(tmp_path / "in", panels), pattern=PATTERN)
    assert {file.split("/")[0] for file in report.set_aside} == {"S70", "S71", "S72", "S73"}


@pytest.mark.parametrize(
    ("units", "change", "verdict", "cause"),
    [
        (2, None, Verdict.ERROR, "no limits"),
        (5, None, Verdict.REVIEW, "only 5 of 20"),
        (20, SATURATED, None, "saturated in the taught shots"),
    ],
)
def test_an_uncalibrated_panel_never_passes(tmp_path, units, change, verdict, cause):
    look = replace(TWO_LEVELS, **change or {})
    station = Station(tmp_path / "ws", SHALLOW)
    folder = save(tmp_path / "in", (panel(seed=seed, look=look) for seed in range(units)))
    recipe = station.teach("p", folder, pattern=PATTERN, accept=True).recipe
    result = station.inspect("p", panel(seed=50, look=look).unit)
    assert result.verdict is not Verdict.PASS
    assert verdict in (None, result.verdict)
    assert cause in result.reason + recipe.provisional


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda shots: shots[1:], "level black is missing"),
        (lambda shots: shots + shots[:1], "level black is doubled"),
        (lambda shots: (*shots[1:], replace(shots[0], level="red")), "none of the taught levels"),
        (lambda shots: (), "no shots"),
    ],
)
def test_an_incomplete_unit_is_an_error(panel_station, change, cause):
    unit = panel().unit
    result = panel_station.inspect("panel", replace(unit, shots=change(unit.shots)))
    assert result.verdict is Verdict.ERROR
    assert cause in result.reason


def test_dark_levels_of_a_twelve_bit_camera_keep_their_brightness(tmp_path):
    for simulated in islice(teaching_units(0, SMALL), 3):
        for shot in simulated.unit.shots:
            dim_surround = np.minimum(shot.pixels, int(LEVELS[shot.level] * 290))
            write_image(tmp_path / "in" / shot.file, dim_surround.astype(np.uint16) * 16)
    recipe = Station(tmp_path / "ws", SHALLOW).teach("p", tmp_path / "in", pattern=PATTERN).recipe
    assert recipe.bit_depth == 12
    assert {t.level: t.brightness for t in recipe.tasks} == pytest.approx(LEVELS, rel=0.06)


def test_a_pattern_that_gives_too_many_levels_is_refused(tmp_path, images):
    with pytest.raises(InspectorError, match="the limit is 16"):
        Station(tmp_path, SHALLOW).teach(
            "p", images / "panels" / "train", pattern="{level}/{serial}"
        )


def test_a_lost_flat_field_is_named_and_rebuilt(panel_station, tmp_path):
    folder = shutil.copytree(panel_station.workspace.folder, tmp_path / "ws")
    lost = panel_station.products["panel"].tasks[0].surface.sha256
    (folder / "models" / f"{lost}.safetensors").write_bytes(b"")
    with pytest.raises(InspectorError, match=lost):
        Station(folder).inspect("panel", panel().unit)
    Station(folder).rebuild()
    assert Station(folder).inspect("panel", panel().unit).verdict is Verdict.PASS
