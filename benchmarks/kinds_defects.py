"""Naming the defects that the detector finds: magnetic tiles, or the simulator's panels.

Kinds are taught in three batches, in shuffled orders. Parts are dealt into folds, and each fold is
named by a namer that was taught the others. The tiles outside HELD_OUT chose the settings: these
are taught, but scored only with --tuning. For the panels, seed 1 chose them. Defects under the
limit are taught too. The product names only rejects, so these are also scored alone.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import recall_score

from benchmarks.kinds_sightings import Sighting, panel_sightings, tile_sightings
from benchmarks.kinds_split import spread
from inspector import Preset
from inspector.detection.backbone import Backbone
from inspector.domain.defects import UNKNOWN
from inspector.domain.kinds import Method
from inspector.domain.results import THRESHOLD
from inspector.imaging.pixels import bit_depth
from inspector.naming.features import describe
from inspector.naming.namer import Crop, Curriculum, Namer, Naming

BATCHES, ORDERS = 3, 5
TILE_FOLDS, PANEL_FOLDS, PANELS_OF_A_KIND = 5, 2, 40
TIMED_KINDS, TIMED_CROPS = 2, 20
# About every second tile of each kind, numbered in the order of their shots.
HELD_OUT = {3, 5, 8, 11, 14, 15, 16, 18, 20, 23, 28, 30, 31, 33, 34, 35, 38, 39, 42, 44, 45, 47}
HELD_OUT |= {50, 54, 58}

Fold = tuple[list[Crop], list[Crop]]  # Taught, tested


def crops_of(sightings: Iterable[Sighting]) -> dict[Crop, bool]:
    """Each with whether it is over the limit."""
    backbone, crops, seconds, missed = Backbone(Preset()), {}, 0.0, Counter[str]()
    for one in sightings:
        if one.defect is None:
            missed[one.kind] += 1
            continue
        start = time.perf_counter()
        features = describe(backbone, one.pixels, bit_depth(one.pixels), one.defect)
        seconds += time.perf_counter() - start
        crops[Crop(one.kind, features, one.part)] = one.defect.score >= THRESHOLD
    print(f"found {dict(Counter(crop.kind for crop in crops))}, left out {dict(missed)}")
    print(f"over the limit: {sum(crops.values())} of {len(crops)}")
    print(f"features: {1000 * seconds / len(crops):.0f} ms a defect", flush=True)
    return crops


def parts_by_kind(crops: Iterable[Crop]) -> list[list[object]]:
    """A part with defects of two kinds stands under the first."""
    first: dict[object, str] = {}
    for crop in crops:
        first.setdefault(crop.unit, crop.kind)
    return [[p for p in first if first[p] == kind] for kind in sorted(set(first.values()))]


def folds(
    crops: Collection[Crop], scored: Sequence[Crop], count: int, order: int
) -> Iterator[Fold]:
    random = np.random.default_rng(order)
    parts = [p for own in parts_by_kind(scored) for p in random.permutation(own).tolist()]
    for fold in range(count):
        tested = set(parts[fold::count])
        yield [c for c in crops if c.unit not in tested], [c for c in scored if c.unit in tested]


def taught(method: Method, crops: Sequence[Crop], order: int) -> Namer:
    kinds = np.random.default_rng(order).permutation(sorted({crop.kind for crop in crops}))
    namer = Namer(Curriculum(method=method, seed=order))
    for batch in np.array_split(kinds, BATCHES):
        namer = namer.taught([crop for crop in crops if crop.kind in batch])
    return namer


def show_method(method: Method, dealt: Sequence[Sequence[Fold]]) -> None:
    figures, recalls = defaultdict(list), []
    for order, its_folds in enumerate(dealt):
        truth, named = [], list[Naming]()
        for lesson, test in its_folds:
            namer = taught(method, lesson, order)
            truth += [crop.kind for crop in test]
            named += [namer.name(crop.features) for crop in test]
        kinds, nearest = sorted(set(truth)), np.array([one.nearest for one in named])
        said, confidence = np.array([n.kind for n in named]), [n.confidence for n in named]
        recalls.append(recall_score(truth, nearest, labels=kinds, average=None))
        for name, value in {
            "balanced accuracy": recalls[-1].mean(),
            "with unknown as wrong": recall_score(truth, said, labels=kinds, average="macro"),
            "known called unknown": np.mean(said == UNKNOWN),
            "right when named": np.mean(said == truth, where=said != UNKNOWN),
            "confidence when named": np.mean(confidence, where=said != UNKNOWN),
        }.items():
            figures[name].append(float(value))
    print(f"{method}:", "; ".join(f"{name} {spread(shares)}" for name, shares in figures.items()))
    print(" ", *(f"{k} {r:.0%}" for k, r in zip(kinds, np.mean(recalls, 0), strict=True)))


def show_strangers(its_folds: Sequence[Fold]) -> None:
    """Each kind in turn is left out of the teaching."""
    unknown = defaultdict(list)
    for lesson, test in its_folds:
        for kind in sorted({crop.kind for crop in test}):
            namer = taught(Curriculum().method, [c for c in lesson if c.kind != kind], 0)
            unknown[kind] += [
                namer.name(c.features).kind == UNKNOWN for c in test if c.kind == kind
            ]
    shares = {kind: np.mean(calls) for kind, calls in sorted(unknown.items())}
    print(f"never-taught kinds called unknown: {np.mean(list(shares.values())):.1%}")
    print(" ", *(f"{kind} {share:.0%}" for kind, share in shares.items()))


def show_teaching_time(sightings: Iterable[Sighting]) -> None:
    """From frames and boxes in memory, with the backbone still to load."""
    found = defaultdict(list)
    for one in sightings:
        if one.defect:
            found[one.kind].append(one)
    chosen = [one for own in list(found.values())[:TIMED_KINDS] for one in own[:TIMED_CROPS]]
    start = time.perf_counter()
    crops = [*crops_of(chosen)]
    described = time.perf_counter() - start
    for method in Method:
        start = time.perf_counter()
        Namer(Curriculum(method=method)).taught(crops).name(crops[0].features)
        print(f"{method}: taught in {described + time.perf_counter() - start:.1f} s")


def show(crops: Mapping[Crop, bool], scored: Sequence[Crop], count: int) -> None:
    dealt = [list(folds(crops, scored, count, order)) for order in range(ORDERS)]
    print(f"scored: {len(scored)} defects on {len({crop.unit for crop in scored})} parts")
    for method in Method:
        show_method(method, dealt)
    show_strangers(dealt[0])
    print(f"the rejects alone: {dict(Counter(crop.kind for crop in scored if crops[crop]))}")
    rejects = [[(lesson, [c for c in test if crops[c]]) for lesson, test in d] for d in dealt]
    show_method(Curriculum().method, rejects)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tiles", nargs="?", type=Path, help="magnetic_tile; without it, panels")
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--time", action="store_true", help="only time the teaching, on panels")
    arguments = parser.parse_args()
    seed = 1 if arguments.tuning else 2027
    with TemporaryDirectory() as name:
        scratch = Path(name)
        if arguments.time:
            show_teaching_time(panel_sightings(TIMED_CROPS, seed, scratch))
        elif arguments.tiles:
            crops = crops_of(tile_sightings(arguments.tiles, scratch))
            show(crops, [c for c in crops if (c.unit in HELD_OUT) != arguments.tuning], TILE_FOLDS)
        else:
            crops = crops_of(panel_sightings(PANELS_OF_A_KIND, seed, scratch))
            show(crops, [*crops], PANEL_FOLDS)


if __name__ == "__main__":
    main()
