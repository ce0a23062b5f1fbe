"""What the successive shots of one panel have in common."""

from pydantic import Field

from inspector.domain.value import Value


class Continuity(Value):
    """Learned from taught units, to notice that one panel took another's place."""

    max_shift_px: float = 0.5  # Of the active area's corners, between two shots
    # By the taught names of two levels. Pairs whose ink grain does not identify a panel are absent.
    min_grain_similarity: dict[str, dict[str, float]] = Field(default_factory=dict)
