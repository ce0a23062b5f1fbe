"""Who changed or overrode what. Entries are only ever added."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from inspector.workspace.connection import Connection, now


@dataclass(frozen=True)
class AuditEntry:
    at: datetime
    who: str
    action: str
    detail: str


class AuditLog:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._table = connection, connection.table("audit")

    def add(self, who: str, action: str, detail: str = "") -> None:
        with self._connection.transaction(writing=True) as transaction:
            self.add_within(transaction, who, action, detail)

    def add_within(self, transaction: sa.Connection, who: str, action: str, detail: str) -> None:
        """So that a change and its entry are stored together or not at all."""
        row = {"at": now(), "who": who, "action": action, "detail": detail}
        transaction.execute(self._table.insert().values(row))

    def latest(self, most: int | None = 1000, words: str = "") -> list[AuditEntry]:
        """Those that hold every one of the words."""
        columns = self._table.c
        text = columns.who + " " + columns.action + " " + columns.detail
        wanted = (text.icontains(word, autoescape=True) for word in words.split())
        newest_first = self._table.select().where(*wanted).order_by(columns.id.desc()).limit(most)
        return self._entries(newest_first)

    def last_of_each(self, actions: Collection[str], detail: str) -> list[AuditEntry]:
        """Oldest first."""
        columns = self._table.c
        about = columns.action.in_(actions), columns.detail == detail
        last = sa.select(sa.func.max(columns.id)).where(*about).group_by(columns.action)
        return self._entries(self._table.select().where(columns.id.in_(last)).order_by(columns.id))

    def _entries(self, query: sa.Executable) -> list[AuditEntry]:
        with self._connection.transaction() as transaction:
            rows = transaction.execute(query).all()
        return [AuditEntry(datetime.fromisoformat(r.at), r.who, r.action, r.detail) for r in rows]
