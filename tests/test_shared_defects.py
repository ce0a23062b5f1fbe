"""Teaching does not learn a defect that several units share."""

from functools import partial

import cv2
import numpy as np
import pytest

from inspector import InspectorError, Station, Verdict
from inspector.devices.simulator import PATTERN
from inspector.domain.errors import HarmError
from inspector.domain.shots import Shot, Unit
from inspector.imaging.decoding import write_image
from inspector.station import survey
from inspector.station.unit_inspection import inspect_unit
from tests.drawn_panels import FRAME_SIZE, Scene, paint_dead_column, paint_mura, paint_spot
from tests.pictures import QUICK, SHALLOW, part, write_parts

MOVING = Scene(levels={"white": 205})
FIXED = Scene(levels={"white": 205}, max_shift=0, max_degrees=0)


def teach_panels(tmp_path, scene, defective, total, paint=None, **options):
    scene.write_units(tmp_path / "in", defective, paint=paint)
    scene.write_units(tmp_path / "in", set(range(total)) - set(defective))
    station = Station(tmp_path / "ws", SHALLOW)
    return station, station.teach("panel", tmp_path / "in", pattern=PATTERN, **options)


def inspect_panels(station, scene, paint=None):
    units = (scene.make_unit(seed, paint) for seed in range(100, 104))
    return {station.inspect("panel", unit).verdict for unit in units}


def get_set_aside_seeds(report):
    return sorted({int(entry.unit[1:]) for entry in report.suspects})


@pytest.mark.parametrize(
    ("scene", "paint", "defective", "total"),
    [
        (MOVING, paint_dead_column, range(3, 24, 6), 24),
        (MOVING, paint_dead_column, range(5), 27),  # Most of the first nine
        (MOVING, paint_dead_column, range(10), 30),
        (FIXED, paint_spot, range(0, 30, 3), 30),
        (FIXED, paint_mura, range(20, 30), 30),
    ],
)
def test_panels_that_share_a_defect_are_set_aside(tmp_path, scene, paint, defective, total):
    station, report = teach_panels(tmp_path, scene, defective, total, paint)
    assert get_set_aside_seeds(report) == list(defective)
    active = report.recipe.geometry.active
    assert (active.width, active.height) == (pytest.approx(340, abs=1), pytest.approx(200, abs=1))
    assert inspect_panels(station, scene, paint) == {Verdict.FAIL}
    assert inspect_panels(station, scene) == {Verdict.PASS}


def test_panels_beyond_the_surveyed_ones_are_screened_too(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "MOST_SURVEYED_UNITS", 12)
    _, report = teach_panels(tmp_path, MOVING, range(10), 33, paint_spot)
    assert get_set_aside_seeds(report) == list(range(10))


def test_a_defect_on_nearly_half_of_the_panels_is_refused(tmp_path):
    with pytest.raises(HarmError, match="10 of 24 units look defective"):
        teach_panels(tmp_path, MOVING, range(10), 24, paint_dead_column)


@pytest.mark.parametrize(
    ("scene", "paint", "count"),
    [(MOVING, paint_dead_column, 20), (FIXED, paint_spot, 20), (MOVING, paint_spot, 15)],
)
def test_a_mark_that_most_panels_share_needs_the_engineers_word(tmp_path, run, scene, paint, count):
    station, report = teach_panels(tmp_path, scene, range(count), 20, paint)
    assert "share a sharp line or spot" in report.recipe.provisional
    assert report.recipe.geometry.active.width == pytest.approx(340, abs=1)
    assert Verdict.PASS not in inspect_panels(station, scene, paint)
    assert run("configure", "-w", tmp_path / "ws", "--product", "panel", "--accept-marks")[0] == 0
    assert not station.products["panel"].provisional


def test_a_mask_over_a_shared_mark_ends_the_hold(tmp_path):
    station, report = teach_panels(tmp_path, MOVING, range(20), 20, paint_spot)
    station.configure("panel", masks=report.recipe.unaccepted_marks)
    assert inspect_panels(station, MOVING, paint_spot) == {Verdict.PASS}
    assert inspect_panels(station, MOVING, paint_dead_column) == {Verdict.FAIL}


def test_parts_that_share_a_defect_are_set_aside(tmp_path):
    write_parts(
        write_parts(tmp_path / "in", "washer", range(10), (60, 96)), "washer", range(10, 30)
    )
    station = Station(tmp_path / "ws", QUICK)
    report = station.teach("washer", tmp_path / "in", kind="part")
    assert report.set_aside == [f"{seed}.png" for seed in range(10)]
    assert station.inspect("washer", part("washer", 100, (60, 96))).verdict is Verdict.FAIL


def test_a_batch_too_small_to_screen_is_screened_before_the_first_pass(tmp_path):
    write_parts(write_parts(tmp_path / "a", "washer", [0, 1], (60, 96)), "washer", range(2, 6))
    station = Station(tmp_path / "ws", QUICK)
    station.teach("washer", tmp_path / "a", kind="part")
    write_parts(tmp_path / "b", "washer", range(6, 24))
    with pytest.raises(HarmError, match=r"taught earlier look defective .*\(0\.png, 1\.png\)"):
        station.teach("washer", tmp_path / "b")
    station.forget("washer", ["0.png", "1.png"])
    assert not station.teach("washer", tmp_path / "b").recipe.provisional


@pytest.mark.parametrize("uses_draft", [False, True])
def test_a_stain_cannot_be_taught_in_small_steps(station, tmp_path, uses_draft):
    def make_stained(seed, opacity):
        clean = part("washer", seed)
        stained = cv2.circle(clean.copy(), (66, 96), 9, (40, 30, 20), -1)
        return cv2.addWeighted(stained, opacity, clean, 1 - opacity, 0)

    editor = station.draft if uses_draft else station
    with pytest.raises(HarmError):  # noqa: PT012
        for step in range(1, 11):
            for seed in range(300 + 3 * step, 303 + 3 * step):
                write_image(tmp_path / f"{step}/{seed}.png", make_stained(seed, 0.04 * step))
            editor.teach("washer", tmp_path / str(step))
    assert editor.products["washer"].baseline_version in (None, 1)
    inspection = editor.inspection("washer")
    for seed in range(100, 104):
        unit = Unit("a", (Shot("a", make_stained(seed, 0.8)),))
        assert inspect_unit(inspection, unit).verdict is Verdict.FAIL


def test_a_mura_cannot_be_taught_in_small_steps(tmp_path):
    station, _ = teach_panels(tmp_path, MOVING, (), 20)
    with pytest.raises(HarmError):  # noqa: PT012
        for step in range(1, 11):
            seeds, paint = (
                range(20 + 4 * step, 24 + 4 * step),
                partial(paint_mura, depth=step / 200),
            )
            station.teach("panel", MOVING.write_units(tmp_path / str(step), seeds, paint=paint))
    assert inspect_panels(station, MOVING, partial(paint_mura, depth=0.05)) == {Verdict.FAIL}


def paint_checkerboard(active):
    rows, columns = np.indices(active.shape) // 10
    active[(rows + columns) % 2 == 1] = 45


def test_a_model_that_can_inspect_nothing_is_never_released(tmp_path):
    with pytest.raises(InspectorError, match="rectangular active area and one flat gray"):
        teach_panels(tmp_path, MOVING, range(20), 20, paint_checkerboard, accept=True)
    assert not Station(tmp_path / "ws").products


@pytest.mark.parametrize("width", [2, 8, 25])
@pytest.mark.parametrize(("gray", "nest"), [(205, 18), (45, 18), (45, 45)])
@pytest.mark.parametrize("gap", [0, 2])
def test_dead_columns_that_all_panels_share_are_not_the_active_areas_edge(width, gray, nest, gap):
    def paint(active):
        active[:, 230 : 230 + width] = 250 - gray
        if gap:
            cv2.rectangle(active.base, (109, 99), (450, 300), 25, 1)

    scene = Scene(levels={"only": gray}, nest=nest)
    frames = [scene.make_unit(seed, paint).shots[0].pixels for seed in range(4)]
    active = survey.first_geometry([frames], lambda pixels: (pixels, 8), FRAME_SIZE).active
    assert (active.width, active.height) == (pytest.approx(340, abs=3), pytest.approx(200, abs=3))
