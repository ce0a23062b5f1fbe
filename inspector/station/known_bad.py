"""Inspecting a product's known-bad units through the real verdict path."""

import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from inspector.detection.backbone import Backbone
from inspector.domain.errors import DamagedModelError
from inspector.domain.manifest import LogEntry
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import ALWAYS_OVER, Recipe
from inspector.domain.results import UnitResult, Verdict
from inspector.domain.task import Measure, Task
from inspector.grading.measures import defect_score
from inspector.station.inspection import Inspection
from inspector.station.taught_shots import TaughtShots, by_unit
from inspector.station.unit_inspection import inspect_unit
from inspector.workspace.workspace import Workspace

_BACKBONE_MEASURES = (Measure.ANOMALY, Measure.FOREIGN, Measure.IDENTITY)
_SAFE_SCORE = 1.25  # Rounding moves a score near the limit by a few percent.
_RESTORED_SCORE = 1.01


def rescore_known_bad(
    inspection: Inspection, shots: TaughtShots, log: Sequence[LogEntry], progress: Progress
) -> Recipe:
    """Return the recipe with the verdicts and scores of its known-bad units."""
    recipe, units = inspection.recipe, _list_units(inspection.recipe, log)
    caught: dict[str, bool] = {}
    measures: dict[int, Mapping[str, float]] = {}
    for unit in track(units, len(units), "Checking known-bad units", progress):
        result = inspect_unit(inspection, shots.unit(unit))
        caught[result.serial] = _is_caught(result)
        measures |= {e.id: shot.measures for e, shot in zip(unit, result.shots, strict=True)}

    def with_scores(task: Task) -> Task:
        bad = {entry: round(defect_score(measures[entry], task), 4) for entry in task.scores.bad}
        return task.changed(scores=task.scores.changed(bad=bad))

    return recipe.changed(known_bad=caught, tasks=[*map(with_scores, recipe.tasks)])


def find_prior_escapes(
    workspace: Workspace, backbone: Backbone, recipe: Recipe, log: Sequence[LogEntry]
) -> list[str]:
    """Return the new known-bad units that pass under both `recipe` and the released version.

    A product that is not released yet is compared with itself at a threshold of 1.
    """
    missed = [unit for unit, is_caught in recipe.known_bad.items() if not is_caught]
    released = workspace.get_released_version() if missed else None
    if not (released and (before := released.manifest.products.get(recipe.name))):
        over = {entry for t in recipe.tasks for entry, score in t.scores.bad.items() if score > 1}
        return sorted(set(missed) - {entry.unit for entry in log if entry.id in over})
    new = set(missed) - before.known_bad.keys()
    escapes = new.intersection(recipe.prior_escapes)
    if units := [unit for unit in _list_units(recipe, log) if unit[0].unit in new - escapes]:
        with suppress(DamagedModelError):  # They then count as regressions.
            model, shots = workspace.load_model(released), TaughtShots(workspace, log)
            inspection = Inspection.of(workspace, model, backbone, recipe.name)
            results = (inspect_unit(inspection, shots.unit(unit)) for unit in units)
            escapes |= {result.serial for result in results if not _is_caught(result)}
    return sorted(escapes)


def recheck_known_bad(workspace: Workspace, inspection: Inspection) -> Inspection:
    """Return `inspection` with limits under which every caught known-bad unit still fails.

    Another precision, device or PyTorch rounds differently from the one that made the version. The
    stored version does not change.
    """
    recipe, manifest = inspection.recipe, inspection.model.manifest
    if manifest.arithmetic == inspection.backbone.arithmetic or not any(recipe.known_bad.values()):
        return inspection
    safe = {
        entry
        for task in recipe.tasks
        for entry, score in task.scores.bad.items()
        if _SAFE_SCORE * task.threshold < score < ALWAYS_OVER and not recipe.layout.table
    }
    log = manifest.in_use(workspace.database.log())
    shots = TaughtShots(workspace, log)
    for unit in _list_units(recipe, log):
        if recipe.known_bad.get(unit[0].unit) and safe.isdisjoint(entry.id for entry in unit):
            result = inspect_unit(inspection, shots.unit(unit))
            if not _is_caught(result):
                inspection = replace(inspection, recipe=_tighten_limit(inspection.recipe, result))
    return inspection


def _tighten_limit(recipe: Recipe, result: UnitResult) -> Recipe:
    """Lower the limit that the unit came nearest to, until the unit is over it."""
    score, level, measure = max(
        (shot.measures[measure], shot.level or "", measure)
        for shot in result.shots
        for measure in _BACKBONE_MEASURES
    )
    task, factor = recipe.task(level), score / _RESTORED_SCORE
    assert task
    logging.getLogger(__name__).warning(
        "Known-bad unit %s of %s would pass here: the %s limit of level %s is multiplied by %.3f",
        *(result.serial, recipe.name, measure, level, factor),
    )
    limit = task.limits[measure]
    lowered = limit.changed(centre=limit.centre + math.log(factor))
    tightened = task.changed(limits=task.limits | {measure: lowered})
    return recipe.changed(tasks=[tightened if other is task else other for other in recipe.tasks])


def _list_units(recipe: Recipe, log: Iterable[LogEntry]) -> list[list[LogEntry]]:
    own = (entry for entry in log if entry.product == recipe.name and not entry.good)
    return by_unit(entry for entry in own if recipe.task(entry.level))


def _is_caught(result: UnitResult) -> bool:
    return result.verdict in (Verdict.FAIL, Verdict.ERROR)
