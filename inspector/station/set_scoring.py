"""Learning public sets in sequence, and scoring every set learned so far after each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from inspector.detection.observation import Observation
from inspector.detection.scores import anomaly_map
from inspector.detection.search import SHARED
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.errors import InspectorError
from inspector.domain.preset import Preset
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import Kind
from inspector.domain.results import Verdict
from inspector.domain.task import Measure
from inspector.imaging.decoding import read_image
from inspector.imaging.pixels import frame_size
from inspector.station.datasets import Dataset, LabelledImage
from inspector.station.inspection import Inspection
from inspector.station.metrics import PixelCounts, count_pixels
from inspector.station.station import Station
from inspector.workspace.cache import Cache


@dataclass(frozen=True)
class Scored:
    image: LabelledImage
    score: float
    measures: dict[str, float]  # Scaled so that each limit is 1
    rejected: bool
    pixels: PixelCounts | None


@dataclass(frozen=True)
class Stage:
    """How things stand after one more set."""

    sets: dict[str, list[Scored]]
    preset: Preset
    errors: list[str]


def learn_and_score(
    datasets: Sequence[Dataset], preset: Preset | None, progress: Progress
) -> Iterator[Stage]:
    """Teach each set as a part, in a temporary workspace whose coreset never grows."""
    with TemporaryDirectory(prefix="inspector-evaluate-") as scratch:
        station = Station(Path(scratch, "workspace"), preset)
        scorer = _Scorer(Cache(Path(scratch, "test-images")))
        for learned, dataset in enumerate(datasets, 1):

            def report(stage: str, done: int, total: int, number: int = learned) -> None:
                progress(f"Set {number} of {len(datasets)}: {stage}", done, total)

            taught = station.teach(
                dataset.name,
                FolderCamera.of_files(dataset.name, dataset.train),
                kind=Kind.PART,
                accept=True,
                grow=False,
                progress=report,
            )
            scorer.errors.update(dict.fromkeys(taught.skipped))
            sets = {
                one.name: list(scorer.score(station.inspection(one.name), one, report))
                for one in datasets[:learned]
            }
            yield Stage(sets, station.model.manifest.preset, list(scorer.errors))


@dataclass(frozen=True)
class _Scorer:
    """Embeds each test image once, however many stages score it."""

    cache: Cache
    observed: dict[Path, tuple[str, tuple[int, int]]] = field(default_factory=dict)
    errors: dict[str, None] = field(default_factory=dict)

    def score(
        self, inspection: Inspection, dataset: Dataset, progress: Progress
    ) -> Iterator[Scored]:
        has_masks = dataset.has_masks
        for image in track(dataset.test, len(dataset.test), f"Scoring {dataset.name}", progress):
            try:
                yield self._score_image(inspection, image, has_masks)
            except InspectorError as error:
                self.errors[str(error)] = None

    def _score_image(self, inspection: Inspection, image: LabelledImage, has_masks: bool) -> Scored:
        seen, size = self._observe(inspection, image.path)
        (task,) = inspection.recipe.tasks
        measures, matches = inspection.model.measure(seen, task)
        pixels = None
        if has_masks:
            mask = _read_mask(image.mask) if image.mask else None
            pixels = count_pixels(anomaly_map(matches.distances[SHARED]), size, mask)
        shot = inspection.grade(str(image.path), size, task, measures, matches)
        rejected = shot.verdict in (Verdict.FAIL, Verdict.ERROR)
        return Scored(image, measures[Measure.ANOMALY], shot.measures, rejected, pixels)

    def _observe(self, inspection: Inspection, path: Path) -> tuple[Observation, tuple[int, int]]:
        key, size = self.observed.get(path, (str(len(self.observed)), (0, 0)))
        seen = self.cache.observation(key)
        if seen is None:
            frame, _ = read_image(path, str(path))
            seen, size = inspection.observe(frame), frame_size(frame)
            self.cache.keep_observation(key, seen)
            self.observed[path] = key, size
        return seen, size


def _read_mask(path: Path) -> NDArray[np.bool_]:
    mask, _ = read_image(path, str(path))
    return np.asarray(mask.any(axis=2) if mask.ndim == 3 else mask, np.bool_)
