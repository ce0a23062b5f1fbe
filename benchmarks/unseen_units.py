"""Check the stated false-reject rate against good units that were never taught.

Each set teaches a random 30 of its training images and inspects the rest.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import datasets_from_arguments
from inspector import Station, Verdict
from inspector.devices.folder_camera import FolderCamera

TAUGHT, SEED = 30, 2027


def show(station: Station, name: str, verdicts: Sequence[Verdict]) -> None:
    stated = station.products[name].false_rejects
    assert stated
    rejected = len(verdicts) - verdicts.count(Verdict.PASS)
    print(
        f"{name}: stated at most {stated.at_most:.1%}; unseen good units rejected "
        f"{rejected} of {len(verdicts)} ({rejected / len(verdicts):.1%})",
        flush=True,
    )


def main() -> None:
    datasets = datasets_from_arguments(__doc__)
    with TemporaryDirectory() as scratch:
        station = Station(Path(scratch, "workspace"))
        for dataset in datasets:
            images = random.Random(SEED).sample(dataset.train, len(dataset.train))
            station.teach(dataset.name, FolderCamera.of_files("good", images[:TAUGHT]), kind="part")
            verdicts = [station.inspect(dataset.name, path).verdict for path in images[TAUGHT:]]
            show(station, dataset.name, verdicts)


if __name__ == "__main__":
    main()
