"""The measures of one shot, the same in calibration and in inspection."""

from collections.abc import Mapping
from dataclasses import dataclass

from torch import Tensor

from inspector.detection.observation import Observation
from inspector.detection.scores import equation_9, worst_patches
from inspector.detection.search import OWN, SHARED, Bank, Matches, Query
from inspector.domain.preset import Preset
from inspector.domain.recipe import ALWAYS_OVER
from inspector.domain.task import Measure, Task

Measures = dict[Measure, float]

DEFECT_MEASURES = {Measure.ANOMALY, Measure.FOREIGN}
LEVEL = "level"  # The score of a close level against the border


@dataclass(frozen=True)
class Reading:
    """A shot's measures, short of its identity, which needs the task's centre."""

    values: Measures
    mean_embedding: Tensor

    @classmethod
    def of(
        cls, seen: Observation, query: Query, matches: Matches, bank: Bank, preset: Preset
    ) -> Reading:
        distances = matches.distances
        if preset.image_score == "equation_9":
            anomaly = equation_9(bank, query, matches)
        else:
            anomaly = worst_patches(distances[SHARED])
        values = {
            Measure.ANOMALY: anomaly,
            Measure.FOREIGN: worst_patches(distances[OWN]),
            Measure.BRIGHTNESS: seen.brightness,
            Measure.CONTRAST: seen.contrast,
        }
        return cls(values, seen.embeddings.mean(dim=0))

    def measures(self, centre: Tensor) -> Measures:
        return self.values | {Measure.IDENTITY: float((self.mean_embedding - centre).norm())}


def scale_to_limits(measures: Measures, task: Task) -> Measures:
    scaled = {measure: task.limits[measure].scale(measures[measure]) for measure in Measure}
    return scaled | {measure: scaled[measure] / task.threshold for measure in DEFECT_MEASURES}


def defect_score(scaled: Mapping[str, float], task: Task) -> float:
    """From a shot's scaled measures, the threshold up to which it is rejected."""
    fixed = {*Measure, LEVEL} - DEFECT_MEASURES
    if not scaled or not all(value <= 1 for name, value in scaled.items() if name in fixed):
        return ALWAYS_OVER
    worst = max(value for name, value in scaled.items() if name not in fixed)
    return min(ALWAYS_OVER, worst * task.threshold)
