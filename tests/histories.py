"""Records without a model, at any time."""

from datetime import UTC, datetime
from unittest.mock import patch

from inspector.domain.defects import Defect, UnitDefect
from inspector.domain.records import Context, Purpose
from inspector.domain.results import ShotResult, UnitResult, Verdict
from inspector.workspace.connection import stamp

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)


def add(
    workspace,
    serial="S",
    verdict=Verdict.PASS,
    *,
    at=None,
    product="washer",
    lot="",
    operator="",
    purpose=Purpose.PRODUCTION,
    kinds=(),
    excused=False,
    retest_of=None,
    review=None,
    reason="",
):
    defects = tuple(
        Defect(10 * n, 20, 4, 6, 2.0, kind, number=n) for n, kind in enumerate(kinds, 1)
    )
    shot = ShotResult(serial, "part", verdict, score=2.0 if kinds else 0.5, defects=defects)
    counted = tuple(UnitDefect(defect, ("part",), excused=excused) for defect in defects)
    result = UnitResult(serial, product, 1, verdict, reason, (shot,), counted, 1.5, None, retest_of)
    with patch("inspector.workspace.history.now", lambda: stamp(at or datetime.now(UTC))):
        return workspace.database.history.record(result, Context(lot, operator, purpose), review)
