"""Teaching a product step by step. Nothing reaches the candidate before `learn`."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from threading import Event

from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.look import Look
from inspector.devices.simulator import simulate_unit
from inspector.devices.waiting import unguarded
from inspector.domain.errors import InspectorError
from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.progress import Progress
from inspector.domain.recipe import Kind, Recipe
from inspector.domain.results import UnitResult
from inspector.domain.shots import Unit
from inspector.imaging.pixels import frame_size
from inspector.station.acquisition import clock_serial
from inspector.station.captures import Captures
from inspector.station.cycle_states import StateListener
from inspector.station.equipment import Equipment
from inspector.station.found_shots import FoundShots
from inspector.station.live_teaching import take_units
from inspector.station.station import Station
from inspector.station.teaching_report import TeachingReport


@dataclass(frozen=True)
class Suspect:
    """A unit, by the first of its shots that looks wrong."""

    entry: LogEntry
    cause: str | None  # Why it was set aside; None for an outlier that was learned


class Lesson:
    """For a new product, or for more units of a known one."""

    def __init__(self, station: Station, recipe: Recipe, *, good: bool = True) -> None:
        self._station, self.recipe, self.good = station, recipe, good
        self.is_new, self.from_camera = not recipe.tasks, False
        self.captures: Captures | None = None
        self.found: FoundShots | None = None
        self.report: TeachingReport | None = None
        self.suspects: list[Suspect] = []
        self.added: set[int] = set()  # Log entries
        self._own_candidate: int | None = None  # While it holds no one else's change

    @classmethod
    def resumed(cls, station: Station, captures: Captures, known: Recipe | None) -> Lesson:
        lesson = cls(station, known or captures.recipe, good=captures.good)
        lesson.captures, lesson.from_camera = captures, True
        return lesson

    @property
    def is_panel(self) -> bool:
        return self.recipe.kind is Kind.PANEL

    @property
    def units_taken(self) -> int:
        return self.captures.count if self.captures else 0

    def take(
        self, equipment: Equipment, stop: Event, units: int, listener: StateListener | None = None
    ) -> Generator[tuple[UnitResult, Unit]]:
        """From the camera, until there are that many."""
        if not self.units_taken:
            self.captures = Captures.begin(self._station.workspace, self.recipe, good=self.good)
        if self.good and isinstance(equipment.camera, SimulatedCamera):
            seed = 1 + self.recipe.units + self.units_taken
            equipment = replace(equipment, camera=_without_defects(equipment.camera, seed))
        with closing(take_units(self.recipe, equipment, stop, self.captures, listener)) as line:
            for taken in line:
                yield taken
                if self.units_taken >= units:
                    return

    def read(self, camera: FolderCamera, progress: Progress) -> None:
        self.found = FoundShots(camera, self.recipe, good=self.good, progress=progress)

    def read_captures(self, progress: Progress) -> None:
        assert self.captures
        if self.is_new:
            self.recipe = self.captures.applied_to(self.recipe)
        self.read(self.captures.camera("the camera"), progress)

    def learn(self, progress: Progress, *, accept: bool = False) -> None:
        found, draft, name = self.found, self._station.draft, self.recipe.name
        assert found

        def teach() -> TeachingReport:
            camera = found.camera()
            if not self.good:
                return draft.keep_bad(name, camera, progress=progress)
            if not self.is_new:
                return self._teach_more(camera, progress, accept=accept)
            return draft.teach_planned(
                self.recipe, camera, rename=found.renamed, accept=accept, progress=progress
            )

        report = self._change(teach)
        suspects: dict[str, Suspect] = {}
        for entry, cause in (dict.fromkeys(report.learned_outliers) | report.suspects).items():
            suspects.setdefault(entry.unit, Suspect(entry, cause))
        self.suspects = sorted(suspects.values(), key=lambda suspect: suspect.cause is None)
        self.report = report

    def take_after_all(self, suspect: Suspect, progress: Progress) -> None:
        assert self.found
        station, name, entry = self._station, self.recipe.name, suspect.entry
        camera = self.found.camera([entry.unit])
        self._change(lambda: self._teach_more(camera, progress, accept=True))
        station.audit("taught a unit that was set aside", f"{name}: {entry.file} {suspect.cause}")
        self.suspects.remove(suspect)

    def remove(self, suspect: Suspect, progress: Progress) -> None:
        """The unit of an outlier that was learned."""
        assert self.found
        draft, name = self._station.draft, self.recipe.name
        digests = {shot.digest for shot in self.found.taken if shot.unit == suspect.entry.unit}
        entries = [e for e in draft.taught_images(name) if e.good and e.digest in digests]
        self._change(lambda: draft.forget_entries(name, entries, progress=progress))
        self.suspects.remove(suspect)

    def withdraw(self, progress: Progress) -> None:
        """Take what was learned out of the candidate, and leave its other changes."""
        station, name = self._station, self.recipe.name
        is_alone = not station.products and set(station.draft.products) == {name}
        if is_alone or station.workspace.candidate_number() == self._own_candidate:
            station.versions.discard()
        elif self.is_new:
            station.draft.retire(name, progress=progress)
        else:
            added = [e for e in station.draft.taught_images(name) if e.id in self.added]
            station.draft.forget_entries(name, added, progress=progress)

    def is_in(self, manifest: Manifest | None) -> bool:
        return bool(manifest and self.added.intersection(manifest.log_ids))

    def finish(self) -> None:
        """The workspace has its own copies of the frames that were taught."""
        if self.captures:
            self.captures.remove()

    def _teach_more(
        self, camera: FolderCamera, progress: Progress, *, accept: bool
    ) -> TeachingReport:
        draft, name = self._station.draft, self.recipe.name
        if name not in draft.products:  # Teaching would make a new one, with no settings.
            raise InspectorError(f"{name} is no longer among the products.")
        return draft.teach(name, camera, accept=accept, progress=progress)

    def _change[T](self, change: Callable[[], T]) -> T:
        workspace = self._station.workspace
        was_own = workspace.candidate_number() in (None, self._own_candidate)
        before = self._log_ids()
        result = change()
        self.added |= self._log_ids() - before
        self._own_candidate = workspace.candidate_number() if was_own else None
        return result

    def _log_ids(self) -> set[int]:
        version = self._station.draft.workspace.active_version()
        return set(version.manifest.log_ids if version else ())


def _without_defects(line: SimulatedCamera, seed: int) -> SimulatedCamera:
    """Nobody can load good units into the simulator, so it is made to send only those."""
    pixels = line.preview(unguarded).pixels
    assert pixels is not None
    look = Look(size=frame_size(pixels))
    return SimulatedCamera(simulate_unit(clock_serial(), (seed, 0, n), look=look) for n in count())
