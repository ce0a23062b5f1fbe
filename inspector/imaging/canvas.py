"""The part of the reference frame that is inspected at full resolution."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inspector.domain.geometry import Box, Geometry, Pose
from inspector.domain.layout import Layout
from inspector.imaging.crew import in_bands
from inspector.imaging.pixels import Plane, Thumbnail, paint_over, shrink

TILE = 16  # The canvas is whole tiles, so that it shrinks evenly.
_MARGIN = 6
_BLEND_REACH = 4


@dataclass(frozen=True)
class Canvas:
    geometry: Geometry
    origin: tuple[int, int]
    zone_names: tuple[str, ...]
    zones: Plane  # A pixel's place in `zone_names`, from 1; 0 where it is not inspected

    @classmethod
    def of(cls, geometry: Geometry, layout: Layout) -> Canvas:
        names, boxes = zip(*layout.zone_boxes(geometry), strict=True)
        spans = np.array([[box.span(0), box.span(1)] for box in boxes])
        x, y = (spans.min(axis=(0, 2)) - _MARGIN).tolist()
        extent = spans.max(axis=(0, 2)) + _MARGIN - (x, y)
        width, height = (math.ceil(side / TILE) * TILE for side in extent)
        canvas = cls(geometry, (x, y), names, np.zeros((height, width), np.uint8))
        for zone, box in [*enumerate(boxes, 1), *((0, mask) for mask in layout.masks)]:
            canvas.zones[canvas.window(box)] = zone
        return canvas

    def window(self, box: Box) -> tuple[slice, slice]:
        rows, columns = (
            slice(*(max(end - self.origin[axis], 0) for end in box.span(axis))) for axis in (1, 0)
        )
        return rows, columns

    def to_frame(self, pose: Pose) -> Plane:
        return self.geometry.to_frame(pose, self.origin)

    def straighten(
        self,
        values: Callable[[tuple[slice, slice]], Plane],
        size: tuple[int, int],
        pose: Pose,
        *,
        blend: bool,
    ) -> Plane:
        """`values` gives a window of the frame, and is asked only for what lies under the canvas.

        NaN outside the frame. Unblended, these are the camera's own values, but a pixel grid
        shows steps in them.
        """
        to_frame, (height, width) = self.to_frame(pose), self.zones.shape
        ends = to_frame @ [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]]
        first = np.clip(ends.min(axis=1) - _BLEND_REACH, 0, np.subtract(size, 1)).astype(int)
        last = np.clip(ends.max(axis=1) + _BLEND_REACH, first + 1, size).astype(int)
        (left, top), (right, bottom) = first, last
        under = np.empty((bottom - top, right - left), np.float32)

        def fill(rows: slice) -> None:
            under[rows] = values((slice(top + rows.start, top + rows.stop), slice(left, right)))

        in_bands(fill, under.shape)
        straight = np.empty((height, width), np.float32)
        flags = (cv2.INTER_CUBIC if blend else cv2.INTER_NEAREST) | cv2.WARP_INVERSE_MAP

        def warp(rows: slice) -> None:
            band, corner = straight[rows], to_frame @ (0, rows.start, 1) - first
            to_under = np.column_stack([to_frame[:, :2], corner])
            cv2.warpAffine(under, to_under, band.shape[::-1], band, flags, borderValue=math.nan)

        in_bands(warp, straight.shape)
        return straight

    def share_lost(self, straightened: Plane) -> float:
        """Of the inspected part of the active area, the share that is NaN."""
        # Where no edge was found, the area runs to the frame's, and blending reaches beyond that.
        aligned = {pair.axis for pair in self.geometry.edges}
        insets = [0 if axis in aligned else _BLEND_REACH for axis in (1, 0)]
        spans = zip(self.window(self.geometry.active), insets, strict=True)
        active = tuple(slice(span.start + inset, span.stop - inset) for span, inset in spans)
        values, zones = straightened[active][::2, ::2], self.zones[active][::2, ::2]
        return np.count_nonzero(zones[np.isnan(values)]) / max(values.size, 1)

    def put_back(self, plane: Plane, pose: Pose, size: tuple[int, int]) -> Plane:
        return cv2.warpAffine(plane, self.to_frame(pose), size, flags=cv2.INTER_NEAREST)


def tile_means(plane: Plane) -> Plane:
    return shrink(plane.reshape(-1, TILE, plane.shape[1]).sum(axis=1), TILE, 1) / TILE


def tile_shares(mask: Plane) -> Plane:
    """Of each tile, the share that is 1, in steps of 1/255."""
    columns = mask.reshape(-1, TILE, mask.shape[1]).sum(axis=1, dtype=np.uint8)
    return np.asarray(np.rint(shrink(columns * np.float32(255 / TILE), TILE, 1)) / 255)


def corners(box: Box, geometry: Geometry, pose: Pose) -> Plane:
    """In a shot, where a pixel's centre is a whole number."""
    (left, right), (top, bottom) = box.span(0), box.span(1)
    points = np.array([[left, top], [right, top], [right, bottom], [left, bottom]]) - 0.5
    return np.asarray(cv2.transform(points[None], geometry.to_frame(pose))[0])


def hide_masks(
    image: Thumbnail, size: tuple[int, int], geometry: Geometry, masks: Sequence[Box], pose: Pose
) -> Thumbnail:
    """Paint over the masks in the thumbnail of a frame of `size`."""
    image = image.copy()
    for box in masks:
        covered = np.zeros(image.shape[:2], np.uint8)
        points = (corners(box, geometry, pose) + 0.5) / size * len(image) - 0.5
        cv2.fillConvexPoly(covered, points.round().astype(np.int32), 1)
        paint_over(image, cv2.dilate(covered, np.ones((3, 3), np.uint8)))
    return image
