"""Where a panel is.

Boxes are in the reference frame: a camera frame with the panel straight, at its usual place.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from inspector.domain.value import Value


class Box(Value):
    x: int
    y: int
    width: int = Field(gt=0)
    height: int = Field(gt=0)

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.width},{self.height}"

    def span(self, axis: int) -> tuple[int, int]:
        """Its first pixel along x (0) or y (1), and the one after its last."""
        return (self.y, self.y + self.height) if axis else (self.x, self.x + self.width)

    def contains(self, other: Box, margin: int = 0) -> bool:
        """Whether `other` lies within this box, extended by `margin` pixels on each side."""
        spans = ((self.span(axis), other.span(axis)) for axis in (0, 1))
        return all(own[0] - margin <= its[0] and its[1] <= own[1] + margin for own, its in spans)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + (self.width - 1) / 2, self.y + (self.height - 1) / 2


class EdgePair(Value):
    """Two opposite edges that move with the panel. Their spacing tells them from the nest's."""

    axis: Literal[0, 1]
    positions: tuple[float, float]
    inner: bool  # Of the active area, else of the panel's outline


@dataclass(frozen=True)
class Pose:
    """A turn about the active area's centre, clockwise on screen, and then a shift."""

    dx: float = 0
    dy: float = 0
    degrees: float = 0


class Geometry(Value):
    """As found in the good shots. Where no edge was found, a box runs to the frame's."""

    active: Box
    outline: Box
    edges: tuple[EdgePair, ...] = ()
    rim: int = 2  # How far the active area's edge may lie from its box

    def to_frame(self, pose: Pose, origin: tuple[float, float] = (0, 0)) -> NDArray[np.float64]:
        """The affine map into a shot, from reference pixels counted from `origin`."""
        cos, sin = math.cos(math.radians(pose.degrees)), math.sin(math.radians(pose.degrees))
        turn, centre = np.array([[cos, -sin], [sin, cos]]), np.array(self.active.centre)
        return np.column_stack([turn, turn @ (origin - centre) + centre + (pose.dx, pose.dy)])
