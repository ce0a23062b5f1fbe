"""Adding one unit to a workspace of 20 products, with the recalibration of them all.

Each product is 30 images of one of the sets, turned and recoloured in a way of its own.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.common import datasets_from_arguments, seconds
from inspector import Station
from inspector.domain.shots import Pixels
from inspector.imaging.decoding import read_image, write_image
from inspector.station.datasets import Dataset

PRODUCTS, UNITS, ADDED = 20, 30, 4


def varied(pixels: Pixels, variant: int) -> Pixels:
    turned = np.rot90(pixels, variant)
    coloured = np.roll(turned, variant, axis=2) if turned.ndim == 3 else turned
    return np.ascontiguousarray(255 - coloured if variant // 2 % 2 or variant > 3 else coloured)


def teach_products(datasets: list[Dataset], scratch: Path) -> None:
    station = Station(scratch / "workspace")
    for product in range(PRODUCTS):
        variant, place = divmod(product, len(datasets))
        for number, path in enumerate(datasets[place].train[: UNITS + (product < ADDED)]):
            folder = scratch / f"{'first' if number < UNITS else 'later'}-{product}"
            write_image(folder / f"{number}.jpg", varied(read_image(path, path.name)[0], variant))
        first = scratch / f"first-{product}"
        station.teach(f"product {product}", first, kind="part", accept=True, grow=False)


def time_additions(scratch: Path) -> None:
    station = Station(scratch / "workspace")
    device = station.inspection("product 0").backbone.device
    for product in range(ADDED):
        # Into a candidate, as the window does it: harm is then shown, and not learned away.
        add = partial(station.draft.teach, f"product {product}", scratch / f"later-{product}")
        taken, entries = seconds(add), len(station.model.bank.entries.keys)
        print(f"One more unit of product {product}, {entries:,} entries, {device}: {taken:.1f} s")


def main() -> None:
    with TemporaryDirectory() as scratch:
        teach_products(datasets_from_arguments(__doc__), Path(scratch))
        time_additions(Path(scratch))


if __name__ == "__main__":
    main()
