"""Limits from good shots alone: Student-t prediction bounds on log measures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from inspector.domain.recipe import FalseRejects, Kind, Recipe
from inspector.domain.task import Limit, Measure, Task, log_measure
from inspector.grading.measures import Measures
from inspector.imaging.levels import LEAST_STEP

# Shares of a task's false-reject budget. The last three look for gross faults and need little.
_BUDGET = {
    Measure.ANOMALY: 0.5,
    Measure.FOREIGN: 0.3,
    Measure.IDENTITY: 0.1,
    Measure.BRIGHTNESS: 0.05,
    Measure.CONTRAST: 0.05,
}
_TWO_SIDED = {Measure.BRIGHTNESS, Measure.CONTRAST}
# Least widths, as ratios: shots of one sitting understate how a lamp drifts over a shift.
_LEAST_RATIO = {
    Measure.ANOMALY: 1.05,
    Measure.FOREIGN: 1.05,
    Measure.IDENTITY: 2.5,
    Measure.BRIGHTNESS: 1.15,
    Measure.CONTRAST: 1.25,
}
_LEAST_PANEL_RATIO = {Measure.BRIGHTNESS: 1.06}
# On a flat panel the backbone answers to noise, with a long tail. Where the full-resolution
# filters find what is faint, CADIC is left to find what is plain.
_LEAST_SURVEYED_RATIO = {Measure.ANOMALY: 1.6, Measure.FOREIGN: 1.6, Measure.IDENTITY: 3.5}
_SURFACE_SHARE = 0.6
_LEAST_LEVEL_STEP = 0.015
_Z_95 = 1.96


@dataclass(frozen=True)
class LevelBrightness:
    """Of a level's good shots."""

    plain: list[float]
    against_border: list[float]


def prediction_limit(
    values: Sequence[float], rate: float, *, two_sided: bool = False, least_width: float = 1e-6
) -> Limit:
    """The bound that one more value from the same log-normal source passes at `rate`."""
    logs = np.array([log_measure(value) for value in values])
    count, deviation = len(logs), float(logs.std(ddof=1))
    tail = rate / 2 if two_sided else rate
    factor = -float(special.stdtrit(count - 1, tail)) * math.sqrt(1 + 1 / count)
    return Limit(
        centre=float(logs.mean()),
        width=max(factor * deviation, least_width),
        uncertainty=_Z_95 * deviation * math.sqrt(1 / count + factor**2 / (2 * (count - 1))),
        two_sided=two_sided,
    )


def fit_limits(recipe: Recipe, task: Task, good: Sequence[Measures]) -> dict[Measure, Limit]:
    ratios = _LEAST_RATIO | (_LEAST_PANEL_RATIO if recipe.kind is Kind.PANEL else {})
    rate = recipe.false_reject_rate / len(recipe.tasks)
    if task.surface:
        ratios, rate = ratios | _LEAST_SURVEYED_RATIO, rate - surface_rate(recipe)
    limits = {
        measure: prediction_limit(
            [shot[measure] for shot in good],
            rate * share,
            two_sided=measure in _TWO_SIDED,
            least_width=math.log(ratios[measure]),
        )
        for measure, share in _BUDGET.items()
    }
    if task.surface and task.surface.level:
        return limits
    # However noisy the teaching, a panel that shows another level must not pass.
    brightness = limits[Measure.BRIGHTNESS]
    steps = [abs(log_measure(t.brightness) - log_measure(task.brightness)) for t in recipe.tasks]
    halfway = [step / 2 for step in steps if step > LEAST_STEP]
    limits[Measure.BRIGHTNESS] = brightness.changed(width=min([brightness.width, *halfway]))
    return limits


def surface_rate(recipe: Recipe) -> float:
    """One level's false rejects at full resolution."""
    return _SURFACE_SHARE * recipe.false_reject_rate / len(recipe.tasks)


def level_limits(recipe: Recipe, levels: Mapping[int, LevelBrightness]) -> dict[int, Limit]:
    """For the tasks whose level the lamp's drift would blur, but the border tells apart."""
    rate = recipe.false_reject_rate / len(recipe.tasks) * _BUDGET[Measure.BRIGHTNESS]
    plain, relative = (
        {
            task: prediction_limit(getattr(level, way), rate, two_sided=True)
            for task, level in levels.items()
        }
        for way in ("plain", "against_border")
    )

    def halfway(limits: Mapping[int, Limit], task: int) -> float:
        # Two names for one gray, such as white before and after black, are not told apart.
        others = (
            t for t in levels if abs(plain[t].centre - plain[task].centre) > _LEAST_LEVEL_STEP
        )
        return min(
            (abs(limits[t].centre - limits[task].centre) / 2 for t in others), default=math.inf
        )

    return {
        task: relative[task].changed(width=room)
        for task in levels
        if (plain_room := halfway(plain, task) / plain[task].width) < 1
        and (room := halfway(relative, task)) / relative[task].width > plain_room
    }


def false_rejects(rejected: int, units: int) -> FalseRejects:
    """With the Clopper–Pearson upper bound, which assumes nothing about the scores."""
    at_most = special.betaincinv(rejected + 1, units - rejected, 0.95) if rejected < units else 1
    return FalseRejects(units=units, rejected=rejected, at_most=float(at_most))
