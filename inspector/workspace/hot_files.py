"""The files of hot folders whose results are stored."""

from collections.abc import Iterable, Mapping
from itertools import batched

import sqlalchemy as sa

from inspector.workspace.connection import Connection

_NAMES_PER_QUERY = 500


class HotFiles:
    """A file is its name under the hot folder and its stamp, which any rewrite changes."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._table = connection, connection.table("hot_files")

    def select_known(self, files: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
        """Return those of `files` that were added before."""
        columns, known = self._table.c, set[tuple[str, str]]()
        for batch in batched(files, _NAMES_PER_QUERY, strict=False):
            query = sa.select(columns.name, columns.stamp).where(
                columns.name.in_([name for name, _ in batch])
            )
            with self._connection.transaction() as transaction:
                known |= set(batch).intersection(map(tuple, transaction.execute(query)))
        return known

    def find_serial(self, digest: str) -> str | None:
        """Return the serial that the pixels with `digest` first came under."""
        columns = self._table.c
        query = sa.select(columns.serial).where(columns.digest == digest).order_by(columns.id)
        with self._connection.transaction() as transaction:
            serial: str | None = transaction.scalar(query.limit(1))
        return serial

    def add(self, serial: str, digests: Mapping[tuple[str, str], str | None]) -> None:
        """Add a unit's files, each with its pixels' digest, or None if it could not be read."""
        rows = [
            {"name": name, "stamp": stamp, "serial": serial, "digest": digest}
            for (name, stamp), digest in digests.items()
        ]
        with self._connection.transaction(writing=True) as transaction:
            transaction.execute(self._table.insert(), rows)
