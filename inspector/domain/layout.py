"""What the engineer sets on a panel product."""

from pydantic import Field, PositiveFloat

from inspector.domain.geometry import Box, Geometry
from inspector.domain.table import Table
from inspector.domain.value import Value

ACTIVE_ZONE, BORDER_ZONE = "A", "B"


class Layout(Value):
    region: Box | None = None  # Stands in for the active area that was found
    masks: tuple[Box, ...] = ()
    zones: dict[str, Box] = Field(default_factory=dict, max_length=100)
    mm_per_pixel: PositiveFloat | None = None
    table: Table | None = None

    @property
    def is_drawn_on(self) -> bool:
        return bool(self.region or self.masks or self.zones)

    def describe(self) -> list[str]:
        settings = {
            "Region": self.region,
            "Masks": "; ".join(map(str, self.masks)),
            "Zones": "; ".join(f"{name} {box}" for name, box in self.zones.items()),
            "Scale": self.mm_per_pixel and f"{self.mm_per_pixel:g} mm a pixel",
            "Table": self.table and f"{len(self.table.classes)} size classes",
        }
        return [f"{name}: {value}." for name, value in settings.items() if value]

    def zone_boxes(self, geometry: Geometry) -> list[tuple[str, Box]]:
        """What is inspected at full resolution. A later box lies on top of an earlier one."""
        graded = {row.zone for row in self.table.classes} if self.table else set()
        border = self.zones.get(BORDER_ZONE, geometry.outline if BORDER_ZONE in graded else None)
        return [
            *([(BORDER_ZONE, border)] if border else []),
            (ACTIVE_ZONE, self.region or geometry.active),
            *((name, box) for name, box in self.zones.items() if name != BORDER_ZONE),
        ]
