"""Inspecting a folder offline."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inspector.devices.folder_camera import FolderCamera
from inspector.devices.image_files import UnitFiles
from inspector.domain.errors import report_error
from inspector.domain.progress import Progress, track
from inspector.domain.results import UnitResult, Verdict
from inspector.domain.shots import Unit
from inspector.imaging.decoding import write_image
from inspector.imaging.overlay import draw_overlay
from inspector.imaging.pixels import bit_depth
from inspector.station.inspection import Inspection
from inspector.station.prefetch import prefetch
from inspector.station.repeated_frames import RepeatedFrames
from inspector.station.reports import Reports
from inspector.station.unit_inspection import inspect_unit

OVERLAYS = "overlays"
_OVERLAY_NAME = re.compile(r"unit-\d{6,}-shot-\d+\.jpg")


def inspect_folder(
    inspections: Sequence[Inspection], camera: FolderCamera, progress: Progress
) -> Iterator[tuple[Unit, list[UnitResult]]]:
    """Each unit, read once, with a result from each inspection. Nothing is stored."""
    judges = [(inspection, RepeatedFrames()) for inspection in inspections]
    units = prefetch(UnitFiles.unit, camera.listing)
    for unit in track(units, len(camera.listing), "Inspecting", progress):
        yield unit, [inspect_unit(inspection, unit, repeats) for inspection, repeats in judges]


def draw_overlays(
    inspection: Inspection, unit: Unit, result: UnitResult, indices: Iterable[int]
) -> tuple[UnitResult, dict[int, NDArray[np.uint8]]]:
    """Return `result` and the overlays of the shots at `indices` that have pixels.

    If drawing raises, the result is an ERROR with no overlays.
    """
    try:
        return result, {
            index: draw_overlay(
                pixels, bit_depth(pixels, inspection.recipe.bit_depth), result.shots[index]
            )
            for index in indices
            if (pixels := unit.shots[index].pixels) is not None
        }
    except Exception as error:
        return result.as_error(report_error(error)), {}


def replay(
    inspection: Inspection, camera: FolderCamera, out: Path, progress: Progress
) -> dict[Verdict, int]:
    for stale in (out / OVERLAYS).glob("*.jpg"):
        if _OVERLAY_NAME.fullmatch(stale.name):
            stale.unlink()
    total = len(camera.listing)
    with Reports(out, inspection.recipe, inspection.model.version, camera.name, total) as reports:
        inspected = inspect_folder([inspection], camera, progress)
        for number, (unit, (result,)) in enumerate(inspected, 1):
            result, pictures = draw_overlays(inspection, unit, result, range(len(unit.shots)))
            overlays: list[str | None] = [None] * len(unit.shots)
            for index, picture in pictures.items():
                # Numbered, since a serial is the user's text and may not be a safe file name.
                overlays[index] = name = f"{OVERLAYS}/unit-{number:06}-shot-{index + 1}.jpg"
                write_image(out / name, picture)
            reports.add(result, overlays)
    return reports.counts
