"""The images under a folder, grouped into units."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from natsort import natsorted

from inspector.devices.path_pattern import PathPattern, read_by_recipe
from inspector.domain.errors import InspectorError, report_error
from inspector.domain.recipe import Recipe
from inspector.domain.shots import Pixels, Shot, Unit
from inspector.imaging.decoding import IMAGE_SUFFIXES, read_image

# Windows hides them at the top of every drive. The first holds deleted images.
_SYSTEM_FOLDERS = ("$recycle.bin", "system volume information")


@dataclass(frozen=True)
class ShotFile:
    path: Path
    name: str
    level: str | None = None
    fault: str = ""

    def read(self) -> tuple[Pixels, bytes]:
        if self.fault:
            raise InspectorError(self.fault)
        return read_image(self.path, self.name)

    def shot(self) -> Shot:
        try:
            return Shot(self.name, self.read()[0], self.level)
        except Exception as error:  # One file must not end a replay or the line.
            return Shot(self.name, None, self.level, report_error(error))


@dataclass(frozen=True)
class UnitFiles:
    serial: str
    grouped: bool
    files: list[ShotFile] = field(default_factory=list)

    def unit(self) -> Unit:
        return Unit(self.serial, tuple(file.shot() for file in self.files), self.grouped)


def printable(name: str) -> str:
    """File names need not be valid Unicode; reports must be."""
    return os.fsencode(name).decode(errors="backslashreplace")


def list_images(folder: Path, skip: Collection[Path] = ()) -> list[Path]:
    """In natural order."""
    images = sorted(walk_images(folder, skip))  # So that 1 and 01 have one order everywhere.
    if not images:
        raise InspectorError(f"There are no images in {folder}.")
    return natsorted(images, key=Path.as_posix)


def walk_images(folder: Path, skip: Collection[Path] = ()) -> Iterator[Path]:
    """Images at any depth, less hidden ones and those in the folders `skip`."""
    require_folder(folder)
    return _walk(folder, skip)


def _walk(folder: Path, skip: Collection[Path]) -> Iterator[Path]:
    for path, is_folder in contents(folder, names_in(folder), skip):
        yield from _walk(path, skip) if is_folder else [path]


def require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InspectorError(f"There is no folder {folder}.")


def names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except FileNotFoundError, NotADirectoryError:  # It was removed in the meantime.
        return []
    except OSError as error:
        raise InspectorError(f"The folder {folder} cannot be read: {error.strerror}.") from error


def contents(
    folder: Path, names: Iterable[str], skip: Collection[Path]
) -> Iterator[tuple[Path, bool]]:
    """Those that are images or folders to enter, and whether each is a folder."""
    barred: set[Path] = set()
    shown = (n for n in names if not n.startswith(".") and n.lower() not in _SYSTEM_FOLDERS)
    for path in (folder / name for name in shown):
        if os.path.isdir(path):  # noqa: PTH112
            # A link back to a folder above would never end.
            barred = barred or {one.resolve() for one in (*skip, *path.parents)}
            if path.resolve() not in barred:
                yield path, True
        elif path.suffix.lower() in IMAGE_SUFFIXES:
            yield path, False


def get_relative_name(directory: Path, path: Path) -> str:
    return printable(path.relative_to(directory).as_posix())


def group_images(
    folder: Path, images: Sequence[Path], pattern: str | None, recipe: Recipe | None = None
) -> list[UnitFiles]:
    """Group by `pattern`. If that is None, by the levels of `recipe`; if empty, not at all."""
    names = [get_relative_name(folder, path) for path in images]
    stems = [name.removesuffix(path.suffix) for name, path in zip(names, images, strict=True)]
    found: Sequence[dict[str, str] | None] = [{}] * len(images)
    if pattern:
        found = [*map(PathPattern(pattern).read, stems)]
    elif pattern is None and recipe and recipe.has_levels:
        found = read_by_recipe(stems, recipe)
    units: dict[tuple[str, bool], UnitFiles] = {}
    for path, name, fields in zip(images, names, found, strict=True):
        fault = f"{name} does not fit the pattern '{pattern}'." if fields is None else ""
        fields = fields or {}
        key = (fields.get("serial", name), "serial" in fields)
        unit = units.setdefault(key, UnitFiles(*key))
        unit.files.append(ShotFile(path, name, fields.get("level"), fault))
    return list(units.values())
