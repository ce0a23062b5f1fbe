"""Filters over a residual, each matched to one size and shape of defect."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from itertools import chain

import cv2
import numpy as np

from inspector.detection.flat_field import Residual
from inspector.domain.recipe import FINEST_FILTER
from inspector.imaging.canvas import TILE, tile_means, tile_shares
from inspector.imaging.crew import filtered_in_bands, in_bands, side_by_side
from inspector.imaging.pixels import Plane, shrink

_CELL = 8
_LARGEST_SPOT_OCTAVE = 3
_LEAST_OCTAVE_SIDE = 6
_SURROUND_OCTAVES = 3
_LINE_TILES = {"line": (2, 8, 32), "edge": (2, 8)}
_STROKE, _STROKE_ANGLES = 11, 8


class Family(StrEnum):
    SPOT = "spot"
    LINE = "line"
    SCRATCH = "scratch"
    EDGE = "edge"  # Of a ghost or a block
    MURA = "mura"
    SHADING = "shading"


@dataclass(frozen=True)
class Response:
    """One filter's answer, as contrast. Pairs are across and down, in canvas pixels."""

    name: str
    family: Family
    values: Plane
    step: tuple[int, int]  # Between two values
    cell: tuple[int, int]  # Between two peaks
    reach: tuple[int, int]  # How far from a defect the filter still answers
    peaks: Plane = field(init=False)  # The highest magnitude in each cell

    def __post_init__(self) -> None:
        across, down = (cell // step for cell, step in zip(self.cell, self.step, strict=True))

        def pooled(rows: slice) -> Plane:
            highest = abs(self.values[rows]).reshape(-1, down, self.values.shape[1]).max(axis=1)
            return cv2.dilate(highest, np.ones((1, across), np.uint8), anchor=(0, 0))[:, ::across]

        object.__setattr__(self, "peaks", np.vstack(in_bands(pooled, self.values.shape)))


def smoothed_views(contrast: Plane) -> list[tuple[int, Plane]]:
    """The contrast, ever more smoothed, each with the step between its values."""
    coarser = [(2**octave, plane) for octave, plane in enumerate(_octaves(contrast))][2:]
    return [(1, contrast), (1, _smooth(contrast)), *coarser]


def apply_filters(residual: Residual) -> list[Response]:
    contrast = _continued(residual)
    tile, (height, width) = (TILE, TILE), contrast.shape

    def by_size() -> list[Response]:
        octaves = _octaves(contrast)
        surround = _enlarge(octaves, _SURROUND_OCTAVES, 1)
        return _gathered(
            lambda: [_specks(contrast, surround)],
            lambda: _blobs(octaves),
            lambda: [_scratches(octaves[1], surround)],
        )

    found = _gathered(by_size, lambda: _lines(contrast, "column"), lambda: _lines(contrast, "row"))
    found.sort(key=lambda response: response.family is Family.SCRATCH)  # The stored order
    shading = Response("shading", Family.SHADING, residual.shading, tile, tile, (width, height))
    return [*found, shading]


def _gathered(*filters: Callable[[], Iterable[Response]]) -> list[Response]:
    return list(chain(*side_by_side(lambda apply: list(apply()), filters)))


def _continued(residual: Residual) -> Plane:
    """Into what was not inspected, or a soft patch that is cut off there would end in a step."""
    total, share = (
        cv2.GaussianBlur(plane, (7, 7), 0.7)
        for plane in (tile_means(residual.contrast), tile_shares(residual.seen))
    )
    around = cv2.resize(total / (share + np.float32(0.01)), residual.seen.shape[::-1])
    return cv2.copyTo(residual.contrast, residual.seen, around)


def _smooth(contrast: Plane) -> Plane:
    return cv2.GaussianBlur(contrast, (5, 5), 0.9)


def _octaves(contrast: Plane) -> list[Plane]:
    octaves = [contrast]
    while len(octaves) <= _SURROUND_OCTAVES or min(octaves[-1].shape) >= 2 * _LEAST_OCTAVE_SIDE:
        octaves.append(cv2.pyrDown(octaves[-1]))
    return octaves


def _enlarge(octaves: list[Plane], coarse: int, fine: int) -> Plane:
    plane = octaves[coarse]
    for octave in reversed(octaves[fine:coarse]):
        plane = cv2.pyrUp(plane, dstsize=octave.shape[::-1])
    return plane


def _specks(contrast: Plane, surround: Plane) -> Response:
    """`surround` is of half the size."""

    def specks(rows: slice) -> Plane:
        smooth = _smooth(contrast[rows])
        smooth -= cv2.resize(surround[rows.start // 2 : rows.stop // 2], smooth.shape[::-1])
        return smooth

    values = filtered_in_bands(specks, contrast.shape, 2)
    return Response(FINEST_FILTER, Family.SPOT, values, (1, 1), (_CELL, _CELL), (16, 16))


def _blobs(octaves: list[Plane]) -> Iterator[Response]:
    for octave in range(2, len(octaves)):
        step, wider, values = 2**octave, octave + _SURROUND_OCTAVES, octaves[octave]
        if wider < len(octaves):
            values = values - _enlarge(octaves, wider, octave)
        family = Family.SPOT if octave <= _LARGEST_SPOT_OCTAVE else Family.MURA
        cell, reach = max(step, _CELL), 16 * step
        yield Response(f"blob-{step}", family, values, (step, step), (cell, cell), (reach, reach))


def _lines(contrast: Plane, direction: str) -> Iterator[Response]:
    """Gate and source lines and a ghost's edges follow the panel's columns and rows."""
    ridge = -cv2.getGaussianKernel(25, 4).astype(np.float64)
    ridge[9:16] += cv2.getGaussianKernel(7, 0.8)
    profiles = {"line": ridge, "edge": np.repeat([-1, 0, 1], [5, 1, 5]) / 5}
    order = 1 if direction == "column" else -1
    strips = shrink(contrast, *(1, TILE)[::order])
    for shape, lengths in _LINE_TILES.items():
        kernel = profiles[shape].reshape((1, -1)[::order])
        crossed = cv2.filter2D(strips, -1, kernel, borderType=cv2.BORDER_REFLECT)
        for tiles in lengths:
            values = cv2.blur(crossed, (1, tiles)[::order], borderType=cv2.BORDER_CONSTANT)
            pairs = (1, TILE), (4, TILE), (16, TILE * (tiles // 2 + 1))
            step, cell, reach = ((a, b) if order == 1 else (b, a) for a, b in pairs)
            name = f"{direction}-{shape}-{tiles * TILE}"
            yield Response(name, Family(shape), values, step, cell, reach)


def _scratches(octave: Plane, surround: Plane) -> Response:
    def boldest(rows: slice) -> Plane:
        detail = octave[rows] - surround[rows]
        brightest, darkest, answer = (np.zeros_like(detail) for _ in range(3))
        for stroke in _strokes():
            cv2.filter2D(detail, -1, stroke, answer)
            np.maximum(brightest, answer, out=brightest)
            np.minimum(darkest, answer, out=darkest)
        return cv2.copyTo(brightest, (brightest > -darkest).view(np.uint8), darkest)

    values = filtered_in_bands(boldest, octave.shape, _STROKE // 2)
    return Response("stroke", Family.SCRATCH, values, (2, 2), (_CELL, _CELL), (26, 26))


@cache
def _strokes() -> Plane:
    strokes = np.zeros((_STROKE_ANGLES, _STROKE, _STROKE), np.float32)
    along = np.arange(_STROKE) - _STROKE // 2
    for turn, stroke in enumerate(strokes):
        angle = turn * np.pi / _STROKE_ANGLES
        taps = np.round(np.outer([np.sin(angle), np.cos(angle)], along)).astype(int) + _STROKE // 2
        np.add.at(stroke, tuple(taps), 1 / _STROKE)
    return strokes
