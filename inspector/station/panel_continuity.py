"""Telling whether two shots show the same panel, in the same position."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations, permutations

import numpy as np

from inspector.domain.continuity import Continuity
from inspector.domain.geometry import Geometry, Pose
from inspector.domain.manifest import LogEntry
from inspector.grading.station_faults import PanelShot
from inspector.imaging.canvas import corners
from inspector.imaging.grain import compare_grains, extract_grain
from inspector.imaging.pixels import Plane
from inspector.station.prefetch import prefetch
from inspector.station.taught_shots import TaughtShots, by_unit

_MIN_UNITS, _MAX_UNITS = 3, 8
_MIN_SHIFT_PX = 0.25
_MAX_SHIFT_SHARE = 0.003  # Of the active area's longer side
_SHIFT_MARGIN = 2  # A factor on the largest taught shift
_MIN_SIMILARITY_GAP = 0.06  # Between shots of one panel and shots of two
_SIMILARITY_MARGIN = 0.4  # The limit's position in that gap


@dataclass(frozen=True)
class Fingerprint:
    """Where a shot shows its panel, and the panel's ink grain."""

    pose: Pose | None  # None if the shot shows no edges
    grain: Plane

    @classmethod
    def from_shot(cls, shot: PanelShot, geometry: Geometry, unit_pose: Pose | None) -> Fingerprint:
        pose = shot.placement.pose if shot.placement else None
        return cls(pose, extract_grain(shot.gray, geometry, pose or unit_pose or Pose()))


def measure_shift(first: Pose, second: Pose, geometry: Geometry) -> float:
    """Return how far a corner of the active area moves along either axis, in pixels."""
    before, after = (corners(geometry.active, geometry, pose) for pose in (first, second))
    return float(abs(after - before).max())


def learn_continuity(
    shots: TaughtShots, levels: Sequence[Sequence[LogEntry]], geometry: Geometry
) -> Continuity:
    """Measure a few complete units. `levels` holds the good shots of each level."""
    complete = [unit for unit in by_unit(chain(*levels)) if len(unit) == len(levels)]
    if len(levels) < 2 or len(complete) < _MIN_UNITS:
        return Continuity()

    def take_fingerprint(entry: LogEntry) -> Fingerprint:
        shot = shots.panel_shot(entry, geometry)
        return Fingerprint.from_shot(shot, geometry, shots.pose(entry, shot, geometry))

    units = list(
        prefetch(lambda unit: {e.level: take_fingerprint(e) for e in unit}, complete[:_MAX_UNITS])
    )
    shifts = [
        measure_shift(first, second, geometry)
        for unit in units
        for first, second in combinations(filter(None, (own.pose for own in unit.values())), 2)
    ]
    max_shift = _MAX_SHIFT_SHARE * max(geometry.active.width, geometry.active.height)
    limits: dict[str, dict[str, float]] = {}
    for first, second in permutations(units[0], 2):
        similarities = np.array(
            [[compare_grains(a[first].grain, b[second].grain) for b in units] for a in units]
        )
        same, other = (
            similarities.diagonal().min(),
            similarities[~np.eye(len(units), dtype=bool)].max(),
        )
        if same - other > _MIN_SIMILARITY_GAP:
            limit = round(float(other + _SIMILARITY_MARGIN * (same - other)), 3)
            limits.setdefault(first, {})[second] = limit
    return Continuity(
        max_shift_px=min(max(_SHIFT_MARGIN * max(shifts, default=0), _MIN_SHIFT_PX), max_shift),
        min_grain_similarity=limits,
    )
