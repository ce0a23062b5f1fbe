"""What lies around the active area: it tells which way up a panel is, and how bright the lamp."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inspector.domain.geometry import Geometry, Pose
from inspector.imaging.alignment import Sketch
from inspector.imaging.pixels import Plane

_LEAST_DIFFERENCE = 0.06  # In log brightness
_LEAST_PIXELS = 4
_SLACK = np.ones((5, 5), np.uint8)
_MIN_MOTION = 0.02  # Scatter in log brightness, at a mark that moves in the frame
_MIN_PANEL_SHARE = 0.25  # Of the marks' pixels
_TURNED_FROM = 0.35
_RING = (2, 8)  # Sketch pixels beyond the active area


@dataclass(frozen=True)
class Orientation:
    """Where the panel differs from itself upside down, as places in a flattened sketch."""

    places: Plane
    upright: Plane
    turned: Plane

    @classmethod
    def learn(
        cls, shots: Sequence[tuple[Sketch, Pose]], geometry: Geometry
    ) -> tuple[Orientation, bool]:
        """Return the marks, and whether they are known to belong to the panel.

        Beside a panel that never moves, a mark may as well be part of the nest.
        """
        if not shots:
            return cls(np.zeros(0, np.int64), np.zeros(0), np.zeros(0)), False
        upright, scatter = _typical([_detail(_straight(s, geometry, pose)) for s, pose in shots])
        _, scatter_in_camera = _typical([_detail(sketch.image) for sketch, _ in shots])
        turned, turned_scatter = (
            _straight(Sketch(plane, shots[0][0].scale), geometry, Pose(degrees=180))
            for plane in (upright, scatter)
        )
        # The nest does not turn with the panel. It is steadier for the camera than for the panel.
        nest = scatter > 2 * scatter_in_camera + 0.005
        least = np.maximum(6 * np.maximum(scatter, turned_scatter), _LEAST_DIFFERENCE)
        # The turn is about a rounded center, so a symmetric edge lands a pixel or two off.
        excess = np.maximum(
            upright - cv2.dilate(turned, _SLACK), cv2.erode(turned, _SLACK) - upright
        )
        marks = (excess > least) & (abs(upright) > abs(turned)) & ~nest
        scale, on_border = shots[0][0].scale, np.zeros(marks.shape, bool)
        for box, value in ((geometry.outline, True), (geometry.active, False)):
            on_border[
                tuple(slice(*(max(end, 0) // scale for end in box.span(a))) for a in (1, 0))
            ] = value
        on_panel = marks & ((scatter_in_camera > 2 * scatter + _MIN_MOTION) | on_border)
        places = np.flatnonzero(marks) if marks.sum() >= _LEAST_PIXELS else np.zeros(0, np.int64)
        is_reliable = on_panel.sum() >= max(_LEAST_PIXELS, _MIN_PANEL_SHARE * marks.sum())
        return cls(places, upright.flat[places], turned.flat[places]), bool(is_reliable)

    def is_upside_down(self, sketch: Sketch, geometry: Geometry, pose: Pose) -> bool:
        """The marks have gone from their places, and a half turn brings them back."""
        if not len(self.places):
            return False
        turned = Pose(pose.dx, pose.dy, pose.degrees + 180)
        return (
            self._marks_shown(sketch, geometry, pose) < 1 - _TURNED_FROM
            and self._marks_shown(sketch, geometry, turned) > _TURNED_FROM / 2
        )

    def _marks_shown(self, sketch: Sketch, geometry: Geometry, pose: Pose) -> float:
        seen = _detail(_straight(sketch, geometry, pose)).flat[self.places]
        marks = self.upright - self.turned
        return float((seen - self.turned) @ marks / (marks @ marks))


def level_against_border(sketch: Sketch, geometry: Geometry, pose: Pose) -> tuple[float, float]:
    """The active area's brightness, and that over its border's, from which the lamp cancels."""
    image = _straight(sketch, geometry, pose)

    def within(margin: int) -> Plane:
        inside = np.zeros(image.shape, bool)
        columns, rows = (np.array(geometry.active.span(axis)) // sketch.scale for axis in (0, 1))
        inside[tuple(slice(max(a - margin, 0), b + margin) for a, b in (rows, columns))] = True
        return inside

    ring = within(_RING[1]) & ~within(_RING[0])
    active = image[within(-2)].mean()
    return math.exp(active), math.exp(active - image[ring].mean()) if ring.any() else 1.0


def _straight(sketch: Sketch, geometry: Geometry, pose: Pose) -> Plane:
    first_pixel = float(sketch.to_frame(0))
    to_sketch = geometry.to_frame(pose, (first_pixel, first_pixel))
    to_sketch[:, 2] = sketch.from_frame(to_sketch[:, 2])
    return cv2.warpAffine(
        sketch.image,
        to_sketch,
        sketch.image.shape[::-1],
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def _detail(image: Plane) -> Plane:
    return cv2.subtract(cv2.blur(image, (3, 3)), cv2.blur(image, (25, 25)))


def _typical(planes: Sequence[Plane]) -> tuple[Plane, Plane]:
    """Median and scatter, which a few shots taught upside down do not move."""
    stack = np.dstack(planes)
    middle = np.median(stack, axis=2)
    return middle, cv2.blur(np.median(abs(stack - middle[..., None]), axis=2), (3, 3)) * 1.5
