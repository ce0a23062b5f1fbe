"""The check with a golden and a known-bad unit that begins a shift. The audit log is its memory."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING

from inspector.domain.errors import InspectorError
from inspector.domain.records import Purpose
from inspector.domain.results import THRESHOLD, UnitResult, Verdict
from inspector.domain.rig import Rig
from inspector.domain.task import Measure
from inspector.station.equipment import Equipment

if TYPE_CHECKING:
    from inspector.station.station import Station


class _Event(StrEnum):
    GOLDEN_PASSED = "shift check: the golden unit passed"
    GOLDEN_REJECTED = "shift check: the golden unit did not pass"
    BAD_CAUGHT = "shift check: the known-bad unit failed"
    BAD_ESCAPED = "shift check: the known-bad unit was not caught"
    SKIPPED = "skipped the shift check"


class Standing(StrEnum):
    DUE = "due"
    PASSED = "passed"
    SKIPPED = "skipped"
    GOLDEN_REJECTED = "golden rejected"
    BAD_ESCAPED = "known-bad escaped"


@dataclass(frozen=True)
class ShiftCheck:
    """One product's checks so far. A failure does not expire: it is mended or skipped."""

    golden_at: datetime | None = None
    bad_at: datetime | None = None
    skipped_at: datetime | None = None
    failure: Standing | None = None
    was_ever_taken: bool = False

    @classmethod
    def of(cls, station: Station, product: str) -> ShiftCheck:
        entries = station.workspace.database.audit.last_of_each(list(_Event), product)
        order = {entry.action: place for place, entry in enumerate(entries)}

        def when(event: _Event, *unless_since: _Event) -> datetime | None:
            place = order.get(event, -1)
            stands = place > max(order.get(other, -1) for other in unless_since)
            return entries[place].at if stands else None

        failure = None
        if when(_Event.BAD_ESCAPED, _Event.BAD_CAUGHT, _Event.SKIPPED):
            failure = Standing.BAD_ESCAPED
        elif when(_Event.GOLDEN_REJECTED, _Event.GOLDEN_PASSED, _Event.SKIPPED):
            failure = Standing.GOLDEN_REJECTED
        failures = _Event.GOLDEN_REJECTED, _Event.BAD_ESCAPED
        # Whatever mends one half may break the other, so a failure voids both.
        good = (_Event.GOLDEN_PASSED, _Event.BAD_CAUGHT, _Event.SKIPPED)
        golden_at, bad_at, skipped_at = (when(event, *failures) for event in good)
        return cls(golden_at, bad_at, skipped_at, failure, bool(order.keys() - {_Event.SKIPPED}))

    def standing(self, hours: float) -> Standing:
        if self.failure:
            return self.failure
        if _holds(self.golden_at, hours) and _holds(self.bad_at, hours):
            return Standing.PASSED
        return Standing.SKIPPED if _holds(self.skipped_at, hours) else Standing.DUE

    def holds(self, hours: float) -> bool:
        return self.standing(hours) in (Standing.PASSED, Standing.SKIPPED)

    def next_unit(self, hours: float) -> Purpose:
        """The golden unit, unless it has just passed and the known-bad one is still to come."""
        is_half_done = _holds(self.golden_at, hours) and not (
            self.bad_at and self.golden_at and self.bad_at >= self.golden_at
        )
        return Purpose.KNOWN_BAD if is_half_done else Purpose.GOLDEN


def _holds(time: datetime | None, hours: float) -> bool:
    """A time yet to come means that the clock was changed, and proves nothing."""
    return bool(time and timedelta(0) <= datetime.now(UTC) - time < timedelta(hours=hours))


def orderable(rig: Rig) -> list[str]:
    """The products that the PLC may order."""
    return list(rig.plc_products.values()) if rig.plc else []


def without_a_window(station: Station, product: str, equipment: Equipment) -> Callable[[], bool]:
    """Whether the line may go on. A product that has never had a check needs none."""
    if not equipment.is_production:
        return lambda: True
    checks = {name: ShiftCheck.of(station, name) for name in [product, *orderable(equipment.rig)]}
    for name, check in checks.items():
        if check.failure:
            raise InspectorError(
                f"The shift check of {name} has failed: repeat it with `inspector check`."
            )
    hours = station.workspace.database.preferences().shift_hours
    is_needed = equipment.camera.is_live and checks[product].was_ever_taken
    return lambda: not is_needed or checks[product].holds(hours)


def proves_nothing(result: UnitResult, purpose: Purpose) -> bool:
    """An empty nest or a dark lamp fails too, and that shows no defect being caught."""
    is_gross = any(
        shot.measures.get(measure, 0) > THRESHOLD
        for shot in result.shots
        for measure in (Measure.BRIGHTNESS, Measure.CONTRAST)
    )
    return result.verdict is Verdict.ERROR or (purpose is Purpose.KNOWN_BAD and is_gross)


def is_as_expected(result: UnitResult, purpose: Purpose) -> bool:
    return result.verdict is (Verdict.PASS if purpose is Purpose.GOLDEN else Verdict.FAIL)


def note_check(station: Station, result: UnitResult, purpose: Purpose) -> None:
    if proves_nothing(result, purpose):
        return
    expected, unexpected = {
        Purpose.GOLDEN: (_Event.GOLDEN_PASSED, _Event.GOLDEN_REJECTED),
        Purpose.KNOWN_BAD: (_Event.BAD_CAUGHT, _Event.BAD_ESCAPED),
    }[purpose]
    event = expected if is_as_expected(result, purpose) else unexpected
    station.audit(event, result.product)


def skip_check(station: Station, product: str, *, by_engineer: bool) -> None:
    if ShiftCheck.of(station, product).failure is Standing.BAD_ESCAPED and not by_engineer:
        raise InspectorError("A known-bad unit was not caught, so only an engineer may skip.")
    station.audit(_Event.SKIPPED, product)
