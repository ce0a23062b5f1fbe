"""What several benchmarks need."""

import argparse
import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from statistics import median
from unittest.mock import patch

import torch
from torch import Tensor

from inspector.detection.backbone import Backbone
from inspector.detection.hardware import best_device
from inspector.imaging.pixels import Thumbnail
from inspector.station.datasets import Dataset, find_datasets


def parser_with_sets(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sets", nargs="+", type=Path, help="as for `inspector evaluate`")
    return parser


def datasets_from_arguments(description: str | None) -> list[Dataset]:
    return find_datasets(parser_with_sets(description).parse_args().sets)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_float32(wanted: bool = True) -> AbstractContextManager[object]:
    """For the backbones that are loaded meanwhile."""
    forced = patch("inspector.detection.hardware.fastest_dtype", lambda device: torch.float32)
    return forced if wanted else nullcontext()


def show_agreement(pairs: list[tuple[float, float]]) -> None:
    """Of each shot's score in two ways of inspecting."""
    moved = [abs(first - second) for first, second in pairs if 0.8 < first < 1.25]
    changed = [round(first, 3) for first, second in pairs if (first > 1) != (second > 1)]
    print(
        f"The {len(moved)} scores from 0.8 to 1.25 move by {median(moved):.4f} typically and "
        f"{max(moved):.4f} at most. Of {len(pairs)} verdicts, those at {changed} change."
    )


@contextmanager
def embedding_once() -> Iterator[None]:
    """For runs that see the same images and are not timed. Takes 0.6 MB an image."""
    embed, kept = Backbone.embed, {}

    def remembered(backbone: Backbone, image: Thumbnail) -> Tensor:
        key = backbone.identity, backbone.precision, hashlib.sha256(image.tobytes()).digest()
        if key not in kept:
            kept[key] = embed(backbone, image).half().cpu()
        return kept[key].to(best_device()).float()

    with patch.object(Backbone, "embed", remembered):
        yield
