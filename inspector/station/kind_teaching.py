"""Teaching and forgetting a product's kinds. No verdict depends on them, so none can do harm."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from inspector.detection.backbone import Backbone
from inspector.devices.image_files import ShotFile
from inspector.domain.errors import InspectorError
from inspector.domain.kinds import Example, Method, TaughtKinds
from inspector.domain.progress import Progress, track
from inspector.domain.results import THRESHOLD
from inspector.imaging.pixels import pixel_digest
from inspector.naming.features import describe
from inspector.naming.namer import UNITS_FOR_A_KIND, Crop, Curriculum, Namer
from inspector.naming.surprisenet import CapacityError
from inspector.station.kind_folders import Gathered
from inspector.station.prefetch import prefetch
from inspector.workspace.database import Version
from inspector.workspace.defect_names import DefectNames
from inspector.workspace.workspace import Workspace


@dataclass(frozen=True)
class KindsReport:
    version: int
    product: str
    kinds: TaughtKinds
    added: list[Example]
    duplicates: int
    left_out: list[str]  # Each with its cause

    def notes(self) -> list[str]:
        """What a person should know, a sentence each."""
        known = f", {self.duplicates} already known" if self.duplicates else ""
        added = f"{len(self.added)} defects added{known}"
        return [
            f"{self.product}: {added}; version {self.version} is active.",
            *(f"Left out: {cause}" for cause in self.left_out),
            *(
                f"Learned from its strongest region, though it is within the limits: {one.file}"
                for one in self.added
                if one.defect.score < THRESHOLD
            ),
            *self.kinds.describe(),
        ]


@dataclass(frozen=True)
class KindTeacher:
    """Works on a workspace whose lock is held."""

    workspace: Workspace
    backbone: Backbone
    progress: Progress

    def add(
        self, base: Version, product: str, gathered: Gathered, method: Method | None
    ) -> KindsReport:
        """One batch. A defect that was taught under another name takes the new one."""
        before, left_out = base.manifest.recipe(product).kinds, [*gathered.left_out]
        known = {(one.key, one.kind) for one in before.examples}
        offered = _without_two_names([example for example, _ in gathered.examples], left_out)
        new = {one.key: one for one in offered if (one.key, one.kind) not in known}
        duplicates = len(offered) - len(new)
        others = [one for one in before.examples if one.key not in new]
        added = _of_enough_units([*new.values()], others, left_out)
        kinds = before.changed(method=method or before.method)
        if not (added or duplicates or (others and kinds != before)):
            cause = f"Nothing could be taught. Left out: {left_out[0]}" if left_out else ""
            raise InspectorError(cause or "There are no named defects to teach.")
        files = dict(gathered.examples)
        for example in added:
            self._keep_image(example, files[example])
        number = base.number
        if added or kinds != before:
            kinds = self._with_batch(before, kinds, added)
            listed = ", ".join(Counter(one.kind for one in added or kinds.examples))
            number = self._release(base, product, kinds, f"taught {product} the kinds {listed}")
        return KindsReport(number, product, kinds, added, duplicates, left_out)

    def forget(self, base: Version, product: str, names: Collection[str]) -> int:
        """Whole kinds, or the examples from some files."""
        kinds = base.manifest.recipe(product).kinds
        if unknown := set(names) - {name for e in kinds.examples for name in (e.kind, e.file)}:
            raise InspectorError(f"{product} was taught no kind or example named {min(unknown)}.")
        gone = {one for one in kinds.examples if one.kind in names or one.file in names}
        kinds = self.relearned(_in_one_batch(kinds, [e for e in kinds.examples if e not in gone]))
        note = f"{product} forgot the kinds or examples {', '.join(names)}"
        number = self._release(base, product, kinds, note)
        DefectNames(self.workspace.database.connection).withdraw(product, gone)
        return number

    def relearned(self, kinds: TaughtKinds) -> TaughtKinds:
        """With a namer that is made anew from the examples' images."""
        namer = Namer(Curriculum(method=kinds.method))
        for batch in kinds.batches:
            namer = self._taught(namer, batch)
        return kinds.changed(sha256=self.workspace.store_namer(namer) if kinds.batches else None)

    def _with_batch(
        self, before: TaughtKinds, kinds: TaughtKinds, added: Sequence[Example]
    ) -> TaughtKinds:
        keys = {one.key for one in added}
        kept = [one for one in before.examples if one.key not in keys]
        if not before.sha256 or kinds.method != before.method or kept != before.examples:
            return self.relearned(_in_one_batch(kinds, [*kept, *added]))
        namer = self._taught(self.workspace.load_namer(before.sha256), added)
        sha256 = self.workspace.store_namer(namer)
        return kinds.changed(batches=[*kinds.batches, added], sha256=sha256)

    def _taught(self, namer: Namer, batch: Sequence[Example]) -> Namer:
        read = zip(batch, prefetch(self.workspace.read_image, batch), strict=True)
        crops = [
            Crop(one.kind, describe(self.backbone, pixels, one.bit_depth, one.defect), one.unit)
            for one, pixels in track(read, len(batch), "Describing the defects", self.progress)
        ]
        try:
            return namer.taught(crops, self.progress)
        except CapacityError as error:
            raise CapacityError(f"{error} The other methods have no such limit.") from error

    def _keep_image(self, example: Example, file: ShotFile) -> None:
        pixels, data = file.read()
        if pixel_digest(pixels) != example.digest:
            raise InspectorError(f"{file.name} changed while it was being taught.")
        self.workspace.store_image(example.digest, example.suffix, data)

    def _release(self, base: Version, product: str, kinds: TaughtKinds, note: str) -> int:
        """The new version shares the tensors of the one under it."""
        manifest = base.manifest.with_recipe(base.manifest.recipe(product).changed(kinds=kinds))
        workspace = self.workspace
        return workspace.database.add_version(
            manifest, base.sha256, [], note, workspace.who, as_candidate=workspace.is_draft
        )


def _in_one_batch(kinds: TaughtKinds, examples: Sequence[Example]) -> TaughtKinds:
    """A kind that is left with one unit cannot be learned."""
    left_out: list[str] = []
    if _of_enough_units(examples, [], left_out) != [*examples]:
        raise InspectorError(f"Nothing was changed, because of what would be left of {left_out[0]}")
    return kinds.changed(batches=[examples] if examples else [])


def _without_two_names(examples: Sequence[Example], left_out: list[str]) -> list[Example]:
    names = Counter(key for key, _ in {(one.key, one.kind) for one in examples})
    doubled = [one.file for one in examples if names[one.key] > 1]
    left_out += [f"{file}: The same image stands under another kind." for file in doubled]
    return [one for one in examples if names[one.key] == 1]


def _of_enough_units(
    new: Sequence[Example], known: Sequence[Example], left_out: list[str]
) -> list[Example]:
    units = Counter(kind for kind, _ in {(one.kind, one.unit) for one in (*known, *new)})
    few = sorted({one.kind for one in new if units[one.kind] < UNITS_FOR_A_KIND})
    left_out += [f"{kind}: A kind needs defects from {UNITS_FOR_A_KIND} units." for kind in few]
    return [one for one in new if one.kind not in few]
