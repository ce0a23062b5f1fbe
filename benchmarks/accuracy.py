"""Accuracy with default settings after learning the sets in three orders.

Each figure is the mean over the orders, for the half that tuning never saw and for the whole.
Its 95% interval is from drawing physical parts with replacement, good and bad apart.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import embedding_once, in_float32, parser_with_sets
from benchmarks.halves import held_out, physical_parts
from inspector.domain.progress import silent
from inspector.station.datasets import Dataset, find_datasets
from inspector.station.evaluation import Scores
from inspector.station.metrics import forgetting, image_auroc, mean_of_known
from inspector.station.set_scoring import Scored, learn_and_score

DRAWS = 300

# For each set, its images at each stage since it was learned.
Run = dict[str, list[dict[Path, Scored]]]
Sample = dict[str, list[Path]]


def three_orders(datasets: list[Dataset]) -> list[list[Dataset]]:
    return [datasets, datasets[::-1], [*datasets[1::2][::-1], *datasets[::2]]]


def run(order: Sequence[Dataset]) -> Run:
    stages: Run = defaultdict(list)
    for learned, stage in enumerate(learn_and_score(order, None, silent), 1):
        for name, images in stage.sets.items():
            kept = images if learned == len(order) else (replace(i, pixels=None) for i in images)
            stages[name].append({one.image.path: one for one in kept})
    return stages


def figures(stages: Run, sample: Sample) -> dict[str, float | None]:
    def auroc(scored: dict[Path, Scored], paths: list[Path]) -> float | None:
        return image_auroc([scored[p].image.bad for p in paths], [scored[p].score for p in paths])

    last = {name: Scores.of([stages[name][-1][p] for p in sample[name]]) for name in sample}
    histories = [[auroc(stage, sample[name]) for stage in stages[name]] for name in sample]
    good = sum(scores.good for scores in last.values())
    found = {
        "mean image AUROC": mean_of_known([scores.image_auroc for scores in last.values()]),
        "forgetting": forgetting(histories),
        "good rejected, pooled": sum(one.good_rejected for one in last.values()) / max(good, 1),
    }
    for name, scores in last.items():
        found |= {
            f"{name} image AUROC": scores.image_auroc,
            f"{name} pixel AP": scores.pixel_ap,
            f"{name} good rejected": scores.good_rejected / max(scores.good, 1),
            f"{name} bad caught": scores.bad_caught / max(scores.bad, 1),
        }
    return found


def redrawn(
    scored: dict[Path, Scored], paths: list[Path], random: np.random.Generator
) -> list[Path]:
    tiles, drawn = physical_parts(paths), []
    for bad in (False, True):
        parts = defaultdict(list)
        for path in (path for path in paths if scored[path].image.bad == bad):
            parts[tiles[path] if tiles else path].append(path)
        shots = list(parts.values())
        drawn += [path for n in random.choice(len(shots), len(shots)) for path in shots[n]]
    return drawn


def report(title: str, runs: list[Run], sample: Sample) -> None:
    def by_order(sample: Sample) -> np.ndarray:
        return np.array([list(figures(one, sample).values()) for one in runs], float)

    random = np.random.default_rng(0)
    draws = [
        by_order({n: redrawn(runs[0][n][-1], paths, random) for n, paths in sample.items()})
        for _ in range(DRAWS)
    ]
    intervals = np.percentile(np.mean(draws, axis=1), [2.5, 97.5], axis=0).T
    print(f"\n{title}: mean (95% interval), then each order")
    for name, orders, (low, high) in zip(
        figures(runs[0], sample), by_order(sample).T, intervals, strict=True
    ):
        each = " ".join(f"{value:.3f}" for value in orders)
        print(f"{name:30} {orders.mean():.3f} ({low:.3f} to {high:.3f})   {each}")


def main() -> None:
    parser = parser_with_sets(__doc__)
    parser.add_argument("--float32", action="store_true", help="instead of the fastest precision")
    arguments = parser.parse_args()
    datasets = find_datasets(arguments.sets)
    with embedding_once(), in_float32(arguments.float32):
        runs = [run(order) for order in three_orders(datasets)]
    whole = {one.name: list(runs[0][one.name][-1]) for one in datasets}
    halves = {one.name: sorted(held_out(one) & set(whole[one.name])) for one in datasets}
    report("The held-out half", runs, halves)
    report("The whole", runs, whole)


if __name__ == "__main__":
    main()
