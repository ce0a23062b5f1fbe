"""anomalib's PatchCore with its default settings, for comparison. Needs the `benchmarks` extra."""

import logging
import time
import warnings
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import torch
from anomalib.data import Folder
from anomalib.data.utils import read_image
from anomalib.engine import Engine
from anomalib.models import Patchcore
from anomalib.models.components.sampling import KCenterGreedy

logging.disable(logging.WARNING)
warnings.filterwarnings("ignore", module="lightning|anomalib|torchvision")


@dataclass(frozen=True)
class Taught:
    seconds: float
    model: Patchcore
    # Of its selection's equal steps. Under 1, the rest of `seconds` is projected, and the bank has
    # its full size but arbitrary entries.
    share_done: float = 1

    def score(self, path: Path) -> float:
        """File to score and map, as `TorchInferencer.predict` does it."""
        with torch.inference_mode():
            image = read_image(path, as_tensor=True)[None].to(self.model.device)
            return float(self.model(image).pred_score)


class _OutOfPatienceError(Exception):
    pass


def teach(good: Path, scratch: Path, patience: float) -> Taught:
    """Without the validation that would give it a threshold, which is to its advantage."""
    step, began, steps = KCenterGreedy.update_distances, [], [0, 0]

    def counted(sampler: KCenterGreedy, cluster_center: torch.Tensor) -> None:
        began[:] = began or [time.perf_counter()]
        steps[:] = steps[0] + 1, sampler.coreset_size
        step(sampler, cluster_center)
        if time.perf_counter() - began[0] > patience:
            raise _OutOfPatienceError

    start = time.perf_counter()
    data = Folder("part", good, test_split_mode="none", val_split_mode="none", num_workers=0)
    model = Patchcore(post_processor=False, evaluator=False, visualizer=False)
    engine = Engine(
        default_root_dir=scratch,
        limit_val_batches=0,
        enable_progress_bar=False,
        enable_model_summary=False,
    )
    try:
        with patch.object(KCenterGreedy, "update_distances", counted):
            engine.fit(model, datamodule=data)
    except _OutOfPatienceError:
        done = steps[0] / steps[1]
        taken = began[0] - start + (time.perf_counter() - began[0]) / done
        model.model.memory_bank = model.model.memory_bank[: steps[1]].clone()
    else:
        taken, done = time.perf_counter() - start, 1
    return Taught(taken, model.to(engine.trainer.strategy.root_device).eval(), done)
