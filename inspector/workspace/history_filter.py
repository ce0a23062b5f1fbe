"""Which records are wanted, and how the history's tables are asked for them."""

import math
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import sqlalchemy as sa

from inspector.domain.records import Purpose, Review
from inspector.domain.results import Verdict
from inspector.workspace.connection import stamp

QUARTER = 900  # The seconds that a tally covers
_LAST_CHARACTER = "\U0010ffff"

Conditions = list[sa.ColumnElement[bool]]


@dataclass(frozen=True)
class Filter:
    """What is None or empty lets everything through."""

    serial: str | None = None  # Its beginning, in either case
    lot: str | None = None
    product: str | None = None
    verdict: Verdict | None = None
    review: Review | None = None
    purpose: Purpose | None = None
    since: datetime | None = None
    until: datetime | None = None  # The first moment that is left out

    def of_rows(self) -> Conditions:
        conditions = self.of_serials() + self._equalities()
        if self.since:
            conditions.append(sa.column("inspected_at") >= stamp(self.since))
        if self.until:
            conditions.append(sa.column("inspected_at") < stamp(self.until))
        return conditions

    def of_serials(self) -> Conditions:
        if not self.serial:
            return []
        serial = sa.column("serial", sa.Text).collate("NOCASE")
        return [serial >= self.serial, serial < self.serial + _LAST_CHARACTER]

    def of_tallies(self) -> Conditions:
        """Of every quarter of an hour that the period touches, whatever the serial."""
        conditions = self._equalities()
        if self.since:
            conditions.append(sa.column("quarter") >= math.floor(self.since.timestamp() / QUARTER))
        if self.until:
            conditions.append(sa.column("quarter") < math.ceil(self.until.timestamp() / QUARTER))
        return conditions

    def _equalities(self) -> Conditions:
        names = ("verdict", "lot", "product", "purpose", "review")
        return [sa.column(name) == str(value) for name in names if (value := getattr(self, name))]


def local_days(first: date, last: date) -> tuple[datetime, datetime]:
    """As `since` and `until`, with both days included."""
    since, until = (datetime.combine(day, time()) for day in (first, last + timedelta(days=1)))
    return since.astimezone(), until.astimezone()
