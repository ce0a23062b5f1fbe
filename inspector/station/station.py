"""`Station`: a workspace, and everything that the commands and the window do with it."""

from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from inspector.devices.folder_camera import FolderCamera
from inspector.devices.image_files import ShotFile, group_images, printable
from inspector.domain.errors import InspectorError
from inspector.domain.preferences import Preferences
from inspector.domain.preset import Preset
from inspector.domain.progress import Progress, silent
from inspector.domain.recipe import Recipe
from inspector.domain.records import NO_CONTEXT, Context, Purpose
from inspector.domain.results import UnitResult, Verdict
from inspector.domain.rig import Rig
from inspector.domain.shots import Pixels, Shot, Unit
from inspector.station.active_model import ActiveModel
from inspector.station.cycle import UnitCycle
from inspector.station.cycle_states import StateListener
from inspector.station.equipment import Equipment, equipped
from inspector.station.forwarding import forwarding
from inspector.station.image_keeper import ImageKeeper
from inspector.station.inspection import Inspection
from inspector.station.line_inspection import LineInspection
from inspector.station.recording import stored
from inspector.station.repeated_frames import RepeatedFrames
from inspector.station.replay import OVERLAYS, replay
from inspector.station.shift import without_a_window
from inspector.station.unit_inspection import inspect_unit
from inspector.station.versions import Versions
from inspector.station.workbench import AnyPath, Workbench
from inspector.workspace.backup import back_up, restore
from inspector.workspace.rig_file import write_rig
from inspector.workspace.workspace import Workspace


class Station(Workbench):
    """One thread may teach while others inspect; a new version takes over between units.

    `preset` applies when the first teaching creates the workspace. Changes made through `draft`
    go to a candidate, which the line does not use until `versions.release()`.
    """

    def __init__(self, workspace: AnyPath, preset: Preset | None = None) -> None:
        super().__init__(ActiveModel(Workspace(Path(workspace))), preset)
        drafting = ActiveModel(Workspace(Path(workspace), self.workspace), self._active)
        self.draft = Workbench(drafting, preset)
        self.versions = Versions(self.workspace)
        self.image_keeper = ImageKeeper(self.workspace)
        # Like `inspection_at`, but the last one stays loaded.
        self.past_inspection = lru_cache(maxsize=1)(self._active.inspection_at)
        self._repeats = RepeatedFrames()

    def inspection_at(self, version: int, product: str) -> Inspection:
        self.versions.note(version)
        return self._active.inspection_at(version, product)

    def audit(self, action: str, detail: str = "") -> None:
        self.workspace.database.audit.add(self.workspace.who, action, detail)

    def inspect(self, product: str, subject: Unit | Pixels | AnyPath) -> UnitResult:
        """Inspect a unit, a gray or RGB array or an image file, and store the result."""
        inspection = self.inspection(product)
        result = inspect_unit(inspection, _as_unit(subject, inspection.recipe), self._repeats)
        return stored(self.workspace, result, NO_CONTEXT, is_named=False)

    def replay(
        self,
        product: str,
        folder: AnyPath,
        out: AnyPath,
        *,
        pattern: str | None = None,
        progress: Progress = silent,
    ) -> dict[Verdict, int]:
        """Inspect a folder and write reports to `out`. Returns the count of each verdict."""
        skip = [*self.workspace.image_folders, Path(out, OVERLAYS)]
        camera = FolderCamera.open(Path(folder), pattern, skip)
        inspection = self.inspection(product)
        camera.select_product(inspection.recipe)
        return replay(inspection, camera, Path(out), progress)

    def backup(
        self, file: AnyPath, *, unit_images: bool = False, progress: Progress = silent
    ) -> None:
        """Without `unit_images`, only the kept images of units that went to review are in it."""
        back_up(self.workspace, Path(file), progress, unit_images=unit_images)

    @classmethod
    def restore(cls, file: AnyPath, workspace: AnyPath, *, progress: Progress = silent) -> Station:
        """Into a new or empty folder."""
        restore(Path(file), Path(workspace), progress)
        return cls(workspace)

    def retention(self, **changes: Any) -> tuple[Preferences, int]:
        """Set `keep_images`, `image_budget_gb` or `image_days`, and delete what is beyond them.

        Returns the preferences, and the bytes that are kept.
        """
        self._active.version()  # A mistyped folder is not made a workspace.
        database = self.workspace.database
        if changes:
            database.set_preferences(self.workspace.who, **changes)
        return database.preferences(), self.image_keeper.tidy()

    def setup(self, **settings: Any) -> Rig:
        """Store some of the station's devices and their settings. None clears one."""
        rig = self.rig.with_settings(settings)
        if settings:
            write_rig(self.workspace.folder, rig := rig.with_absolute_paths())
            self.audit("changed the devices", ", ".join(f"{n} = {v}" for n, v in settings.items()))
        return rig

    def run(
        self, product: str, *, stop: Event | None = None, lot: str = "", **rig: Any
    ) -> Generator[UnitResult]:
        """Run the line, with some of the stored rig's settings changed for this run."""
        chosen = self.rig.for_one_run(**rig)
        with forwarding(self.workspace), equipped(chosen, self.workspace) as equipment:
            self.inspection(product)  # An unknown product is named before its check is read.
            equipment = replace(equipment, may_go_on=without_a_window(self, product, equipment))
            for result, _ in self.cycle(product, equipment, stop or Event(), None, Context(lot)):
                yield result
            if not equipment.may_go_on():
                raise InspectorError(
                    f"The shift check of {product} is due: take it with `inspector check`."
                )

    def cycle(
        self,
        product: str,
        equipment: Equipment,
        stop: Event,
        listener: StateListener | None = None,
        context: Context = NO_CONTEXT,
    ) -> Generator[tuple[UnitResult, Unit]]:
        """The line on devices that the caller keeps, with each unit's shots."""
        if equipment.rig.is_stand_in:
            context = replace(context, purpose=Purpose.REPLAY)
        with (
            self.image_keeper.running() as keep,
            ThreadPoolExecutor(1, thread_name_prefix="inspection") as worker,
        ):
            work = LineInspection(self._active, self._repeats, worker, context)
            with closing(UnitCycle(work, equipment, stop, listener).run(product)) as line:
                for result, unit in line:
                    keep(result, unit)
                    yield result, unit


def _as_unit(subject: Unit | Pixels | AnyPath, recipe: Recipe) -> Unit:
    if isinstance(subject, Unit):
        return subject
    if isinstance(subject, np.ndarray):
        return Unit("frame", (Shot("frame", subject),), grouped=False)
    path, name = Path(subject).absolute(), printable(str(Path(subject)))
    (files,) = group_images(path.parent.parent, [path], None, recipe)
    return Unit(name, (ShotFile(path, name, files.files[0].level).shot(),), grouped=False)
