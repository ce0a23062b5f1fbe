"""The reference frame, on which an engineer draws or from which coordinates are read."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Geometry, Pose
from inspector.domain.layout import Layout
from inspector.domain.manifest import LogEntry
from inspector.domain.recipe import Recipe
from inspector.grading.station_faults import PanelShot
from inspector.imaging.pixels import eight_bit, frame_size
from inspector.station.pictures import Picture
from inspector.station.taught_shots import TaughtShots
from inspector.workspace.workspace import Workspace

_ZONE_COLOUR, _MASK_COLOUR = (0, 190, 90), (255, 120, 0)


@dataclass(frozen=True)
class Backdrop:
    """A shot of the lightest level, straight and at its usual place, at full resolution."""

    picture: Picture
    geometry: Geometry

    @classmethod
    def of(cls, shot: PanelShot, pose: Pose | None, geometry: Geometry) -> Backdrop:
        size = frame_size(shot.gray)
        straight = cv2.warpAffine(
            eight_bit(shot.gray, shot.depth),
            geometry.to_frame(pose or Pose()),
            size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )
        return cls(Picture(np.asarray(straight, np.uint8), size), geometry)


def taught_backdrop(workspace: Workspace, recipe: Recipe, log: Sequence[LogEntry]) -> Backdrop:
    """`log` holds the product's own entries."""
    geometry = recipe.geometry
    if geometry is None:
        raise InspectorError(f"{recipe.name} has no reference frame.")
    entry = next(e for e in log if e.good and e.level == recipe.tasks[-1].level)
    shots = TaughtShots(workspace, log)
    shot = shots.panel_shot(entry, geometry)
    return Backdrop.of(shot, shots.pose(entry, shot, geometry), geometry)


def with_boxes(backdrop: Backdrop, layout: Layout) -> NDArray[np.uint8]:
    picture = cv2.cvtColor(backdrop.picture.pixels, cv2.COLOR_GRAY2RGB)
    boxes = [(name, box, _ZONE_COLOUR) for name, box in layout.zone_boxes(backdrop.geometry)]
    boxes += [("mask", box, _MASK_COLOUR) for box in layout.masks]
    weight = max(1, max(backdrop.picture.frame_size) // 1000)
    for name, box, colour in boxes:
        cv2.rectangle(picture, (box.x, box.y, box.width, box.height), colour, weight)
        corner = (box.x + 3 * weight, box.y + 15 * weight)
        cv2.putText(picture, name, corner, cv2.FONT_HERSHEY_SIMPLEX, weight / 2, colour, weight)
    return np.asarray(picture, np.uint8)
