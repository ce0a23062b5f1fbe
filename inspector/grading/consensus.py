"""Comparing a level's shots with their majority instead of with the flat field.

The flat field is a mean. It absorbs a defect that several shots share, or masks it as an edge.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from inspector.detection.filters import Family, Response
from inspector.detection.flat_field import FlatField
from inspector.domain.geometry import Box
from inspector.grading.surface import compute_edge_margin, compute_spread, suspect_limit
from inspector.imaging.canvas import Canvas
from inspector.imaging.pixels import Plane

_MARK_FILTERS = ("blob-1", "blob-4", "stroke", "column-line-128", "row-line-128")
_GOOD_SHARE = 0.4
_MIN_CONTRAST_RATIO = 2  # On a filter's least contrast, since a uniform field fits less well
_MARK_CELL_PX = 8
_EDGE_INSET_PX = 3  # Beyond the rim, clear of the blur of the active area's edge
_SMOOTH_FAMILIES = (Family.MURA, Family.SHADING)

Cells = Mapping[str, Plane]  # By filter name


def make_uniform_field(flat: FlatField, canvas: Canvas, marks: Sequence[Box]) -> FlatField:
    """Return `flat` for a panel without structure: only the camera's pattern is divided out.

    The boxes in `marks` are left out.
    """
    rows, columns = canvas.window(canvas.geometry.active)
    inset = canvas.geometry.rim + _EDGE_INSET_PX
    inner = tuple(slice(span.start + inset, max(span.stop - inset, 0)) for span in (rows, columns))
    panel = np.full(canvas.zones.shape, np.nan, np.float32)
    panel[inner] = np.where(canvas.zones[inner] > 0, 1, np.nan)
    for mark in marks:
        panel[canvas.window(mark)] = np.nan
    return replace(flat, panel=panel)


def get_cells(responses: Sequence[Response]) -> Cells:
    """Return peaks, or signed values where uneven light gives every shot a response."""
    return {r.name: r.values if r.family in _SMOOTH_FAMILIES else r.peaks for r in responses}


class Consensus:
    """The usual response of a level's shots, taken against a uniform field.

    A feature in up to 60% of the shots makes those outliers, and in more of them it is a mark.
    """

    def __init__(
        self, shots: Sequence[Cells], least_contrasts: Mapping[str, float], field: FlatField
    ) -> None:
        self._signed = {n for n in least_contrasts if any((shot[n] < 0).any() for shot in shots)}
        self._usual: dict[str, Plane] = {}
        for name in least_contrasts:
            share = 0.5 if name in self._signed else _GOOD_SHARE
            self._usual[name] = np.sort([shot[name] for shot in shots], axis=0)[
                int(share * (len(shots) - 1))
            ]
        self._spreads = {
            name: compute_spread(abs(usual)) * compute_edge_margin(usual.shape, field)
            for name, usual in self._usual.items()
        }
        self._limits = {
            name: suspect_limit(
                [self._measure_peak(s, name) for s in shots],
                _MIN_CONTRAST_RATIO * least,
                _GOOD_SHARE,
            )
            for name, least in least_contrasts.items()
        }

    def is_outlier(self, shot: Cells) -> bool:
        """Whether `shot` shows something that most shots do not."""
        return any(self._measure_peak(shot, name) > limit for name, limit in self._limits.items())

    def find_marks(self, canvas: Canvas) -> list[Box]:
        """Return the sharp lines and spots that most shots show, in the reference frame."""
        height, width = canvas.zones.shape
        marked = np.zeros((height // _MARK_CELL_PX, width // _MARK_CELL_PX), np.float32)
        for name in _MARK_FILTERS:
            over = (self._usual[name] > self._limits[name]).astype(np.float32)
            marked += cv2.resize(over, marked.shape[::-1], interpolation=cv2.INTER_AREA)
        joined = cv2.morphologyEx((marked > 0).view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5)))
        boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4] * _MARK_CELL_PX
        left, top = canvas.origin
        return [Box(x=x + left, y=y + top, width=w, height=h) for x, y, w, h in boxes.tolist()]

    def _measure_peak(self, shot: Cells, name: str) -> float:
        if name in self._signed:
            return float(abs(shot[name] - self._usual[name]).max())
        return float((shot[name] / self._spreads[name]).max())
