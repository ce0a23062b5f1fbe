"""Defects, as seen in one shot and as counted for a unit."""

from dataclasses import dataclass, field
from typing import Any

UNKNOWN = "unknown"
ELONGATED = ("line", "scratch")
SHARP_KINDS = ("spot", "bubble", *ELONGATED)


@dataclass(frozen=True)
class Measurement:
    """On the camera's pixels, where the defect has half of its peak contrast."""

    centre: tuple[float, float]  # In the frame
    position: tuple[float, float]  # On the panel, from the active area's top left
    length: float
    width: float
    area: float
    contrast: float  # -0.2 is 20% darker than a good panel
    zones: tuple[str, ...]
    exact: bool  # Sharp, plain and wholly in view, so that a table may judge it by its size
    mm_per_pixel: float | None
    outline: tuple[tuple[int, int], ...] = field(repr=False)

    @property
    def offset(self) -> tuple[float, float]:
        """From the panel to the frame, here. A panel may move between two shots."""
        return self.centre[0] - self.position[0], self.centre[1] - self.position[1]

    def record(self) -> dict[str, Any]:
        def sizes(scale: float) -> dict[str, float]:
            lengths = {"panel_x": self.position[0], "panel_y": self.position[1]}
            lengths |= {"length": self.length, "width": self.width, "area": self.area * scale}
            return {name: round(value * scale, 4) for name, value in lengths.items()}

        return {
            "centre": [round(value, 2) for value in self.centre],
            "px": sizes(1),
            "mm": sizes(self.mm_per_pixel) if self.mm_per_pixel else None,
            "contrast": round(self.contrast, 4),
            "zones": self.zones,
            "exact": self.exact,
            "outline": self.outline,
        }


@dataclass(frozen=True)
class Defect:
    """A box in the frame's own pixels, from the top left."""

    x: int
    y: int
    width: int
    height: int
    score: float
    kind: str = UNKNOWN
    measurement: Measurement | None = None
    number: int = 0  # Within the unit: the same at every level that shows this defect
    # Once a taught name or UNKNOWN stands in `kind`, which is after the verdict:
    shape: str | None = None  # The geometric kind, which it was graded by
    confidence: float | None = None

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def is_exact(self) -> bool:
        return bool(self.measurement and self.measurement.exact)

    def gap_to(self, other: Defect) -> int:
        """Between the boxes; negative when they overlap."""
        return max(
            other.x - self.x - self.width,
            self.x - other.x - other.width,
            other.y - self.y - self.height,
            self.y - other.y - other.height,
        )

    def describe(self) -> str:
        found = self.measurement
        if found is None:
            return "defect"
        shape = self.shape or self.kind
        sizes = [found.length] if shape in ("spot", "bubble") else [found.length, found.width]
        scale, digits, unit = (found.mm_per_pixel, 2, "mm") if found.mm_per_pixel else (1, 0, "px")
        size = " × ".join(f"{value * scale:.{digits}f}" for value in sizes)
        return f"{shape} {size} {unit}, zone {'/'.join(found.zones)}"

    def record(self) -> dict[str, Any]:
        return vars(self) | {"measurement": self.measurement and self.measurement.record()}


@dataclass(frozen=True)
class UnitDefect:
    """One defect, however many levels show it."""

    defect: Defect  # The sighting that describes it
    levels: tuple[str, ...]
    sightings: tuple[Defect, ...] = field(default=(), repr=False)
    excused: bool = False
    objection: str = ""  # Why the table does not excuse it

    def describe(self) -> str:
        x, y = self.defect.centre
        parts = [self.defect.describe(), "/".join(self.levels)]
        return ", ".join([*parts, self.objection or f"at x {x}, y {y}"])

    def record(self) -> dict[str, Any]:
        ruling = {"levels": self.levels, "excused": self.excused, "reason": self.describe()}
        return self.defect.record() | ruling
