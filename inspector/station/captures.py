"""Units that were taken from the camera and are not taught yet. They outlast the program."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from inspector.devices.folder_camera import FolderCamera
from inspector.devices.image_files import ShotFile, UnitFiles
from inspector.domain.capture import CameraSettings
from inspector.domain.recipe import Recipe
from inspector.domain.shots import Unit
from inspector.domain.value import Value
from inspector.files import write_whole
from inspector.imaging.decoding import encode_image
from inspector.station.acquisition import clock_serial
from inspector.workspace.workspace import Workspace

_INDEX = "captures.json"
_UNSAFE = re.compile(r"[^\w-]")
_WINDOWS_DEVICE = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT)\d", re.IGNORECASE)
_LONGEST_NAME = 40


class _Frame(Value):
    name: str
    level: str | None


class _Taken(Value):
    serial: str
    grouped: bool
    frames: tuple[_Frame, ...]


class _Index(Value):
    recipe: Recipe  # Only what says how the frames were taken
    good: bool
    units: tuple[_Taken, ...] = ()


class Captures:
    """One thread changes it at a time."""

    def __init__(self, folder: Path, index: _Index) -> None:
        self.folder, self._index = folder, index
        self.settings: CameraSettings = index.recipe.capture.camera  # As the camera reads back

    @classmethod
    def begin(cls, workspace: Workspace, recipe: Recipe, *, good: bool) -> Captures:
        """Nothing is written before the first unit."""
        bare = Recipe(name=recipe.name, kind=recipe.kind, capture=recipe.capture)
        return cls(workspace.captures / clock_serial(), _Index(recipe=bare, good=good))

    @classmethod
    def left_in(cls, workspace: Workspace) -> list[Captures]:
        """Newest first."""
        found = []
        for path in sorted(workspace.captures.glob(f"*/{_INDEX}"), reverse=True):
            with suppress(OSError, ValueError):
                found.append(cls(path.parent, _Index.model_validate_json(path.read_bytes())))
        return [captures for captures in found if captures.count]

    @property
    def recipe(self) -> Recipe:
        return self._index.recipe

    @property
    def good(self) -> bool:
        return self._index.good

    @property
    def count(self) -> int:
        return len(self._index.units)

    def applied_to(self, recipe: Recipe) -> Recipe:
        """With the settings that the camera read back, and a new product with its bit depth."""
        depth = recipe.bit_depth if recipe.tasks else self.recipe.bit_depth
        return recipe.changed(capture=recipe.capture.changed(camera=self.settings), bit_depth=depth)

    def camera(self, name: str) -> FolderCamera:
        units = enumerate(self._index.units, 1)
        return FolderCamera(name, [self._files(number, taken) for number, taken in units])

    def keep(self, unit: Unit) -> None:
        frames = tuple(_Frame(name=shot.file, level=shot.level) for shot in unit.shots)
        taken = _Taken(serial=unit.serial, grouped=unit.grouped, frames=frames)
        for file, shot in zip(self._files(self.count + 1, taken).files, unit.shots, strict=True):
            assert shot.pixels is not None
            write_whole(file.path, encode_image(shot.pixels, file.path.suffix))
        depth = max(self.recipe.bit_depth, *(shot.depth or 0 for shot in unit.shots))
        recipe = self.applied_to(self.recipe).changed(bit_depth=depth)
        self._write(self._index.changed(recipe=recipe, units=[*self._index.units, taken]))

    def drop_last(self) -> None:
        *others, last = self._index.units
        folder = self._unit_folder(self.count, last)
        self._write(self._index.changed(units=others))
        shutil.rmtree(folder if others else self.folder, ignore_errors=True)

    def remove(self) -> None:
        self._index = self._index.changed(units=())
        shutil.rmtree(self.folder, ignore_errors=True)

    def _write(self, index: _Index) -> None:
        write_whole(self.folder / _INDEX, index.model_dump_json().encode())
        self._index = index

    def _unit_folder(self, number: int, taken: _Taken) -> Path:
        return self.folder / f"{number:04}-{_file_name(taken.serial)}"

    def _files(self, number: int, taken: _Taken) -> UnitFiles:
        files, used = UnitFiles(taken.serial, taken.grouped), set[str]()
        for place, frame in enumerate(taken.frames, 1):
            stem = _file_name(frame.level or "part")
            while stem.casefold() in used:
                stem = f"{stem}-{place}"
            used.add(stem.casefold())
            path = self._unit_folder(number, taken) / f"{stem}.png"
            files.files.append(ShotFile(path, frame.name, frame.level))
        return files


def _file_name(text: str) -> str:
    name = _UNSAFE.sub("_", text)[:_LONGEST_NAME]
    return f"{name}_" if _WINDOWS_DEVICE.fullmatch(name) else name
