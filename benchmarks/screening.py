"""Whether teaching learns a stain that a third of the parts share, or one that grows slowly.

Each set is taught from 30 random training images. Ten others, stained, are inspected afterwards.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.common import datasets_from_arguments, embedding_once
from inspector import Station, Verdict
from inspector.domain.errors import HarmError
from inspector.domain.shots import Pixels
from inspector.imaging.decoding import read_image, write_image

SEED = 109
OPACITY, DRIFT_STEP, DRIFT_UPDATES = 0.8, 0.04, 10


def paint_stain(pixels: Pixels, opacity: float) -> Pixels:
    """Paint a disc near the middle, 8% of the shorter side across, in the opposite shade."""
    height, width = pixels.shape[:2]
    mask = np.zeros((height, width), np.float32)
    cv2.circle(mask, (width * 9 // 20, height * 11 // 20), min(width, height) // 25, 1, -1)
    shade = 0 if pixels[mask > 0].mean() > 100 else 255
    mask = cv2.GaussianBlur(mask, (0, 0), 1.5).reshape(height, width, *[1] * (pixels.ndim - 2))
    return (pixels + (shade - pixels.astype(np.float32)) * mask * opacity).astype(np.uint8)


def teach_images(station: Station, images: Sequence[Pixels]) -> list[int] | None:
    """Return the indices that were set aside, or None if the teaching was refused."""
    with TemporaryDirectory() as scratch:
        for index, pixels in enumerate(images):
            write_image(Path(scratch, f"{index}.png"), pixels)
        try:
            report = station.teach("part", scratch, kind="part")
        except HarmError:
            return None
    return [int(Path(file).stem) for file in report.set_aside]


def count_passes(station: Station, images: Sequence[Pixels]) -> int:
    stained = (paint_stain(pixels, OPACITY) for pixels in images)
    return sum(station.inspect("part", pixels).verdict is Verdict.PASS for pixels in stained)


def measure_set(name: str, paths: Sequence[Path], scratch: Path) -> str:
    order = np.random.default_rng(SEED).permutation(len(paths))
    images = [read_image(paths[index], name)[0] for index in order[:70]]
    taught, unseen, spare = images[:30], images[30:40], images[40:]
    clean, shared = Station(scratch / "clean"), Station(scratch / "shared")
    if (aside := teach_images(clean, taught)) is None:
        return f"{name} | refused"
    cells = [name, f"{len(aside)}", f"{count_passes(clean, unseen)}"]
    aside = teach_images(shared, [*(paint_stain(p, OPACITY) for p in taught[:10]), *taught[10:]])
    if aside is None:
        cells += ["refused", ""]
    else:
        stained = sum(index < 10 for index in aside)
        cells += [f"{stained} + {len(aside) - stained}", f"{count_passes(shared, unseen)}"]
    if len(spare) == 3 * DRIFT_UPDATES:
        accepted = 0
        for step in range(DRIFT_UPDATES):
            batch = [
                paint_stain(p, DRIFT_STEP * (step + 1)) for p in spare[3 * step : 3 * step + 3]
            ]
            accepted += teach_images(clean, batch) is not None
        cells += [f"{accepted}", f"{count_passes(clean, unseen)}"]
    return " | ".join(cells)


def main() -> None:
    print("set | clean: set aside | pass | shared: set aside | pass | drift: accepted | pass")
    with embedding_once():
        for dataset in datasets_from_arguments(__doc__):
            with TemporaryDirectory() as scratch:
                print(measure_set(dataset.name, dataset.train, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
