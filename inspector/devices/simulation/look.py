"""What a simulated product and its station look like."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from inspector.domain.errors import InspectorError

LEVELS = {"black": 0.12, "dark": 0.28, "gray": 0.45, "light": 0.63, "white": 0.82}


@dataclass(frozen=True)
class Look:
    """Reflectances and `noise` are shares of the camera's range; textures are relative."""

    size: tuple[int, int] = (2448, 2048)
    levels: Mapping[str, float] = field(default_factory=LEVELS.copy, hash=False)
    active_share: tuple[float, float] = (2040 / 2448, 1224 / 2048)
    active_width_mm: float = 163.2
    display_pixels: tuple[int, int] = (800, 480)
    border_mm: float = 3.5
    border_reflectance: float = LEVELS["light"]
    nest_reflectance: float = 0.06
    vignetting: float = 0.15  # Light lost in the frame's corners
    grain: float = 0.01
    mottling: float = 0.003
    grid: float = 0.03
    moire: float = 0.02  # The largest amplitude that a unit may have
    level_offset: float = 0.006
    lot_drift: float = 0.01
    lamp_drift: float = 0.03
    noise: float = 0.0047
    blur: float = 0.7  # Sigma in camera pixels
    shift: float = 0.02  # Either way, as a share of the frame
    rotation: float = 2.0  # Either way, in degrees
    bit_depth: int = 8

    def __post_init__(self) -> None:
        if not self.levels or not all(0 < value <= 1 for value in self.levels.values()):
            raise InspectorError("A panel needs levels with reflectances above 0 and up to 1.")
        if not 8 <= self.bit_depth <= 16:
            raise InspectorError("A simulated camera has 8 to 16 bits.")
        if max(self.active_share) > 1 or min(self.active_size) < 16:
            raise InspectorError("The active area must fit the frame and span 16 pixels or more.")

    @property
    def margins(self) -> tuple[int, int]:
        """Camera pixels beside and above the active area of a centred panel."""
        (width, height), (across, down) = self.size, self.active_share
        return round(width * (1 - across) / 2), round(height * (1 - down) / 2)

    @property
    def active_size(self) -> tuple[int, int]:
        (width, height), (left, top) = self.size, self.margins
        return width - 2 * left, height - 2 * top

    @property
    def mm_per_pixel(self) -> float:
        return self.active_width_mm / self.active_size[0]

    @property
    def full_scale(self) -> int:
        return (1 << self.bit_depth) - 1


DEFAULT_LOOK = Look()
LOOKS = {
    "default": DEFAULT_LOOK,
    "shelf_label": Look(
        size=(2048, 1088),
        levels={"black": 0.09, "gray": 0.36, "white": 0.7},
        active_share=(0.78, 0.637),
        active_width_mm=66.9,
        display_pixels=(296, 128),
        border_mm=2.0,
        border_reflectance=0.04,
        nest_reflectance=0.3,
        vignetting=0.2,
        grain=0.015,
        grid=0.04,
        moire=0.01,
        noise=0.006,
        blur=0.9,
    ),
    "reader": Look(
        size=(1536, 1920),
        levels={"black": 0.1, "dark": 0.3, "light": 0.52, "white": 0.74},
        active_share=(0.68, 0.725),
        active_width_mm=90.6,
        display_pixels=(600, 800),
        border_mm=5.0,
        border_reflectance=0.88,
        nest_reflectance=0.14,
        vignetting=0.1,
        grain=0.007,
        noise=0.0025,
        bit_depth=12,
    ),
}
