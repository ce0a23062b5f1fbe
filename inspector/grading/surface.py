"""Limits for the full-resolution filters, from good shots alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inspector.detection.filters import Family, Response
from inspector.detection.flat_field import FlatField
from inspector.detection.surroundings import Orientation
from inspector.imaging.pixels import Plane

# No eye sees less, so a camera without noise must not fail it.
_LEAST_CONTRAST = {
    Family.SPOT: 0.015,
    Family.LINE: 0.006,
    Family.SCRATCH: 0.01,
    Family.EDGE: 0.008,
    Family.MURA: 0.009,
    Family.SHADING: 0.03,
}
_LEAST_RATIO = 1.5
_ORDINARY_SPREAD = 1.1
_MOST_STRETCHED = 4
_EDGE_MARGIN, _LARGEST_FINE_CELL = 1.4, 100  # The cell in square pixels
_SUSPECT_RATE, _SUSPECT_RATIO = 1e-5, 2.2


@dataclass(frozen=True)
class Reference:
    """All the arrays that one level's shots are compared with."""

    flat: FlatField
    orientation: Orientation
    # For each filter and cell, how many times the usual limit good shots need there.
    spreads: dict[str, Plane]


def least_contrasts(responses: Sequence[Response]) -> dict[str, float]:
    return {response.name: _LEAST_CONTRAST[response.family] for response in responses}


def fit_spread(peaks: Sequence[Plane], flat: FlatField) -> tuple[Plane, list[float]]:
    """One filter's spread, and each shot's highest peak against the spread of the others.

    The highest tenth of the shots is passed over in each cell, or a defect that slipped into
    the teaching would leave a blind spot.
    """
    ranked = np.sort(np.stack(peaks), axis=0)[::-1]
    rank = min(max(1, len(peaks) // 10), len(peaks) - 2)
    high, next_high = ranked[rank], ranked[rank + 1]
    margin = compute_edge_margin(high.shape, flat)
    others = (margin * compute_spread(np.where(own >= high, next_high, high)) for own in peaks)
    held_out = [float((own / spread).max()) for own, spread in zip(peaks, others, strict=True)]
    return margin * compute_spread(high), held_out


def compute_spread(high: Plane) -> Plane:
    """Return for each cell how many times the usual limit the peaks `high` need there."""
    widened = cv2.dilate(high, np.ones((3, 3), np.uint8))
    sample = widened.ravel()[:: 1 + widened.size // 4000]
    lively = sample[sample > np.quantile(sample, 0.7) / 10]
    usual = np.median(lively) if len(lively) else 1
    spread = np.maximum(widened / np.float32(max(_ORDINARY_SPREAD * usual, 1e-3)), 1)
    # What is not noise there comes from edges and the pose, and has a longer tail.
    return np.asarray(spread * np.sqrt(np.minimum(spread, _MOST_STRETCHED)))


def compute_edge_margin(shape: tuple[int, ...], flat: FlatField) -> Plane:
    """Beside an edge, shadows and the rounding of the pose add to the noise."""
    height, width = shape
    if flat.panel.size > _LARGEST_FINE_CELL * height * width:
        return np.ones(shape, np.float32)
    beside = cv2.dilate(np.isnan(flat.panel).view(np.uint8), np.ones((9, 9), np.uint8))
    touched = cv2.resize(beside * np.uint8(255), (width, height), interpolation=cv2.INTER_AREA) > 0
    return np.where(touched, np.float32(_EDGE_MARGIN), np.float32(1))


def peak_limit(peaks: Sequence[float], rate: float, least: float) -> float:
    """The bound that one more good shot passes at `rate`.

    The square of the highest of many normal values follows Gumbel's law, whose tail is longer
    than a log-normal's.
    """
    squares = np.square(peaks)
    scale = squares.std(ddof=1) * math.sqrt(6) / math.pi
    # As for an exponential tail whose scale is itself estimated from these few shots.
    excess = len(peaks) * (rate ** (-1 / len(peaks)) - 1) - np.euler_gamma
    bound = math.sqrt(squares.mean() + scale * excess)
    return max(bound, _LEAST_RATIO * float(np.median(peaks)), least)


def suspect_limit(peaks: Sequence[float], least: float, good_share: float = 0.75) -> float:
    """Like `peak_limit`, from the lowest `good_share` of `peaks`, so the rest cannot move it."""
    shares = np.array([0.1, min(0.5, good_share), good_share])
    low, middle, high = np.quantile(np.square(peaks), shares)
    positions = -np.log(-np.log(shares))  # Of those quantiles in Gumbel's law, in scales
    scale = (high - low) / (positions[2] - positions[0])
    bound = math.sqrt(middle - scale * math.log(_SUSPECT_RATE))
    return max(bound, _SUSPECT_RATIO * math.sqrt(middle), least)
