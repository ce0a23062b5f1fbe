"""A panel's region, masks, zones and scale while they are being drawn."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, count
from string import ascii_uppercase
from typing import Any

from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Box
from inspector.domain.layout import ACTIVE_ZONE, BORDER_ZONE, Layout
from inspector.imaging.canvas import Canvas
from inspector.station.reference_picture import Backdrop
from inspector.station.settings import check_name


class Purpose(StrEnum):
    REGION = "region"
    MASK = "mask"
    ZONE = "zone"


@dataclass(eq=False)
class Shape:
    purpose: Purpose
    box: Box
    name: str = ""  # Of a zone


class Drawing:
    """Every box stays within the frame."""

    def __init__(self, backdrop: Backdrop, layout: Layout) -> None:
        self.backdrop, self.mm_per_pixel = backdrop, layout.mm_per_pixel
        self.shapes = [
            *([Shape(Purpose.REGION, layout.region)] if layout.region else []),
            *(Shape(Purpose.ZONE, box, name) for name, box in layout.zones.items()),
            *(Shape(Purpose.MASK, box) for box in layout.masks),
        ]

    def take_over(self, earlier: Drawing) -> None:
        """What was drawn on other shots, if their frames are of the same size."""
        if earlier.backdrop.picture.frame_size == self.backdrop.picture.frame_size:
            self.shapes, self.mm_per_pixel = earlier.shapes, earlier.mm_per_pixel

    def box_between(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Of two corners in any order, cut to the frame."""
        width, height = self.backdrop.picture.frame_size
        (x, across), (y, down) = _span(left, right, width), _span(top, bottom, height)
        return Box(x=x, y=y, width=across, height=down)

    def moved(self, box: Box, dx: float, dy: float) -> Box:
        width, height = self.backdrop.picture.frame_size
        return box.changed(
            x=max(0, min(round(box.x + dx), width - box.width)),
            y=max(0, min(round(box.y + dy), height - box.height)),
        )

    def add(self, purpose: Purpose, box: Box) -> Shape:
        """A new region replaces the one before."""
        if purpose is Purpose.REGION:
            self.shapes = [shape for shape in self.shapes if shape.purpose is not purpose]
        taken = {ACTIVE_ZONE, BORDER_ZONE, *(shape.name for shape in self.shapes)}
        free = next(
            name for name in chain(ascii_uppercase, map(str, count(1))) if name not in taken
        )
        self.shapes.append(shape := Shape(purpose, box, free if purpose is Purpose.ZONE else ""))
        return shape

    def settings(self) -> dict[str, Any]:
        """For `configure`."""
        zones = self._of(Purpose.ZONE)
        for name, uses in Counter(zone.name for zone in zones).items():
            check_name(name, "zone")
            if uses > 1:
                raise InspectorError(f"Two zones are named '{name}'.")
        return {
            "region": next((shape.box for shape in self._of(Purpose.REGION)), None),
            "masks": [shape.box for shape in self._of(Purpose.MASK)],
            "zones": {zone.name: zone.box for zone in zones},
            "mm_per_pixel": self.mm_per_pixel,
        }

    def new_layout(self) -> Layout:
        """For a product that is not taught yet, and so has not had its boxes checked."""
        layout = Layout().with_settings(self.settings())
        if not Canvas.of(self.backdrop.geometry, layout).zones.any():
            raise InspectorError("The masks leave nothing to inspect.")
        return layout

    def _of(self, purpose: Purpose) -> list[Shape]:
        return [shape for shape in self.shapes if shape.purpose is purpose]


def _span(one: float, other: float, limit: int) -> tuple[int, int]:
    """Its start, and a length of at least one pixel."""
    start = max(0, min(round(min(one, other)), limit - 1))
    return start, max(1, min(round(max(one, other)), limit) - start)
