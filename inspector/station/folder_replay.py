"""A folder replayed for a screen, with one model version or two."""

import math
import os
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.devices.folder_camera import FolderCamera
from inspector.domain.errors import InspectorError
from inspector.domain.progress import Progress
from inspector.domain.results import UnitResult, Verdict
from inspector.imaging.pixels import preview
from inspector.station.inspection import Inspection
from inspector.station.pictures import InspectedUnit
from inspector.station.replay import draw_overlays, inspect_folder, replay
from inspector.station.station import Station
from inspector.station.unit_inspection import inspect_unit

_THUMBNAIL_SIDE = 288
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 80)
_SAME_SCORE = 0.01


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    score: float | None
    errors: tuple[tuple[int, str], ...] = ()  # The shots that were not inspected, and why

    @classmethod
    def of(cls, result: UnitResult) -> Outcome:
        shots = enumerate(result.shots)
        errors = ((place, shot.reason) for place, shot in shots if shot.verdict is Verdict.ERROR)
        return cls(result.verdict, result.score, tuple(errors))

    def agrees_with(self, result: UnitResult) -> bool:
        is_close = math.isclose(self.score or 0, result.score or 0, rel_tol=_SAME_SCORE)
        return is_close and self.verdict is result.verdict


@dataclass(frozen=True, slots=True)
class ReplayedUnit:
    """All that stays in memory of a unit."""

    place: int  # In the folder's natural order
    serial: str
    outcomes: tuple[Outcome, ...]  # One for each version
    thumbnail: tuple[int, int] | None = None  # Its offset and length in the replay's spool

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        return tuple(outcome.verdict for outcome in self.outcomes)

    @property
    def differs(self) -> bool:
        return self.outcomes[0].verdict is not self.outcomes[-1].verdict


class FolderReplay:
    """Threads may share it. Nothing goes to the history, and thumbnails to a temporary file."""

    def __init__(
        self,
        station: Station,
        product: str,
        folder: Path,
        pattern: str | None,
        versions: Sequence[int],
    ) -> None:
        self.product, self.versions, self._folder = product, tuple(versions), folder
        self._station, self._pattern = station, pattern
        self._camera = FolderCamera("", [])
        self._inspections: list[Inspection] = []
        self._spool, self._spool_lock = tempfile.TemporaryFile(), Lock()  # noqa: SIM115

    @property
    def total(self) -> int:
        """Known once `run` has listed the folder."""
        return len(self._camera.listing)

    def run(self, progress: Progress) -> Iterator[ReplayedUnit]:
        skip = self._station.workspace.image_folders
        self._camera = FolderCamera.open(self._folder, self._pattern, skip)
        self._inspections = [self._inspection(version) for version in self.versions]
        self._camera.select_product(self._inspections[0].recipe)
        inspected = inspect_folder(self._inspections, self._camera, progress)
        for place, (unit, results) in enumerate(inspected):
            worst = max(range(len(results)), key=lambda index: results[index].verdict.severity)
            results[worst], overlays = draw_overlays(
                self._inspections[worst], unit, results[worst], [results[worst].worst_shot]
            )
            thumbnail = next(map(self._spool_thumbnail, overlays.values()), None)
            yield ReplayedUnit(place, unit.serial, tuple(map(Outcome.of, results)), thumbnail)

    def thumbnail(self, unit: ReplayedUnit) -> NDArray[np.uint8] | None:
        """RGB, of its worst shot in the version that likes it least."""
        with self._spool_lock:
            if unit.thumbnail is None or self._spool.closed:
                return None
            self._spool.seek(unit.thumbnail[0])
            data = np.frombuffer(self._spool.read(unit.thumbnail[1]), np.uint8)
        return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR), np.uint8)

    def opened(self, replayed: ReplayedUnit) -> list[InspectedUnit]:
        """Inspects its files again, since heatmaps are too large to keep."""
        unit, opened = self._camera.listing[replayed.place].unit(), []
        for inspection, outcome in zip(self._inspections, replayed.outcomes, strict=True):
            # A repeated frame shows only among the other units, so its fault is carried over.
            faults = dict(outcome.errors)
            shots = (replace(s, fault=faults.get(n, s.fault)) for n, s in enumerate(unit.shots))
            result = inspect_unit(inspection, replace(unit, shots=tuple(shots)))
            if not outcome.agrees_with(result):
                raise InspectorError(f"The files of {unit.serial} have changed since the replay.")
            opened.append(InspectedUnit.of(result, unit, inspection.recipe.bit_depth))
        return opened

    def save(self, out: Path, progress: Progress) -> None:
        """Inspects the folder again, for the overlays. Each of two versions gets a subfolder."""
        if out.resolve().is_relative_to(self._folder.resolve()):
            raise InspectorError(
                "The report cannot go into the replayed folder, where its overlays would be "
                "taken for units."
            )
        for version, inspection in zip(self.versions, self._inspections, strict=True):
            where = out / f"version-{version}" if len(self.versions) > 1 else out
            replay(inspection, self._camera, where, progress)

    def close(self) -> None:
        with self._spool_lock:
            self._spool.close()

    def _inspection(self, version: int) -> Inspection:
        self._station.versions.note(version)
        if self.product not in self._station.workspace.database.version(version).manifest.products:
            raise InspectorError(f"Version {version} has no product '{self.product}'.")
        return self._station.inspection_at(version, self.product)

    def _spool_thumbnail(self, overlay: NDArray[np.uint8]) -> tuple[int, int]:
        data = cv2.imencode(".jpg", preview(overlay, _THUMBNAIL_SIDE, 8), _JPEG)[1].tobytes()
        with self._spool_lock:
            offset = self._spool.seek(0, os.SEEK_END)
            return offset, self._spool.write(data)
