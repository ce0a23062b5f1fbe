"""Teach sets in turn with default settings, then see what each product passes.

Strangers are resized to the product's frame, so that its frame-size check cannot stop them.
"""

import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.common import datasets_from_arguments
from inspector import Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.shots import Pixels
from inspector.imaging.decoding import read_image

GOOD_STRANGERS_PER_SET = 50


def read(paths: Iterable[Path]) -> Iterable[Pixels]:
    return (read_image(path, path.name)[0] for path in paths)


def blanks(width: int, height: int) -> Iterable[Pixels]:
    """Black to white, with and without sensor noise."""
    random = np.random.default_rng(0)
    for gray in range(0, 256, 17):
        for noise in (0, 3):
            yield random.normal(gray, noise, (height, width)).clip(0, 255).astype(np.uint8)


def failed(station: Station, product: str, frames: Iterable[Pixels]) -> str:
    verdicts = [station.inspect(product, frame).verdict for frame in frames]
    return f"{verdicts.count(Verdict.FAIL)} of {len(verdicts)}"


def main() -> None:
    datasets = datasets_from_arguments(__doc__)
    with TemporaryDirectory() as workspace:
        station = Station(workspace)
        for dataset in datasets:
            start = time.perf_counter()
            camera = FolderCamera.of_files(dataset.name, dataset.train)
            report = station.teach(dataset.name, camera, kind="part")
            print(*report.notes(), f"{time.perf_counter() - start:.0f} s", sep="\n", flush=True)
        good = {one.name: [test.path for test in one.test if not test.bad] for one in datasets}
        for dataset in datasets:
            name = dataset.name
            size = station.products[name].frame_size or (400, 400)
            others = [
                p for other in good if other != name for p in good[other][:GOOD_STRANGERS_PER_SET]
            ]
            strangers = (cv2.resize(f, size, interpolation=cv2.INTER_AREA) for f in read(others))
            print(
                f"{name} fails: good {failed(station, name, read(good[name]))}, "
                f"bad {failed(station, name, read(t.path for t in dataset.test if t.bad))}, "
                f"strangers {failed(station, name, strangers)}, "
                f"blank {failed(station, name, blanks(*size))}",
                flush=True,
            )


if __name__ == "__main__":
    main()
