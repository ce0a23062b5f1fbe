"""Verdicts on simulated 2448×2048 panels, before and after other products are taught.

The same units go to both model versions. SETS are taught as parts, after two more panels.
"""

import argparse
import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from inspector import Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulation.faults import FAULTS
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulation.look import LOOKS
from inspector.devices.simulator import PATTERN, SimulatedUnit, simulate_unit, write_panels
from inspector.domain.results import UnitResult
from inspector.station.datasets import find_datasets
from inspector.station.inspection import Inspection
from inspector.station.unit_inspection import inspect_unit

TAUGHT, FIRST = 30, "default"
# A size or contrast that is left out is drawn from the simulator's range.
DEFECTIVE = {
    "3 px spot": Flaw("spot", 3),
    "1 px line, 10%": Flaw("line", 1, 0.1),
    "4% mura": Flaw("mura", contrast=0.04),
    "3% ghost": Flaw("ghost", contrast=0.03),
    "dead block": Flaw("dead_block"),
    "no refresh": Flaw("no_refresh"),
    "spot": Flaw("spot"),
    "scratch": Flaw("scratch"),
    "bubble": Flaw("bubble"),
    "seal ingress": Flaw("seal_ingress"),
}
# Sizes in pixels, and contrasts.
Sweep = dict[str, tuple[tuple[int, ...], tuple[float, ...]]]
SWEEP: Sweep = {
    "spot": ((2, 3, 6, 12), (0.05, 0.1, 0.2, 0.8)),
    "line": ((1, 5), (0.01, 0.02, 0.05, 0.2)),
    "scratch": ((1, 3), (0.02, 0.05, 0.1, 0.4)),
    "mura": ((40, 120, 360), (0.01, 0.02, 0.04, 0.08)),
    "ghost": ((40, 200), (0.01, 0.02, 0.03, 0.06)),
    "bubble": ((4, 16), (0.05, 0.1, 0.2, 0.8)),
    "seal_ingress": ((6, 40), (0.02, 0.05, 0.1, 0.3)),
    "dead_block": ((40, 200), (0.01, 0.02, 0.05, 0.2)),
}
TRIES, TRIES_OF_A_FAULT = 10, 3


def cadic_score(result: UnitResult) -> float:
    names = ("anomaly", "foreign", "identity")
    return max((shot.measures.get(name, 0) for shot in result.shots for name in names), default=0)


@dataclass
class Tally:
    inspection: Inspection
    good_scores: list[float] = field(default_factory=list)
    tried: Counter[str] = field(default_factory=Counter)
    rejected: Counter[str] = field(default_factory=Counter)
    by_cadic: Counter[str] = field(default_factory=Counter)
    spot_errors: list[tuple[float, float]] = field(default_factory=list)
    defects_counted: Counter[int] = field(default_factory=Counter)

    def add(self, group: str, panel: SimulatedUnit) -> None:
        result, truth = inspect_unit(self.inspection, panel.unit), panel.truth
        self.tried[group] += 1
        self.rejected[group] += result.verdict is not Verdict.PASS
        if group == "good":
            self.good_scores.append(cadic_score(result))
        else:
            # To CADIC's advantage: the lowest limit at which it passes 99% of these good units.
            self.by_cadic[group] += cadic_score(result) > np.quantile(self.good_scores, 0.99)
        if (group == "good") != (result.verdict is Verdict.PASS) and panel.unit.grouped:
            print(f"  wrong: {group} {result.serial} {result.verdict} {result.reason}", flush=True)
        if group in DEFECTIVE and truth.flaw != "no_refresh":
            self.defects_counted[len(result.defects)] += 1
        if group in DEFECTIVE and truth.flaw == "spot" and result.defects:
            found = result.defects[0].defect.measurement
            assert found
            apart = math.dist(found.centre, (truth.x, truth.y))
            self.spot_errors.append((abs(found.length - truth.size), apart))

    def cell(self, group: str) -> str:
        return f"{self.rejected[group]} ({self.by_cadic[group]})"

    def show(self, sweep: Sweep) -> None:
        print(f"good units rejected: {self.rejected['good']} of {self.tried['good']}")
        for group in (*DEFECTIVE, *FAULTS):
            print(f"{group}: caught (CADIC alone) {self.cell(group)} of {self.tried[group]}")
        size, place = np.max(self.spot_errors, axis=0)
        print(f"{len(self.spot_errors)} spots: worst size {size:.2f} px, place {place:.2f} px off")
        print(f"units by defects counted: {dict(sorted(self.defects_counted.items()))}")
        for kind, (sizes, contrasts) in sweep.items():
            print(f"{kind}, of {TRIES} shots, at", *(f"{c:.0%}" for c in contrasts))
            for size in sizes:
                print(
                    f"  {size} px |", " | ".join(self.cell(f"{kind} {size} {c}") for c in contrasts)
                )


def panels(seed: int, units: int, sweep: Sweep) -> Iterator[tuple[str, SimulatedUnit]]:
    for n in range(units):
        yield "good", simulate_unit(f"G{n}", (seed, 1, n))
    groups = list(DEFECTIVE)
    for n in range(units):
        group = groups[n % len(groups)]
        yield group, simulate_unit(f"D{n}", (seed, 2, n), DEFECTIVE[group])
    for n, fault in enumerate(FAULTS * TRIES_OF_A_FAULT):
        yield fault, simulate_unit(f"F{n}", (seed, 3, n), fault=fault)
    numbers: Counter[str] = Counter()
    for place, (kind, (sizes, contrasts)) in enumerate(sweep.items()):
        for size, contrast, _ in product(sizes, contrasts, range(TRIES)):
            numbers[kind] += 1
            panel = simulate_unit("W", (seed, 4, place, numbers[kind]), Flaw(kind, size, contrast))
            lightest = [shot for shot in panel.unit.shots if shot.level in panel.masks][-1]
            alone = replace(panel.unit, shots=(lightest,), grouped=False)
            yield f"{kind} {size} {contrast}", replace(panel, unit=alone)


def teach(station: Station, name: str, folder: Path | FolderCamera, **options: str) -> None:
    start = time.perf_counter()
    report = station.teach(name, folder, **options)
    print(*report.notes(), f"{time.perf_counter() - start:.0f} s", sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="as for `inspector evaluate`")
    parser.add_argument("--units", type=int, default=300, help="good, and as many defective")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--brief", action="store_true", help="one product, and no sweep")
    arguments = parser.parse_args()
    looks = {FIRST: LOOKS[FIRST]} if arguments.brief else LOOKS
    sweep = {} if arguments.brief else SWEEP
    with TemporaryDirectory() as scratch:
        station, tallies = Station(Path(scratch, "workspace")), {}
        for name, look in looks.items():
            write_panels(Path(scratch, name), TAUGHT, 0, arguments.seed, look)
            teach(station, name, Path(scratch, name, "train"), pattern=PATTERN)
            if name == FIRST:
                tallies["alone"] = Tally(station.inspection(FIRST))
        for dataset in find_datasets(arguments.sets):
            teach(station, dataset.name, FolderCamera.of_files("good", dataset.train), kind="part")
        if not arguments.brief:
            tallies["after the other products"] = Tally(station.inspection(FIRST))
        for group, panel in panels(arguments.seed, arguments.units, sweep):
            for tally in tallies.values():
                tally.add(group, panel)
    for name, tally in tallies.items():
        print(f"\nTaught {name}")
        tally.show(sweep)


if __name__ == "__main__":
    main()
