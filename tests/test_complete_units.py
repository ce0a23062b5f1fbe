"""Only a unit with every level, each checked as what it claims to be, can pass."""

import shutil
from dataclasses import replace

import cv2
import pytest

from inspector import InspectorError, Station, Verdict
from inspector.devices.simulator import PATTERN
from inspector.domain.names import normalize_name
from inspector.imaging.decoding import write_image
from tests.drawn_panels import Scene
from tests.pictures import QUICK, SHALLOW, part, write_parts
from tests.replays import get_verdicts, replay

SCENE = Scene()


@pytest.fixture(scope="module")
def panel_workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("complete")
    report = Station(root / "ws", SHALLOW).teach("panel", SCENE.write_units(root / "in", range(24)))
    assert (report.recipe.pattern, report.recipe.false_rejects.units) == (PATTERN, 24)
    return root / "ws"


@pytest.fixture
def panels(panel_workspace, tmp_path):
    return Station(shutil.copytree(panel_workspace, tmp_path / "ws"))


@pytest.fixture
def mixed_units(tmp_path):
    """A good unit, one that is stuck white, and one without its black shot."""
    SCENE.write_units(tmp_path / "in", [100, 102])
    SCENE.write_units(tmp_path / "in", [101], shown={"black": "white"})
    (tmp_path / "in" / "P102" / "black.png").unlink()
    return tmp_path / "in"


def test_replay_and_the_line_use_the_products_rule(panels, mixed_units):
    expected = {"P100": "PASS", "P101": "FAIL", "P102": "ERROR"}
    assert get_verdicts(replay(panels, "panel", mixed_units)) == expected
    line = panels.run("panel", camera=f"folder:{mixed_units}")
    assert {result.serial: result.verdict for result in line} == expected


def test_another_common_rule_is_recognized_by_the_taught_levels(panels, mixed_units, tmp_path):
    (tmp_path / "flat").mkdir()
    for path in mixed_units.glob("*/*.png"):
        shutil.copy(path, tmp_path / "flat" / f"{path.stem.upper()}_{path.parent.name}.png")
    expected = {"P100": "PASS", "P101": "FAIL", "P102": "ERROR"}
    assert get_verdicts(replay(panels, "panel", tmp_path / "flat")) == expected


def test_one_level_alone_is_never_a_pass(panels, mixed_units):
    results = replay(panels, "panel", mixed_units, pattern="")
    assert {verdict for verdict, _ in results.values()} == {"REVIEW"}
    assert all("only one level" in reason for _, reason in results.values())
    assert panels.inspect("panel", mixed_units / "P100/black.png").verdict is Verdict.REVIEW
    assert panels.inspect("panel", mixed_units / "P101/black.png").verdict is Verdict.FAIL
    assert panels.inspect("panel", SCENE.make_unit(100).shots[0].pixels).verdict is Verdict.REVIEW


def test_unnamed_levels_must_come_in_the_taught_order(panels, tmp_path):
    SCENE.write_units(tmp_path / "in", [100])
    SCENE.write_units(tmp_path / "in", [101], shown={"black": "white", "white": "black"})
    results = replay(panels, "panel", tmp_path / "in", pattern="{serial}/*")
    assert get_verdicts(results) == {"P100": "PASS", "P101": "REVIEW"}


def test_lots_of_one_level_are_not_taken_for_levels(tmp_path):
    for seed in range(6):
        pixels = SCENE.make_unit(seed).shots[1].pixels
        write_image(tmp_path / "in" / f"lot{seed % 2}" / f"{seed // 2}.png", pixels)
    recipe = Station(tmp_path / "ws", SHALLOW).teach("panel", tmp_path / "in").recipe
    assert (recipe.pattern, len(recipe.tasks), recipe.units) == (None, 1, 6)


def test_a_level_in_another_case_is_the_same_level(panels, tmp_path):
    Scene(levels={"BLACK": 45, "White ": 205}).write_units(tmp_path / "more", range(30, 33))
    recipe = panels.teach("panel", tmp_path / "more", pattern=PATTERN).recipe
    assert [(task.name, task.units) for task in recipe.tasks] == [("black", 27), ("white", 27)]
    assert panels.inspect("panel", SCENE.make_unit(100)).verdict is Verdict.PASS
    with pytest.raises(InspectorError, match="name of another level"):
        panels.configure("panel", rename={"black": "WHITE"})


@pytest.mark.parametrize("spelling", ["ä2", "Ä2 ", "A\u03082", "Ä\uff12", "\u200bÄ2\r"])
def test_a_serial_has_one_key_however_it_is_typed(spelling):
    assert normalize_name(spelling) == normalize_name("Ä2") != normalize_name("A2")


@pytest.mark.parametrize("spelling", ["ä2", "Ä2 "])
def test_another_spelling_of_a_failed_serial_is_a_retest(station, tmp_path, spelling):
    write_parts(tmp_path / "first" / "Ä2", "washer", [200], (60, 96))
    write_parts(tmp_path / "second" / spelling, "washer", [100])
    verdicts = [
        result.verdict
        for name in ("first", "second")
        for result in station.run(
            "washer", camera=f"folder:{tmp_path / name}", pattern="{serial}/*"
        )
    ]
    assert verdicts == [Verdict.FAIL, Verdict.REVIEW]


def test_levels_that_cannot_be_told_apart_hold_the_product_until_they_are_merged(run, tmp_path):
    scene = Scene(levels={"light": 199, "white": 205}, level_deviation=0.008)
    station = Station(tmp_path / "ws", SHALLOW)
    report = station.teach("panel", scene.write_units(tmp_path / "in", range(20)), pattern=PATTERN)
    assert "light and white cannot be told apart" in report.recipe.provisional
    for seed in range(100, 104):
        stuck = scene.make_unit(seed, shown={"light": "white"})
        assert station.inspect("panel", stuck).verdict is not Verdict.PASS
    assert (
        run("configure", "-w", tmp_path / "ws", "--product", "panel", "--merge", "white,light")[0]
        == 0
    )
    assert station.inspect("panel", scene.make_unit(110)).verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("changes", "is_noticed"),
    [
        ({}, True),
        ({"has_tail": False}, False),
        ({"has_tail": False, "has_clamp": True}, False),
        ({"has_tail": False, "has_clamp": True, "max_shift": 0.3, "max_degrees": 0}, False),
        ({"has_tail": False, "has_clamp": True, "max_shift": 1.5, "max_degrees": 0.2}, False),
    ],
)
def test_the_note_on_orientation_is_given_unless_a_mark_moves_with_the_panel(
    tmp_path, changes, is_noticed
):
    scene = replace(SCENE, levels={"white": 205}, **changes)
    station = Station(tmp_path / "ws", SHALLOW)
    report = station.teach("panel", scene.write_units(tmp_path / "in", range(8)), pattern=PATTERN)
    assert ("No mark in view tells which way up the panel is." in report.notes()) != is_noticed


def test_blur_is_noticed_on_a_panel_that_fills_the_frame(tmp_path):
    def make_frame(seed):
        return SCENE.make_unit(seed).shots[1].pixels[115:285, 125:435]

    for seed in range(20):
        write_image(tmp_path / "in" / f"{seed}.png", make_frame(seed))
    station = Station(tmp_path / "ws", SHALLOW)
    assert not station.teach("panel", tmp_path / "in").recipe.geometry.edges
    assert station.inspect("panel", make_frame(100)).verdict is Verdict.PASS
    blurred = station.inspect("panel", cv2.GaussianBlur(make_frame(100), (0, 0), 1.5))
    assert (blurred.verdict, "blurred" in blurred.reason) == (Verdict.ERROR, True)


def write_views(directory, seeds, views=("top", "bottom"), stain=None):
    for seed in seeds:
        for view in views:
            pixels = part(
                "washer" if view == "top" else "plate", seed, stain if view == "top" else None
            )
            write_image(directory / f"W{seed}" / f"{view}.png", pixels)
    return directory


def test_each_view_of_a_part_is_a_task_and_all_are_required(tmp_path):
    station = Station(tmp_path / "ws", QUICK)
    taught = write_views(tmp_path / "taught", range(24))
    recipe = station.teach("washer", taught, kind="part", pattern=PATTERN).recipe
    assert {task.name: task.units for task in recipe.tasks} == {"top": 24, "bottom": 24}
    write_views(tmp_path / "in", [100, 103])
    write_views(tmp_path / "in", [101], ["top"])
    write_views(tmp_path / "in", [102], stain=(60, 96))
    write_image(tmp_path / "in" / "W103" / "bottom.png", part("washer", 104))
    results = replay(station, "washer", tmp_path / "in")
    assert get_verdicts(results) == {
        "W100": "PASS",
        "W101": "ERROR",
        "W102": "FAIL",
        "W103": "FAIL",
    }
    assert results["W101"][1] == "level bottom is missing"
    assert station.inspect("washer", part("plate", 100)).verdict is Verdict.REVIEW


def test_a_parts_views_are_proposed_and_never_added_to_a_single_view(station, tmp_path):
    views = write_views(tmp_path / "views", range(40, 43))
    assert station.teach("two-sided", views, kind="part", accept=True).proposed_pattern == PATTERN
    with pytest.raises(InspectorError, match="taught with one view"):
        station.teach("washer", views, pattern=PATTERN)


def test_a_part_whose_crops_vary_accepts_only_the_taught_range_of_sizes(tmp_path):
    def make_crop(seed):
        return part("washer", seed)[seed % 5 * 2 :, seed % 7 * 2 :]

    for seed in range(22):
        write_image(tmp_path / "in" / f"{seed}.png", make_crop(seed))
    write_image(tmp_path / "in" / "thumbnail.png", cv2.resize(make_crop(22), (32, 32)))
    station = Station(tmp_path / "ws", QUICK)
    report = station.teach("washer", tmp_path / "in", kind="part")
    assert [fault.split()[0] for fault in report.skipped] == ["thumbnail.png"]
    assert station.inspect("washer", make_crop(100)).verdict is Verdict.PASS
    for size in ((32, 32), (128, 96), (256, 96), (512, 384)):
        result = station.inspect("washer", cv2.resize(make_crop(100), size))
        assert result.verdict is Verdict.ERROR
        assert "outside the taught frame sizes" in result.reason
