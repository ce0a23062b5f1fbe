"""Finding a panel and its active area in good shots, with nothing drawn."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from inspector.domain.geometry import Box, EdgePair, Geometry
from inspector.imaging.alignment import ANGLES, Sketch, along_lines, locate
from inspector.imaging.calipers import measure_pair
from inspector.imaging.pixels import Plane

_LEAST_STEP = 0.05  # In log brightness
_LEAST_SIDE = 0.15  # Of the frame
_SAME_PLACE = 1.5  # Sketch pixels
_TO_CORNERS = 2  # An edge strays farther there than where it is measured.
_LINE_REACH = 6  # Sketch pixels
_MAX_NET_SHARE = 0.2
_MAX_BAND_SHARE = 0.25  # Of the way from the frame's middle to its edge
_MAX_STEP_ERROR = 0.2  # As a share of the usual step
_SHOTS_TO_REFINE = 9
_AGREEING = 0.6  # Of the shots

Frames = Callable[[], Iterable[tuple[Plane, Sketch]]]


@dataclass(frozen=True)
class _Crossing:
    """The straight edges met on the way out from the frame's middle, along one axis."""

    before: Plane
    after: Plane
    step: float  # Of the weaker of the two innermost

    @property
    def size(self) -> float:
        return float(self.after[0] - self.before[0])


def find_geometry(levels: Sequence[Frames], size: tuple[int, int]) -> Geometry:
    """The active area is the smallest rectangle around the frame's middle at any level.

    At a level as bright as the border, that rectangle is the panel's outline instead.
    """
    sketches = [[sketch for _, sketch in frames()] for frames in levels]
    crossings = [[_crossings(sketch) for sketch in level] for level in sketches]
    tolerance = _SAME_PLACE * sketches[0][0].scale
    pairs, boldest = [], 0
    for axis in (0, 1):
        agreed = {
            place: shots
            for place, level in enumerate(crossings)
            if (shots := _agreeing([shot[axis] for shot in level], tolerance))
        }
        if agreed:
            least = min(shots[0].size for shots in agreed.values())
            boldest = max(
                (place for place, shots in agreed.items() if shots[0].size < least + 2 * tolerance),
                key=lambda place: agreed[place][0].step,
            )
            pairs += _edge_pairs(axis, agreed[boldest], tolerance)
    return _refined(_geometry(pairs, size), levels[boldest], size)


def _crossings(sketch: Sketch) -> list[_Crossing | None]:
    profiles = []
    for axis in (0, 1):
        across, along = sketch.image.shape[:: -1 if axis else 1]
        first, last = (share * across * sketch.scale for share in (0.35, 0.65))
        steps, rows = sketch.steps(axis, first, last)
        middle = (along - 1) / 2
        distances = np.arange(along) - middle
        profiles.append(along_lines(steps, rows - (across - 1) / 2, axis, middle, distances))
    angle = int(sum((p.mean(axis=1) ** 2).sum(axis=1) for p in profiles).argmax())  # type: ignore[union-attr]
    # The median over the bands drops whatever does not run straight through them.
    medians = [np.median(profile[angle], axis=0) for profile in profiles]
    lines = [*map(_find_thin_lines, medians)]
    # A thin gap all around is the active area's edge. Any other thin line is a defect.
    if not all(half.any() for line in lines for half in np.array_split(line, 2)):
        medians = [own * ~line for own, line in zip(medians, lines, strict=True)]
    _erase_odd_bands(medians)
    return [_crossing(abs(own), sketch, ANGLES[angle]) for own in medians]


def _erase_odd_bands(medians: Sequence[Plane]) -> None:
    """Zero a side's innermost band in place, if it begins with another step than the other sides.

    The ink meets the same border on all four sides, so such a band is a defect in the ink.
    """
    sides = [
        (outward, sign)
        for steps in medians
        for outward, sign in ((steps[len(steps) // 2 :], 1), (steps[: len(steps) // 2][::-1], -1))
    ]
    starts = [int(np.argmax(abs(outward) > _LEAST_STEP)) for outward, _ in sides]
    # The change of log brightness from the ink, going outward from each side's first edge.
    changes = [
        sign * outward[max(start - 1, 0) : start + int(_MAX_BAND_SHARE * len(outward))].cumsum()
        for (outward, sign), start in zip(sides, starts, strict=True)
    ]
    firsts = [max(change[:_LINE_REACH], key=abs, default=0) for change in changes]
    usual = np.median(firsts)
    for (outward, _), start, change, first in zip(sides, starts, changes, firsts, strict=True):
        is_odd = abs(first - usual) > _MAX_STEP_ERROR * abs(usual)
        has_risen = np.maximum.accumulate(abs(change)) >= abs(first)
        ends = np.flatnonzero(has_risen & (abs(change) < _MAX_NET_SHARE * abs(first)))
        if is_odd and len(ends):
            outward[max(start - 1, 0) : start + ends[0] + 2] = 0


def _find_thin_lines(steps: Plane) -> Plane:
    """Return where the signed `steps` cancel within a few pixels, as the two sides of a line do."""
    window = np.ones(2 * _LINE_REACH + 1)
    net, total = (np.convolve(values, window, "same") for values in (steps, abs(steps)))
    is_line = (abs(steps) > _LEAST_STEP) & (abs(net) < _MAX_NET_SHARE * total)
    return np.asarray(np.convolve(is_line, np.ones(3), "same") > 0)


def _crossing(steps: Plane, sketch: Sketch, angle: float) -> _Crossing | None:
    length = len(steps)
    texture = np.quantile(steps[length * 2 // 5 : length * 3 // 5 + 1], 0.8)
    left, here, right = steps[:-2], steps[1:-1], steps[2:]
    peaks = np.flatnonzero((here > left) & (here >= right) & (here > max(_LEAST_STEP, 3 * texture)))
    between = (left - right)[peaks] / (2 * (left - 2 * here + right)[peaks])
    places, before = sketch.to_frame(peaks + 1 + between), peaks < length / 2
    if before.all() or not before.any():
        return None
    step = min(here[peaks[before][-1]], here[peaks[~before][0]])
    found = _Crossing(places[before][::-1], places[~before], float(step))
    return found if found.size > _LEAST_SIDE * length * sketch.scale * math.cos(angle) else None


def _agreeing(shots: Sequence[_Crossing | None], tolerance: float) -> list[_Crossing]:
    """The shots with the level's usual size, nearest to it first; none if there are too few."""
    found = [shot for shot in shots if shot]
    usual = np.median([shot.size for shot in found] or [0])
    alike = [shot for shot in found if abs(shot.size - usual) < tolerance + 0.005 * usual]
    alike.sort(key=lambda shot: abs(shot.size - usual))
    return alike if len(alike) >= _AGREEING * len(shots) else []


def _edge_pairs(axis: int, shots: Sequence[_Crossing], tolerance: float) -> list[EdgePair]:
    centre = np.mean([(shot.before[0] + shot.after[0]) / 2 for shot in shots])
    low, high = centre - shots[0].size / 2, centre + shots[0].size / 2
    pairs = [EdgePair(axis=axis, positions=(low, high), inner=True)]
    before = _border([shot.before[0] - shot.before for shot in shots], tolerance)
    after = _border([shot.after - shot.after[0] for shot in shots], tolerance)
    if before and after:
        pairs.append(pairs[0].changed(positions=(low - before, high + after), inner=False))
    return pairs


def _border(distances: Sequence[Plane], tolerance: float) -> float | None:
    """The nearest edge beyond the active area that keeps its distance, as the nest's do not."""
    for distance in np.sort(np.concatenate(distances)):
        nearest = np.array([shot[abs(shot - distance).argmin()] for shot in distances])
        alike = nearest[abs(nearest - distance) < tolerance]
        if distance > 3 * tolerance and len(alike) >= 0.8 * len(distances):
            return float(np.median(alike))
    return None


def _geometry(pairs: Sequence[EdgePair], size: tuple[int, int]) -> Geometry:
    def box(inner: bool) -> Box:
        spans = [(0, size[0]), (0, size[1])]
        for pair in pairs:
            if pair.inner == inner:
                spans[pair.axis] = (round(pair.positions[0] + 0.5), round(pair.positions[1] + 0.5))
        (x, right), (y, bottom) = spans
        return Box(x=x, y=y, width=right - x, height=bottom - y)

    return Geometry(active=box(True), outline=box(False), edges=tuple(pairs))


def _refined(rough: Geometry, frames: Frames, size: tuple[int, int]) -> Geometry:
    """With its edges measured on the camera's pixels."""
    offsets: dict[EdgePair, list[list[Plane]]] = {pair: [] for pair in rough.edges}
    for gray, sketch in islice(frames(), _SHOTS_TO_REFINE):
        if placement := locate(gray, sketch, rough):
            for pair, found in offsets.items():
                if calipers := measure_pair(gray, sketch.scale, rough, placement.pose, pair):
                    found.append([caliper.segment_offsets for caliper in calipers])
    pairs, strays = [], [0.0]
    for pair, found in offsets.items():
        usual = np.median(found, axis=(0, 2)) if found else np.zeros(2)
        pairs.append(pair.changed(positions=(pair.positions + usual).tolist()))
        if found and pair.inner:
            strays.append(float(np.median(abs(found - usual[:, None]).max(axis=(1, 2)))))
    return _geometry(pairs, size).changed(rim=2 + int(_TO_CORNERS * max(strays)))
