"""The shots that are about to be taught, sorted into levels that a person can correct."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from statistics import median

from inspector.devices.folder_camera import FolderCamera
from inspector.devices.image_files import UnitFiles
from inspector.domain.errors import InspectorError
from inspector.domain.names import normalize_name
from inspector.domain.progress import Progress, silent
from inspector.domain.recipe import MOST_LEVELS, UNITS_TO_CALIBRATE, Recipe
from inspector.domain.shots import Unit
from inspector.grading.station_faults import PanelShot
from inspector.imaging.alignment import shared_pose
from inspector.station.intake import Arrival, at_one_size, extend_recipe, log_entries, take_in
from inspector.station.reference_picture import Backdrop
from inspector.station.settings import check_name
from inspector.station.survey import first_geometry


class FoundShots:
    """A level keeps the name that it was found under, so that files of that name still go to it."""

    def __init__(
        self, camera: FolderCamera, recipe: Recipe, *, good: bool, progress: Progress = silent
    ) -> None:
        """Reads every image, and stores none."""
        intake = take_in(camera, recipe, set(), progress)
        if good:
            intake = at_one_size(intake, recipe)
            recipe = extend_recipe(recipe, intake.arrivals, 0)
        self.source, self.pattern, self.shots = camera.name, camera.pattern, intake.arrivals
        self.unusable, self.duplicates = intake.skipped, intake.duplicates
        self.renamed = {task.level: task.renamed for task in recipe.tasks if task.renamed}
        entries = log_entries(recipe, self.shots, 0, good=good)
        self._level_of: dict[str, str | None] = {entry.digest: entry.level for entry in entries}

    @property
    def levels(self) -> list[str]:
        """Darkest first."""
        return sorted({*filter(None, self._level_of.values())}, key=self.brightness)

    @property
    def taken(self) -> list[Arrival]:
        return [shot for shot in self.shots if self._level_of[shot.digest]]

    @property
    def units(self) -> int:
        """Of the level that has the fewest."""
        return min((len(self._by_unit(level)) for level in self.levels), default=0)

    @property
    def uneven_units(self) -> list[str]:
        """Those with several shots, but not one of each level."""
        levels = set(self._level_of.values()) - {None}
        shots = Counter(shot.unit for shot in self.taken)
        kinds = Counter(u for u, _ in {(s.unit, self._level_of[s.digest]) for s in self.taken})
        return [unit for unit, n in shots.items() if n > 1 and not n == kinds[unit] == len(levels)]

    def name(self, level: str) -> str:
        return self.renamed.get(level, level)

    def of_level(self, level: str | None) -> list[Arrival]:
        """None gives those that are left out."""
        return [shot for shot in self.shots if self._level_of[shot.digest] == level]

    def brightness(self, level: str) -> float:
        return median(shot.brightness for shot in self.of_level(level))

    def rename(self, level: str, name: str) -> None:
        self._check_free(name, level)
        self.renamed[level] = name

    def move(self, shots: Iterable[Arrival], level: str | None) -> None:
        """None leaves them out. To merge two levels, move all of one."""
        self._level_of |= {shot.digest: level for shot in shots}

    def move_to_new_level(self, shots: Iterable[Arrival], name: str) -> None:
        self._check_free(name, None)
        if len(self.levels) >= MOST_LEVELS:
            raise InspectorError(f"A panel has at most {MOST_LEVELS} levels.")
        self.renamed.pop(name, None)
        self.move(shots, name)

    def camera(self, units: Collection[str] | None = None) -> FolderCamera:
        """The shots, or those of some units, under the levels that they now have."""
        listing: dict[str, UnitFiles] = {}
        for shot in self.taken:
            if units is None or shot.unit in units:
                files = listing.setdefault(shot.unit, UnitFiles(shot.unit, True)).files
                files.append(replace(shot.file, level=self._level_of[shot.digest]))
        return FolderCamera(self.source, list(listing.values()), self.pattern)

    def unit(self, name: str) -> Unit:
        """To be inspected, whichever levels it has."""
        return replace(next(self.camera([name]).units()), grouped=False)

    def backdrop(self) -> Backdrop:
        """The reference frame that teaching would find."""
        levels = [self._by_unit(level) for level in self.levels]
        levels = [shots for shots in levels if len(shots) >= UNITS_TO_CALIBRATE]
        sizes = {shot.size for shot in self.taken}
        if not levels or len(sizes) > 1:
            raise InspectorError(
                f"Drawing needs {UNITS_TO_CALIBRATE} units or more, all of one frame size."
            )
        geometry = first_geometry(levels, lambda s: (s.file.read()[0], s.depth), sizes.pop())

        def panel_shot(shot: Arrival) -> PanelShot:
            return PanelShot.of(shot.file.read()[0], shot.depth, geometry)

        lightest = levels[-1][0]
        shown = panel_shot(lightest)
        unit = [shown] if shown.placement else map(panel_shot, self._of_unit(lightest.unit))
        return Backdrop.of(shown, shared_pose([shot.placement for shot in unit]), geometry)

    def _of_unit(self, name: str) -> list[Arrival]:
        return [shot for shot in self.taken if shot.unit == name]

    def _by_unit(self, level: str) -> list[Arrival]:
        return list({shot.unit: shot for shot in self.of_level(level)}.values())

    def _check_free(self, name: str, own: str | None) -> None:
        check_name(name, "level")
        taken = (n for level in self.levels if level != own for n in (level, self.name(level)))
        if normalize_name(name) in map(normalize_name, taken):
            raise InspectorError(f"'{name}' is, or was, the name of another level.")
