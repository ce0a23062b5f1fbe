"""Learning a level's flat field from good shots."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Protocol

import cv2
import numpy as np

from inspector.detection.flat_field import FlatField, brightness, evened, residual
from inspector.detection.tones import Allowance
from inspector.domain.geometry import Pose
from inspector.imaging.canvas import Canvas
from inspector.imaging.pixels import Plane

PASSES = 4
_EDGE_SLOPE = 0.03  # In log brightness, a pixel
_STUCK_FROM = 0.1
_NEAR = np.ones((7, 7), np.uint8)
_SMOOTHING = 1.5
_FEWEST_AVERAGED = 6


class GoodShots(Protocol):
    def __call__[T](self, work: Callable[[Plane, int, Pose], T]) -> Iterator[T]:
        """Apply `work` to each shot's gray pixels, bit depth and pose."""


def fit_flat_field(shots: GoodShots, canvas: Canvas, size: tuple[int, int]) -> FlatField:
    """First what moves with the panel, then, from what is left, what stays with the camera."""
    active = canvas.window(canvas.geometry.active)
    sound = np.where(_stuck_pixels(shots), np.nan, np.float32(1))

    def straightened(gray: Plane, depth: int, pose: Pose) -> Plane:
        image = evened(gray, depth, canvas, pose, sound, blend=True)
        image /= np.nanmedian(image[active][::8, ::8])
        return np.stack([np.nan_to_num(image), np.isfinite(image)])

    halves = _summed_in_halves(shots(straightened))
    mean, *half_means = (
        total / np.maximum(count, 1) for total, count in (np.add(*halves), *halves)
    )
    # A bold defect leaves edges too, and would hide behind them, but in one half only.
    near_edges = [cv2.dilate(_edges(half).view(np.uint8), _NEAR) > 0 for half in half_means]
    edges = _edges(mean) & near_edges[0] & near_edges[1]
    flat_area = ((canvas.zones > 0) & (mean > 0) & ~edges).astype(np.float32)
    if canvas.geometry.edges:
        # The ink drifts and the border does not, so this is an edge even where the mean has none.
        rows, columns = active
        ends = (columns.start, rows.start), (columns.stop - 1, rows.stop - 1)
        cv2.rectangle(flat_area, *ends, 0, 2 * canvas.geometry.rim - 1)
    panel = 1 / np.where(flat_area > 0, _smoothed(mean, flat_area), np.nan)
    flat = FlatField(panel, sound, Allowance.unlimited())
    tones = []

    def without_tones(gray: Plane, depth: int, pose: Pose) -> tuple[Plane, Plane]:
        left = residual(gray, depth, canvas, pose, flat)
        tones.append(left.tones)
        return left.contrast, left.seen

    # The mean still holds a little of every shot's moiré, and this takes it out.
    panel = panel / (1 + _smoothed(_mean(shots(without_tones), 1), flat_area))
    flat = replace(flat, panel=panel, tones=Allowance.learn(tones))

    def in_camera(gray: Plane, depth: int, pose: Pose) -> tuple[Plane, Plane]:
        left = residual(gray, depth, canvas, pose, flat, blend=False)
        return canvas.put_back(left.contrast, pose, size), canvas.put_back(left.seen, pose, size)

    return replace(
        flat, camera=sound / np.maximum(1 + _mean(shots(in_camera), _FEWEST_AVERAGED), 0.05)
    )


def _stuck_pixels(shots: GoodShots) -> Plane:
    """The sensor's hot and dead pixels. Unlike a spot, they show in both halves of the shots."""
    stuck = []
    for half in _summed_in_halves(shots(lambda gray, depth, _: brightness(gray, depth))):
        excess = abs(half / cv2.medianBlur(half, 5) - 1)
        stuck.append(excess > max(_STUCK_FROM, 5 * float(np.quantile(excess[::7, ::7], 0.75))))
    # Not the sharp edges of a panel that never moves, nor its pixel grid.
    both = (stuck[0] & stuck[1]).view(np.uint8)
    return np.asarray(both & (cv2.boxFilter(both, -1, (5, 5), normalize=False) <= 4), bool)


def _summed_in_halves(planes: Iterator[Plane]) -> list[Plane]:
    halves = [next(planes), next(planes)]
    for place, plane in enumerate(planes):
        halves[place % 2] += plane
    return halves


def _mean(planes: Iterator[tuple[Plane, Plane]], fewest: int) -> Plane:
    """Over the shots that cover each pixel. Under `fewest`, it shrinks towards 0."""
    total, count = (plane.astype(np.float32) for plane in next(planes))
    for plane, covered in planes:
        total += plane
        count += covered
    return np.asarray(total / np.maximum(count, max(min(fewest, float(count.max())), 1)))


def _edges(mean: Plane) -> Plane:
    """Where an error of half a pixel in the pose would look like a defect."""
    logs = cv2.GaussianBlur(np.log(np.maximum(mean, 0.01)), (0, 0), 0.8)
    slope = cv2.magnitude(*(cv2.Sobel(logs, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))))
    # A bold pixel grid is no edge.
    middle = slope[tuple(slice(side // 4, side * 3 // 4 + 1, 3) for side in slope.shape)]
    return np.asarray(slope > max(_EDGE_SLOPE, 3 * float(np.quantile(middle, 0.9))))


def _smoothed(plane: Plane, weight: Plane) -> Plane:
    total, share = (cv2.GaussianBlur(p, (0, 0), _SMOOTHING) for p in (plane * weight, weight))
    return np.asarray(total / np.maximum(share, 1e-6), np.float32)
