"""Faults of the station, under which a shot says nothing about the panel."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from inspector.detection.surroundings import Orientation
from inspector.domain.geometry import Geometry, Pose
from inspector.domain.recipe import MOST_SATURATED
from inspector.domain.shots import Pixels
from inspector.domain.task import Surface, Task
from inspector.imaging.alignment import Placement, Sketch, locate
from inspector.imaging.grain import measure_texture
from inspector.imaging.pixels import Plane, to_gray

_FULL_SCALE = 0.998  # Ten bits in the top of sixteen stop just short of 1.
_DARK = 0.04  # Of full scale
_INSET = 0.06  # Clear of the border, whatever the pose
_UPSIDE_DOWN = "the panel is upside down"
_NOT_FOUND = "no panel is found: the nest is empty, or the panel is out of place"


class Fault(StrEnum):
    """As said of a taught image."""

    SATURATED = "is saturated"
    NO_PANEL = "shows no panel"
    UPSIDE_DOWN = "is upside down"
    BLURRED = "is blurred"


@dataclass(frozen=True)
class View:
    """How a shot shows its panel."""

    sketch: Sketch
    pose: Pose | None
    edge_width: float | None
    saturated: float  # The share of the active area at full scale, where no bright defect shows
    texture: float | None  # Measured only where no edge is, since it is the weaker sign of blur

    def fault(
        self, usual: Surface, geometry: Geometry, orientation: Orientation, widest: float | None
    ) -> Fault | None:
        """`widest` is the bound on the width of its edges."""
        if self.saturated > usual.saturated + MOST_SATURATED:
            return Fault.SATURATED
        if self.pose is None and usual.shows_edges:
            return Fault.NO_PANEL
        if self.pose and orientation.is_upside_down(self.sketch, geometry, self.pose):
            return Fault.UPSIDE_DOWN
        if self.edge_width and widest and self.edge_width > widest:
            return Fault.BLURRED
        if self.texture is not None and self.texture < (usual.min_texture or 0):
            return Fault.BLURRED
        return None


@dataclass(frozen=True)
class PanelShot:
    gray: Plane
    depth: int
    sketch: Sketch
    placement: Placement | None  # None if it shows no edges

    @classmethod
    def of(cls, pixels: Pixels, depth: int, geometry: Geometry) -> PanelShot:
        gray = to_gray(pixels)
        sketch = Sketch.of(gray, depth)
        return cls(gray, depth, sketch, locate(gray, sketch, geometry))

    def view(self, pose: Pose | None, geometry: Geometry) -> View:
        """`pose` is its own, or else its unit's."""
        spans = np.array([geometry.active.span(1), geometry.active.span(0)])
        inner = spans + (np.diff(spans) * (_INSET, -_INSET)).astype(int)
        area = self.gray[tuple(slice(max(first, 0), last, 4) for first, last in inner)]
        saturated = float((area >= _FULL_SCALE * (2**self.depth - 1)).mean())
        edge_width = self.placement.edge_width if self.placement else None
        texture = None if edge_width else measure_texture(self.gray, geometry, pose or Pose())
        return View(self.sketch, pose, edge_width, saturated, texture)


def station_fault(
    shot: PanelShot, pose: Pose | None, geometry: Geometry, task: Task, orientation: Orientation
) -> str:
    """Nothing when the shot can be inspected. `pose` is its own, or else its unit's."""
    surface = task.surface
    assert surface
    if np.quantile(shot.gray[::16, ::16], 0.99) < min(_DARK, task.brightness / 4) * 2**shot.depth:
        return "the frame is dark, so the lamp may be off"
    view, widest = shot.view(pose, geometry), surface.edge_width
    match view.fault(surface, geometry, orientation, widest):
        case Fault.SATURATED:
            return f"{view.saturated:.0%} of the panel is saturated"
        case Fault.NO_PANEL:
            turned = PanelShot.of(np.ascontiguousarray(shot.gray[::-1, ::-1]), shot.depth, geometry)
            return _UPSIDE_DOWN if turned.placement else _NOT_FOUND
        case Fault.UPSIDE_DOWN:
            return _UPSIDE_DOWN
        case Fault.BLURRED if view.edge_width is None:
            return "the frame is blurred (the ink's texture is fainter than taught)"
        case Fault.BLURRED:
            return f"the frame is blurred (edges {view.edge_width:.0f} px wide, limit {widest:.1f})"
        case None:
            return ""
