"""What the station asks of a source of frames, live or stored."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from inspector.devices.waiting import Guard
from inspector.domain.capture import CameraSettings
from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Recipe
from inspector.domain.shots import Shot


class BadFrameError(InspectorError):
    """One frame is damaged or lost, and those after it keep their places."""


@dataclass(frozen=True)
class Lineup:
    """A unit whose frames are about to be taken."""

    serial: str | None
    levels: tuple[str | None, ...]  # One for each shot
    grouped: bool = True
    announced: bool = False  # By the PLC or the operator, who will act on its verdict


class Camera(ABC):
    """One thread uses it at a time. A fault raises InspectorError, and the next call may work."""

    name: str
    is_live = False  # Whether it sees the nest now, so that patterns must be shown and settle

    @property
    def is_exhausted(self) -> bool:
        return False

    def configure(self, settings: CameraSettings) -> CameraSettings:
        """Returns what the camera reads back. Cheap when nothing changes."""
        return settings

    def select_product(self, recipe: Recipe) -> None:  # noqa: B027
        """Name the product of the next units. Cheap when it does not change."""

    def unit_is_waiting(self, shots: int) -> bool:
        """Whether a unit that nobody has announced could be taken now. Does not wait."""
        return True

    def begin_unit(self, wanted: Lineup, guard: Guard) -> Lineup:
        """Stored frames know their own serial and levels."""
        return wanted

    def arm(self) -> None:  # noqa: B027
        """Drop every frame so far: the next one grabbed is exposed after this returns."""

    @abstractmethod
    def grab(self, level: str | None, seconds: float, guard: Guard) -> Shot:
        """The next triggered frame, within `seconds` beyond its exposure."""

    def confirm_unit(self) -> None:  # noqa: B027
        """Note that the result of the unit that was last begun is stored. Does not raise."""

    def preview(self, guard: Guard) -> Shot:
        """The newest free-running frame, and never the same one twice."""
        raise InspectorError(f"{self.name} has no live picture.")

    def close(self) -> None:  # noqa: B027
        """Let go of the device. A later call opens it again."""
