"""Naming the product that a stopped unit looks like: the coreset's task labels, or SurpriseNet.

Each set in turn stays untaught and is the unknown object. Test images of the others, good and
defective, should get their own set's name; the unknown ones and blank frames should get none.
SurpriseNet learns the patches of each set as a task, and answers with the least mean reconstruction
error, if that is within a bound on the errors of taught images that it did not train on.
The task labels are judged as the product uses them, with its limits of identity and contrast.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from torch import Tensor

from benchmarks.common import datasets_from_arguments, embedding_once
from inspector import Station
from inspector.detection.observation import Observation
from inspector.devices.folder_camera import FolderCamera
from inspector.grading.limits import prediction_limit
from inspector.grading.resemblance import resembled_product
from inspector.imaging.decoding import read_image
from inspector.naming.networks import Architecture
from inspector.naming.surprisenet import EqPrune, Plan, SurpriseNet
from inspector.naming.training import Examples, Schedule
from inspector.station.datasets import Dataset
from inspector.station.inspection import Inspection

Guess = Callable[[Observation], str | None]

TAUGHT, HELD_BACK, TESTED, EVERY_PATCH = 18, 6, 20, 5
SCHEDULE = Schedule(epochs=6, retraining_epochs=3, batch=64, rate=8e-4)
BOUND_RATE = 0.0004  # As the identity check's
GRAYS = (0, 30, 128, 255)


def thinned[T](items: Sequence[T], count: int) -> list[T]:
    return [items[place] for place in np.linspace(0, len(items) - 1, count).astype(int)]


def observed(inspection: Inspection, paths: Sequence[Path]) -> list[Observation]:
    return [inspection.observe(read_image(path, path.name)[0]) for path in paths]


def blank_frames(inspection: Inspection) -> list[Observation]:
    noise = np.random.default_rng(0).normal(0, 2, (480, 640))
    frames = (np.clip(gray + share * noise, 0, 255) for gray in GRAYS for share in (0, 1))
    return [inspection.observe(frame.astype(np.uint8)) for frame in frames]


def by_task_labels(inspection: Inspection) -> Guess:
    model, task = inspection.model, inspection.recipe.tasks[0]
    return lambda seen: resembled_product(model, seen, model.measure(seen, task)[1])


def by_surprisenet(inspection: Inspection, sets: Sequence[Dataset]) -> Guess:
    def patches(seen: Observation) -> Tensor:
        rows = seen.embeddings[::EVERY_PATCH].cpu()
        return rows * rows.shape[1] ** 0.5

    taught = [[*map(patches, observed(inspection, thinned(s.train, TAUGHT)))] for s in sets]
    shape = Architecture(inputs=taught[0][0].shape[1], classes=len(sets), width=256, latent=64)
    network = SurpriseNet.untrained(Plan(architecture=shape, pruning=EqPrune(tasks=len(sets))))
    stride = TAUGHT // HELD_BACK
    for label, images in enumerate(taught):
        rows = torch.cat([image for place, image in enumerate(images) if place % stride])
        network = network.learned(Examples(rows, torch.full((len(rows),), label)), SCHEDULE)

    def errors(rows: Tensor) -> list[float]:
        return network.infer(rows)[0].mean(1).tolist()

    bounds = [
        prediction_limit([errors(image)[task] for image in images[::stride]], BOUND_RATE)
        for task, images in enumerate(taught)
    ]

    def guess(seen: Observation) -> str | None:
        error, task = min(zip(errors(patches(seen)), range(len(sets)), strict=True))
        return sets[task].name if bounds[task].scale(error) <= 1 else None

    return guess


def main() -> None:
    datasets = datasets_from_arguments(__doc__)
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with embedding_once(), TemporaryDirectory() as scratch:
        for unknown in datasets:
            station = Station(Path(scratch, unknown.name))
            known = [one for one in datasets if one is not unknown]
            for one in known:
                camera = FolderCamera.of_files(one.name, thinned(one.train, TAUGHT))
                station.teach(one.name, camera, kind="part", accept=True)
            inspection = station.inspection(known[0].name)
            cases = [("blank frames", "", seen) for seen in blank_frames(inspection)]
            for one in datasets:
                group = "unknown objects" if one is unknown else "taught products"
                paths = [image.path for image in thinned(one.test, TESTED)]
                cases += [(group, one.name, seen) for seen in observed(inspection, paths)]
            for method, guess in (
                ("task labels", by_task_labels(inspection)),
                ("SurpriseNet", by_surprisenet(inspection, known)),
            ):
                for group, truth, seen in cases:
                    named = guess(seen)
                    outcome = "none" if named is None else "right" if named == truth else "wrong"
                    tallies[method, group][outcome] += 1
    for (method, group), tally in sorted(tallies.items()):
        print(f"{method}, {group}:", *(f"{tally[o]} {o}" for o in ("right", "none", "wrong")))


if __name__ == "__main__":
    main()
