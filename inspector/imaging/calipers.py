"""Measuring a panel's edges on the camera's pixels, near where a pose puts them."""

from dataclasses import dataclass
from itertools import product
from math import sumprod
from statistics import median

import cv2
import numpy as np

from inspector.domain.geometry import EdgePair, Geometry, Pose
from inspector.imaging.pixels import Plane

_SEGMENTS = 8
_MIDDLE = 0.7  # Of a side: corners may be round.
_LEAST_CONTRAST = 0.09


@dataclass(frozen=True)
class Caliper:
    """One edge, in pixels."""

    offset: float
    slope: float
    width: float
    segment_offsets: Plane


def middle_of_side(geometry: Geometry, axis: int) -> tuple[float, float]:
    first, last = geometry.active.span(axis)
    margin = (last - first) * (1 - _MIDDLE) / 2
    return first + margin, last - margin


def measure_pair(
    gray: Plane, scale: int, geometry: Geometry, pose: Pose, pair: EdgePair
) -> list[Caliper] | None:
    """None unless both edges are plain. `scale` is that of the sketch that gave the pose."""
    first, last = middle_of_side(geometry, 1 - pair.axis)
    reach, length = 2 * scale + 6, max(_SEGMENTS, round(last - first))
    sides = []
    for position in pair.positions:
        origin = (first, position - reach) if pair.axis else (position - reach, first)
        strip = cv2.warpAffine(
            gray,
            geometry.to_frame(pose, origin)[:, [1, 0, 2] if pair.axis else [0, 1, 2]],
            (2 * reach + 1, length),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        ).astype(np.float32)
        sides.append(cv2.resize(strip, (2 * reach + 1, _SEGMENTS), interpolation=cv2.INTER_AREA))
    if any(median(np.ptp(side, axis=1)) <= _LEAST_CONTRAST * side.mean() for side in sides):
        return None
    half = _SEGMENTS // 2
    peaks = _matching_edges(
        *(np.gradient(side[half - 1 : half + 1].mean(axis=0)).tolist() for side in sides)
    )
    return [_caliper(side, peak, length) for side, peak in zip(sides, peaks, strict=True)]


def _matching_edges(near: list[float], far: list[float]) -> tuple[int, int]:
    """Among the slopes across two opposite sides, the bold mirror images that are spaced right."""

    def misfit(pair: tuple[int, int]) -> float:
        i, j = pair
        return abs(i - j) + abs(i + j + 1 - len(near)) / 8 + 100 * (near[i] * far[j] > 0)

    def bold(slopes: list[float]) -> list[int]:
        sizes = list(map(abs, slopes))
        return _tops(sizes, max(sizes) / 4)

    return min(product(bold(near), bold(far)), key=misfit)


def _tops(values: list[float], least: float) -> list[int]:
    """In lists, here and below: on so few numbers, numpy's calls cost more than the work."""
    return [
        place
        for place, value in enumerate(values)
        if value >= least and value == max(values[max(place - 1, 0) : place + 2])
    ]


def _caliper(profiles: Plane, peak: int, length: int) -> Caliper:
    """From profiles across an edge, one for each segment of its length."""
    slopes, middle = np.gradient(profiles, axis=1), profiles.shape[1] // 2
    half = _SEGMENTS // 2
    rises = (slopes * np.sign(slopes[half, peak])).tolist()
    # From the middle outward, since a lens bends an edge and a tilted camera leans it.
    offsets = np.zeros(_SEGMENTS)
    for segments in (range(half, _SEGMENTS), reversed(range(half))):
        place = float(peak)
        for segment in segments:
            rise = rises[segment]
            tops = _tops(rise, 0.4 * rises[half][peak])
            top = min((abs(top - place), top) for top in tops)[1] if tops else round(place)
            near = range(max(top - 2, 0), min(top + 3, len(rise)))
            weights = [max(rise[at] - 0.3 * rise[top], 1e-6) for at in near]
            place = sumprod(weights, near) / sum(weights)
            offsets[segment] = place - middle
    along = (np.arange(_SEGMENTS) - (_SEGMENTS - 1) / 2) * length / _SEGMENTS
    slope = float(median(offsets[half:] - offsets[:half]) / (along[half] - along[0]))
    widths = np.ptp(profiles, axis=1) / np.maximum(abs(slopes).max(axis=1), 1e-6)
    return Caliper(float(median(offsets - slope * along)), slope, float(median(widths)), offsets)
