"""A record as a person looks it up: as it was stored, inspected again, or sent to be reviewed."""

from dataclasses import dataclass
from enum import Enum, auto

from inspector.domain.errors import InspectorError
from inspector.domain.records import Review
from inspector.domain.results import UnitResult, Verdict
from inspector.domain.shots import Shot, Unit
from inspector.station.past_units import kept_unit, replayed
from inspector.station.pictures import InspectedUnit
from inspector.station.recording import FAILED_BEFORE
from inspector.station.station import Station
from inspector.workspace.history_search import HistorySearch, Record
from inspector.workspace.stored_results import stored_results


class Agreement(Enum):
    EXACT = auto()  # The verdict, and every shot's score
    VERDICT = auto()  # The scores differ, as they may on another processor.
    RETEST = auto()  # Within limits both times, and a REVIEW for an earlier FAIL
    CYCLE = auto()  # An ERROR that the images do not explain
    NONE = auto()


@dataclass(frozen=True)
class Recalled:
    unit: InspectedUnit
    why_no_images: str = ""


@dataclass(frozen=True)
class Replay:
    unit: InspectedUnit
    agreement: Agreement


def recalled(station: Station, record: Record) -> Recalled:
    database = station.workspace.database
    [result] = stored_results(database.connection, [record])
    try:
        unit = kept_unit(station, record.id)
    except InspectorError as error:
        blank = Unit(record.serial, tuple(Shot(shot.file, None) for shot in result.shots))
        return Recalled(InspectedUnit.of(result, blank, 0), str(error))
    recipe = database.version(record.version).manifest.products.get(record.product)
    return Recalled(InspectedUnit.of(result, unit, recipe.bit_depth if recipe else 0))


def replay_record(station: Station, record: Record) -> Replay:
    [before] = stored_results(station.workspace.database.connection, [record])
    again, unit = replayed(station, record.id)
    depth = station.past_inspection(record.version, record.product).recipe.bit_depth
    return Replay(InspectedUnit.of(again, unit, depth), _agreement(before, again))


def _agreement(before: UnitResult, again: UnitResult) -> Agreement:
    if before.verdict is Verdict.ERROR:
        is_same = (again.verdict, again.reason) == (before.verdict, before.reason)
        return Agreement.EXACT if is_same else Agreement.CYCLE
    if before.reason == FAILED_BEFORE and again.verdict is Verdict.PASS:
        return Agreement.RETEST
    if again.verdict is not before.verdict:
        return Agreement.NONE
    scores = [[shot.score for shot in result.shots] for result in (before, again)]
    return Agreement.EXACT if scores[0] == scores[1] else Agreement.VERDICT


def may_send_to_review(record: Record, *, by_engineer: bool) -> bool:
    """Reopening a review takes back a ruling, on which the part's next test depends."""
    return record.review is not Review.OPEN and (by_engineer or not record.is_ruled)


def send_to_review(station: Station, record_id: int, *, by_engineer: bool) -> None:
    database = station.workspace.database
    record = HistorySearch(database.connection).get(record_id)
    if not may_send_to_review(record, by_engineer=by_engineer):
        raise InspectorError("This unit is in the review queue already, or has been ruled on.")
    station.audit("sent a unit to review", record.describe())
    database.history.set_review(record.id, Review.OPEN)
