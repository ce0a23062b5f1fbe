import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

from inspector import Station, Verdict
from inspector.detection.entries import Entries
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulator import PATTERN
from inspector.domain.progress import silent
from inspector.station import calibration_samples
from inspector.station.comparison import compare
from inspector.station.coreset_map import map_coreset
from inspector.station.coreset_use import CoresetUse
from inspector.station.forecast import Evidence, Tally, units_to_show
from inspector.station.unit_inspection import inspect_unit
from inspector.workspace.database import Version
from tests.candidates import write_scuffed
from tests.panels import panel, save
from tests.pictures import write_parts


def evidence_of(station, product):
    return Evidence.read(station.workspace, station.model.manifest, product)


def passed(station, product, folder, pattern=None):
    inspection, units = (
        station.draft.inspection(product),
        FolderCamera.open(folder, pattern).units(),
    )
    verdicts = (inspect_unit(inspection, unit).verdict for unit in units)
    return Tally.of(verdict in (Verdict.PASS, Verdict.REVIEW) for verdict in verdicts)


def test_the_forecast_for_a_part_is_what_inspection_gives(station, tmp_path):
    # Unlearned good units among them, so that the line cuts through both kinds.
    examples = write_parts(write_scuffed(tmp_path / "kept"), "washer", range(100, 104))
    station.keep_bad("washer", examples)
    evidence, seen = evidence_of(station, "washer"), set()
    for threshold in (0.5, 0.7, 1, 1.4, 3):
        forecast = evidence.forecast({evidence.recipe.tasks[0].id: threshold})
        station.draft.configure("washer", thresholds={"part": threshold})
        recipe = station.draft.products["washer"]
        assert forecast.escapes == passed(station, "washer", examples)
        assert forecast.false_rejects == Tally(recipe.false_rejects.rejected, 24)
        assert forecast.synthetic_escapes.wrong == round(50 * (1 - recipe.sensitivity.now))
        assert bool(evidence.provisional(forecast)) == bool(recipe.provisional)
        seen.add(forecast.escapes.wrong)
    assert len(seen) > 2


def test_the_forecast_for_a_panel_is_what_inspection_gives(line_station, tmp_path):
    flaws = [Flaw("mura", size=60, contrast=contrast) for contrast in (0.02, 0.03, 0.2)]
    units = [panel(flaw, seed=seed) for seed, flaw in enumerate([*flaws, None])]
    line_station.keep_bad("panel", folder := save(tmp_path / "bad", units), pattern=PATTERN)
    evidence, seen = evidence_of(line_station, "panel"), set()
    for threshold in (0.6, 2.5):
        moved = {task.id: threshold for task in evidence.recipe.tasks}
        levels = {task.level: threshold for task in evidence.recipe.tasks}
        line_station.draft.configure("panel", thresholds=levels)
        forecast = evidence.forecast(moved)
        assert forecast.escapes == passed(line_station, "panel", folder, PATTERN)
        rejected = line_station.draft.products["panel"].false_rejects.rejected
        assert forecast.false_rejects.wrong == rejected
        seen.add(forecast.escapes.wrong)
    assert len(seen) == 2


def test_the_units_that_show_a_rate_are_the_fewest_that_do():
    assert (units_to_show(0.01), units_to_show(0.004)) == (299, 748)
    assert Tally(0, 299).at_most <= 0.01 < Tally(0, 298).at_most


def test_a_stricter_aim_widens_a_panels_limits_at_full_resolution(line_station):
    before = line_station.products["panel"].tasks[0].surface.limits
    line_station.draft.configure("panel", false_reject_rate=1e-6)
    after = line_station.draft.products["panel"].tasks[0].surface.limits
    assert sum(after.values()) > sum(before.values())


def test_new_and_removed_examples_and_products_are_told_apart(station, images):
    station.draft.teach("plate", images / "plates", kind="part")
    station.draft.retire("washer")
    comparison = compare(station.workspace)
    kinds = {(e.entry.product, bool(e.before), bool(e.after)) for e in comparison.examples}
    assert kinds == {("washer", True, False), ("plate", False, True)}
    assert len(comparison.examples) == 48
    washer, plate = comparison.standings
    assert (washer.before.share, washer.after, plate.before, plate.after.share) == (
        1,
        None,
        None,
        1,
    )


def test_what_calibration_leaves_out_is_counted_and_not_guessed(station, monkeypatch):
    monkeypatch.setattr(calibration_samples, "MOST_CALIBRATION_UNITS", 10)
    station.draft.configure("washer", thresholds={"part": 0.5})
    comparison = compare(station.workspace)
    assert comparison.uncompared_shots == 14
    assert 0 < len(comparison.examples) <= 10
    evidence = Evidence.read(station.workspace, station.draft.model.manifest, "washer")
    assert (evidence.forecast({1: 1}).false_rejects.total, evidence.good_units) == (10, 24)


def test_a_version_of_an_earlier_format_is_compared_by_its_known_bad_units(tmp_path):
    old = Station(shutil.copytree(Path(__file__).parent / "workspaces/format-3", tmp_path / "old"))
    assert evidence_of(old, "washer").forecast({1: 1}).escapes == Tally(0, 1)
    old.draft.configure("washer", thresholds={"part": 0.5})
    comparison = compare(old.workspace)
    assert (comparison.examples, comparison.harms) == ([], [])
    assert comparison.uncompared_shots == old.products["washer"].units


def test_a_full_coreset_is_crowded_by_a_fall_that_no_threshold_explains(station):
    active = station.workspace.active_version()
    recipe = active.manifest.recipe("washer")
    fallen = recipe.changed(sensitivity=recipe.sensitivity.changed(now=0.5, baseline=0.9))
    raised = fallen.changed(tasks=[fallen.tasks[0].changed(threshold=2)])
    for one, crowded in ((recipe, []), (fallen, ["washer"]), (raised, [])):
        version = Version(1, active.sha256, active.manifest.with_recipe(one))
        assert CoresetUse.read(station.workspace, version).crowded_out == crowded


def test_the_map_keeps_tasks_apart_and_a_small_one_in_view():
    torch.manual_seed(0)
    sizes = {1: 2400, 2: 600, 3: 25}
    entries = Entries.union(
        Entries.of_image(torch.randn(size, 16) / 40 + torch.eye(16)[task], task, 1)
        for task, size in sizes.items()
    )
    made = map_coreset(entries, silent)
    assert np.bincount(made.tasks).tolist() == [0, 793, 198, 20]
    distances = np.linalg.norm(made.points[:, None] - made.points, axis=2)
    assert (made.tasks[distances.argsort()[:, 1:6]] == made.tasks[:, None]).all()


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_map_of_identical_entries_is_finite(count):
    made = map_coreset(Entries.of_image(torch.ones(count + 1, 4), 1, 1), silent)
    assert made.points.shape == (count + 1, 2)
    assert np.isfinite(made.points).all()
