"""The coreset update on real features: time per swap against the literal form, then long streams.

Ours is all the time spent learning every training image, divided by its swaps: several images at
once, as teaching does, and then one `update` an image. The literal form is timed on the first swaps
of each set, from the same bank. All are warmed up first. The long streams, which run on a GPU only,
add mirrored images to make up their number.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import batched
from statistics import median

import numpy as np
import torch
from torch import Tensor

from benchmarks.common import datasets_from_arguments
from inspector import Coreset, Preset
from inspector.detection.backbone import Backbone
from inspector.detection.memory import IMAGES_AT_ONCE, Learner
from inspector.domain.recipe import Kind
from inspector.imaging.decoding import read_image
from inspector.imaging.pixels import bit_depth, thumbnail
from inspector.station.datasets import Dataset
from tests.literal_cadic import literal_swap

SIZE = 10_000
LITERAL_SWAPS = 5
LONG_STREAM = 3_629  # The training images of MVTec AD
LONG_STREAM_SIZES = (10_000, 20_000, 100_000)
MIRRORS = ((), (1,), (0,), (0, 1))

Sets = dict[str, list[Tensor]]


@dataclass(frozen=True)
class SwapTimes:
    """Seconds for one swap."""

    swaps: int
    taught: float
    one_by_one: float
    literal: float

    def __str__(self) -> str:
        taught, one_by_one = (
            f"{each * 1e6:6.1f} µs ({self.literal / each:,.0f}×)"
            for each in (self.taught, self.one_by_one)
        )
        return (
            f"{self.swaps:7,} swaps  literal {self.literal * 1000:.2f} ms  "
            f"as taught {taught}  one by one {one_by_one}"
        )


def seconds_for(work: Callable[[], object], device: torch.device) -> float:
    wait = torch.cuda.synchronize if device.type == "cuda" else lambda: None
    wait()
    start = time.perf_counter()
    work()
    wait()
    return time.perf_counter() - start


def time_literal(bank: Tensor, batch: Tensor) -> float:
    swap = partial(literal_swap, bank, batch)
    swap()
    return median(seconds_for(swap, bank.device) for _ in range(LITERAL_SWAPS))


def learn(coreset: Coreset, images: list[Tensor], at_once: int) -> None:
    for batch in batched(images, at_once, strict=False):
        coreset.update_each(batch)


def time_swaps(sets: Sets, size: int = SIZE) -> dict[str, SwapTimes]:
    """For each set that made swaps, in order, and then for "all". Takes embeddings by set."""
    first = next(iter(sets.values()))
    device, filling = first[0].device, -(-size // len(first[0]))
    Coreset(size).update_each(first[: filling + 2])
    taught, one_by_one, times, totals = Coreset(size), Coreset(size), {}, np.zeros(2)
    for name, images in sets.items():
        swaps_before, literal = taught.swaps, None
        seconds = np.array([seconds_for(partial(learn, taught, images, IMAGES_AT_ONCE), device), 0])
        for image in images:
            if literal is None and len(one_by_one) == size:
                literal = time_literal(one_by_one.vectors, image)
            seconds[1] += seconds_for(partial(one_by_one.update, image), device)
        totals += seconds
        if literal and (swaps := taught.swaps - swaps_before):
            together, singly = seconds / swaps
            times[name] = SwapTimes(swaps, together, singly, literal)
    if not times:
        raise SystemExit(f"These sets make no swaps in a bank of {size:,}: give more images.")
    if not torch.equal(taught.vectors, one_by_one.vectors):
        raise SystemExit("Several images at once gave another bank than one by one.")
    fastest = min(one.literal for one in times.values())
    together, singly = totals / taught.swaps
    return times | {"all": SwapTimes(taught.swaps, together, singly, fastest)}


def time_learning(sets: Sets, size: int) -> float:
    """Seconds for the shared bank and the reserves together, with each set a part."""

    def teach() -> None:
        learner = Learner(Preset(coreset_size=size))
        for task, images in enumerate(sets.values()):
            for source, image in enumerate(images):
                learner.learn(image, task, source, Kind.PART)
        learner.memory()

    return seconds_for(teach, next(iter(sets.values()))[0].device)


def show_long_stream(sets: Sets, size: int) -> None:
    torch.cuda.reset_peak_memory_stats()
    held, seconds = torch.cuda.memory_allocated(), time_learning(sets, size)
    print(
        f"{sum(map(len, sets.values())):,} images, {size:7,} entries and reserves: {seconds:.2f} s"
        f"  peak {(torch.cuda.max_memory_allocated() - held) / 1e6:.0f} MB"
    )


def embeddings(backbone: Backbone, dataset: Dataset, count: int) -> Iterator[Tensor]:
    for number in range(count):
        lap, place = divmod(number, len(dataset.train))
        frame = read_image(dataset.train[place], dataset.train[place].name)[0]
        image = thumbnail(frame, backbone.input_size, bit_depth(frame))
        yield backbone.embed(np.flip(image, MIRRORS[lap % len(MIRRORS)]).copy())


def main() -> None:
    datasets, backbone = datasets_from_arguments(__doc__), Backbone(Preset())
    sets = {one.name: list(embeddings(backbone, one, len(one.train))) for one in datasets}
    for name, times in time_swaps(sets).items():
        print(f"{name:15} {times}")
    if backbone.device.type == "cuda":
        ends = np.cumsum([0, *(len(dataset.train) for dataset in datasets)])
        counts = np.diff(ends * LONG_STREAM // ends[-1])
        sets = {
            dataset.name: list(embeddings(backbone, dataset, count))
            for dataset, count in zip(datasets, counts, strict=True)
        }
        for size in LONG_STREAM_SIZES:
            show_long_stream(sets, size)


if __name__ == "__main__":
    main()
