"""Peak resident memory against the bank's size, and against the number of images taught.

Teaching uses the first set named. Each case runs in a process of its own.
"""

import multiprocessing
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import torch

from benchmarks.common import datasets_from_arguments
from inspector import Coreset, Station
from inspector.detection.distances import snap_to_grid

PATCHES, DIMENSIONS = 784, 384


def stream(size: int, images: int) -> None:
    torch.manual_seed(0)
    coreset = Coreset(size)
    for _ in range(images):
        coreset.update(snap_to_grid(torch.randn(PATCHES, DIMENSIONS)))


def teach_and_replay(paths: list[Path]) -> None:
    with TemporaryDirectory() as scratch:
        folder, station = Path(scratch, "images"), Station(Path(scratch, "workspace"))
        folder.mkdir()
        for path in paths:
            shutil.copy(path, folder)
        station.teach("part", folder, kind="part")
        station.replay("part", folder, Path(scratch, "out"))


def peak_megabytes(work: Callable[..., None], *arguments: object) -> float:
    child = multiprocessing.get_context("spawn").Process(target=work, args=arguments)
    child.start()
    watched, peak = psutil.Process(child.pid), 0
    while child.is_alive():
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.005)
    if child.exitcode:
        raise SystemExit(child.exitcode)
    return peak / 1e6


def main() -> None:
    train = datasets_from_arguments(__doc__)[0].train
    idle = peak_megabytes(stream, 2, 1)
    print(f"Above the {idle:.0f} MB of the loaded libraries:")
    for size, images in [
        (10_000, 120),
        (20_000, 120),
        (40_000, 120),
        (80_000, 120),
        (10_000, 1200),
    ]:
        used = peak_megabytes(stream, size, images) - idle
        print(
            f"{size:6,} entries, {images:4} images: {used:4.0f} MB, {used / size * 1e3:.0f} kB each"
        )
    for count in (len(train) // 8, len(train) // 2, len(train)):
        used = peak_megabytes(teach_and_replay, train[:count]) - idle
        print(f"teach and replay {count:4} images: {used:4.0f} MB")


if __name__ == "__main__":
    main()
