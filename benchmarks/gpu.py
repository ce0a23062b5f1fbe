"""On a GPU: learning 3,629 decoded images, the paper's preset, and agreement with the CPU.

Mirrored images make up the number. The paper's backbone has random weights here, which take as
long as its own.
"""

import json
import os
import subprocess
import sys
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import cv2
import timm
import torch
from safetensors.torch import save_file

from benchmarks.common import datasets_from_arguments, show_agreement
from benchmarks.update_speed import seconds_for
from inspector import Preset, Station
from inspector.detection.backbone import Backbone
from inspector.detection.memory import Learner
from inspector.detection.scores import anomaly_map, equation_9
from inspector.detection.search import SHARED, Bank, Query
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.manifest import LogEntry
from inspector.domain.recipe import Kind
from inspector.domain.shots import Pixels
from inspector.imaging.decoding import read_image
from inspector.imaging.pixels import thumbnail
from inspector.station.datasets import Dataset
from inspector.station.prefetch import prefetch
from inspector.station.samples import Observer, Sample
from inspector.workspace.workspace import Workspace

IMAGES = 3_629  # As many as MVTec AD has for training
BANKS = (10_000, 20_000, 100_000)
MIRRORS = (None, 1, 0, -1)
REPLAY = "import sys, inspector; inspector.Station(sys.argv[1]).replay(*sys.argv[2:])"


def decoded(dataset: Dataset, count: int) -> list[Pixels]:
    def frame(number: int) -> Pixels:
        lap, place = divmod(number, len(dataset.train))
        pixels, mirror = read_image(dataset.train[place], dataset.name)[0], MIRRORS[lap % 4]
        return pixels if mirror is None else cv2.flip(pixels, mirror)

    return list(prefetch(frame, range(count)))


def time_learning(datasets: list[Dataset], scratch: Path) -> None:
    """Teaching's own path from pixels to the bank and reserves, without its files."""
    ends = list(accumulate((len(one.train) for one in datasets), initial=0))
    counts = [b * IMAGES // ends[-1] - a * IMAGES // ends[-1] for a, b in pairwise(ends)]
    frames = [(task, f) for task, n in enumerate(counts) for f in decoded(datasets[task], n)]
    blank = dict.fromkeys(("product", "level", "unit", "file", "digest", "suffix"), "")
    samples = [
        Sample(LogEntry(id=number, good=True, bit_depth=8, **blank), Kind.PART, task)
        for number, (task, _) in enumerate(frames)
    ]
    workspace, backbone = Workspace(scratch), Backbone(Preset())
    observer = Observer(workspace, backbone, [])

    def learn(size: int | None, count: int = IMAGES) -> None:
        learner = Learner(Preset(coreset_size=size or 2))
        for sample, seen in observer.observe(samples[:count]):
            if size:
                learner.learn(seen.embeddings, sample.task, sample.entry.id, sample.kind)
        if size:
            learner.memory()

    with (
        patch.object(observer.shots, "pixels", lambda entry: frames[entry.id][1]),
        patch.object(workspace.cache, "keep_observation", lambda key, seen: None),
    ):
        learn(BANKS[0], 30)
        for size in (*BANKS, None):
            torch.cuda.reset_peak_memory_stats()
            taken = seconds_for(partial(learn, size), backbone.device)
            what = f"into {size:,} entries" if size else "through the backbone alone"
            held = torch.cuda.max_memory_reserved() / 1e9
            print(f"{IMAGES:,} images {what}: {taken:.1f} s, {held:.1f} GB reserved", flush=True)
    free, whole = torch.cuda.mem_get_info()
    print(f"The card then holds {(whole - free) / 1e9:.1f} GB, CUDA's own included")


def time_paper_preset(dataset: Dataset, scratch: Path) -> None:
    preset = Preset.named("paper", weights=scratch / "random.safetensors")
    save_file(timm.create_model(preset.backbone, num_classes=0).state_dict(), preset.weights)
    backbone, learner, frames = Backbone(preset), Learner(preset), decoded(dataset, 40)
    shrink = partial(thumbnail, side=backbone.input_size, depth=8)
    for source, frame in enumerate(frames[:14]):
        learner.learn(backbone.embed(shrink(frame)), 1, source, Kind.PART)
    bank = Bank(learner.memory().union())
    stages = {
        "shrinking": shrink,
        "backbone": lambda image: Query(backbone.embed(image), 1),
        "search": lambda query: (query, bank.match(query)),
        "score": lambda found: (equation_9(bank, *found), found[1]),
        "map": lambda scored: anomaly_map(scored[1].distances[SHARED]),
    }

    def through(names: list[str], value: object) -> None:
        for name in names:
            value = stages[name](value)

    for shown in (frames, [cv2.resize(frame, (backbone.input_size,) * 2) for frame in frames]):
        so_far = {
            name: median(
                seconds_for(partial(through, list(stages)[:count], frame), backbone.device)
                for frame in shown * 3
            )
            for count, name in enumerate(stages, 1)
        }
        steps = ", ".join(f"{name} {taken * 1000:.2f}" for name, taken in so_far.items())
        print(f"Paper preset, {shown[0].shape[1]} px frame, ms until after: {steps}", flush=True)


def compare_with_cpu(datasets: list[Dataset], scratch: Path) -> None:
    station, pairs = Station(scratch / "workspace"), []
    for one in datasets:
        camera = FolderCamera.of_files(one.name, one.train)
        teach = partial(station.teach, one.name, camera, kind="part", accept=True)
        taken = seconds_for(teach, torch.device("cuda"))
        print(f"`teach` of {one.name}, {len(one.train)} files: {taken:.1f} s", flush=True)
    for one in datasets:
        folder = os.path.commonpath([image.path for image in one.test])
        station.replay(one.name, folder, scratch / "gpu")
        subprocess.run(
            [
                sys.executable,
                "-c",
                REPLAY,
                scratch / "workspace",
                one.name,
                folder,
                scratch / "cpu",
            ],
            env=os.environ | {"CUDA_VISIBLE_DEVICES": "-1"},
            check=True,
        )
        lines = ((scratch / out / "units.jsonl").read_text().splitlines() for out in ("gpu", "cpu"))
        scores = ([json.loads(line)["shots"][0]["score"] or 0 for line in one] for one in lines)
        pairs += zip(*scores, strict=True)
    print("On the GPU and on the CPU:")
    show_agreement(pairs)


def main() -> None:
    datasets = datasets_from_arguments(__doc__)
    if not torch.cuda.is_available():
        raise SystemExit("This benchmark needs a CUDA GPU.")
    print(torch.cuda.get_device_name())
    with TemporaryDirectory() as scratch:
        time_learning(datasets, Path(scratch))
        time_paper_preset(datasets[0], Path(scratch))
        compare_with_cpu(datasets, Path(scratch))


if __name__ == "__main__":
    main()
