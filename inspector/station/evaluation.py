"""The paper's figures for sets that are learned in sequence."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from inspector.domain.errors import InspectorError
from inspector.domain.preset import Preset
from inspector.domain.progress import Progress, silent
from inspector.station.datasets import find_datasets
from inspector.station.metrics import forgetting, image_auroc, mean_of_known, pixel_ap
from inspector.station.set_scoring import Scored, learn_and_score
from inspector.station.workbench import AnyPath

METRICS = ("image_auroc", "pixel_ap")


@dataclass(frozen=True)
class Scores:
    image_auroc: float | None
    pixel_ap: float | None
    good: int
    good_rejected: int
    bad: int
    bad_caught: int

    @classmethod
    def of(cls, images: Sequence[Scored]) -> Self:
        good = [one.rejected for one in images if not one.image.bad]
        bad = [one.rejected for one in images if one.image.bad]
        return cls(
            image_auroc([one.image.bad for one in images], [one.score for one in images]),
            pixel_ap([one.pixels for one in images if one.pixels is not None]),
            good=len(good),
            good_rejected=sum(good),
            bad=len(bad),
            bad_caught=sum(bad),
        )


@dataclass(frozen=True)
class Evaluation:
    preset: Preset
    stages: list[dict[str, Scores]]
    image_scores: dict[str, float]  # At the last stage, by path
    errors: list[str]

    def summary(self) -> dict[str, Any]:
        last = self.stages[-1]
        histories = {
            metric: [
                [getattr(stage[name], metric) for stage in self.stages if name in stage]
                for name in last
            ]
            for metric in METRICS
        }
        stages = [{name: asdict(one) for name, one in stage.items()} for stage in self.stages]
        return {
            "tasks": stages[-1],
            "mean": {m: mean_of_known([task[-1] for task in histories[m]]) for m in METRICS},
            "forgetting": {metric: forgetting(histories[metric]) for metric in METRICS},
            "stages": stages,
            "preset": self.preset.model_dump(mode="json"),
            "errors": self.errors,
            "image_scores": self.image_scores,
        }


def evaluate(
    sets: Sequence[AnyPath], preset: Preset | None = None, progress: Progress = silent
) -> Evaluation:
    """Teach each set as a part, in a temporary workspace whose coreset never grows."""
    datasets = find_datasets([Path(folder) for folder in sets])
    if not datasets:
        raise InspectorError("Name at least one set.")
    stages = []
    for stage in learn_and_score(datasets, preset, progress):
        stages.append({name: Scores.of(images) for name, images in stage.sets.items()})
    scores = {str(one.image.path): one.score for images in stage.sets.values() for one in images}
    return Evaluation(stage.preset, stages, scores, stage.errors)
