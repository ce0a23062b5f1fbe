"""Where a simulated panel lies.

Panel coordinates (u, v) are camera pixels from the active area's centre, along its rows and
columns. Camera coordinates (x, y) are whole numbers at the centres of pixels.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.devices.simulation.look import Look

Plane = NDArray[np.float32]
Point = tuple[float, float]
Window = tuple[slice, slice]


@dataclass(frozen=True)
class Pose:
    look: Look
    dx: float
    dy: float
    degrees: float  # Anticlockwise on screen, as in OpenCV

    @property
    def _turn(self) -> Point:
        return math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))

    def to_camera(self, u: float, v: float) -> Point:
        (cos, sin), (width, height) = self._turn, self.look.size
        x, y = (width - 1) / 2 + self.dx, (height - 1) / 2 + self.dy
        return x + cos * u + sin * v, y - sin * u + cos * v

    def corners(self, centre: Point, extent: Point) -> tuple[Point, ...]:
        """Of a rectangle on the panel, clockwise from the panel's own top left."""
        return tuple(
            self.to_camera(centre[0] + across * extent[0] / 2, centre[1] + down * extent[1] / 2)
            for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        )

    def around(self, centre: Point, extent: Point) -> tuple[Window, Plane, Plane]:
        """The pixels around a rectangle on the panel, and their u and v from its centre."""
        corners = np.array(self.corners(centre, extent))
        room = 3 + 4 * self.look.blur
        left, top = np.clip(corners.min(0) - room, 0, np.subtract(self.look.size, 1)).astype(int)
        right, bottom = np.clip(corners.max(0) + room + 1, 1, self.look.size).astype(int)
        (cos, sin), (centre_x, centre_y) = self._turn, self.to_camera(*centre)
        x = (np.arange(left, right) - centre_x).astype(np.float32)
        y = (np.arange(top, bottom) - centre_y).astype(np.float32)[:, None]
        return (slice(top, bottom), slice(left, right)), cos * x - sin * y, sin * x + cos * y

    def place(self, plane: Plane, outside: float) -> Plane:
        """A frame that shows a plane which is centred on the panel."""
        (cos, sin), (height, width) = self._turn, plane.shape
        x, y = self.to_camera((1 - width) / 2, (1 - height) / 2)
        matrix = np.array([[cos, sin, x], [-sin, cos, y]])
        placed = cv2.warpAffine(plane, matrix, self.look.size, borderValue=(outside,))
        return np.asarray(placed, np.float32)


def draw_pose(look: Look, random: np.random.Generator, upside_down: bool) -> Pose:
    dx, dy = (random.uniform(-look.shift, look.shift) * length for length in look.size)
    return Pose(look, dx, dy, random.uniform(-look.rotation, look.rotation) + 180 * upside_down)
