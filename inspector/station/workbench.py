"""A model version, and every change that an engineer can make to it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inspector.detection.entries import task_of
from inspector.detection.weights import locate_weights
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.errors import InspectorError
from inspector.domain.kinds import Method, TaughtKinds
from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.preset import Preset
from inspector.domain.progress import Progress, silent
from inspector.domain.recipe import Kind, Recipe
from inspector.domain.rig import Rig
from inspector.grading.model import Model
from inspector.station.active_model import ActiveModel
from inspector.station.equipment import equipped
from inspector.station.importing import Importer
from inspector.station.inspection import Inspection
from inspector.station.kind_folders import Gathered, gather
from inspector.station.kind_teaching import KindsReport, KindTeacher
from inspector.station.live_teaching import collect, keeping_captures
from inspector.station.pattern_proposal import propose_pattern
from inspector.station.product_file import Product, opened_product, write_product
from inspector.station.reference_picture import Backdrop, taught_backdrop, with_boxes
from inspector.station.settings import check_new_product, with_settings
from inspector.station.teaching import Teacher, plan_recipe
from inspector.station.teaching_report import TeachingReport
from inspector.workspace.rig_file import read_rig

AnyPath = str | PathLike[str]


class Workbench:
    """Each change makes a new version: the active one, or on a draft the candidate."""

    def __init__(self, active: ActiveModel, preset: Preset | None) -> None:
        self.workspace, self._active, self._preset = active.workspace, active, preset

    @property
    def products(self) -> dict[str, Recipe]:
        version = self.workspace.active_version()
        return version.manifest.products if version else {}

    @property
    def model(self) -> Model:
        """The active version."""
        return self._active.model()

    def entries_by_task(self) -> dict[int, int]:
        """How many of the coreset's entries each task holds."""
        return dict(enumerate(task_of(self.model.memory.shared.keys).bincount().tolist()))

    def teach(
        self,
        product: str,
        folder: AnyPath | FolderCamera,
        *,
        kind: Kind | str | None = None,
        pattern: str | None = None,
        false_reject_rate: float | None = None,
        accept: bool = False,
        grow: bool = True,
        progress: Progress = silent,
    ) -> TeachingReport:
        """Learn good images, recalibrate every task and activate the result.

        Without `pattern`, a known product's own rule applies, and a new panel's is inferred from
        the paths. An empty `pattern` makes each image a unit of its own.
        """
        known, proposed = self.products.get(product), None
        if pattern is None and not (known or isinstance(folder, FolderCamera)):
            is_part, skip = kind == Kind.PART, self.workspace.image_folders
            proposed = propose_pattern(Path(folder), Kind.PART if is_part else Kind.PANEL, skip)
            # A part's images may be meant as units of their own, so its rule is only reported.
            pattern, proposed = (None, proposed) if is_part else (proposed, None)
        camera = self._camera(product, folder, pattern)
        with self.workspace.writing():
            base, manifest = self._base()
            recipe = plan_recipe(manifest, product, kind, false_reject_rate)
            teacher = self._teacher(manifest, progress)
            report = teacher.add(base, recipe, camera, good=True, accept=accept, grow=grow)
            return replace(report, proposed_pattern=proposed)

    def teach_planned(
        self,
        recipe: Recipe,
        camera: FolderCamera,
        *,
        rename: Mapping[str, str] | None = None,
        accept: bool = False,
        progress: Progress = silent,
    ) -> TeachingReport:
        """As `teach`, for a new product whose settings and boxes were made beforehand."""
        with self.workspace.writing():
            base, manifest = self._base()
            check_new_product(recipe.name, manifest.products)
            teacher = self._teacher(manifest, progress)
            return teacher.add(base, recipe, camera, good=True, accept=accept, rename=rename)

    def teach_live(
        self,
        product: str,
        units: int = 30,
        *,
        kind: Kind | str | None = None,
        settings: Mapping[str, Any] | None = None,
        accept: bool = False,
        progress: Progress = silent,
        **rig: Any,
    ) -> TeachingReport:
        """Take good units through the line's cycle, then teach them. `settings` as `configure`."""
        chosen = self.rig.for_one_run(**rig)
        with self.workspace.writing():
            base, manifest = self._base()
            recipe = with_settings(plan_recipe(manifest, product, kind, None), {}, settings or {})
            teacher = self._teacher(manifest, progress)
            with keeping_captures(self.workspace, recipe) as captures:
                with equipped(chosen, self.workspace, teaching=True) as equipment:
                    faults = collect(recipe, equipment, units, captures, progress)
                recipe, camera = captures.applied_to(recipe), captures.camera(equipment.camera.name)
                report = teacher.add(base, recipe, camera, good=True, accept=accept)
            return replace(report, skipped=faults + report.skipped)

    def keep_bad(
        self,
        product: str,
        folder: AnyPath | FolderCamera,
        *,
        pattern: str | None = None,
        progress: Progress = silent,
    ) -> TeachingReport:
        """Keep defective units, which no later update may start to pass."""
        camera = self._camera(product, folder, pattern)
        with self._changing(progress) as teacher:
            base = self.model
            recipe = base.manifest.recipe(product)
            return teacher.add(base, recipe, camera, good=False)

    def teach_kinds(
        self,
        product: str,
        folder: AnyPath | Gathered,
        *,
        pattern: str | None = None,
        method: Method | str | None = None,
        progress: Progress = silent,
    ) -> KindsReport:
        """Learn a batch of kinds from `folder/<kind>/`, which holds defective units."""
        chosen = TaughtKinds().changed(method=method).method if method else None
        with self._naming(progress) as teacher:
            if not isinstance(folder, Gathered):
                inspection, skip = self.inspection(product), self.workspace.image_folders
                folder = gather(inspection, Path(folder), pattern, skip, progress)
            return teacher.add(self._active.version(), product, folder, chosen)

    def forget_kinds(
        self, product: str, names: Collection[str], *, progress: Progress = silent
    ) -> int:
        """Remove kinds, or single examples, named as under the folder they came from."""
        with self._naming(progress) as teacher:
            return teacher.forget(self._active.version(), product, names)

    def rebuild(
        self, *, coreset_size: int | None = None, accept: bool = False, progress: Progress = silent
    ) -> int:
        """Learn the teaching log again. Returns the new version's number."""
        with self._changing(progress) as teacher:
            return teacher.rebuild(coreset_size, accept=accept).version

    def forget(
        self,
        product: str,
        files: Collection[str],
        *,
        accept: bool = False,
        progress: Progress = silent,
    ) -> int:
        """Rebuild without wrongly taught images, named as under the folder they came from."""
        with self._changing(progress) as teacher:
            return teacher.forget(product, teacher.named(product, files), accept=accept).version

    def forget_entries(
        self, product: str, entries: Collection[LogEntry], *, progress: Progress = silent
    ) -> int:
        """As `forget`, for exactly these images: two folders may hold the same names."""
        with self._changing(progress) as teacher:
            return teacher.forget(product, entries, accept=False).version

    def taught_images(self, product: str) -> list[LogEntry]:
        """Good and known-bad, in the order taught."""
        log = self._active.version().manifest.in_use(self.workspace.database.log())
        return [entry for entry in log if entry.product == product]

    def configure(
        self,
        product: str,
        *,
        rename: Mapping[str, str] | None = None,
        accept: bool = False,
        progress: Progress = silent,
        **settings: Any,
    ) -> int:
        """Rename a panel's levels, or set any field of `Layout`, `Capture` or `CameraSettings`.

        `thresholds` maps levels to factors on their limits. `merge` lists groups of levels that
        are one gray, and `accept_marks` passes what taught panels share. None clears a setting.
        Returns the number of the active version.
        """
        with self._changing(progress) as teacher:
            base = self.model
            before = base.manifest.recipe(product)
            recipe = with_settings(before, rename or {}, settings)
            if recipe == before:
                return base.version
            return teacher.configure(base, recipe, accept=accept).version

    def clone(
        self, product: str, name: str, *, accept: bool = False, progress: Progress = silent
    ) -> int:
        with self._changing(progress) as teacher:
            return teacher.clone(self.model, product, name, accept=accept).version

    def retire(self, product: str, *, accept: bool = False, progress: Progress = silent) -> int:
        with self._changing(progress) as teacher:
            return teacher.retire(product, accept=accept).version

    def export_product(self, product: str, file: AnyPath, *, progress: Progress = silent) -> None:
        """Its good and known-bad images, its kinds and its settings, for another station."""
        recipe = self._active.version().manifest.recipe(product)
        # A known-bad unit may still have a shot of a level that was forgotten.
        log = [entry for entry in self.taught_images(product) if recipe.task(entry.level)]
        whole = Product(recipe=recipe, log=tuple(log))
        write_product(self.workspace, whole, Path(file), progress)

    def import_product(
        self,
        file: AnyPath,
        *,
        name: str | None = None,
        accept: bool = False,
        progress: Progress = silent,
    ) -> TeachingReport:
        """It is provisional until its first teaching here, which replaces its good images."""
        with opened_product(Path(file)) as opened, self.workspace.writing():
            base, manifest = self._base()
            importer = Importer(self.workspace, self._active.backbone(manifest), manifest, progress)
            return importer.adopt(base, opened, name, accept=accept)

    def reference_picture(self, product: str) -> NDArray[np.uint8]:
        """RGB, with the zones and masks drawn on it. Its pixels are those of `configure`."""
        return with_boxes(self.backdrop(product), self.products[product].layout)

    def backdrop(self, product: str) -> Backdrop:
        recipe = self._active.version().manifest.recipe(product)
        return taught_backdrop(self.workspace, recipe, self.taught_images(product))

    def inspection(self, product: str) -> Inspection:
        """The product, fixed at the version that is active now."""
        return self._active.inspection(product)

    @property
    def rig(self) -> Rig:
        return read_rig(self.workspace.folder)

    def _camera(
        self, product: str, folder: AnyPath | FolderCamera, pattern: str | None
    ) -> FolderCamera:
        if isinstance(folder, FolderCamera):
            return folder
        skip, recipe = self.workspace.image_folders, self.products.get(product)
        return FolderCamera.open(Path(folder), pattern, skip, recipe)

    @contextmanager
    def _changing(self, progress: Progress) -> Iterator[Teacher]:
        self._active.version()  # Before the lock, which would create the folder.
        with self.workspace.writing():
            yield self._teacher(self._active.version().manifest, progress)

    @contextmanager
    def _naming(self, progress: Progress) -> Iterator[KindTeacher]:
        backbone = self._active.backbone(self._active.version().manifest)
        with self.workspace.writing():
            yield KindTeacher(self.workspace, backbone, progress)

    def _teacher(self, manifest: Manifest, progress: Progress) -> Teacher:
        return Teacher(self.workspace, self._active.backbone(manifest), manifest, progress)

    def _base(self) -> tuple[Model | None, Manifest]:
        """What a teaching starts from."""
        if not self.workspace.active_number():
            return None, self._active.first_manifest(self._preset or Preset())
        if self._preset:
            _require_same_model(self._preset, self.model.manifest)
        return self.model, self.model.manifest


def _require_same_model(preset: Preset, manifest: Manifest) -> None:
    preset.require_match(manifest.preset)
    if preset.weights and locate_weights(preset).sha256 != manifest.weights_sha256:
        raise InspectorError(f"The workspace was taught with other weights than {preset.weights}.")
