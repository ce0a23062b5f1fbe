"""The teaching log and the model versions, with the other parts of the database beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.preferences import Preferences
from inspector.workspace.audit import AuditLog
from inspector.workspace.connection import Connection, now
from inspector.workspace.history import History


@dataclass(frozen=True)
class Version:
    number: int
    sha256: str
    manifest: Manifest

    @property
    def checksums(self) -> set[str]:
        """Of every file that it needs."""
        recipes = self.manifest.products.values()
        namers = filter(None, (recipe.kinds.sha256 for recipe in recipes))
        return {self.sha256, *namers, *(s.sha256 for r in recipes for s in r.surfaces.values())}


@dataclass(frozen=True)
class VersionNote:
    number: int
    made_at: datetime
    note: str
    base: int | None  # The version that was active when it was made
    released: bool


class Database:
    def __init__(self, path: Path) -> None:
        self.connection = connection = Connection(path)
        self._transaction = connection.transaction
        self._log, self._versions, self._active, self._candidate, self._preferences = map(
            connection.table, ("teaching_log", "versions", "active", "candidate", "preferences")
        )
        self.audit, self.history = AuditLog(connection), History(connection)

    def active_number(self) -> int | None:
        return self._pointer(self._active)

    def candidate_number(self) -> int | None:
        return self._pointer(self._candidate)

    def _pointer(self, table: sa.Table) -> int | None:
        with self._transaction() as transaction:
            number: int | None = transaction.scalar(sa.select(table.c.version))
        return number

    def version(self, number: int) -> Version:
        with self._transaction() as transaction:
            row = transaction.execute(self._versions.select().filter_by(number=number)).one()
        return Version(number, row.sha256, Manifest.model_validate_json(row.manifest))

    def version_notes(self) -> list[VersionNote]:
        """Oldest first."""
        names = ("number", "released_at", "note", "base", "released")
        every = sa.select(*(self._versions.c[name] for name in names)).order_by("number")
        with self._transaction() as transaction:
            rows = transaction.execute(every).all()
        return [VersionNote(row[0], datetime.fromisoformat(row[1]), *row[2:]) for row in rows]

    def log(self) -> list[LogEntry]:
        """Every entry, in the order taught, whether or not the active version uses it."""
        columns = [self._log.c[name] for name in LogEntry.model_fields]
        with self._transaction() as transaction:
            rows = transaction.execute(sa.select(*columns).order_by(self._log.c.id))
            return [LogEntry(**row) for row in rows.mappings()]

    def add_version(
        self,
        manifest: Manifest,
        sha256: str,
        added: Sequence[LogEntry],
        note: str,
        who: str,
        *,
        as_candidate: bool,
    ) -> int:
        """Log the entries, add the version and make it active or the candidate: all or nothing."""
        with self._transaction(writing=True) as transaction:
            base = transaction.scalar(sa.select(self._active.c.version))
            if as_candidate and (earlier := self._candidate_row(transaction)):
                base, note = earlier.base, f"{earlier.note}; {note}"
            version = self._versions.insert().values(
                released_at=now(),
                note=note,
                sha256=sha256,
                manifest=manifest.model_dump_json(),
                base=base,
                released=not as_candidate,
            )
            number: int = transaction.execute(version).lastrowid
            if added:
                rows = [entry.model_dump() | {"version": number} for entry in added]
                transaction.execute(self._log.insert(), rows)
            _point(transaction, self._candidate if as_candidate else self._active, number)
            action = "changed the candidate" if as_candidate else "released"
            self.audit.add_within(transaction, who, action, f"version {number}: {note}")
        return number

    def _candidate_row(self, transaction: sa.Connection) -> sa.Row[Any, Any] | None:
        versions = self._versions.c
        is_candidate = versions.number == self._candidate.c.version
        return transaction.execute(
            sa.select(versions.base, versions.note).where(is_candidate)
        ).first()

    def release_candidate(self, number: int, manifest: Manifest, who: str, detail: str) -> None:
        """`manifest` differs from the candidate's own by the harm that was accepted."""
        changes = {"manifest": manifest.model_dump_json(), "released": True, "released_at": now()}
        with self._transaction(writing=True) as transaction:
            transaction.execute(self._versions.update().filter_by(number=number).values(changes))
            transaction.execute(self._candidate.delete())
            _point(transaction, self._active, number)
            self.audit.add_within(transaction, who, "released", detail)

    def discard_candidate(self, who: str, detail: str) -> None:
        with self._transaction(writing=True) as transaction:
            transaction.execute(self._candidate.delete())
            self.audit.add_within(transaction, who, "discarded the candidate", detail)

    def activate(self, number: int, who: str, detail: str) -> None:
        with self._transaction(writing=True) as transaction:
            _point(transaction, self._active, number)
            self.audit.add_within(transaction, who, "changed the active version", detail)

    def preferences(self) -> Preferences:
        with self._transaction() as transaction:
            stored = transaction.execute(self._preferences.select()).all()
        return Preferences().changed(**{row.name: row.value for row in stored})

    def set_preferences(self, who: str, **changes: object) -> Preferences:
        preferences = self.preferences().changed(**changes)
        values = preferences.model_dump(mode="json", include=set(changes))
        told = ("password" if "password" in n else f"{n} = {value}" for n, value in values.items())
        with self._transaction(writing=True) as transaction:
            rows = [{"name": name, "value": value} for name, value in values.items()]
            transaction.execute(self._preferences.insert().prefix_with("OR REPLACE"), rows)
            self.audit.add_within(transaction, who, "changed preferences", ", ".join(told))
        return preferences


def _point(transaction: sa.Connection, pointer: sa.Table, number: int) -> None:
    transaction.execute(pointer.delete())
    transaction.execute(pointer.insert().values(version=number))
