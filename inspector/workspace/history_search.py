"""Finding and counting records, in transactions too short to hold up the line."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from inspector.domain.errors import InspectorError
from inspector.domain.records import Purpose, Review
from inspector.domain.results import Verdict
from inspector.workspace.connection import Connection
from inspector.workspace.history_filter import QUARTER, Conditions, Filter

_STRIDE = 100_000  # Index entries that one transaction reads
_FEW = 2000  # Up to so many serials with one beginning are looked up one by one.
_ID, _VERDICT = sa.column("id", sa.Integer), sa.column("verdict", sa.Text)
_PARTIAL_INDEXES = {"rejected": "verdict != 'PASS'", "reviewed": "review IS NOT NULL"}


@dataclass(frozen=True)
class Record:
    id: int
    inspected_at: datetime
    serial: str
    product: str
    verdict: Verdict
    reason: str
    version: int
    lot: str
    operator: str
    purpose: Purpose
    seconds: float | None
    retest_of: int | None
    review: Review | None
    has_images: bool

    @property
    def is_ruled(self) -> bool:
        return self.review in (Review.GOOD, Review.BAD)

    def describe(self) -> str:
        """For the audit log."""
        return f"{self.serial} of {self.product} ({self.verdict}, record {self.id})"


class HistorySearch:
    """The tallies say between which ids to look, and an index is read there stride by stride."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._table, self._tallies, kept = map(
            connection.table, ("inspections", "tallies", "kept_units")
        )
        stored = [self._table.c[one.name] for one in fields(Record) if one.name != "has_images"]
        has_images = sa.exists().where(kept.c.id == self._table.c.id)
        self._records = sa.select(*stored, has_images).order_by(self._table.c.id.desc())

    def find(self, filter: Filter, before_id: int | None = None, most: int = 200) -> list[Record]:
        """Newest first."""
        ids: list[int] = []
        for stride in self._strides(filter, before_id):
            newest = _matching(filter, _ID).where(stride).order_by(_ID.desc())
            ids += [row.id for row in self._rows(newest.limit(most - len(ids)))]
            if len(ids) == most:
                break
        return self._read(self._table.c.id.in_(ids), most)

    def get(self, id: int) -> Record:
        if found := self._read(self._table.c.id == id, 1):
            return found[0]
        raise InspectorError(f"There is no record {id}.")

    def tests_of(self, serial: str, most: int = 50) -> list[Record]:
        """Of exactly this serial, newest first."""
        return self._read(self._table.c.serial == serial, most)

    def counts(self, filter: Filter) -> dict[Verdict, int]:
        counts = self._counted(filter) if filter.serial else self._tallied(filter)
        return {verdict: counts[verdict] for verdict in Verdict}

    def products(self) -> list[str]:
        """Every one that has a record, retired or not."""
        every = sa.select(self._tallies.c.product).distinct()
        return sorted(row.product for row in self._rows(every))

    def _tallied(self, filter: Filter) -> Counter[str]:
        units = sa.func.sum(self._tallies.c.units)
        sums = sa.select(
            *(units.filter(self._tallies.c.verdict == verdict.value) for verdict in Verdict)
        )
        [row] = self._rows(sums.where(*filter.of_tallies()))
        counts = Counter[str]({v: count or 0 for v, count in zip(Verdict, row, strict=True)})
        # The first and the last quarter of an hour may reach beyond the period.
        if (since := filter.since) and since.timestamp() % QUARTER:
            start = _start_of(math.floor(since.timestamp() / QUARTER))
            counts -= self._counted(replace(filter, since=start, until=since))
        if (until := filter.until) and until.timestamp() % QUARTER:
            end = _start_of(math.ceil(until.timestamp() / QUARTER))
            counts -= self._counted(replace(filter, since=until, until=end))
        return counts

    def _counted(self, filter: Filter) -> Counter[str]:
        """Sorting by verdict is slow, so only the rejects are, and PASS is what remains."""
        counts = Counter[str]()
        every = _matching(filter, sa.func.count())
        rejects = _matching(filter, _VERDICT, sa.func.count(), index="rejected").group_by(_VERDICT)
        for stride in self._strides(filter, None):
            with self._connection.transaction() as transaction:
                counts[Verdict.PASS] += transaction.execute(every.where(stride)).scalar_one()
                for verdict, count in transaction.execute(rejects.where(stride)):
                    counts[verdict] += count
                    counts[Verdict.PASS] -= count
        return counts

    def _strides(self, filter: Filter, before_id: int | None) -> Iterator[sa.ColumnElement[bool]]:
        """Conditions on the id that together cover every match, newest first."""
        if filter.serial:
            named = _through("by_prefix", _ID).where(*filter.of_serials())
            ids = [row.id for row in self._rows(named.limit(_FEW + 1))]
            if len(ids) <= _FEW:
                yield _ID.in_([id for id in ids if before_id is None or id < before_id])
                return
        first, last = self._span(filter.of_tallies())
        last = last if before_id is None else min(last, before_id - 1)
        for top in range(last, first - 1, -_STRIDE):
            yield _ID.between(max(first, top - _STRIDE + 1), top)

    def _span(self, conditions: Conditions) -> tuple[int, int]:
        tallies = self._tallies.c
        if conditions:
            ends = sa.select(sa.func.min(tallies.first_id), sa.func.max(tallies.last_id))
            [(first, last)] = self._rows(ends.where(*conditions, tallies.units > 0))
        else:
            [(first, last)] = self._rows(sa.select(sa.literal(1), sa.func.max(self._table.c.id)))
        return first or 1, last or 0

    def _read(self, condition: sa.ColumnElement[bool], most: int) -> list[Record]:
        return [_record(row) for row in self._rows(self._records.where(condition).limit(most))]

    def _rows(self, query: sa.Executable) -> Sequence[Any]:
        with self._connection.transaction() as transaction:
            return transaction.execute(query).all()


def _matching(filter: Filter, *columns: sa.ColumnElement[Any], index: str = "") -> Any:
    is_reject = filter.verdict not in (None, Verdict.PASS)
    index = index or ("reviewed" if filter.review else "rejected" if is_reject else "all")
    return _through(index, *columns).where(*filter.of_rows())


def _through(index: str, *columns: sa.ColumnElement[Any]) -> Any:
    """Left to itself, SQLite would read the table's long rows."""
    query = sa.select(*columns).select_from(sa.text(f"inspections INDEXED BY inspections_{index}"))
    return query.where(sa.text(_PARTIAL_INDEXES[index])) if index in _PARTIAL_INDEXES else query


def _start_of(quarter: int) -> datetime:
    return datetime.fromtimestamp(quarter * QUARTER, UTC)


def _record(row: Sequence[Any]) -> Record:
    id, at, serial, product, verdict, reason, version, lot, operator, purpose = row[:10]
    seconds, retest_of, review, has_images = row[10:]
    return Record(
        *(id, datetime.fromisoformat(at), serial, product, Verdict(verdict), reason, version),
        *(lot, operator, Purpose(purpose), seconds, retest_of, review and Review(review)),
        has_images,
    )
