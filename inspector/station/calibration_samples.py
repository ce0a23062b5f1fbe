"""Which logged images calibrate a product, and which test its sensitivity."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from inspector.domain.manifest import LogEntry
from inspector.domain.recipe import UNITS_TO_PASS, Recipe
from inspector.domain.task import Task
from inspector.station.samples import Sample
from inspector.station.taught_shots import latest_good_shots

MOST_CALIBRATION_UNITS = 200
PROBES_PER_PRODUCT = 50


@dataclass(frozen=True)
class ProductSamples:
    recipe: Recipe
    good: dict[int, list[Sample]]  # For each task, one shot of each unit
    probes: list[Sample]
    bad: list[Sample]

    @property
    def all_good(self) -> list[Sample]:
        return [sample for task in self.good.values() for sample in task]

    @property
    def all(self) -> list[Sample]:
        return self.all_good + self.probes + self.bad


def choose_samples(recipe: Recipe, log: Sequence[LogEntry]) -> ProductSamples:
    """The recipe comes back with its unit counts, and with probes once it can pass a unit."""
    own = {entry.id: entry for entry in log if entry.product == recipe.name}
    shots = {task.id: _one_shot_of_each_unit(recipe, task, log) for task in recipe.tasks}
    recipe = recipe.changed(
        tasks=[task.changed(units=len(shots[task.id])) for task in recipe.tasks]
    )
    if recipe.units >= UNITS_TO_PASS and not any(task.probes for task in recipe.tasks):
        each = math.ceil(PROBES_PER_PRODUCT / len(recipe.tasks))
        tasks = [
            task.changed(probes=[shots[task.id][place % task.units].id for place in range(each)])
            for task in recipe.tasks
        ]
        recipe = recipe.changed(tasks=tasks)
    return ProductSamples(
        recipe,
        good={
            task: [Sample.of(recipe, entry) for entry in entries[:MOST_CALIBRATION_UNITS]]
            for task, entries in shots.items()
        },
        probes=[
            Sample.of(recipe, own[source], defect_seed=1000 * task.id + place)
            for task in recipe.tasks
            for place, source in enumerate(task.probes)
        ],
        bad=[
            Sample.of(recipe, entry)
            for task in recipe.tasks
            for entry in own.values()
            if not entry.good and entry.level == task.level
        ],
    )


def _one_shot_of_each_unit(recipe: Recipe, task: Task, log: Sequence[LogEntry]) -> list[LogEntry]:
    # Digest order is a random order that later teaching does not shuffle.
    return sorted(latest_good_shots(log, recipe.name, task.level), key=lambda entry: entry.digest)
