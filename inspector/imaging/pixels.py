"""Pixel formats, and the small floating-point copy of a frame that the backbone sees."""

import hashlib
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Kind
from inspector.domain.shots import Pixels

# Square RGB, from 0 to 1.
Thumbnail = NDArray[np.float32]
# One channel of any type, as OpenCV hands it back.
Plane = NDArray[Any]

_WIDE_DEPTHS = (10, 12, 14, 16)
_HALO = 3
_GLANCE_SIDE = 96


def checked(array: NDArray[Any], name: str) -> Pixels:
    if array.dtype not in (np.uint8, np.uint16):
        raise InspectorError(f"{name} has {array.dtype} pixels, not 8-bit or 16-bit unsigned ones.")
    if not array.size or array.ndim < 2 or array.shape[2:] not in ((), (3,)):
        raise InspectorError(f"{name} has shape {array.shape}, which is neither gray nor RGB.")
    return array


def frame_size(pixels: Pixels) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def bit_depth(pixels: Pixels, taught: int = 0, stated: int | None = None) -> int:
    """Cameras put 10 to 16 bits in 16-bit files, which do not say how many. A live camera does.

    A product taught from dim files has a lower depth than its camera, and all its frames must be
    scaled alike. So a brighter frame counts as deeper only if its values lie that much apart.
    """
    if pixels.dtype == np.uint8:
        return 8
    if stated:
        return taught if 8 < taught < stated else stated
    needed = next(depth for depth in _WIDE_DEPTHS if depth >= int(pixels.max()).bit_length())
    if taught <= 8:
        return widened_depth(pixels) or needed
    if needed <= taught:
        return taught
    deeper = widened_depth(pixels) or taught + _spare_bits(pixels)
    return deeper if deeper in _WIDE_DEPTHS and deeper >= needed else taught


def widened_depth(pixels: Pixels) -> int | None:
    """Of an 8-bit picture in a 16-bit file, however dark it is. None for any other."""
    depth = 8 + _spare_bits(pixels)
    return depth if depth in _WIDE_DEPTHS and int(pixels.max()) < 2**depth else None


def _spare_bits(pixels: Pixels) -> int:
    """Those below the least step between two of its values."""
    steps = np.diff(np.flatnonzero(np.bincount(pixels.ravel())))
    return int(steps.min()).bit_length() - 1 if len(steps) else 0


def thumbnail(pixels: Pixels, side: int, depth: int) -> Thumbnail:
    """The whole frame, squeezed rather than cropped."""
    width, height = frame_size(pixels)
    # Area averaging keeps small defects when shrinking, but is blocky when enlarging.
    shrunk = cv2.resize(pixels, (min(width, side), min(height, side)), interpolation=cv2.INTER_AREA)
    square = cv2.resize(shrunk.astype(np.float32) / (2**depth - 1), (side, side))
    rgb = cv2.cvtColor(square, cv2.COLOR_GRAY2RGB) if square.ndim == 2 else square
    return np.asarray(rgb, dtype=np.float32)


def to_gray(pixels: Pixels) -> Plane:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) if pixels.ndim == 3 else pixels


def shrink(plane: Plane, across: int, down: int) -> Plane:
    """The mean of each block. What does not fill a block is left out."""
    width, height = max(plane.shape[1] // across, 1), max(plane.shape[0] // down, 1)
    whole = plane[: height * down, : width * across]
    return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)


def paint_over(image: NDArray[Any], covered: Plane) -> None:
    """Give the covered pixels the colour of those around them."""
    around = cv2.dilate(covered, np.ones((7, 7), np.uint8)) > covered
    image[covered > 0] = np.median(image[around], axis=0) if around.any() else 0


def erase(pixels: Pixels, outlines: Sequence[Sequence[tuple[int, int]]]) -> Pixels:
    """A copy with what is inside the outlines painted over, and the lens's halo around it."""
    erased = pixels.copy()
    for outline in map(np.array, outlines):
        corner = np.maximum(outline.min(axis=0) - 4 * _HALO, 0)
        (left, top), (right, bottom) = corner, outline.max(axis=0) + 4 * _HALO
        window = erased[top:bottom, left:right]
        covered = np.zeros(window.shape[:2], np.uint8)
        cv2.fillPoly(covered, [outline - corner], 1)
        paint_over(window, cv2.dilate(covered, np.ones((2 * _HALO + 1,) * 2, np.uint8)))
    return erased


def exposure(image: Thumbnail, kind: Kind) -> tuple[float, float]:
    """Brightness and contrast. A panel's brightness is read in the middle, clear of its bezel."""
    gray = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    margin = len(gray) // 3 if kind is Kind.PANEL else 0
    middle = slice(margin, len(gray) - margin)
    return float(gray[middle, middle].mean()), float(gray.std())


def glance_brightness(pixels: Pixels, depth: int, kind: Kind) -> float:
    return exposure(thumbnail(pixels, _GLANCE_SIDE, depth), kind)[0]


def preview(pixels: Pixels, longest: int, depth: int) -> NDArray[np.uint8]:
    """An 8-bit RGB copy for people to look at."""
    width, height = frame_size(pixels)
    scale = min(1.0, longest / max(height, width))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    shown = eight_bit(small, depth)
    rgb = cv2.cvtColor(shown, cv2.COLOR_GRAY2RGB) if shown.ndim == 2 else shown
    return np.asarray(rgb, dtype=np.uint8)


def eight_bit(plane: Plane, depth: int) -> NDArray[np.uint8]:
    return np.asarray(cv2.convertScaleAbs(plane, alpha=255 / (2**depth - 1)), np.uint8)


def measure_blank_share(pixels: Pixels) -> float:
    """Return the larger share of rows that are all zero at the top or at the bottom."""
    runs = (
        next((index for index, row in enumerate(rows) if row.any()), len(rows))
        for rows in (pixels, pixels[::-1])
    )
    return max(runs) / len(pixels)


def pixel_digest(pixels: Pixels) -> str:
    """The same for a picture in any lossless file of the same depth, gray saved as RGB too."""
    if pixels.ndim == 3 and _is_gray(pixels[::16, ::16]) and _is_gray(pixels):
        pixels = pixels[..., 0]
    digest = hashlib.sha256(f"{pixels.shape}{pixels.dtype}".encode())
    digest.update(np.ascontiguousarray(pixels).data)
    return digest.hexdigest()


def _is_gray(rgb: Pixels) -> bool:
    return bool((rgb == rgb[..., :1]).all())
