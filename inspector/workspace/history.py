"""Every unit that was inspected."""

import math
import secrets
from dataclasses import asdict
from datetime import datetime, timedelta

import sqlalchemy as sa

from inspector.domain.names import normalize_name
from inspector.domain.records import Context, Purpose, Review
from inspector.domain.results import UnitResult, Verdict
from inspector.workspace.connection import Connection, now, stamp
from inspector.workspace.outbox import Outbox


class History:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._table = connection, connection.table("inspections")
        self._defects, self._kept = connection.table("defects"), connection.table("kept_units")
        self.outbox = Outbox(connection)

    def record(self, result: UnitResult, context: Context, review: Review | None = None) -> int:
        extras = {"seconds": result.seconds, "retest_of": result.retest_of, "review": review}
        row = result.record() | asdict(context) | extras | {"inspected_at": now()}
        row |= {"token": secrets.token_hex(8), "serial_key": normalize_name(result.serial)}
        is_first_test = context.purpose is Purpose.PRODUCTION and result.retest_of is None
        shared = {name: row[name] for name in ("inspected_at", "product", "lot")}
        defects = [
            shared | {"kind": defect.kind, "x": x, "y": y}
            for defect in result.counted
            if is_first_test
            for x, y in [defect.centre]
        ]
        with self._connection.transaction(writing=True) as transaction:
            if defects:
                transaction.execute(self._defects.insert(), defects)
            record_id: int = transaction.execute(self._table.insert().values(row)).lastrowid
            self.outbox.add_within(transaction, self._table.c.id == record_id)
        return record_id

    def amend(self, result: UnitResult) -> None:
        self._update(result.record_id, verdict=result.verdict, reason=result.reason)

    def set_review(self, record_id: int, review: Review) -> None:
        """A unit that was ever in doubt keeps its images as long as a reject does."""
        self._update(record_id, review=review)
        with self._connection.transaction(writing=True) as transaction:
            transaction.execute(
                self._kept.update().filter_by(id=record_id).values(is_evidence=True)
            )

    def _update(self, record_id: int | None, **values: object) -> None:
        columns = self._table.c
        is_it = columns.id == record_id
        last_change = sa.select(sa.func.coalesce(columns.changed_at, columns.inspected_at))
        with self._connection.transaction(writing=True) as transaction:
            if before := transaction.scalar(last_change.where(is_it)):
                # The plant keeps the later of two states, also when the clock was set back.
                just_after = stamp(datetime.fromisoformat(before) + timedelta(milliseconds=1))
                values["changed_at"] = max(now(), just_after)
                transaction.execute(self._table.update().where(is_it).values(values))
                self.outbox.add_within(transaction, is_it)

    def earlier_tests(
        self, serial: str, product: str, before: int | None = None
    ) -> tuple[int | None, int | None]:
        """The part's latest record as this product, and its FAIL that no engineer has overruled.

        Neither another spelling of its serial nor choosing another product hides that FAIL.
        """
        columns = self._table.c
        tests = (
            sa.select(columns.id, columns.product, columns.verdict, columns.review)
            .where(
                columns.serial_key == normalize_name(serial), columns.purpose == Purpose.PRODUCTION
            )
            .order_by(columns.id.desc())
        )
        with self._connection.transaction() as transaction:
            rows = [row for row in transaction.execute(tests) if row.id < (before or math.inf)]
        rulings = (
            None if row.review == Review.GOOD else row.id
            for row in rows
            if row.verdict == Verdict.FAIL or row.review in (Review.GOOD, Review.BAD)
        )
        return next((row.id for row in rows if row.product == product), None), next(rulings, None)
