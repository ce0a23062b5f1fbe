"""One regression check for commands and the candidate."""

import shutil

import numpy as np
import pytest
import torch
from torch.torch_version import TorchVersion

from inspector import Station, Verdict
from inspector.detection.backbone import Backbone
from inspector.devices.simulator import PATTERN
from inspector.domain.errors import HarmError
from inspector.domain.layout import Layout
from inspector.domain.recipe import Recipe
from inspector.domain.task import Task
from inspector.grading.table_comparison import excuses_more
from inspector.imaging.decoding import write_image
from inspector.imaging.pixels import thumbnail
from inspector.station.comparison import compare
from tests.candidates import write_scuffed
from tests.drawn_panels import Scene
from tests.pictures import SHALLOW, part, write_parts

SCENE = Scene(levels={"white": 205})


@pytest.fixture(scope="module")
def panel_workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("regressions")
    images = SCENE.write_units(root / "in", range(24))
    Station(root / "ws", SHALLOW).teach("panel", images, pattern=PATTERN)
    return root / "ws"


@pytest.fixture
def panels(panel_workspace, tmp_path):
    return Station(shutil.copytree(panel_workspace, tmp_path / "ws"))


def make_table(*classes, **options):
    rows = [{"shape": "spot", "size": size, "count": count} for size, count in classes]
    return {"classes": rows} | options


def test_one_dark_unit_that_is_ruled_good_is_a_regression(panels, tmp_path):
    dark = Scene(levels={"white": 165}).write_units(tmp_path / "dark", [50])
    panels.draft.teach("panel", dark, accept=True)
    (regression,) = panels.versions.harms()
    assert regression.startswith("panel would widen the brightness limit of level white from ")
    limits = {change.name: change for change in compare(panels.workspace).limits}
    task = panels.products["panel"].tasks[0]
    assert limits.keys() >= {*task.limits, *task.surface.limits}
    assert limits["brightness"].after.low < 0.9 * limits["brightness"].before.low
    with pytest.raises(HarmError, match="brightness limit"):
        panels.versions.release()
    darker = Scene(levels={"white": 205 * 0.85}).make_unit(100)
    assert panels.inspect("panel", darker).verdict is Verdict.FAIL


def test_limits_are_held_against_the_baseline_until_a_regression_is_accepted(panels, tmp_path):
    def add_dim_unit(seed, **options):
        scene = Scene(levels={"white": 205 - 2.5 * seed}, lamp_deviation=0)
        directory = scene.write_units(tmp_path / str(seed), [50 + seed])
        return panels.teach("panel", directory, **options)

    def get_limit():
        return panels.products["panel"].tasks[0].limits["brightness"]

    first, seed = get_limit(), 0
    with pytest.raises(HarmError, match="would widen the brightness limit") as refusal:  # noqa: PT012
        for seed in range(1, 9):
            add_dim_unit(seed)
    assert seed > 2
    assert f"from {first.lowest:.1%}" in str(refusal.value)
    accepted = add_dim_unit(seed, accept=True).version
    assert add_dim_unit(0).recipe.baseline_version == accepted


def test_the_command_prints_every_limit_before_and_after(run, panels):
    arguments = ("-w", panels.workspace.folder, "--product", "panel", "--threshold", "white=0.8")
    _, out, _ = run("configure", *arguments)
    assert "≤1.60× → ≤1.28×" in out
    assert all(name in out for name in panels.products["panel"].tasks[0].surface.limits)


def test_a_looser_table_is_refused_and_a_stricter_one_is_not(panels):
    panels.configure("panel", mm_per_pixel=0.1, table=make_table((0.25, None)), accept=True)
    with pytest.raises(HarmError, match="would excuse defects"):
        panels.configure("panel", table=make_table((50, None)))
    panels.draft.configure("panel", table=make_table((50, None)))
    assert panels.versions.harms() == ["panel would excuse defects by its table that fail now"]
    panels.draft.configure("panel", table=make_table((0.2, None)))
    assert panels.versions.harms() == []


OLD_TABLE = make_table((0.25, None), (0.4, 4), least_spacing=5)


@pytest.mark.parametrize(
    ("changes", "is_looser"),
    [
        ({}, False),
        ({"table": None}, False),
        ({"table": make_table((0.2, None), (0.4, 3), least_spacing=5)}, False),
        ({"table": OLD_TABLE | {"least_spacing": 9}}, False),
        ({"table": make_table((0.25, None), (0.4, 4), (9, 0), least_spacing=5)}, False),
        ({"table": make_table((0.25, None), (0.41, 4), least_spacing=5)}, True),
        ({"table": make_table((0.25, None), (0.4, 5), least_spacing=5)}, True),
        ({"table": make_table((0.25, None), (0.3, 4), (0.4, 1), least_spacing=5)}, True),
        ({"table": make_table((None, None), least_spacing=5)}, True),
        ({"table": OLD_TABLE | {"least_spacing": 1}}, True),
        ({"table": OLD_TABLE | {"diameter": "mean_of_axes"}}, True),
        ({"table": OLD_TABLE | {"levels": ["white"]}}, True),
        ({"table": OLD_TABLE | {"classes": [{"shape": "line", "size": 1}]}}, True),
        ({"mm_per_pixel": 0.05}, True),
    ],
)
def test_tables_are_compared_by_what_they_excuse(changes, is_looser):
    tasks = [Task(id=1, level="black", brightness=0.1), Task(id=2, level="white", brightness=0.8)]
    before = Recipe(name="p", tasks=tasks, layout=Layout(mm_per_pixel=0.1, table=OLD_TABLE))
    assert (
        excuses_more(before, before.changed(layout=before.layout.changed(**changes))) is is_looser
    )


def test_an_escape_that_the_active_version_has_too_is_no_regression(station, tmp_path):
    station.draft.keep_bad("washer", write_parts(tmp_path / "unseen", "washer", [100]))
    assert list(station.draft.products["washer"].known_bad.values()) == [False]
    assert station.versions.harms() == []


def test_a_known_bad_unit_that_only_the_candidate_passes_is_a_regression(station, tmp_path):
    station.draft.configure("washer", thresholds={"part": 3})
    station.draft.keep_bad("washer", write_scuffed(tmp_path / "bad", [300]))
    assert any("known-bad example 300.png" in harm for harm in station.versions.harms())


def test_a_known_bad_unit_near_its_limit_still_fails_in_other_arithmetic(
    station, workspace, tmp_path, monkeypatch
):
    good, bad = (part("washer", 200, stain).astype(float) for stain in (None, (60, 96)))
    frames = [(good + o * (bad - good)).round().astype("uint8") for o in np.geomspace(0.01, 1, 60)]
    index = next(n for n, frame in enumerate(frames) if station.inspect("washer", frame).score > 1)
    write_image(tmp_path / "bad" / "200.png", frames[index])
    station.keep_bad("washer", tmp_path / "bad")
    embed = Backbone.embed
    caught, fainter = (thumbnail(frames[n], 140, 8) for n in (index, index - 1))

    def round_differently(backbone, image):
        return embed(backbone, fainter if np.array_equal(image, caught) else image)

    monkeypatch.setattr(Backbone, "embed", round_differently)
    assert Station(workspace).inspect("washer", frames[index]).verdict is Verdict.PASS
    monkeypatch.setattr(torch, "__version__", TorchVersion("9.0.0"))
    assert Station(workspace).inspect("washer", frames[index]).verdict is Verdict.FAIL
    assert Station(workspace).inspect("washer", part("washer", 100)).verdict is Verdict.PASS
