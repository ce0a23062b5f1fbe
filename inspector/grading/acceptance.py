"""Judging a unit's defects by a datasheet's table."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from inspector.domain.defects import ELONGATED, SHARP_KINDS, Defect, Measurement, UnitDefect
from inspector.domain.table import Shape, SizeClass, Table

_DOUBT = 1.0  # Pixels, in telling a spot from a line
_LEAST_RING, _ECHO_SLACK = 8, 6  # Pixels
_NOT_COVERED = "not covered by the table"


class _NotExcusedError(Exception):
    pass


def judge(defects: Sequence[UnitDefect], table: Table, levels: Collection[str]) -> list[UnitDefect]:
    """Each defect, excused or with the objection to it. `levels` are those that count."""
    objections: dict[int, str] = {}
    counted: dict[int, set[SizeClass]] = {}
    defects = list(defects)
    for place, one in enumerate(defects):
        counts, sightings = bool(set(one.levels) & set(levels)), one.sightings or (one.defect,)
        classes = []
        try:
            for sighting in sightings:
                if not _is_echo(sighting, sightings):
                    classes += _classes(sighting, table, counts)
        except _NotExcusedError as objection:
            objections[place], defects[place] = str(objection), replace(one, defect=sighting)
            continue
        strictest = {(row.zone, row.shape): row for row in sorted(classes, key=get_bounds)}
        counted[place] = {row for row in strictest.values() if row.count is not None}
    totals = Counter(row for rows in counted.values() for row in rows)
    for place, rows in counted.items():
        for row in rows:
            if totals[row] > (row.count or 0):
                size = f"up to {row.size:g} mm" if row.size else "like it"
                objections[place] = f"{totals[row]} {size}, limit {row.count}"
    limited = [place for place, rows in counted.items() if rows]
    for pair in combinations(limited, 2):
        gap = _gap(*(defects[place] for place in pair))
        if gap < table.least_spacing:
            close = f"{gap:.1f} mm from another, limit {table.least_spacing:g} mm"
            objections = dict.fromkeys(pair, close) | objections
    return [
        replace(one, excused=place not in objections, objection=objections.get(place, ""))
        for place, one in enumerate(defects)
    ]


def _is_echo(sighting: Defect, sightings: Sequence[Defect]) -> bool:
    """Whether it is only a faint view, at another level, of what was measured exactly."""
    faint = sighting.measurement
    if faint is None or faint.exact or sighting.kind not in SHARP_KINDS:
        return False
    for exact in (one.measurement for one in sightings):
        if exact and exact.exact:
            outline = np.subtract(exact.outline, exact.offset).astype(np.float32)
            points = np.subtract(faint.outline, faint.offset).tolist()
            if all(cv2.pointPolygonTest(outline, point, True) > -_ECHO_SLACK for point in points):
                return True
    return False


def _classes(defect: Defect, table: Table, counts: bool) -> list[SizeClass]:
    """The class that it falls in, for each zone it touches and each shape that it may be."""
    found = defect.measurement
    if not (found and found.exact and found.mm_per_pixel):
        raise _NotExcusedError(_NOT_COVERED)
    classes = []
    for zone in found.zones:
        for shape, size, width in _readings(defect.kind, found, table):
            size, width = size * found.mm_per_pixel, width * found.mm_per_pixel
            rows = [row for row in table.classes if (row.zone, row.shape) == (zone, shape)]
            if not rows:
                raise _NotExcusedError(_NOT_COVERED)
            if counts:
                classes.append(_smallest_that_holds(rows, size, width))
    return classes


def _readings(kind: str, found: Measurement, table: Table) -> list[tuple[Shape, float, float]]:
    length, width = found.length, found.width
    diameter = length if table.diameter == "major_axis" else (length + width) / 2
    readings: list[tuple[Shape, float, float]] = []
    if width + _DOUBT > length / 4:
        readings.append(("spot", diameter, width))
    if kind in ELONGATED or (width - _DOUBT <= length / 4 and length > 4 * _DOUBT):
        readings.append(("line", length, width))
    # A ring may be a bubble or a curled fibre, and a small bubble blurs into a bright spot.
    blurred = kind == "spot" and found.contrast > 0 and length < _LEAST_RING
    if (kind == "bubble" or blurred) and any(row.shape == "bubble" for row in table.classes):
        readings.append(("bubble", diameter, width))
    return readings


def get_bounds(row: SizeClass) -> tuple[float, float]:
    return row.size or math.inf, row.width or math.inf


def find_class(rows: Sequence[SizeClass], size: float, width: float) -> SizeClass | None:
    """Return the smallest of `rows` that holds a defect of `size` and `width` in millimetres."""
    holding = (row for row in rows if size <= get_bounds(row)[0] and width <= get_bounds(row)[1])
    return min(holding, key=get_bounds, default=None)


def _smallest_that_holds(rows: Sequence[SizeClass], size: float, width: float) -> SizeClass:
    if found := find_class(rows, size, width):
        return found
    wide_enough = [row for row in rows if width <= get_bounds(row)[1]]
    if not wide_enough:
        raise _NotExcusedError(f"limit {max(get_bounds(row)[1] for row in rows):g} mm wide")
    raise _NotExcusedError(f"limit {max(map(get_bounds, wide_enough))[0]:g} mm")


def _gap(first: UnitDefect, second: UnitDefect) -> float:
    """In millimetres, between circles around them, so never too large."""
    a, b = first.defect.measurement, second.defect.measurement
    assert a
    assert b
    apart = math.dist(a.position, b.position) - (a.length + b.length) / 2
    return max(apart, 0) * (a.mm_per_pixel or 0)
