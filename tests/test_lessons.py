import shutil
from threading import Event

import cv2
import numpy as np
import pytest

from inspector import Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulator import PATTERN
from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Box
from inspector.domain.layout import Layout
from inspector.domain.progress import silent
from inspector.domain.recipe import Kind, Recipe
from inspector.domain.rig import Rig
from inspector.domain.shots import Shot, Unit
from inspector.imaging.exposure_aids import ExposureAids
from inspector.station.captures import Captures
from inspector.station.drawing import Drawing, Purpose
from inspector.station.equipment import Equipment
from inspector.station.found_shots import FoundShots
from inspector.station.lesson import Lesson
from inspector.station.trial import try_next_unit
from tests.lines import records, scripted
from tests.panels import panel, save
from tests.pictures import QUICK, TWO_LEVELS, part, write_parts


@pytest.fixture(scope="module")
def few_panels(tmp_path_factory):
    panels = (panel(seed=seed, look=TWO_LEVELS) for seed in range(4))
    return save(tmp_path_factory.mktemp("few"), panels)


def found_in(folder, pattern=PATTERN):
    return FoundShots(FolderCamera.open(folder, pattern), Recipe(name="p"), good=True)


def lesson_of(station, folder, name="plate"):
    lesson = Lesson(station, Recipe(name=name, kind=Kind.PART))
    lesson.read(FolderCamera.open(folder), silent)
    return lesson


def test_unnamed_levels_are_found_by_brightness_and_can_be_corrected(few_panels):
    found = found_in(few_panels, "{serial}/*")
    dark, light = found.levels
    assert [shot.file.name for shot in found.of_level(dark)][:1] == ["S0/black.png"]
    assert (found.units, found.uneven_units) == (4, [])
    with pytest.raises(InspectorError, match="name of another level"):
        found.rename(dark, light)
    found.move(found.of_level(dark)[:1], light)
    assert (found.units, found.uneven_units) == (3, ["S0"])
    found.move_to_new_level(found.of_level(light)[:1], "odd")
    found.move(found.of_level(dark), None)
    levels = [[file.level for file in unit.files] for unit in found.camera().listing]
    assert levels == [["odd", light], [light], [light], [light]]


def test_a_drawing_stays_in_the_frame_and_must_leave_something_to_inspect(few_panels):
    drawing = Drawing(found_in(few_panels).backdrop(), Layout())
    assert drawing.backdrop.geometry.active.width == pytest.approx(510, abs=2)
    everything = drawing.box_between(900, -20, -5, 700)
    assert everything == Box(x=0, y=0, width=612, height=512)
    small = drawing.moved(Box(x=10, y=10, width=50, height=20), 900, -30)
    assert (small.x, small.y) == (562, 0)
    drawing.add(Purpose.REGION, everything)
    drawing.add(Purpose.REGION, small)
    first, second = (drawing.add(Purpose.ZONE, small) for _ in range(2))
    assert drawing.new_layout() == Layout(region=small, zones={"C": small, "D": small})
    second.name = first.name
    with pytest.raises(InspectorError, match="Two zones are named 'C'"):
        drawing.settings()
    drawing.shapes.remove(second)
    drawing.add(Purpose.MASK, everything)
    with pytest.raises(InspectorError, match="leave nothing"):
        drawing.new_layout()


def test_captures_are_read_back_whatever_their_names(station):
    captures = Captures.begin(station.workspace, Recipe(name="../p"), good=True)
    for seed in range(3):
        levels = ("a/b", "a?b", "A_B")
        shots = (Shot(one, part("plate", 3 * seed + n), one) for n, one in enumerate(levels))
        captures.keep(Unit("../a", tuple(shots)))
    captures.drop_last()
    (left,) = Captures.left_in(station.workspace)
    units = list(left.camera("nest").units())
    assert (left.recipe.name, [unit.serial for unit in units]) == ("../p", ["../a"] * 2)
    assert [shot.level for shot in units[1].shots] == ["a/b", "a?b", "A_B"]
    assert all(np.array_equal(s.pixels, part("plate", 3 + n)) for n, s in enumerate(units[1].shots))
    assert len(list(left.folder.glob("*/*.png"))) == 6


def test_a_trial_is_judged_but_signalled_as_review_and_not_stored(station, images):
    operator, signalled = scripted("", ""), []
    operator.signal = lambda verdict, serial: signalled.append(verdict)
    camera = FolderCamera.of_files(
        "two", [images / "test/good/100.png", images / "test/bad/200.png"]
    )
    equipment = Equipment(Rig(start="operator"), camera, operator)
    tried = [try_next_unit(station.inspection("washer"), equipment, Event()) for _ in range(2)]
    assert [one.result.verdict for one in tried] == [Verdict.PASS, Verdict.FAIL]
    assert signalled == [Verdict.REVIEW] * 2
    assert records(station) == []


def test_withdrawing_a_product_keeps_the_candidates_other_changes(station, tmp_path):
    lesson = lesson_of(station, write_parts(tmp_path / "plates", "plate", range(3)))
    lesson.learn(silent)
    station.draft.configure("washer", exposure_us=900)
    lesson.withdraw(silent)
    (washer,) = station.draft.products.values()
    assert washer.capture.camera.exposure_us == 900


def test_a_workspaces_first_product_can_be_withdrawn_after_other_changes(tmp_path):
    station = Station(tmp_path / "new", QUICK)
    lesson = lesson_of(station, write_parts(tmp_path / "plates", "plate", range(3)))
    lesson.learn(silent)
    station.draft.configure("plate", exposure_us=900)
    lesson.withdraw(silent)
    assert station.draft.products == {}


def test_units_are_not_added_to_a_product_that_has_gone(station, images):
    lesson = Lesson(station, station.products["washer"].changed(name="gone"))
    lesson.read(FolderCamera.open(images / "more washers"), silent)
    with pytest.raises(InspectorError, match="no longer among the products"):
        lesson.learn(silent)
    assert station.versions.candidate() is None


def test_an_entry_is_forgotten_without_its_namesake(station, images, tmp_path):
    (other := tmp_path / "other").mkdir()
    shutil.copy(images / "more washers" / "24.png", other / "3.png")
    station.draft.teach("washer", other)
    first, second = (e for e in station.draft.taught_images("washer") if e.file == "3.png")
    station.draft.forget_entries("washer", [second])
    assert [e for e in station.draft.taught_images("washer") if e.file == "3.png"] == [first]
    with pytest.raises(InspectorError, match="no longer among the images"):
        station.draft.forget_entries("washer", [second])


def test_the_aids_tell_saturation_and_blur_at_any_depth():
    sharp = panel().unit.shots[-1].pixels
    aids = ExposureAids.of(sharp, 8)
    assert (aids.saturated, aids.histogram.sum()) == (0, pytest.approx(1))
    blurs = [ExposureAids.of(cv2.GaussianBlur(sharp, (0, 0), s), 8).sharpness for s in (1, 3)]
    assert aids.sharpness > blurs[0] > blurs[1]
    deep = sharp.astype(np.uint16) * 16
    assert ExposureAids.of(deep, 12).sharpness == pytest.approx(aids.sharpness)
    deep[: len(deep) // 4] = 4095
    clipped = ExposureAids.of(deep, 12)
    assert clipped.saturated == clipped.histogram[-1] == 0.25
