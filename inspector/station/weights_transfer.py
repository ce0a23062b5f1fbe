"""Bringing the backbone's weights to a computer, over a network or in a file."""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from inspector.detection.weights import (
    SHA256,
    Weights,
    copies_of,
    download,
    store_weights,
    user_folder,
)
from inspector.domain.errors import InspectorError
from inspector.files import appearing_whole

_MEMBER = re.compile(rf"(?P<backbone>\w[\w.-]*)/(?P<sha256>{SHA256.pattern})\.safetensors")


def fetch_weights(backbone: str, sha256: str = "") -> Weights:
    """Into the user's folder. They are downloaded only if this computer lacks them."""
    found = _obtained(backbone, sha256)
    if found.path == user_folder() / found.place:
        return found
    with found.path.open("rb") as source:
        return store_weights(source, found.backbone, found.sha256, found.path)


def export_weights(file: Path, backbone: str, sha256: str = "") -> Weights:
    found = _obtained(backbone, sha256)
    if file.is_dir():
        raise InspectorError(f"{file} is a folder: name a file, such as weights.zip.")
    if file.exists() and not _holds_weights(file):
        raise InspectorError(f"{file} exists, and holds no exported weights: use another name.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with appearing_whole(file) as partial, ZipFile(partial, "w", strict_timestamps=False) as packed:
        packed.write(found.path, found.place)
    return found


def import_weights(file: Path) -> Weights:
    if not file.is_file():
        raise InspectorError(f"There is no file {file}.")
    unfit = InspectorError(f"{file} is damaged, or was not written by `inspector weights export`.")
    try:
        with ZipFile(file) as packed:
            members = list(filter(None, map(_MEMBER.fullmatch, packed.namelist())))
            if len(members) != 1:
                raise unfit
            with packed.open(members[0].string) as source:
                return store_weights(source, members[0]["backbone"], members[0]["sha256"], file)
    except (BadZipFile, EOFError, RuntimeError, zlib.error) as error:
        raise unfit from error


def _holds_weights(file: Path) -> bool:
    with suppress(BadZipFile), ZipFile(file) as packed:
        return [bool(_MEMBER.fullmatch(name)) for name in packed.namelist()] == [True]
    return False


def _obtained(backbone: str, sha256: str) -> Weights:
    here = (copy for copy in copies_of(backbone) if copy.matches(sha256))
    return next(here, None) or download(backbone, sha256)
