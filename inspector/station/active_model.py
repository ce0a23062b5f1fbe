"""The workspace's active version, loaded when it is first needed and shared between threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from inspector.detection.backbone import Backbone, identity_of
from inspector.domain.errors import DamagedModelError, InspectorError
from inspector.domain.manifest import Manifest
from inspector.domain.preset import Preset
from inspector.grading.model import Model
from inspector.station.inspection import Inspection
from inspector.station.known_bad import recheck_known_bad
from inspector.station.versions import Versions
from inspector.workspace.database import Version
from inspector.workspace.workspace import Workspace

_PRODUCTS_KEPT_LOADED = 4  # A PLC may switch between a few from one unit to the next.


class ActiveModel:
    def __init__(self, workspace: Workspace, backbone_from: ActiveModel | None = None) -> None:
        self.workspace = workspace
        self._backbone_from = backbone_from
        self._loading = RLock()
        self._model: Model | None = None
        self._backbone: Backbone | None = None
        self._inspections: dict[str, Inspection] = {}

    def version(self) -> Version:
        version = self.workspace.active_version()
        if version is None:
            raise InspectorError(f"Nothing has been taught in {self.workspace.folder} yet.")
        return version

    def model(self) -> Model:
        with self._loading:
            if self._model is None or self._model.version != self.workspace.active_number():
                with self._offering_the_last_good():
                    self._model = self.workspace.load_model(self.version())
                self._inspections = {}
            return self._model

    def inspection(self, product: str) -> Inspection:
        """The product, fixed at the version that is active now."""
        with self._loading:
            model = self.model()
            model.manifest.recipe(product)  # An unknown name is refused before the slow part.
            if (inspection := self._inspections.pop(product, None)) is None:
                with self._offering_the_last_good():
                    inspection = self._inspection_of(model, product)
            recent = [*self._inspections.items(), (product, inspection)]
            self._inspections = dict(recent[-_PRODUCTS_KEPT_LOADED:])
            return inspection

    @contextmanager
    def _offering_the_last_good(self) -> Iterator[None]:
        try:
            yield
        except DamagedModelError as error:
            is_active = not (self.workspace.is_draft and self.workspace.candidate_number())
            if is_active and (number := Versions(self.workspace).last_good()):
                raise DamagedModelError(
                    f"{error} Version {number} is the last good one: go back to it on the Model "
                    f"page, or with `inspector activate {number}`."
                ) from error
            raise

    def inspection_at(self, number: int, product: str) -> Inspection:
        """Of any stored version, loaded anew."""
        model = self.workspace.load_model(self.workspace.database.version(number))
        return self._inspection_of(model, product)

    def _inspection_of(self, model: Model, product: str) -> Inspection:
        backbone = self.backbone(model.manifest)
        inspection = Inspection.of(self.workspace, model, backbone, product)
        return recheck_known_bad(self.workspace, inspection).naming(self.workspace)

    def first_manifest(self, preset: Preset) -> Manifest:
        if self._backbone_from:
            return self._backbone_from.first_manifest(preset)
        backbone = self._backbone = Backbone(preset)
        return Manifest(
            preset=self.workspace.adopt_weights(backbone.preset), weights_sha256=backbone.checksum
        )

    def backbone(self, manifest: Manifest) -> Backbone:
        if self._backbone_from:
            return self._backbone_from.backbone(manifest)
        preset = manifest.preset
        wanted = identity_of(preset, manifest.weights_sha256)
        with self._loading:
            if self._backbone is None or self._backbone.identity != wanted:
                located = self.workspace.with_weights_located(preset)
                self._backbone = Backbone(located, sha256=manifest.weights_sha256)
            if self._backbone.identity != wanted:
                raise InspectorError(
                    f"The weights of {preset.backbone} on this computer are not those that the "
                    "workspace was taught with."
                )
            return self._backbone
