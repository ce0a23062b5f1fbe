"""From a defect in its frame to one row of features, in one pass of the backbone."""

import math
from collections.abc import Sequence
from typing import Any, Protocol

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from inspector.domain.defects import Defect
from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Box
from inspector.domain.shots import Pixels
from inspector.imaging.pixels import Thumbnail, frame_size, thumbnail

# A view's side is so many times the box's, and so many pixels more.
_BOX_VIEW = (1.2, 8)
_SQUARE_VIEWS = ((1.2, 12), (1.5, 16), (2, 24))
_DEVIATIONS_SHOWN = 6
_FAINTEST = 0.02  # A view is not stretched until its noise looks like a defect.
_SIZES_WEIGHT = 0.05  # Of a logarithm, beside an appearance of length 1


class Embedder(Protocol):
    input_size: int

    def embed(self, thumbnail: Thumbnail) -> Tensor:
        """One unit-length row for each patch, row by row over a square grid."""


def describe(backbone: Embedder, pixels: Pixels, depth: int, defect: Defect) -> Tensor:
    """Four views of the defect, each a quarter turn on, share one input of the backbone."""
    size = frame_size(pixels)
    box = _inside(defect, size)
    longer = max(box.width, box.height)
    windows = [
        _window(box, (box.width, box.height), *_BOX_VIEW, size),
        *(_window(box, (longer, longer), times, more, size) for times, more in _SQUARE_VIEWS),
    ]
    side = backbone.input_size
    views = [thumbnail(_cut(pixels, window), side // 2, depth) for window in windows]
    mosaic = _mosaic([np.rot90(_stretched(view), turns) for turns, view in enumerate(views)])
    rows = backbone.embed(np.asarray(cv2.resize(mosaic, (side, side)), np.float32)).float().cpu()
    grid = rows.unflatten(0, (math.isqrt(len(rows)), -1))
    half = len(grid) // 2
    halves = (slice(half), slice(-half, None))
    quarters = [grid[down, across] for down in halves for across in halves]
    pooled = [
        _pooled(quarter, torch.rot90(_covered(box, window, half), turns))
        for turns, (quarter, window) in enumerate(zip(quarters, windows, strict=True))
    ]
    appearance = functional.normalize(torch.stack(pooled).sum(0), dim=0)
    return torch.cat([appearance, _SIZES_WEIGHT * _sizes(defect, box, views[0], size)])


def _inside(defect: Defect, size: tuple[int, int]) -> Box:
    x, y = max(defect.x, 0), max(defect.y, 0)
    right, bottom = min(defect.x + defect.width, size[0]), min(defect.y + defect.height, size[1])
    if right <= x or bottom <= y:
        raise InspectorError(f"The defect at x {defect.x}, y {defect.y} lies outside its frame.")
    return Box(x=x, y=y, width=right - x, height=bottom - y)


def _window(
    box: Box, sides: tuple[int, int], times: float, more: int, size: tuple[int, int]
) -> Box:
    """Around the box, moved and cut to fit the frame."""
    wanted = np.minimum(np.multiply(sides, times) + more, size).astype(int)
    corner = np.clip(np.add(box.centre, 0.5) - wanted / 2, 0, size - wanted).astype(int)
    (x, y), (width, height) = corner.tolist(), wanted.tolist()
    return Box(x=x, y=y, width=width, height=height)


def _cut(pixels: Pixels, window: Box) -> Pixels:
    return pixels[slice(*window.span(1)), slice(*window.span(0))]


def _stretched(view: Thumbnail) -> NDArray[Any]:
    """The same at any exposure, with a faint defect as plain as a strong one."""
    mean = view.mean()
    span = _DEVIATIONS_SHOWN * view.std() + _FAINTEST * mean + 1e-3
    return np.asarray(np.clip(0.5 + (view - mean) / span, 0, 1))


def _mosaic(views: Sequence[NDArray[Any]]) -> NDArray[Any]:
    return np.vstack([np.hstack(views[:2]), np.hstack(views[2:])])


def _covered(box: Box, window: Box, patches: int) -> Tensor:
    """The pixels of the box in each patch of a view."""

    def along(axis: int) -> Tensor:
        return torch.linspace(*window.span(axis), patches + 1).clamp(*box.span(axis)).diff()

    return torch.outer(along(1), along(0))


def _pooled(patches: Tensor, covered: Tensor) -> Tensor:
    """A detector's box is mostly background, so a patch counts by how far it stands out."""
    rows = patches.flatten(0, 1)
    unusual = 1 - rows @ functional.normalize(rows.mean(0), dim=0)
    return functional.normalize(covered.flatten() * (unusual.square() + 1e-6) @ rows, dim=0)


def _sizes(defect: Defect, box: Box, view: Thumbnail, size: tuple[int, int]) -> Tensor:
    """What zooming and stretching hide: length, width, contrast and the way to the frame's edge."""
    if found := defect.measurement:
        length, width, contrast = found.length, found.width, abs(found.contrast)
    else:
        width, length = sorted((box.width, box.height))
        contrast = 2 * float(view.std() / (view.mean() + 1e-3))
    gaps = (box.x, box.y, size[0] - box.x - box.width, size[1] - box.y - box.height)
    return (torch.tensor([length, width, contrast, min(gaps) / min(size)]) + _FAINTEST).log()
