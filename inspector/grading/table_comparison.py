"""Whether a change of grading table, scale or zones excuses defects that used to fail."""

import math
from collections import defaultdict
from itertools import product

from inspector.domain.recipe import Recipe
from inspector.domain.table import SizeClass, Table
from inspector.grading.acceptance import find_class, get_bounds

_EPSILON = 1e-6  # Relative, to probe just inside a class's bound


def excuses_more(before: Recipe, after: Recipe) -> bool:
    """Whether some set of defects, sized in pixels, passes under `after` but not under `before`."""
    old, new = before.layout.table, after.layout.table
    if new is None:
        return False
    if old is None or before.layout.zones != after.layout.zones:
        return True
    scale = (before.layout.mm_per_pixel or 1) / (after.layout.mm_per_pixel or 1)
    old_shapes, new_shapes = ({(row.zone, row.shape) for row in t.classes} for t in (old, new))
    old_levels, new_levels = (
        {task.level for task in recipe.tasks if task.name not in recipe.levels_that_count}
        for recipe in (before, after)
    )
    return (
        not new_shapes <= old_shapes
        or not new_levels <= old_levels
        # Without a class for bubbles, a ring need only pass as a spot.
        or (_has_bubbles(old) and not _has_bubbles(new))
        or (old.diameter, new.diameter) == ("major_axis", "mean_of_axes")
        or new.least_spacing * scale < old.least_spacing * (1 - _EPSILON)
        or any(_allows_more(old, new, scale, *key) for key in new_shapes)
    )


def _has_bubbles(table: Table) -> bool:
    return any(row.shape == "bubble" for row in table.classes)


def _allows_more(old: Table, new: Table, scale: float, zone: str, shape: str) -> bool:
    """Probe every cell of the grid that the classes' bounds span. `scale` converts to old mm."""
    old_rows, new_rows = (
        [row for row in table.classes if (row.zone, row.shape) == (zone, shape)]
        for table in (old, new)
    )
    bounds = [get_bounds(row) for row in old_rows]
    bounds += [(size * scale, width * scale) for size, width in map(get_bounds, new_rows)]
    new_classes: dict[SizeClass | None, set[SizeClass]] = defaultdict(set)  # By old class
    for size, width in product(*zip(*bounds, strict=True)):
        size, width = size * (1 - _EPSILON), width * (1 - _EPSILON)
        if new_row := find_class(new_rows, size / scale, width / scale):
            new_classes[find_class(old_rows, size, width)].add(new_row)
    return any(
        sum(map(_get_count, rows)) > (_get_count(old_row) if old_row else 0)
        for old_row, rows in new_classes.items()
    )


def _get_count(row: SizeClass) -> float:
    return math.inf if row.count is None else row.count
