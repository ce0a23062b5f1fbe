"""Screening new shots against a released version, where a shared defect cannot hide itself."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from inspector.domain.manifest import LogEntry
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import UNITS_TO_PASS, Recipe
from inspector.domain.results import Verdict
from inspector.grading.model import Model
from inspector.grading.screening import (
    DEFECTIVE,
    is_another_product,
    plainly_fails,
    shows_plain_defect,
)
from inspector.station.inspection import Inspection
from inspector.station.samples import Observer, Sample, as_samples
from inspector.station.taught_shots import by_unit
from inspector.station.verification import inspect_taught_unit
from inspector.workspace.workspace import Workspace


def failing_shots(
    workspace: Workspace,
    observer: Observer,
    reference: Model,
    product: str,
    added: Sequence[LogEntry],
    progress: Progress,
) -> dict[LogEntry, str]:
    """Return those of `added` that plainly fail under the version `reference`, and how."""
    recipe = reference.manifest.recipe(product)
    tasks = {task.level: task for task in recipe.tasks if task.units >= UNITS_TO_PASS}
    units = by_unit(entry for entry in added if entry.level in tasks)
    if not units:
        return {}
    inspection = Inspection.of(workspace, reference, observer.backbone, product)
    if recipe.bit_depth == 8:  # These shots may be the first deeper ones.
        deeper = recipe.changed(bit_depth=max(entry.bit_depth for entry in added))
        inspection = replace(inspection, recipe=deeper)
    samples = as_samples(reference.manifest, chain(*units))
    failing = {
        sample.entry: DEFECTIVE
        for sample, seen in track(observer.observe(samples), len(samples), "Screening", progress)
        for task in [tasks[sample.entry.level]]
        if plainly_fails(reference.measure(seen, task)[0], task, recipe.kind)
    }
    for unit in track(units, len(units), "Screening", progress) if recipe.geometry else ():
        results = inspect_taught_unit(inspection, observer, unit).shots
        for entry, result in zip(unit, results, strict=True):
            if result.verdict is Verdict.ERROR:
                failing[entry] = f"cannot be inspected ({result.reason})"
            elif shows_plain_defect(result):
                failing[entry] = DEFECTIVE
    return failing


def strangers(
    observer: Observer, active: Model, recipe: Recipe, added: Sequence[LogEntry], progress: Progress
) -> list[LogEntry]:
    """Those of another product, whatever the light and the frame's size."""
    tasks = {task.level: task for task in recipe.tasks if task.limits}
    samples = [Sample(e, recipe.kind, tasks[e.level].id) for e in added if e.level in tasks]
    return [
        sample.entry
        for sample, seen in track(observer.observe(samples), len(samples), "Screening", progress)
        if is_another_product(active.measure(seen, task := tasks[sample.entry.level])[0], task)
    ]
