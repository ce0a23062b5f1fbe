"""What the unit cycle asks of whoever starts units, and of whatever shows patterns."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Protocol

from inspector.devices.waiting import Guard
from inspector.domain.results import Verdict


@dataclass(frozen=True)
class Request:
    serial: str | None = None  # None leaves it to the camera or the clock
    product: str | None = None  # None is the one that the line was started with
    fault: str = ""  # Why this unit can only be an ERROR


class Starter(ABC):
    """Every request is answered by exactly one `signal`, before the next is asked for."""

    @abstractmethod
    def next_request(self, guard: Guard) -> Request:
        """Waits for as long as it takes."""

    def check(self) -> None:  # noqa: B027
        """Raises InspectorError once the unit in hand has been given up."""

    def show_armed(self, armed: bool) -> None:  # noqa: B027
        """Whether the camera is waiting for its trigger."""

    def signal(self, verdict: Verdict, serial: str) -> None:  # noqa: B027
        """Hand over a stored verdict. Raises InspectorError if it was not taken."""


class PatternDriver(Protocol):
    def show(self, level: str, number: int, guard: Guard) -> None:
        """Returns when the refresh has ended. `number` is the level's place in the order."""
