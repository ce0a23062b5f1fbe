"""A blemish's size, place and kind, on the camera's own pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from inspector.detection.filters import Family
from inspector.domain.defects import ELONGATED, SHARP_KINDS, Defect, Measurement
from inspector.domain.geometry import Pose
from inspector.grading.outlining import Blemish
from inspector.imaging.canvas import Canvas
from inspector.imaging.pixels import Plane

_PLAIN_CONTRAST = 0.1
_LARGEST_SPOT, _WIDEST_LINE = 0.04, 0.012  # Of the active area's longer side
_MOST_OUTLINE_POINTS = 64
_PIECES_OF_A_GHOST = 3
_AROUND = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Ruler:
    """Measures the blemishes of one shot."""

    canvas: Canvas
    pose: Pose
    seen: Plane
    frame_size: tuple[int, int]
    mm_per_pixel: float | None

    def defects(self, blemishes: Sequence[Blemish]) -> list[Defect]:
        """A ghost is found stroke by stroke, but is one defect."""
        faint = [blemish for blemish in blemishes if not _is_plain(blemish)]
        if len(faint) < _PIECES_OF_A_GHOST:
            return list(map(self._defect, blemishes))
        ghost = replace(self._defect(_united(faint)), kind="ghost")
        return [ghost, *map(self._defect, filter(_is_plain, blemishes))]

    def _defect(self, blemish: Blemish) -> Defect:
        contours, _ = cv2.findContours(blemish.pixels, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        kind, length, width = self._shape(blemish, contours)
        moments = cv2.moments(blemish.pixels, binaryImage=True)
        middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        to_frame, corner = self.canvas.to_frame(self.pose), np.array([blemish.x, blemish.y])

        def in_frame(points: Plane) -> Plane:
            # Rounded as the canvas was sampled, these are the very pixels that it was made of.
            moved = (points.reshape(-1, 2) + corner) @ to_frame[:, :2].T + to_frame[:, 2]
            return np.asarray(moved.round().clip(0, np.subtract(self.frame_size, 1)), np.int32)

        rim = in_frame(np.vstack(contours))
        zones, whole = self._zones(blemish)
        active = self.canvas.geometry.active
        plain = blemish.sharp and _is_plain(blemish)
        # What a loop encloses would be painted out with it.
        loop = kind in ELONGATED and cv2.contourArea(contours[0]) > 2 * moments["m00"]
        exact = plain and whole and kind in SHARP_KINDS and not loop
        outline = cv2.approxPolyDP(rim, 0.7, True)
        if not exact and (len(outline) > _MOST_OUTLINE_POINTS or len(contours) > 1):
            outline = cv2.approxPolyDP(cv2.convexHull(rim), 2, True)
        measurement = Measurement(
            centre=tuple((to_frame @ [*(middle + corner), 1]).tolist()),
            position=tuple((middle + corner + self.canvas.origin - (active.x, active.y)).tolist()),
            length=length,
            width=width,
            area=moments["m00"],
            contrast=blemish.contrast,
            zones=zones,
            exact=exact,
            mm_per_pixel=self.mm_per_pixel,
            outline=tuple((int(x), int(y)) for x, y in outline.reshape(-1, 2)),
        )
        x, y, across, down = cv2.boundingRect(rim)
        return Defect(x, y, across, down, blemish.score, kind, measurement)

    def _shape(self, blemish: Blemish, contours: Sequence[Plane]) -> tuple[str, float, float]:
        """Its kind, length and width. A curve's length runs along it."""
        width, length = sorted(side + 1 for side in cv2.minAreaRect(np.vstack(contours))[1])
        depth = cv2.distanceTransform(np.pad(blemish.pixels, 1), cv2.DIST_L2, 3)
        thickness = min(2 * float(depth.max()) - 0.5, width)
        active = self.canvas.geometry.active
        small = length <= _LARGEST_SPOT * max(active.width, active.height)
        plain = _is_plain(blemish)
        if blemish.family is Family.SHADING:
            return "mura", length, width
        if width > 0.7 * length and small and blemish.sharp and blemish.hollow:
            return "bubble", *_axes(contours, blemish.pixels.shape)
        if blemish.family in (Family.EDGE, Family.MURA) and not plain:
            return "ghost" if blemish.family is Family.EDGE else "mura", length, width
        if width <= length / 4 or (thickness < width / 2 and length > 8):
            along = sum(cv2.arcLength(contour, True) for contour in contours) / 2
            straight = min(blemish.pixels.shape) <= thickness + 3
            length = length if straight else max(length, along - thickness / 2)
            if thickness > _WIDEST_LINE * max(active.width, active.height):
                return "band", length, thickness
            return "line" if straight else "scratch", length, thickness
        if small and (blemish.sharp or length <= 12):
            return "spot", *_axes(contours, blemish.pixels.shape)
        return "block" if blemish.sharp and plain else "mura", length, width

    def _zones(self, blemish: Blemish) -> tuple[tuple[str, ...], bool]:
        """The zones that it touches, and whether inspected pixels lie all around it."""
        near = tuple(slice(max(span.start - 1, 0), span.stop + 1) for span in blemish.window)
        zones, seen = self.canvas.zones[near], self.seen[near]
        touched = np.pad(blemish.pixels, ((min(blemish.y, 1), 1), (min(blemish.x, 1), 1)))
        around = cv2.dilate(touched[: seen.shape[0], : seen.shape[1]], _AROUND) > 0
        labels = np.flatnonzero(np.bincount(zones[around], minlength=1)[1:])
        names = sorted({self.canvas.zone_names[label] for label in labels})
        return tuple(names or self.canvas.zone_names[:1]), bool(seen[around].all())


def _is_plain(blemish: Blemish) -> bool:
    return abs(blemish.contrast) >= _PLAIN_CONTRAST


def _axes(contours: Sequence[Plane], shape: tuple[int, ...]) -> tuple[float, float]:
    """Of the ellipse with the same moments, which depends less on single pixels than a box."""
    filled = cv2.fillPoly(np.zeros(shape, np.uint8), list(contours), 1)
    spread = np.cov(np.nonzero(filled), bias=True) + np.eye(2) / 12
    minor, major = 4 * np.sqrt(np.linalg.eigvalsh(spread))
    return float(major), float(minor)


def _united(blemishes: Sequence[Blemish]) -> Blemish:
    x, y = min(one.x for one in blemishes), min(one.y for one in blemishes)
    bottom, right = (max(one.window[axis].stop for one in blemishes) for axis in (0, 1))
    pixels = np.zeros((bottom, right), np.uint8)
    for one in blemishes:
        pixels[one.window] |= one.pixels
    worst = max(blemishes, key=lambda one: one.score)
    return replace(worst, x=x, y=y, pixels=pixels[y:, x:].copy(), sharp=False, family=Family.EDGE)
