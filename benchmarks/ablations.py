"""The paper's ablations, a few more, and the presets.

Each row is what `inspector evaluate` gives with those options, on the half of each test set that
tuning never saw.
"""

from dataclasses import replace
from itertools import groupby
from typing import Any

from benchmarks.common import embedding_once, in_float32, parser_with_sets
from benchmarks.halves import held_out
from inspector import Preset
from inspector.detection.backbone import identity_of
from inspector.domain.progress import silent
from inspector.station.datasets import Dataset, find_datasets
from inspector.station.evaluation import Scores
from inspector.station.metrics import mean_of_known
from inspector.station.set_scoring import learn_and_score

ROWS: dict[str, dict[str, Any]] = {
    "default": {},
    **{
        f"size-{size}": {"coreset_size": size, "reserve_size": 0}
        for size in (2_500, 5_000, 10_000, 20_000)
    },
    **{name: {"sampler": name, "reserve_size": 0} for name in ("k-centre", "random")},
    **{f"block-{block}": {"block": block} for block in (3, 5, 7, 9, 11)},
    "wide-resnet": {"backbone": "wide_resnet50_2.racm_in1k"},
    "vit-b16": {
        "backbone": "vit_base_patch16_224.augreg2_in21k_ft_in1k",
        "input_size": 224,
        "block": 9,
    },
    **{name: {"name": name} for name in ("fast", "large")},
}


def thinned(dataset: Dataset, step: int) -> Dataset:
    unseen = held_out(dataset)
    test = [image for image in dataset.test if image.path in unseen]
    return replace(dataset, train=dataset.train[::step], test=test)


def show(row: str, datasets: list[Dataset]) -> None:
    *_, last = learn_and_score(datasets, Preset.named(**ROWS[row]), silent)
    sets = [Scores.of(images) for images in last.sets.values()]
    for figures in ([one.image_auroc for one in sets], [one.pixel_ap for one in sets]):
        each = " ".join(f"{figure or float('nan'):.4f}" for figure in figures)
        print(f"{row:12} {mean_of_known(figures) or float('nan'):.4f} ({each})", end="  ")
    print(flush=True)


def main() -> None:
    parser = parser_with_sets(__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--every", type=int, default=1, help="teach only every nth image")
    parser.add_argument("--float32", action="store_true", help="instead of the fastest precision")
    arguments = parser.parse_args()
    datasets = [thinned(one, arguments.every) for one in find_datasets(arguments.sets)]
    print("Image AUROC, then pixel AP: mean (each set)")

    def features(row: str) -> object:
        return identity_of(Preset.named(**ROWS[row]), "")

    for _, rows in groupby(arguments.rows, features):
        with embedding_once(), in_float32(arguments.float32):
            for row in rows:
                show(row, datasets)


if __name__ == "__main__":
    main()
