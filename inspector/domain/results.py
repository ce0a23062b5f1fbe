"""What an inspection finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inspector.domain.defects import Defect, UnitDefect
from inspector.domain.shots import Shot

THRESHOLD = 1.0

# A square map over the whole frame, on the scale of the score.
Heat = NDArray[np.float32]


class Verdict(StrEnum):
    """From best to worst."""

    PASS = "PASS"
    REVIEW = "REVIEW"
    FAIL = "FAIL"
    ERROR = "ERROR"

    @property
    def severity(self) -> int:
        return list(Verdict).index(self)


@dataclass(frozen=True)
class ShotResult:
    file: str
    level: str | None
    verdict: Verdict
    reason: str = ""
    score: float | None = None
    defects: tuple[Defect, ...] = ()
    measures: dict[str, float] = field(default_factory=dict)
    heat: Heat | None = field(default=None, repr=False, compare=False)
    causes: tuple[str, ...] = ()  # What is wrong with the frame as a whole
    excused: tuple[Defect, ...] = ()  # By the table. The score is of the shot without them

    @classmethod
    def error(cls, file: str, level: str | None, cause: str) -> ShotResult:
        return cls(file, level, Verdict.ERROR, cause, causes=(cause,))

    def record(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "level": self.level,
            "score": self.score,
            "threshold": THRESHOLD,
            "verdict": self.verdict,
            "reason": self.reason,
            "defects": [defect.record() for defect in self.defects],
            "excused": [defect.record() for defect in self.excused],
            "measures": self.measures,
        }


@dataclass(frozen=True)
class UnitResult:
    serial: str
    product: str
    version: int
    verdict: Verdict
    reason: str
    shots: tuple[ShotResult, ...]
    defects: tuple[UnitDefect, ...] = ()
    seconds: float | None = field(default=None, compare=False)  # On a line, from start to verdict
    record_id: int | None = field(default=None, compare=False)  # Once it is stored
    retest_of: int | None = field(default=None, compare=False)  # The same part's record before

    @classmethod
    def error(
        cls, serial: str, product: str, version: int, cause: str, taken: Sequence[Shot]
    ) -> UnitResult:
        """For a unit whose cycle did not reach its verdict."""
        shots = tuple(ShotResult.error(shot.file, shot.level, cause) for shot in taken)
        return cls(serial, product, version, Verdict.ERROR, cause, shots)

    def as_error(self, cause: str) -> UnitResult:
        reason = "; ".join(filter(None, [cause, self.reason]))
        return replace(self, verdict=Verdict.ERROR, reason=reason)

    @property
    def score(self) -> float | None:
        return max((shot.score for shot in self.shots if shot.score is not None), default=None)

    @property
    def worst_shot(self) -> int:
        """The place of the shot that a person should see first."""
        ranks = [(shot.verdict.severity, shot.score or 0) for shot in self.shots]
        return ranks.index(max(ranks))

    def clearest(self, number: int) -> tuple[int, Defect] | None:
        """The place of the shot that shows one of the unit's defects best, and the defect there."""
        seen = [
            (place, defect)
            for place, shot in enumerate(self.shots)
            for defect in (*shot.defects, *shot.excused)
            if defect.number == number
        ]
        return max(seen, key=lambda one: (bool(one[1].measurement), one[1].score), default=None)

    @property
    def counted(self) -> list[Defect]:
        """The defects that count against it, worst first."""
        return [one.defect for one in self.defects if not one.excused]

    @property
    def kinds(self) -> dict[str, float | None]:
        """Of the counted defects, worst first, each with its first confidence."""
        kinds: dict[str, float | None] = {}
        for defect in self.counted:
            kinds.setdefault(defect.kind, defect.confidence)
        return kinds

    def record(self) -> dict[str, Any]:
        return {
            "serial": self.serial,
            "product": self.product,
            "version": self.version,
            "verdict": self.verdict,
            "reason": self.reason,
            "defects": [defect.record() for defect in self.defects],
            "shots": [shot.record() for shot in self.shots],
        }
