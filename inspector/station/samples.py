"""Logged images, plain or with a synthetic defect, as observations."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from inspector.detection.backbone import Backbone
from inspector.detection.lookalikes import signature
from inspector.detection.observation import Observation, observe
from inspector.domain.geometry import Box, Geometry, Pose
from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.recipe import Kind, Recipe
from inspector.grading.station_faults import PanelShot
from inspector.imaging.canvas import hide_masks
from inspector.imaging.pixels import Thumbnail, frame_size, thumbnail
from inspector.imaging.synthetic_defects import paint_defect
from inspector.station.prefetch import prefetch
from inspector.station.taught_shots import TaughtShots
from inspector.workspace.workspace import Workspace


@dataclass(frozen=True)
class Sample:
    entry: LogEntry
    kind: Kind
    task: int
    defect_seed: int | None = None
    masking: tuple[Geometry, tuple[Box, ...]] | None = None

    @classmethod
    def of(cls, recipe: Recipe, entry: LogEntry, defect_seed: int | None = None) -> Sample:
        task, masks = recipe.task(entry.level), recipe.layout.masks
        assert task
        masking = (recipe.geometry, masks) if recipe.geometry and masks else None
        return cls(entry, recipe.kind, task.id, defect_seed, masking)

    @property
    def name(self) -> str:
        """Unique among the samples of a released version."""
        return f"{self.entry.id}-{self.defect_seed}"


def as_samples(manifest: Manifest, entries: Iterable[LogEntry]) -> list[Sample]:
    return [Sample.of(manifest.products[entry.product], entry) for entry in entries]


def signatures_key(task: int) -> str:
    return f"signatures-{task}"


class Observer:
    """Runs the backbone once for each sample, and the cache after that."""

    def __init__(self, workspace: Workspace, backbone: Backbone, log: Sequence[LogEntry]) -> None:
        self._workspace = workspace
        self.backbone = backbone
        self.shots = TaughtShots(workspace, log)

    def cache_key(self, sample: Sample) -> str:
        picture = (sample.entry.digest, sample.entry.bit_depth, sample.defect_seed)
        described = repr((picture, sample.kind.value, self.backbone.identity))
        described += repr(sample.masking) if sample.masking else ""
        # A known-bad shot must be caught as the line sees it today. Any precision will do to learn.
        described += "" if sample.entry.good else self.backbone.arithmetic
        return hashlib.sha256(described.encode()).hexdigest()

    def observe(self, samples: Sequence[Sample]) -> Iterator[tuple[Sample, Observation]]:
        for sample, (loaded, is_new) in zip(samples, prefetch(self._load, samples), strict=True):
            seen = loaded if isinstance(loaded, Observation) else self._see(sample, loaded)
            if is_new:
                self._workspace.cache.keep_observation(self.cache_key(sample), seen)
            yield sample, seen

    def signatures(self, samples: Sequence[Sample]) -> Tensor:
        """A row for each of one task's samples."""
        cache, key = self._workspace.cache, signatures_key(samples[0].task)
        kept, names = cache.tensors(key), [self.cache_key(sample) for sample in samples]
        missing = [one for one, name in zip(samples, names, strict=True) if name not in kept]
        for sample, seen in self.observe(missing):
            kept[self.cache_key(sample)] = signature(seen.embeddings)
        if missing:
            cache.keep_tensors(key, {name: kept[name] for name in names})
        return torch.stack([kept[name] for name in names])

    def _load(self, sample: Sample) -> tuple[Observation | Thumbnail, bool]:
        """And whether it is new to the cache."""
        if cached := self._workspace.cache.observation(self.cache_key(sample)):
            return cached, False
        image = self._picture(sample)
        # A GPU is best fed from these threads. On a CPU, one backbone already has every core.
        return self._see(sample, image) if self.backbone.device.type == "cuda" else image, True

    def _see(self, sample: Sample, image: Thumbnail) -> Observation:
        return observe(self.backbone, image, sample.kind)

    def _picture(self, sample: Sample) -> Thumbnail:
        pixels = self.shots.pixels(sample.entry)
        image = thumbnail(pixels, self.backbone.input_size, sample.entry.bit_depth)
        if sample.masking:
            geometry, masks = sample.masking
            shot = PanelShot.of(pixels, sample.entry.bit_depth, geometry)
            pose = self.shots.pose(sample.entry, shot, geometry) or Pose()
            image = hide_masks(image, frame_size(pixels), geometry, masks, pose)
        return image if sample.defect_seed is None else paint_defect(image, sample.defect_seed)
