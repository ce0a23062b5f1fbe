"""A folder of images as a camera."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from inspector.devices.camera import Camera, Lineup
from inspector.devices.image_files import ShotFile, UnitFiles, group_images, list_images, printable
from inspector.devices.waiting import Guard
from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Recipe
from inspector.domain.shots import Shot, Unit


class FolderCamera(Camera):
    """Delivers each of its units once, and starts over when it is closed."""

    def __init__(self, name: str, listing: list[UnitFiles], pattern: str | None = None) -> None:
        self.name, self.listing, self.pattern = name, listing, pattern
        self._group_for: Callable[[Recipe], list[UnitFiles]] | None = None
        self._product = ""  # That `listing` is grouped for
        self._left = deque(listing)
        self._files: Iterator[ShotFile] = iter(())

    @classmethod
    def open(
        cls,
        folder: Path,
        pattern: str | None = None,
        skip: Collection[Path] = (),
        recipe: Recipe | None = None,
    ) -> FolderCamera:
        """If `pattern` is None, files are grouped for `recipe` or the product selected later."""
        images = list_images(folder, skip)
        listing = group_images(folder, images, pattern)
        if all(file.fault for unit in listing for file in unit.files):
            raise InspectorError(
                f"No image in {folder} fits the pattern '{pattern}'; one is {listing[-1].serial}."
            )
        camera = cls(printable(str(folder)), listing, pattern or None)
        if pattern is None:
            camera._group_for = partial(group_images, folder, images, None)
        if recipe:
            camera.select_product(recipe)
        return camera

    @classmethod
    def of_files(cls, name: str, paths: Sequence[Path]) -> FolderCamera:
        """Each file as a unit of its own."""
        if not paths:
            raise InspectorError(f"There are no images in {name}.")
        files = (ShotFile(path, printable(str(path))) for path in paths)
        return cls(name, [UnitFiles(file.name, False, [file]) for file in files])

    def select_product(self, recipe: Recipe) -> None:
        if self._group_for and recipe.name != self._product:
            left = {file.path for unit in self._left for file in unit.files}
            self.listing, self._product = self._group_for(recipe), recipe.name
            self._left = deque(unit for unit in self.listing if unit.files[-1].path in left)

    def units(self) -> Iterator[Unit]:
        return (files.unit() for files in self.listing)

    @property
    def is_exhausted(self) -> bool:
        return not self._left

    def begin_unit(self, wanted: Lineup, guard: Guard) -> Lineup:
        """A serial picks its own unit, where the paths hold serials."""
        unit = next(
            (one for one in self._left if not one.grouped or wanted.serial in (None, one.serial)),
            None,
        )
        if unit is None:
            raise InspectorError(f"{self.name} has no unit {wanted.serial} left to replay.")
        self._left.remove(unit)
        self._files = iter(unit.files)
        levels = tuple(file.level for file in unit.files)
        return Lineup(wanted.serial or unit.serial, levels, unit.grouped)

    def grab(self, level: str | None, seconds: float, guard: Guard) -> Shot:
        return next(self._files).shot()

    def close(self) -> None:
        self._left = deque(self.listing)
