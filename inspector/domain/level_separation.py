"""Whether a panel that shows one level could pass for another."""

import numpy as np

from inspector.domain.task import Limit, Measure, Task

_MIN_DEVIATIONS = 2.33  # Between a limit and the other level's mean: 1% of its shots pass then


def are_confusable(first: Task, second: Task) -> bool:
    """Whether good shots of either level would be within the other's brightness limits."""
    return _passes_for(first, second) or _passes_for(second, first)


def _passes_for(shown: Task, expected: Task) -> bool:
    if not (shown.limits and expected.limits):
        return False
    readings = shown.surface.readings if shown.surface else ()
    centre = shown.limits[Measure.BRIGHTNESS].centre
    deviation = float(np.log([r.brightness for r in readings]).std()) if readings else 0
    if _is_excluded(expected.limits[Measure.BRIGHTNESS], centre, deviation):
        return False
    limit = expected.surface.level if expected.surface else None
    if limit and readings:
        logs = np.log([reading.against_border for reading in readings])
        return not _is_excluded(limit, float(logs.mean()), float(logs.std()))
    return limit is None


def _is_excluded(limit: Limit, centre: float, deviation: float) -> bool:
    return abs(centre - limit.centre) - limit.width > _MIN_DEVIATIONS * deviation
