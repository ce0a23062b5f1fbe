"""A real PostgreSQL server on loopback, and a cable to it that can be cut."""

import os
import select
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psycopg
from psycopg.rows import dict_row

from tests.lines import PATIENCE, free_port

USER, PASSWORD = "line", "s3cret-of-the-plant"
_IS_ROOT = os.name == "posix" and os.geteuid() == 0  # As which the server refuses to run


def _program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = debian[-1] if debian else shutil.which(name)
    assert found, "These tests need a PostgreSQL server, which scripts/test installs on Debian."
    return found


class Server:
    def __init__(self, folder):
        self.port, self._folder = free_port(), folder
        self._as = {"user": "nobody", "extra_groups": []} if _IS_ROOT else {}
        (folder / "password").write_text(PASSWORD)
        if _IS_ROOT:
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        access = ("-U", USER, "--pwfile=password", "--auth=scram-sha-256")
        self._run("initdb", *access, "--encoding=UTF8", "--locale=C", "--no-sync")
        with (folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write("unix_socket_directories = ''\nfsync = off\nshared_buffers = 8MB\n")

    def _run(self, program, *words):
        command = [_program(program), "-D", "data", *words]
        subprocess.run(command, cwd=self._folder, check=True, stdout=subprocess.DEVNULL, **self._as)

    def start(self):
        self._run("pg_ctl", "start", "--log=log", f"--timeout={PATIENCE}")

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate", f"--timeout={PATIENCE}")

    def connect(self, database):
        where = {"host": "127.0.0.1", "port": self.port, "dbname": database}
        return psycopg.connect(
            **where, user=USER, password=PASSWORD, autocommit=True, row_factory=dict_row
        )


@contextmanager
def serving():
    open_to_all = "/tmp" if _IS_ROOT else None  # Root's own TMPDIR may be private.
    with TemporaryDirectory(prefix="inspector-postgres-", dir=open_to_all) as folder:
        server = Server(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.crash()


class Plant:
    """A database that no station has written to."""

    def __init__(self, server, name="postgres"):
        self.server, self.name = server, name
        self.sql("DROP TABLE IF EXISTS inspector_units")

    def address(self, port=None, user=USER):
        where = f"127.0.0.1:{port or self.server.port}/{self.name}"
        return f"postgresql://{user}@{where}?connect_timeout={PATIENCE}&sslmode=disable"

    def sql(self, statement):
        with self.server.connect(self.name) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def units(self, *columns):
        rows = self.sql("SELECT * FROM inspector_units ORDER BY station, record, serial")
        return [tuple(row[name] for name in columns) for row in rows]


class Cable(Thread):
    """Carries one connection, but not the answer to the request that holds `word`."""

    def __init__(self, server, word, *, hangs=False):
        super().__init__()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(PATIENCE)
        self.port = self._listener.getsockname()[1]
        self._server, self._word, self._hangs = server, word, hangs
        self.is_cut = Event()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.join()
        self._listener.close()

    def run(self):
        with (
            closing(self._listener.accept()[0]) as station,
            socket.create_connection(("127.0.0.1", self._server.port)) as server,
            suppress(ConnectionError),
        ):
            asked = b""
            while ready := select.select([station, server], [], [], PATIENCE)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                if ready[0] is station:
                    asked += data
                    server.sendall(data)
                elif self._word in asked:
                    break
                else:
                    station.sendall(data)
            self.is_cut.set()
            while self._hangs and station.recv(65536):
                pass
