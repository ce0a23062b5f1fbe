"""What a camera delivers."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

# (height, width) gray or (height, width, 3) RGB.
Pixels = NDArray[np.uint8] | NDArray[np.uint16]


@dataclass(frozen=True)
class Shot:
    """One frame, or in `fault` the reason why there is none to trust."""

    file: str
    pixels: Pixels | None
    level: str | None = None
    fault: str = ""
    depth: int | None = None  # Bits in a value, if the source says

    def as_repeat_of(self, serial: str | None) -> Shot:
        """Return a copy with the fault that the unit `serial` had the same pixels."""
        return replace(self, fault=f"a repeated frame, the same as one of unit {serial}")


@dataclass(frozen=True)
class Unit:
    serial: str
    shots: tuple[Shot, ...]
    # False for a lone image, which is not expected to come with a panel's other levels.
    grouped: bool = True
