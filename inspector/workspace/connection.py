"""Opening, migrating and transacting on the workspace's SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from inspector.domain.errors import DatabaseError, InspectorError

FORMAT = 6


class Connection:
    """Connects anew for each transaction, so threads can share it and nothing needs closing.

    A reader holds the line's writes up for as long as its transaction lasts.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        url = sa.URL.create("sqlite", database=str(path))
        self._engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args={"timeout": 10})
        self._migrate()
        self._metadata = sa.MetaData()
        with self.transaction() as transaction:
            self._metadata.reflect(transaction)

    def table(self, name: str) -> sa.Table:
        if name not in self._metadata.tables:
            raise InspectorError(f"{self._path} cannot be used: it lacks the table {name}.")
        return self._metadata.tables[name]

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as transaction:
                if writing:
                    # Deleting the journal is not synced, so a power cut could undo a commit.
                    transaction.exec_driver_sql("PRAGMA journal_mode = TRUNCATE")
                    transaction.exec_driver_sql("PRAGMA synchronous = FULL")
                # The driver would begin only at the first INSERT, leaving migrations outside.
                transaction.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield transaction
        except sa.exc.DBAPIError as error:
            raise DatabaseError(f"{self._path} cannot be used: {error.orig}.") from error

    def copy_to(self, path: Path) -> None:
        """As it stands at one moment. Writers wait meanwhile."""
        try:
            with closing(sqlite3.connect(path)) as copy, self.transaction() as transaction:
                copy.execute("PRAGMA synchronous = OFF")
                transaction.exec_driver_sql("PRAGMA user_version")  # Waits for the read lock.
                transaction.connection.backup(copy)
        except sqlite3.Error as error:
            raise DatabaseError(f"{self._path} cannot be copied to {path}: {error}.") from error

    def _migrate(self) -> None:
        with self.transaction() as transaction:
            found = transaction.exec_driver_sql("PRAGMA user_version").scalar_one()
        if found > FORMAT:
            raise InspectorError(
                f"The workspace has format {found} and this release reads up to {FORMAT}: "
                "update Inspector."
            )
        if found < FORMAT:
            from alembic import command, config  # Slow to import and rarely needed.

            settings = config.Config()
            settings.set_main_option("script_location", "inspector.workspace:migrations")
            with self.transaction(writing=True) as transaction:
                settings.attributes["connection"] = transaction
                command.upgrade(settings, str(FORMAT))
                transaction.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")


def now() -> str:
    return stamp(datetime.now(UTC))


def stamp(time: datetime) -> str:
    """As stored, so that texts sort as their times do."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds")
