"""What is known of an inspection besides its result."""

from dataclasses import dataclass
from enum import StrEnum


class Purpose(StrEnum):
    """Only production counts towards the yield."""

    PRODUCTION = "production"
    GOLDEN = "golden"
    KNOWN_BAD = "known-bad"
    REPLAY = "replay"  # Stored or simulated frames in place of the station's camera


class Review(StrEnum):
    """Where a unit stands with the engineer. Its verdict never changes."""

    OPEN = "open"
    GOOD = "good"
    BAD = "bad"
    DISMISSED = "dismissed"


@dataclass(frozen=True)
class Context:
    lot: str = ""
    operator: str = ""
    purpose: Purpose = Purpose.PRODUCTION


NO_CONTEXT = Context()
