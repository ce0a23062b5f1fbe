"""Inspector, anomalib's PatchCore and the paper's literal update, side by side in one run.

Needs `pip install -e '.[benchmarks]'`. Both tools are taught the first set, from its files, with
their networks' weights on disk and their libraries imported. The update is timed on all the sets.
"""

import math
import shutil
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import patchcore
from benchmarks.common import parser_with_sets, seconds
from benchmarks.update_speed import embeddings, time_swaps
from inspector import Preset, Station
from inspector.detection.backbone import Backbone
from inspector.station.datasets import Dataset, find_datasets
from inspector.station.metrics import image_auroc

TAUGHT = (50, 200)
PRESETS = ("default", "fast")


def teach_all(
    dataset: Dataset, count: int, scratch: Path, patience: float
) -> tuple[dict[str, Station], patchcore.Taught]:
    good = scratch / f"good-{count}"
    good.mkdir()
    for path in dataset.train[:count]:
        shutil.copy(path, good)
    stations = {name: Station(scratch / f"{name}-{count}", Preset.named(name)) for name in PRESETS}
    theirs = patchcore.teach(good, scratch, patience)
    projected = (
        "" if theirs.share_done == 1 else f", projected from {theirs.share_done:.0%} of its steps"
    )
    print(f"anomalib, {len(dataset.train[:count])} images: {theirs.seconds:.0f} s{projected}")
    for name, station in stations.items():
        ours = seconds(partial(station.teach, "part", good, kind="part"))
        print(f"  {name}: {ours:.1f} s, {theirs.seconds / ours:.1f}×", flush=True)
    return stations, theirs


def inspect_all(dataset: Dataset, stations: dict[str, Station], theirs: patchcore.Taught) -> None:
    def anomaly(station: Station, path: Path) -> float:
        return station.inspect("part", path).shots[0].measures["anomaly"]

    tools = {"anomalib": theirs.score} | {n: partial(anomaly, one) for n, one in stations.items()}
    times, scores = defaultdict(list), defaultdict(list)
    for image in dataset.test:  # In turn, so that all meet the same machine.
        for name, tool in tools.items():
            start = time.perf_counter()
            scores[name].append(tool(image.path))
            times[name].append(time.perf_counter() - start)
    print("File to verdict:")
    for name in tools:
        auroc = image_auroc([image.bad for image in dataset.test], scores[name])
        has_learned = name in stations or theirs.share_done == 1
        accuracy = f", image AUROC {auroc:.3f}" if has_learned else ""
        taken, their_time = median(times[name]), median(times["anomalib"])
        print(f"  {name}: {taken * 1000:.0f} ms, {their_time / taken:.1f}×{accuracy}", flush=True)


def main() -> None:
    parser = parser_with_sets(__doc__)
    parser.add_argument(
        "--patience",
        type=float,
        default=math.inf,
        help="seconds after which anomalib's selection is stopped, and the rest projected",
    )
    arguments = parser.parse_args()
    datasets, backbone = find_datasets(arguments.sets), Backbone(Preset())
    with TemporaryDirectory() as scratch:
        for count in TAUGHT:
            stations, theirs = teach_all(datasets[0], count, Path(scratch), arguments.patience)
            inspect_all(datasets[0], stations, theirs)
    sets = {one.name: list(embeddings(backbone, one, len(one.train))) for one in datasets}
    for name, times in time_swaps(sets).items():
        print(f"{name:15} {times}")


if __name__ == "__main__":
    main()
