"""A folder that another program keeps writing frames to."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from natsort import natsorted

from inspector.devices.camera import Camera, Lineup
from inspector.devices.folder_watch import FolderWatch, Stamp
from inspector.devices.image_files import ShotFile, UnitFiles, group_images, printable
from inspector.devices.waiting import Guard, wait_until
from inspector.domain.errors import InspectorError, report_error
from inspector.domain.recipe import Recipe
from inspector.domain.rig import Rig
from inspector.domain.shots import Shot
from inspector.imaging.pixels import pixel_digest

_QUIET_S = 0.3
_LEAST_SCAN_GAP_S = 0.05
_MAX_ZERO_ROWS = 1.5  # At the end of a file, beyond those of the taught frames
_BLANK_MARGIN = 1.25  # A factor on `Recipe.blank_share`
_SCAN_SHARE = 0.2  # Of the time, at most, however large the folder grows


class InspectedFiles(Protocol):
    """The files whose results are stored, across restarts. A file is a name and a stamp."""

    def select_known(self, files: Iterable[tuple[str, str]]) -> set[tuple[str, str]]: ...

    def find_serial(self, digest: str) -> str | None:
        """Return the serial that these pixels first came under."""

    def add(self, serial: str, digests: Mapping[tuple[str, str], str | None]) -> None: ...


class HotFolder(Camera):
    """Never moves or changes a file. One that is written again is a new frame.

    With `inspected`, a restart neither repeats old units nor misses those that came meanwhile.
    No decision depends on the wall clock.
    """

    def __init__(
        self,
        folder: Path,
        rig: Rig,
        inspected: InspectedFiles | None = None,
        skip: Collection[Path] = (),
    ) -> None:
        self.name = f"hot folder {printable(str(folder))}"
        self._folder, self._rig, self._watch = folder, rig, FolderWatch(folder, skip)
        self._inspected = inspected
        self._recipe: Recipe | None = None
        self._new: dict[Path, tuple[Stamp, float]] = {}  # With when it was first seen so
        self._units: list[UnitFiles] = []
        self._next_scan, self._may_have_more = 0.0, False
        self._found: tuple[UnitFiles, list[Shot]] | None = None
        self._shots: Iterator[Shot] = iter(())
        self._unconfirmed: tuple[str, dict[tuple[str, str], str | None]] | None = None
        self._pass_over_inspected()

    def select_product(self, recipe: Recipe) -> None:
        if not self._recipe or recipe.name != self._recipe.name:
            self._found, self._next_scan, self._may_have_more = None, 0.0, False
        self._recipe = recipe

    def unit_is_waiting(self, shots: int) -> bool:
        return self._find(None, shots)

    def begin_unit(self, wanted: Lineup, guard: Guard) -> Lineup:
        self._unconfirmed = None
        recipe = self._recipe
        pattern = self._rig.pattern or (recipe.pattern if recipe and recipe.has_levels else None)
        if wanted.announced and not (wanted.serial and "{serial}" in (pattern or "")):
            raise InspectorError(
                "No file is known to show this unit: it needs a serial, and the pattern {serial}."
            )
        seconds = self._rig.pattern_timeout_s * (len(wanted.levels) + 1)
        wait_until(lambda: self._find(wanted.serial, len(wanted.levels)), seconds, guard)
        if self._found is None:
            raise InspectorError(f"No frames of the unit reached the {self.name} in {seconds:g} s.")
        (unit, shots), self._found = self._found, None
        self._units.remove(unit)
        self._take(unit.files)
        self._may_have_more = True
        digests = [None if shot.pixels is None else pixel_digest(shot.pixels) for shot in shots]
        self._unconfirmed = (
            unit.serial,
            dict(zip(map(self._identify, unit.files), digests, strict=True)),
        )
        self._shots = iter(
            [*map(partial(self._flag_repeat, unit.serial), shots, digests, strict=True)]
        )
        return Lineup(unit.serial, tuple(shot.level for shot in shots), unit.grouped)

    def grab(self, level: str | None, seconds: float, guard: Guard) -> Shot:
        return next(self._shots)

    def confirm_unit(self) -> None:
        unconfirmed, self._unconfirmed = self._unconfirmed, None
        if self._inspected and unconfirmed:
            with suppress(InspectorError):  # The unit is then inspected again after a restart.
                self._inspected.add(*unconfirmed)

    def _identify(self, file: ShotFile) -> tuple[str, str]:
        return file.name, str(self._new[file.path][0])

    def _flag_repeat(self, serial: str, shot: Shot, digest: str | None) -> Shot:
        first_serial = self._inspected.find_serial(digest) if self._inspected and digest else None
        return shot if first_serial in (None, serial) else shot.as_repeat_of(first_serial)

    def _pass_over_inspected(self) -> None:
        self._scan()
        if self._inspected:
            files = [file for unit in self._units for file in unit.files]
            known = self._inspected.select_known(map(self._identify, files))
            self._take(file for file in files if self._identify(file) in known)
            self._scan()

    def _take(self, files: Iterable[ShotFile]) -> None:
        self._watch.take(file.path for file in files)

    def _find(self, serial: str | None, shots: int) -> bool:
        if self._found and serial in (None, self._found[0].serial):
            return True
        # A backlog is served from the last scan, since scanning a large folder is slow.
        self._found = self._first_whole(serial, shots) if self._may_have_more else None
        self._may_have_more = False
        if not self._found and time.monotonic() >= self._next_scan:
            self._scan()
            self._found = self._first_whole(serial, shots)
        return self._found is not None

    def _first_whole(self, serial: str | None, shots: int) -> tuple[UnitFiles, list[Shot]] | None:
        for unit in self._units:
            if serial in (None, unit.serial) and (read := self._read_if_whole(unit, shots)):
                return unit, read
        return None

    def _scan(self) -> None:
        began = time.monotonic()
        stamps = self._watch.look()
        now, before = time.monotonic(), self._new
        self._new = {
            path: before[path] if path in before and before[path][0] == stamp else (stamp, now)
            for path, stamp in stamps.items()
        }
        oldest_first = natsorted(self._new, key=lambda p: (stamps[p].changed_at, p.as_posix()))
        self._units = group_images(self._folder, oldest_first, self._rig.pattern, self._recipe)
        self._next_scan = now + max(_LEAST_SCAN_GAP_S, (now - began) / _SCAN_SHARE)

    def _read_if_whole(self, unit: UnitFiles, shots: int) -> list[Shot]:
        """A unit that stays incomplete or unreadable is delivered in the end, to be an ERROR."""
        quiet = time.monotonic() - max(self._new[file.path][1] for file in unit.files)
        overdue = quiet >= self._rig.pattern_timeout_s
        lacks_levels = unit.grouped and len(unit.files) < shots
        if quiet < _QUIET_S or (lacks_levels and not overdue):
            return []
        read = [*map(self._read_shot, unit.files)]
        if any(map(self._has_changed, unit.files)):
            return []
        return read if overdue or not any(shot.fault for shot in read) else []

    def _read_shot(self, file: ShotFile) -> Shot:
        """A writer may size an uncompressed file first. It then decodes, with rows of zeros."""
        try:
            pixels, data = file.read()
        except Exception as error:  # One file must not end the line.
            return Shot(file.name, None, file.level, report_error(error))
        zero_share, recipe = 1 - len(data.rstrip(b"\0")) / len(data), self._recipe
        taught_share = recipe.blank_share if recipe and recipe.tasks else 1
        if zero_share > _BLANK_MARGIN * taught_share + _MAX_ZERO_ROWS / len(pixels):
            fault = f"{file.name} is incomplete: its last {zero_share:.0%} is all zeros."
            return Shot(file.name, None, file.level, fault)
        return Shot(file.name, pixels, file.level)

    def _has_changed(self, file: ShotFile) -> bool:
        return Stamp.of(file.path) != self._new[file.path][0]
