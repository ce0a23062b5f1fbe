"""The records that the plant's database does not have yet, or has in an older state."""

import json
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from inspector.domain.records import Purpose
from inspector.workspace.connection import Connection, now

_BATCH = 50  # Few, since a reader holds the line's writes up
_JSON = ("shots", "defects")
_NAMESPACE = uuid.UUID("6b1f0d0e-5c0a-4b53-9a57-0d7e2c9e41f8")

Waiting = sa.Row[Any]


@dataclass(frozen=True)
class OutboxState:
    waiting: int = 0
    fault: str = ""  # Of the last attempt
    since: datetime | None = None  # When that fault first came


class Outbox:
    """It fills whether or not forwarding is on, so that no setting can lose a record."""

    def __init__(self, connection: Connection) -> None:
        self._transaction = connection.transaction
        self._outbox, self._fault, self._records = map(
            connection.table, ("outbox", "outbox_fault", "inspections")
        )

    def add_within(self, transaction: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
        """So that a change and its place in the outbox are stored together or not at all."""
        records = self._records.c
        chosen = sa.select(records.id).where(records.purpose != Purpose.REPLAY, *which)
        add = self._outbox.insert().prefix_with("OR IGNORE")
        transaction.execute(add.from_select(["id"], chosen))

    def add_all(self) -> None:
        with self._transaction(writing=True) as transaction:
            self.add_within(transaction)

    def batch(self, after: int) -> Sequence[Waiting]:
        """The oldest with a higher id than `after`."""
        waiting = self._outbox.c.id
        # JSON as text, so that it is parsed once the transaction has ended.
        columns = (sa.type_coerce(c, sa.Text) if c.name in _JSON else c for c in self._records.c)
        query = sa.select(*columns).join_from(self._outbox, self._records, self._is_its_record)
        with self._transaction() as transaction:
            return transaction.execute(
                query.where(waiting > after).order_by(waiting).limit(_BATCH)
            ).all()

    @property
    def _is_its_record(self) -> sa.ColumnElement[bool]:
        return self._outbox.c.id == self._records.c.id

    def remove(self, sent: Sequence[Waiting]) -> None:
        """A record that has changed since it was read stays."""
        if not sent:
            return
        is_as_sent = self._records.c.changed_at.is_(sa.bindparam("changed"))
        removal = self._outbox.delete().where(
            self._outbox.c.id == sa.bindparam("record"),
            sa.exists().where(self._is_its_record, is_as_sent),
        )
        with self._transaction(writing=True) as transaction:
            transaction.execute(removal, [{"record": r.id, "changed": r.changed_at} for r in sent])

    def state(self) -> OutboxState:
        with self._transaction() as transaction:
            waiting = transaction.execute(sa.select(sa.func.count(self._outbox.c.id))).scalar_one()
            fault = transaction.execute(self._fault.select()).first()
        if fault is None:
            return OutboxState(waiting)
        return OutboxState(waiting, fault.text, datetime.fromisoformat(fault.since))

    def note_fault(self, text: str) -> None:
        """Stored, so that another process can show it. An empty text clears it."""
        with self._transaction(writing=True) as transaction:
            transaction.execute(self._fault.delete().where(self._fault.c.text != text))
            if text:
                add = self._fault.insert().prefix_with("OR IGNORE")
                transaction.execute(add.values(text=text, since=now()))


def for_the_plant(waiting: Waiting) -> dict[str, Any]:
    """With an id that is the same in every copy of the workspace, and in no other record.

    A copy goes on with the same record numbers, so the random `token` tells its units apart.
    Records from before format 5 have none.
    """
    row = waiting._asdict()
    identity = (row["id"], row["inspected_at"], row["serial"], row["product"], row["token"])
    shots = json.loads(row["shots"])
    scores = (shot["score"] for shot in shots if shot.get("score") is not None)
    return row | {
        "id": uuid.uuid5(_NAMESPACE, json.dumps(identity)),
        "record": row["id"],
        "inspected_at": datetime.fromisoformat(row["inspected_at"]),
        "changed_at": datetime.fromisoformat(row["changed_at"] or row["inspected_at"]),
        "score": max(scores, default=None),
        "shots": shots,
        "defects": json.loads(row["defects"] or "null"),
    }
