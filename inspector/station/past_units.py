"""Units that were inspected earlier, from the images that the line kept."""

from dataclasses import replace
from pathlib import Path

from inspector.devices.image_files import ShotFile, UnitFiles
from inspector.domain.results import UnitResult
from inspector.domain.shots import Unit
from inspector.station.station import Station
from inspector.station.unit_inspection import inspect_unit
from inspector.workspace.history_search import HistorySearch
from inspector.workspace.unit_images import UnitImages


def kept_unit(station: Station, record_id: int) -> Unit:
    """Exactly as the camera delivered it."""
    return _images(station, record_id).read(record_id)


def kept_files(station: Station, record_id: int) -> UnitFiles:
    """For a FolderCamera."""
    unit, paths = _images(station, record_id).listing(record_id)
    files = [
        ShotFile(path, shot.file, shot.level, shot.fault)
        if path
        else ShotFile(Path(), shot.file, shot.level, shot.fault or f"{shot.file} has no pixels.")
        for shot, path in zip(unit.shots, paths, strict=True)
    ]
    return UnitFiles(unit.serial, unit.grouped, files)


def logged_files(station: Station, record_id: int) -> UnitFiles:
    """Named as they are taught."""
    unit = kept_files(station, record_id)
    named = [replace(one, name=f"{logged_folder(record_id)}/{one.name}") for one in unit.files]
    return replace(unit, files=named)


def logged_folder(record_id: int) -> str:
    """How the teaching log remembers where a shot came from."""
    return f"record {record_id}"


def replayed(station: Station, record_id: int) -> tuple[UnitResult, Unit]:
    """Inspected again with the version that judged it. Nothing is stored."""
    record = HistorySearch(station.workspace.database.connection).get(record_id)
    unit = kept_unit(station, record_id)
    return inspect_unit(station.past_inspection(record.version, record.product), unit), unit


def _images(station: Station, record_id: int) -> UnitImages:
    station.image_keeper.wait_for(record_id)
    return UnitImages(station.workspace)
