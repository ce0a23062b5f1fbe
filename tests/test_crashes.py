"""Kills, power cuts, full disks and damaged files."""

import errno
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event
from unittest.mock import patch

import pytest

from inspector import InspectorError, Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.errors import DatabaseError
from inspector.domain.rig import Rig
from inspector.files import appearing_whole, write_whole
from inspector.station.equipment import Equipment
from inspector.workspace.database import Database
from inspector.workspace.workspace import Workspace
from tests.histories import add
from tests.lines import records, scripted, sql
from tests.pictures import part, write_parts

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs fork, or resource limits")


def names(folder):
    return {path.name for path in folder.iterdir()}


@pytest.fixture
def two_more(tmp_path):
    return write_parts(tmp_path / "two more", "washer", range(24, 26))


@on_linux
def test_kills_at_random_moments_do_no_harm(taught):
    command = [sys.executable, "-m", "benchmarks.kills", "--kills", "3", "--taught", taught]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(" 1 kills") == 3


@pytest.mark.parametrize("is_committed", [False, True])
def test_the_next_writer_clears_what_a_kill_left(
    station, workspace, two_more, tmp_path, monkeypatch, is_committed
):
    add_version, killed = Database.add_version, tmp_path / "killed"

    def until_the_kill(*arguments, **options):
        if is_committed:
            add_version(*arguments, **options)
        shutil.copytree(workspace, killed, ignore=shutil.ignore_patterns("*.lock"))
        raise KeyboardInterrupt

    monkeypatch.setattr(Database, "add_version", until_the_kill)
    with pytest.raises(KeyboardInterrupt):
        station.draft.teach("washer", two_more)
    for name in ("models/a.partial", "cache/b.partial", "teaching-images/of unknown origin.png"):
        (killed / name).touch()
    left = Workspace(killed)
    assert (len(names(left.models)), len(names(left.images))) == (3, 27)
    with left.writing():
        assert len(names(left.models)) == 1 + is_committed
        assert len(names(left.images)) == 25 + 2 * is_committed
    assert not [*killed.rglob("*.partial"), *killed.glob("*.txt")]


@on_linux
def test_a_file_and_its_name_reach_the_disk_in_order(tmp_path, monkeypatch):
    path, synced = tmp_path / "new" / "file", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    write_whole(path, b"data")
    order = [(tmp_path, False), (path, False), (path.parent, True)]
    assert synced == [(one.stat().st_ino, is_there) for one, is_there in order]


def test_a_commit_is_synced_to_its_end(tmp_path):
    with Workspace(tmp_path).database.connection.transaction(writing=True) as transaction:
        settings = [
            transaction.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "synchronous")
        ]
    assert settings == ["truncate", 2]


def test_two_writers_of_one_file_do_not_mix(tmp_path):
    with appearing_whole(tmp_path / "file") as partial:
        partial.write_bytes(b"first")
        write_whole(tmp_path / "file", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def test_two_lines_store_into_one_workspace(tmp_path):
    writers = [Workspace(tmp_path), Workspace(tmp_path)]
    assert writers[0].database.active_number() is None
    with ThreadPoolExecutor(2) as pool:
        stored = pool.map(lambda one: [add(one) for _ in range(5)], writers)
        assert sorted(record for ids in stored for record in ids) == list(range(1, 11))
    assert sql(tmp_path, "SELECT sum(units) FROM tallies") == [(10,)]
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]


@contextmanager
def full_disk(room):
    """No file of this process can be written beyond `room` bytes."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        with patch.object(sys, "dont_write_bytecode", True):  # It would be cut short.
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def line_of_good_washers(station, images):
    station.workspace.database.set_preferences("test", keep_images="none")
    equipment = Equipment(Rig(), FolderCamera.open(images / "test" / "good"), scripted())
    with closing(station.cycle("washer", equipment, Event())) as line:
        yield lambda: next(line)[0]


@on_linux
@pytest.mark.parametrize("room", [0, 60_000])  # The second stops a commit, and then its undoing.
def test_a_full_disk_is_an_error_until_it_clears(station, images, room):
    with line_of_good_washers(station, images) as next_result:
        assert next_result().verdict is Verdict.PASS
        with full_disk(room):
            during = [next_result(), next_result()]
        assert next_result().verdict is Verdict.PASS
    assert [(one.verdict, one.reason[:10]) for one in during] == [(Verdict.ERROR, "not stored")] * 2
    assert [verdict for _, verdict in records(station)] == ["PASS", "PASS"]


def test_a_read_only_database_is_an_error_until_it_clears(station, images):
    def write_version(number):  # Over 2, SQLite treats the file as read-only.
        with station.workspace.database_file.open("r+b") as file:
            file.seek(18)
            file.write(bytes([number]))

    with line_of_good_washers(station, images) as next_result:
        write_version(3)
        during = next_result()
        write_version(1)
        assert (during.verdict, next_result().verdict) == (Verdict.ERROR, Verdict.PASS)
    assert "readonly" in during.reason


def test_an_unreadable_database_does_not_end_the_line(station, images):
    def unreadable(*_, **__):
        raise DatabaseError("disk I/O error")

    with line_of_good_washers(station, images) as next_result:
        next_result()
        with patch.object(Database, "active_number", unreadable):
            assert next_result().verdict is Verdict.ERROR
        assert next_result().verdict is Verdict.PASS


def test_teaching_names_the_file_it_cannot_write(station, two_more):
    write_bytes = Path.write_bytes

    def failing(path, data):
        write_bytes(path, data[:10])
        if path.parent.name == "models":
            raise OSError(errno.ENOSPC, "No space")
        write_bytes(path, data)

    with (
        patch.object(Path, "write_bytes", failing),
        pytest.raises(InspectorError, match="safetensors cannot be written: No space"),
    ):
        station.teach("washer", two_more)
    assert (len(names(station.workspace.models)), len(names(station.workspace.images))) == (1, 24)
    assert station.teach("washer", two_more).version == 2


def test_the_last_good_version_is_offered(run, station, workspace, two_more):
    (good,) = names(workspace / "models")
    station.teach("washer", two_more)
    station.configure("washer", exposure_us=900)
    (damaged,) = names(workspace / "models") - {good}
    (workspace / "models" / damaged).write_bytes(b"")
    code, _, told = run("status", "-w", workspace)
    assert code == 2
    assert damaged in told
    assert "`inspector activate 1`" in told
    listed = run("versions", "-w", workspace)[1].splitlines()
    assert [("active" in line, "damaged" in line) for line in listed] == [(1, 1), (0, 1), (0, 0)]
    assert run("activate", 2, "-w", workspace, "--accept")[0] == 2
    assert run("activate", 1, "-w", workspace, "--accept")[0] == 0
    assert Station(workspace).inspect("washer", part("washer", 100)).verdict is Verdict.PASS
