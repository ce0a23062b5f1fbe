"""Every limit of a product, before and after a change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from inspector.domain.recipe import Recipe
from inspector.domain.task import Limit, Task
from inspector.grading.measures import DEFECT_MEASURES, LEVEL

_MAX_PATCH_RATIO = 1.25  # For anomaly and foreign
_MAX_RATIO = 1.5  # For other one-sided limits, whose estimates are noisier
_MAX_BAND_GROWTH = 0.3  # Of a two-sided limit's half-width, in logs
_MAX_SIZE_RATIO = 1.25


@dataclass(frozen=True)
class Bounds:
    """The accepted values. A change beyond `tolerance`, a factor, clearly widens them."""

    low: float | None
    high: float | None
    tolerance: float
    number_format: str

    def __str__(self) -> str:
        low, high = (self.number_format.format(value or 0) for value in (self.low, self.high))
        return (
            f"≤{high}" if self.low is None else f"≥{low}" if self.high is None else f"{low}–{high}"
        )

    def measure_widening(self, new: Bounds) -> float:
        """Return how far `new` reaches beyond these bounds, where 1 is the tolerance."""
        pairs = ((self.low, new.low), (new.high, self.high))
        ratios = [outer / inner for outer, inner in pairs if outer and inner]
        return math.log(max(ratios, default=1)) / math.log(self.tolerance)


@dataclass(frozen=True)
class LimitChange:
    product: str
    level: str
    name: str
    before: Bounds | None  # None if it is new
    after: Bounds | None  # None if it is removed

    def describe(self) -> str:
        """Return "before → after", or one value if the limit is new or looks the same."""
        after = str(self.after or "–")
        return after if str(self.before or after) == after else f"{self.before} → {after}"

    @property
    def widening(self) -> float:
        """Over 1 if the limit is clearly wider."""
        return self.before.measure_widening(self.after) if self.before and self.after else 0


def list_limit_changes(before: Recipe | None, after: Recipe) -> Iterator[LimitChange]:
    """Yield every limit that a level of `after` has in either recipe, changed or not."""
    for task in after.tasks:
        earlier = before.task(task.level) if before else None
        old, new = (
            _list_limits(before, earlier) if before and earlier else {},
            _list_limits(after, task),
        )
        for name in new | old:
            yield LimitChange(after.name, task.name, name, old.get(name), new.get(name))


def _list_limits(recipe: Recipe, task: Task) -> dict[str, Bounds]:
    """Limits on the backbone's distances are multiples of a typical good shot's distance, since
    other products raise both alike. All include the engineer's threshold.
    """
    limits = {}
    for measure, limit in task.limits.items():
        if limit.two_sided:
            limits[measure.value] = _to_band(limit, "{:.1%}")
        elif measure in DEFECT_MEASURES:
            highest = math.exp(limit.width) * task.threshold
            limits[measure.value] = Bounds(None, highest, _MAX_PATCH_RATIO, "{:.2f}×")
        else:
            limits[measure.value] = Bounds(None, math.exp(limit.width), _MAX_RATIO, "{:.2f}×")
    if surface := task.surface:
        if surface.level:
            limits[LEVEL] = _to_band(surface.level, "{:.3f}")
        if surface.edge_width:
            limits["edge-width"] = Bounds(None, surface.edge_width, _MAX_RATIO, "{:.1f}px")
        if surface.min_texture:
            limits["texture"] = Bounds(surface.min_texture, None, _MAX_RATIO, "{:.2%}")
        for name, contrast in surface.limits.items():
            limits[name] = Bounds(None, contrast * task.threshold, _MAX_RATIO, "{:.1%}")
    sizes = recipe.size_range.limits if recipe.size_range else {}
    if size := recipe.frame_size:
        sizes = {"width": (size[0], size[0]), "height": (size[1], size[1])}
    for name, (low, high) in sizes.items():
        limits[f"frame-{name.replace('_', '-')}"] = Bounds(low, high, _MAX_SIZE_RATIO, "{:.4g}")
    return limits


def _to_band(limit: Limit, number_format: str) -> Bounds:
    tolerance = math.exp(_MAX_BAND_GROWTH * limit.width)
    return Bounds(limit.lowest, limit.highest, tolerance, number_format)
