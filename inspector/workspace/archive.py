"""A zip file whose index says what it is and gives the checksum of everything in it."""

import hashlib
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import IO

from inspector.domain.errors import InspectorError
from inspector.domain.value import Value
from inspector.files import appearing_whole, make_folder, naming_write_faults
from inspector.workspace.connection import FORMAT

_INDEX = "inspector.json"
_CHUNK = 2**20
# No dots at either end, no separators, drives or streams, and none of Windows' devices.
_PLAIN_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$))[\w-]+(\.[\w-]+)*")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class Content(StrEnum):
    BACKUP = "a backup"
    PRODUCT = "an exported product"


class _Index(Value):
    content: Content
    format: int
    sha256: dict[str, str]


def is_plain(name: str) -> bool:
    """Whether the path stays inside the folder that it is unpacked to, on any system."""
    return all(map(_PLAIN_NAME.fullmatch, name.split("/")))


class Packer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.sha256: dict[str, str] = {}

    def add(self, name: str, source: IO[bytes]) -> None:
        digest = hashlib.sha256()
        with self._archive.open(name, "w", force_zip64=True) as member:
            while chunk := source.read(_CHUNK):
                digest.update(chunk)
                member.write(chunk)
        self.sha256[name] = digest.hexdigest()


@contextmanager
def packing(path: Path, content: Content) -> Iterator[Packer]:
    """Replaces only a file of the same kind, and only once the new one is whole."""
    if path.exists():
        try:
            with unpacking(path, content):
                pass
        except InspectorError as error:
            raise InspectorError(
                f"{path} exists, and is not {content}: use another name."
            ) from error
    with naming_write_faults(path):
        make_folder(path.parent)
        with (
            appearing_whole(path) as partial,
            zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            yield (packer := Packer(archive))
            index = _Index(content=content, format=FORMAT, sha256=packer.sha256)
            archive.writestr(_INDEX, index.model_dump_json(indent=1))


class Unpacker:
    def __init__(self, path: Path, archive: zipfile.ZipFile, content: Content) -> None:
        self._path, self._archive, self._content = path, archive, content
        with _naming_damage(path, content):
            index = _Index.model_validate_json(archive.read(_INDEX))
            self._size = sum(archive.getinfo(name).file_size for name in index.sha256)
        if index.content is not content:
            raise InspectorError(f"{path} is {index.content}, not {content}.")
        if index.format > FORMAT:
            raise InspectorError(f"{path} comes from a later release: update Inspector.")
        if strays := [name for name in index.sha256 if not is_plain(name)]:
            raise InspectorError(f"{path} is refused, since it holds the path {strays[0]!r}.")
        self._sha256 = index.sha256

    @property
    def names(self) -> list[str]:
        return list(self._sha256)

    def check_room(self, folder: Path) -> None:
        if self._size > shutil.disk_usage(folder).free:
            raise InspectorError(f"{folder} lacks the {self._size / 1e6:,.0f} MB that are needed.")

    def read(self, name: str) -> bytes:
        return b"".join(self._chunks(name))

    def extract(self, name: str, folder: Path) -> Path:
        make_folder((path := folder / name).parent)
        with appearing_whole(path) as partial, partial.open("wb") as file:
            file.writelines(self._chunks(name))
        return path

    def _chunks(self, name: str) -> Iterator[bytes]:
        digest = hashlib.sha256()
        with _naming_damage(self._path, self._content), self._archive.open(name) as member:
            while chunk := member.read(_CHUNK):
                digest.update(chunk)
                yield chunk
            if digest.hexdigest() != self._sha256[name]:
                raise zipfile.BadZipFile(name)


@contextmanager
def unpacking(path: Path, content: Content) -> Iterator[Unpacker]:
    if not path.is_file():
        raise InspectorError(f"There is no file {path}.")
    with _naming_damage(path, content):
        archive = zipfile.ZipFile(path)
    with archive:
        yield Unpacker(path, archive, content)


@contextmanager
def _naming_damage(path: Path, content: Content) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InspectorError(f"{path} is unreadable, damaged or not {content}.") from error
