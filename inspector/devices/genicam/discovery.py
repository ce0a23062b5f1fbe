"""Which GenTL producers are installed, and which cameras they see."""

import os
import struct
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from inspector.devices.genicam.child import DRIVER, Child, ChildError
from inspector.devices.waiting import Guard, unguarded
from inspector.domain.errors import InspectorError

PATH_VARIABLE = f"GENICAM_GENTL{struct.calcsize('P') * 8}_PATH"


@dataclass(frozen=True)
class FoundProducer:
    path: str
    error: str = ""  # Empty if it loaded


@dataclass(frozen=True)
class FoundCamera:
    serial: str  # The producer's id for it, if it has none
    vendor: str
    model: str
    producer: str
    in_use: bool


@dataclass(frozen=True)
class Discovery:
    producers: tuple[FoundProducer, ...]
    cameras: tuple[FoundCamera, ...]  # Once for each producer that sees it


def find_cameras(
    producers: Sequence[str], guard: Guard = unguarded, seconds: float = 15, module: str = DRIVER
) -> Discovery:
    """Each producer gets a process of its own, and all search at once."""
    listed = _listed(producers)
    errors = {producer.path: producer.error for producer in listed}
    cameras: list[FoundCamera] = []
    with ExitStack() as stack:
        children = {
            producer.path: stack.enter_context(closing(Child("The producer", module)))
            for producer in listed
            if not producer.error
        }
        for path, child in children.items():
            child.request("scan", seconds, unguarded, producer=path)
        for path, child in children.items():
            cameras_seen, errors[path] = _scanned(child, path, guard)
            cameras += cameras_seen
            child.dismiss()
    return Discovery(tuple(FoundProducer(*each) for each in errors.items()), tuple(cameras))


def producer_of(serial: str, producers: Sequence[str], guard: Guard, module: str) -> str:
    """The one through which to open a camera. Those named go before those of the environment."""
    listed = _listed(producers)
    if not listed:
        raise InspectorError(
            f"No GenTL producer was found: name the camera's .cti file, or set {PATH_VARIABLE}."
        )
    if len(listed) == 1 and not listed[0].error:
        return listed[0].path
    found = find_cameras(producers, guard, module=module)
    matches = [camera for camera in found.cameras if camera.serial == serial]
    if not matches:
        failed = [each for each in found.producers if each.error]
        cause = f", and {failed[0].path} failed: {failed[0].error}" if failed else "."
        raise InspectorError(f"No producer sees a camera with the serial {serial}{cause}")
    named = {file.path for place in producers for file in _files_at(place)}
    matches = [camera for camera in matches if camera.producer in named] or matches
    if len({(camera.vendor, camera.model) for camera in matches}) > 1:
        raise InspectorError(
            f"Different cameras have the serial {serial}: name only the producer of the right one."
        )
    return matches[0].producer


def _scanned(child: Child, path: str, guard: Guard) -> tuple[list[FoundCamera], str]:
    try:
        return [FoundCamera(producer=path, **each) for each in child.result(guard)], ""
    except ChildError as error:
        return [], str(error)


def _listed(producers: Sequence[str]) -> list[FoundProducer]:
    named = [file for place in producers for file in _files_at(place)]
    places = filter(None, os.environ.get(PATH_VARIABLE, "").split(os.pathsep))
    # Uninstallers leave dead folders in the variable.
    installed = [file for place in places for file in _files_at(place) if not file.error]
    return list(dict.fromkeys(named + installed))


def _files_at(place: str) -> list[FoundProducer]:
    try:
        path = Path(place.strip('"')).expanduser().resolve(strict=True)
        if not path.is_dir():
            return [FoundProducer(str(path))]
        files = sorted(file.resolve() for file in path.iterdir() if file.suffix.lower() == ".cti")
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        return [FoundProducer(place, f"The producer cannot be read: {cause}.")]
    empty = FoundProducer(str(path), "The folder holds no .cti file.")
    return [FoundProducer(str(file)) for file in files] or [empty]
