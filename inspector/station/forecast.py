"""The false rejects and escapes that thresholds imply, and what so few units can show."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from inspector.domain.manifest import Manifest
from inspector.domain.recipe import LEAST_SENSITIVITY, Recipe
from inspector.domain.task import Task
from inspector.grading.limits import false_rejects
from inspector.station.stored_units import StoredUnit, stored_units
from inspector.workspace.workspace import Workspace

_DOUBT = 0.05


@dataclass(frozen=True)
class Tally:
    """How many examples are judged wrongly."""

    wrong: int
    total: int

    @classmethod
    def of(cls, is_wrong: Iterable[bool]) -> Tally:
        listed = list(is_wrong)
        return cls(sum(listed), len(listed))

    @property
    def at_most(self) -> float:
        """The true rate, at 95% confidence."""
        return false_rejects(self.wrong, self.total).at_most


@dataclass(frozen=True)
class Forecast:
    false_rejects: Tally
    escapes: Tally
    synthetic_escapes: Tally


def thresholds_of(recipe: Recipe) -> dict[int, float]:
    return {task.id: task.threshold for task in recipe.tasks}


def task_forecast(task: Task, threshold: float) -> Forecast:
    """Of single shots. A defective unit need not show its defect at every level."""
    return Forecast(
        Tally.of(score > threshold for score in task.scores.good.values()),
        Tally.of(score <= threshold for score in task.scores.bad.values()),
        Tally.of(score <= threshold for score in task.scores.synthetic),
    )


@dataclass(frozen=True)
class Evidence:
    """What is known of one product in one version."""

    recipe: Recipe
    units: list[StoredUnit]

    @classmethod
    def read(cls, workspace: Workspace, manifest: Manifest, product: str) -> Evidence:
        units = stored_units(manifest, product, workspace.database.log())
        return cls(manifest.recipe(product), units)

    @property
    def good_units(self) -> int:
        return sum(unit.is_good for unit in self.units)

    def forecast(self, thresholds: Mapping[int, float]) -> Forecast:
        """Of whole units. A good one counts only if all of its shots were scored."""
        recipe = self.recipe
        good = (unit for unit in self.units if unit.is_good and unit.is_wholly_scored)
        caught = [unit.is_over(thresholds) for unit in self.units if not unit.is_good]
        if thresholds == thresholds_of(recipe):  # Inspected, and so with the table's word.
            caught = list(recipe.known_bad.values())
        return Forecast(
            Tally.of(unit.is_over(thresholds) for unit in good),
            Tally.of(not is_caught for is_caught in caught),
            Tally.of(s <= thresholds[t.id] for t in recipe.tasks for s in t.scores.synthetic),
        )

    def provisional(self, forecast: Forecast) -> str:
        """Why REVIEW would stand in for PASS, or nothing when it would not."""
        recipe, missed = self.recipe, forecast.synthetic_escapes
        if missed.total and (missed.total - missed.wrong) / missed.total < LEAST_SENSITIVITY:
            return f"under {LEAST_SENSITIVITY:.0%} of the synthetic defects are caught"
        return (recipe.changed(sensitivity=None) if missed.total else recipe).provisional


def units_to_show(rate: float) -> int:
    """How many units, none of them judged wrongly, show at most `rate` at 95% confidence."""
    return math.ceil(math.log(_DOUBT) / math.log1p(-rate))
