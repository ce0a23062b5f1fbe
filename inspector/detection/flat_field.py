"""What a good shot of one level looks like, and what is left of a shot once that is divided out."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from inspector.detection.tones import Allowance, Tone, find_tones, fit_tones
from inspector.domain.geometry import Pose
from inspector.imaging.canvas import TILE, Canvas, tile_means, tile_shares
from inspector.imaging.crew import in_bands, keep_blas_on_one_thread
from inspector.imaging.pixels import Plane, frame_size

_BLACK_OFFSET = 0.004  # Of full scale, so that black can be divided by
_REFITS = 4
_TONE_CLIP = 8  # Times the typical residual


@dataclass(frozen=True)
class FlatField:
    panel: Plane  # On the canvas, the inverse of a good shot; NaN on edges and under masks
    camera: Plane  # On the frame, a gain that evens out dust and the sensor's pattern; NaN if stuck
    tones: Allowance


@dataclass(frozen=True)
class Residual:
    """On the canvas. A pixel 4% brighter than it should be is 0.04."""

    contrast: Plane
    seen: Plane  # 1 where a pixel was inspected
    shading: Plane  # The smooth part that was taken out, for each tile
    tones: list[Tone]
    lost: float  # The share of the active area that is outside the frame or on stuck pixels


def brightness(gray: Plane, depth: int) -> Plane:
    return cv2.addWeighted(gray, 1 / (2**depth - 1), gray, 0, _BLACK_OFFSET, dtype=cv2.CV_32F)


def evened(gray: Plane, depth: int, canvas: Canvas, pose: Pose, gain: Plane, blend: bool) -> Plane:
    """A shot's brightness on the canvas, under the camera's `gain`."""

    def values(window: tuple[slice, slice]) -> Plane:
        part = brightness(gray[window], depth)
        part *= gain[window]
        return part

    return canvas.straighten(values, frame_size(gray), pose, blend=blend)


def residual(
    gray: Plane, depth: int, canvas: Canvas, pose: Pose, flat: FlatField, *, blend: bool = True
) -> Residual:
    keep_blas_on_one_thread()
    ratio = evened(gray, depth, canvas, pose, flat.camera, blend)
    active, lost = canvas.window(canvas.geometry.active), canvas.share_lost(ratio)
    seen = np.empty(ratio.shape, np.uint8)

    def divide_out_panel(rows: slice) -> Plane:
        band = ratio[rows]
        band *= flat.panel[rows]
        np.isfinite(band, out=seen[rows].view(bool))
        cv2.patchNaNs(band, 0)
        return tile_means(band)

    means = np.vstack(in_bands(divide_out_panel, ratio.shape))
    shading, tile_gain, ink_gain = _fit_shading(means, seen, active)
    gain: Plane = cv2.resize(tile_gain, ratio.shape[::-1])

    def divide_out_shading(rows: slice) -> None:
        band, own = ratio[rows], gain[rows]
        inside = slice(*(max(end - rows.start, 0) for end in (active[0].start, active[0].stop)))
        own[inside, active[1]] *= ink_gain
        band /= own
        band -= 1
        band *= seen[rows]

    in_bands(divide_out_shading, ratio.shape)
    x, y, width, height = cv2.boundingRect(seen[active])
    lit, tones = (slice(y, y + height), slice(x, x + width)), []
    if min(width, height) > TILE:
        spare = gain[:height, :width]
        tones = _take_out_tones(ratio[active][lit], seen[active][lit], flat.tones, spare)
    return Residual(ratio, seen, shading, tones, lost)


def _take_out_tones(contrast: Plane, seen: Plane, allowed: Allowance, calm: Plane) -> list[Tone]:
    """In place. `calm` is a plane to work in."""
    # Clipped, or a bold defect would bend the waves all over the panel.
    bound = _TONE_CLIP * float(np.median(abs(contrast[::7, ::7])))
    in_bands(lambda rows: np.clip(contrast[rows], -bound, bound, out=calm[rows]), calm.shape)
    tones = find_tones(calm)
    down, across = fit_tones(calm, tones, allowed)

    def subtract(rows: slice) -> None:
        band = contrast[rows]
        band -= down[rows] @ across
        band *= seen[rows]

    in_bands(subtract, contrast.shape)
    return tones


def _fit_shading(
    means: Plane, seen: Plane, active: tuple[slice, slice]
) -> tuple[Plane, Plane, np.float32]:
    """A quadratic that ignores defects: lamp and ink drift, and vignetting slides with the pose.

    Returns its shape and its gain for each tile, and the further gain of the active area.
    """
    inside = np.zeros_like(seen)
    inside[active] = seen[active]
    weight, weight_inside = tile_shares(seen), tile_shares(inside)
    used = weight > 0.4
    if not used.any():
        return np.zeros_like(weight), np.ones_like(weight), np.float32(1)
    share_inside, curves = weight_inside[used] / weight[used], _curves(weight.shape)
    # The border does not drift with the ink, so each has a constant of its own.
    design = np.vstack([share_inside, 1 - share_inside, curves.compress(used.ravel(), axis=1)])
    logs = np.log(means[used] / weight[used])
    fit = np.array([np.median(logs)] * 2 + [0] * 5)
    for _ in range(_REFITS):
        errors = logs - fit @ design
        trust = 1 / (1 + np.square(np.square(errors / (3 * np.median(abs(errors)) + 1e-4))))
        normal = design * trust
        fit += np.linalg.solve(normal @ design.T + 1e-3 * np.eye(len(fit)), normal @ errors)
    shading = (fit[2:] @ curves).astype(np.float32).reshape(weight.shape)
    return shading * used, np.exp(shading + float(fit[1])), np.float32(np.exp(fit[0] - fit[1]))


@lru_cache(maxsize=4)
def _curves(shape: tuple[int, ...]) -> Plane:
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in shape), indexing="ij")
    return np.stack([x, y, x * x - 1 / 3, x * y, y * y - 1 / 3]).reshape(5, -1)
