"""The engineer's queue: ruling on units, and teaching those that were ruled on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from inspector.devices.folder_camera import FolderCamera
from inspector.domain.progress import Progress, silent
from inspector.domain.records import Review
from inspector.domain.results import Verdict
from inspector.station.nearest_good import GoodPatch, nearest_good_patches
from inspector.station.past_units import logged_files, logged_folder, replayed
from inspector.station.pictures import InspectedUnit
from inspector.station.recording import FAILED_BEFORE
from inspector.station.review_names import ReviewNames
from inspector.station.station import Station
from inspector.station.teaching_report import TeachingReport
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_search import HistorySearch, Record

_MOST_LISTED = 500
_SOURCE = "the review queue"


@dataclass(frozen=True)
class Case:
    record: Record
    is_taught: bool = False  # To the candidate, or else to the active version

    @property
    def can_be_taught(self) -> bool:
        record = self.record
        is_whole = record.has_images and record.verdict is not Verdict.ERROR
        return record.is_ruled and is_whole and not self.is_taught


@dataclass(frozen=True)
class Evidence:
    record: Record  # For a retest that passed, the test that failed
    unit: InspectedUnit
    good_patches: list[GoodPatch | None]
    names: dict[int, str]  # That the engineer gave, by the defect's number
    kinds: list[str]  # To choose from


class ReviewQueue:
    def __init__(self, station: Station) -> None:
        self._station, self._database = station, station.workspace.database
        self._search = HistorySearch(self._database.connection)
        self.names = ReviewNames(station)

    def waiting(self) -> list[Case]:
        """Newest first."""
        return [*map(Case, self._search.find(Filter(review=Review.OPEN), most=_MOST_LISTED))]

    def ruled(self) -> list[Case]:
        version = self._station.draft.workspace.active_version()
        log = version.manifest.in_use(self._database.log()) if version else []
        taught = {(entry.file.partition("/")[0], entry.good) for entry in log}
        records = [
            record
            for ruling in (Review.GOOD, Review.BAD)
            for record in self._search.find(Filter(review=ruling), most=_MOST_LISTED)
        ]
        return [
            Case(record, (logged_folder(record.id), record.review is Review.GOOD) in taught)
            for record in sorted(records, key=lambda record: -record.id)
        ]

    def evidence(self, record: Record) -> Evidence:
        """As the version that judged it sees it."""
        while record.reason == FAILED_BEFORE and (failed := self._failure_before(record)):
            record = self._search.get(failed)
        result, unit = replayed(self._station, record.id)
        inspection = self._station.past_inspection(record.version, record.product)
        inspected = InspectedUnit.of(result, unit, inspection.recipe.bit_depth)
        patches = nearest_good_patches(self._station.workspace, inspection, inspected, unit)
        names = self.names
        return Evidence(record, inspected, patches, names.of(record), names.in_use(record.product))

    def _failure_before(self, record: Record) -> int | None:
        return self._database.history.earlier_tests(record.serial, record.product, record.id)[1]

    def rule(self, record: Record, ruling: Review) -> None:
        self._station.audit(f"marked a unit {ruling}", record.describe())
        self._database.history.set_review(record.id, ruling)

    def teach(
        self, batch: Sequence[Record], *, accept: bool = False, progress: Progress = silent
    ) -> TeachingReport:
        """One of `batches`, to the candidate."""
        draft, product = self._station.draft, batch[0].product
        camera = FolderCamera(_SOURCE, [logged_files(self._station, one.id) for one in batch])
        draft.model.manifest.recipe(product)  # A retired product must not be begun anew.
        if batch[0].review is Review.BAD:
            return draft.keep_bad(product, camera, progress=progress)
        return draft.teach(product, camera, accept=accept, progress=progress)


def batches(cases: Sequence[Case]) -> list[list[Record]]:
    """By ruling and product. The bad units go first, so that they guard against the good ones."""
    grouped: dict[tuple[bool, str], list[Record]] = defaultdict(list)
    for record in (case.record for case in cases if case.can_be_taught):
        grouped[record.review is Review.GOOD, record.product].append(record)
    return [grouped[key] for key in sorted(grouped)]
