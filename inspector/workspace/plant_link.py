"""A connection to PostgreSQL whose waits end, even when the server hangs."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.json import set_json_dumps

from inspector.devices.waiting import Guard
from inspector.domain.errors import InspectorError

ANSWER_S = 30
_DEFAULTS = {
    "connect_timeout": 2,  # The one wait that no guard can end
    "client_encoding": "utf8",
    "application_name": "Inspector",
}


class _Link(psycopg.Connection[Any]):
    guard: Guard

    def wait[T](self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(self._guarded(gen), *arguments, **options)

    def _guarded[T](self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes this ten times a second while the socket is silent."""
        deadline = time.monotonic() + ANSWER_S
        try:
            wanted = next(steps)
            while time.monotonic() < deadline:
                self.guard()
                wanted = steps.send((yield wanted))
        except StopIteration as end:
            answer: T = end.value
            return answer
        raise psycopg.OperationalError("the server does not answer")


@contextmanager
def connected(address: str, guard: Guard) -> Iterator[sa.Connection]:
    """Each statement commits by itself, so a station that vanishes leaves no lock behind.

    libpq finds the password, in its password file or the environment.
    """
    guard()
    try:
        settings: dict[str, Any] = {**_DEFAULTS, **conninfo_to_dict(address)}
        with closing(_Link.connect(autocommit=True, **settings)) as link:
            link.guard = guard
            # A SQL_ASCII database takes any text, but no escaped character.
            set_json_dumps(partial(json.dumps, ensure_ascii=False), link)
            engine = sa.create_engine(
                "postgresql+psycopg://",
                creator=lambda: link,
                poolclass=sa.NullPool,
                use_native_hstore=False,
                skip_autocommit_rollback=True,
            )
            with engine.connect() as connection:
                # Else each attempt at a locked table would leave a session waiting there.
                connection.exec_driver_sql(f"SET statement_timeout = {ANSWER_S * 1000:.0f}")
                yield connection
    except (psycopg.Error, sa.exc.DBAPIError) as error:
        raise InspectorError(f"The plant's database cannot be used: {cause_of(error)}.") from error


def cause_of(error: Exception) -> str:
    """The lines after the first are hints, or the whole of a refused row."""
    first_line = str(getattr(error, "orig", error)).partition("\n")[0]
    return " ".join(first_line.split()).rstrip(".")
