"""Writing files that survive a crash or a power cut."""

import os
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inspector.domain.errors import WriteError

PARTIAL = ".partial"


def try_writing_in(folder: Path) -> None:
    """Not with tempfile, which on Windows retries a forbidden folder for ever."""
    probe = folder / f".{uuid.uuid4().hex}"
    probe.touch()
    probe.unlink()


def write_whole(path: Path, data: bytes) -> None:
    with naming_write_faults(path):
        make_folder(path.parent)
        with appearing_whole(path) as partial:
            partial.write_bytes(data)


@contextmanager
def appearing_whole(path: Path) -> Iterator[Path]:
    """Gives the place to write to. The file appears complete or not at all."""
    partial = partial_beside(path)
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)
        sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)


def partial_beside(path: Path) -> Path:
    """A name that no other writer has."""
    return path.with_name(f"{uuid.uuid4().hex[:16]}{PARTIAL}")


def make_folder(folder: Path) -> None:
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        sync_folder(made.parent)


def sync_folder(folder: Path) -> None:
    """So that the names in it are on the disk before the database refers to them.

    Windows cannot open a folder, but NTFS logs names in order, and the commit flushes that log.
    """
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def naming_write_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        raise WriteError(f"{path} cannot be written: {error.strerror}.") from error
