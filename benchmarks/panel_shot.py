"""A decoded 5 MP panel shot to its verdict, stage by stage, and adding one unit to the product."""

import argparse
import resource
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import cv2
import torch

from inspector import Station
from inspector.detection import flat_field
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulation.look import Look
from inspector.devices.simulator import PATTERN, simulate_unit, write_panels
from inspector.domain.preset import Preset
from inspector.domain.recipe import UNITS_TO_PASS
from inspector.domain.shots import Unit
from inspector.grading import examiner
from inspector.grading.model import Model
from inspector.grading.station_faults import PanelShot
from inspector.station import station as station_module
from inspector.station.inspection import Inspection
from inspector.station.repeated_frames import RepeatedFrames

SEED, UNITS, ROUNDS, ADDED = 2029, 8, 4, 3
ONE_LEVEL = Look(levels={"gray": 0.45})
STORING = "storing, after the verdict"
STAGES = {
    "pose": (PanelShot, "of"),
    "digest, beside the pose": (RepeatedFrames, "flagged"),
    "thumbnail and backbone": (Inspection, "observe"),
    "search": (Model, "measure"),
    "examination, beside a GPU's backbone": (examiner.Examiner, "examine"),
    "  station faults": (examiner, "station_fault"),
    "  residual": (examiner, "residual"),
    "    straightening": (flat_field, "evened"),
    "    fitting the shading": (flat_field, "_fit_shading"),
    "    finding tones": (flat_field, "find_tones"),
    "    fitting tones": (flat_field, "fit_tones"),
    "  filters": (examiner, "apply_filters"),
    "  heat map": (examiner.Examiner, "_heat"),
    "grading": (Inspection, "grade"),
    STORING: (station_module, "stored"),
}


@contextmanager
def timing_stages() -> Iterator[dict[str, float]]:
    """The seconds spent in each stage so far."""
    spent: dict[str, float] = defaultdict(float)

    def timed(stage: str, work: Callable[..., object]) -> Callable[..., object]:
        def run(*arguments: Any, **options: Any) -> object:
            start = time.perf_counter()
            try:
                return work(*arguments, **options)
            finally:
                spent[stage] += time.perf_counter() - start

        return run

    with ExitStack() as patches:
        for stage, (owner, name) in STAGES.items():
            patches.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        yield spent


def cost(work: Callable[[], object]) -> dict[str, float]:
    """In seconds, but for the page faults."""
    before, start = resource.getrusage(resource.RUSAGE_SELF), time.perf_counter()
    work()
    taken, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF)
    return {
        "wall": taken,
        "user": after.ru_utime - before.ru_utime,
        "system": after.ru_stime - before.ru_stime,
        "faults": after.ru_minflt - before.ru_minflt,
    }


def a_shot(station: Station, units: Sequence[Unit]) -> dict[str, float]:
    """Medians, after a round to warm up."""
    runs = []
    for unit in list(units) * (1 + ROUNDS):
        with timing_stages() as spent:
            run = cost(partial(station.inspect, "panel", unit))
        run |= {stage: spent[stage] for stage in STAGES} | {"verdict": run["wall"] - spent[STORING]}
        runs.append({name: value / len(unit.shots) for name, value in run.items()})
    return {name: median(run[name] for run in runs[len(units) :]) for name in runs[0]}


def main(preset: Preset | None = None, look: Look = ONE_LEVEL) -> None:
    with TemporaryDirectory() as scratch:
        write_panels(Path(scratch, "in"), UNITS_TO_PASS + ADDED, 0, SEED, look)
        train, station = Path(scratch, "in", "train"), Station(Path(scratch, "ws"), preset)
        later = [Path(scratch, f"later-{place}") for place in range(ADDED)]
        for folder, unit_folder in zip(later, sorted(train.iterdir())[-ADDED:], strict=True):
            folder.mkdir()
            unit_folder.rename(folder / unit_folder.name)
        teaching = cost(lambda: station.teach("panel", train, pattern=PATTERN))
        good, spotted = (
            a_shot(
                station,
                [simulate_unit(f"S{n}", (SEED, 1, n), flaw, look=look).unit for n in numbers],
            )
            for flaw, numbers in ((None, range(UNITS)), (Flaw("spot"), range(UNITS, UNITS + 3)))
        )
        adding = [cost(partial(station.teach, "panel", one, pattern=PATTERN)) for one in later]
        device = station.inspection("panel").backbone.device
    threads = f"{cv2.getNumThreads()} threads for OpenCV and {torch.get_num_threads()} for torch"
    print(f"{look.size[0]}×{look.size[1]}, {len(look.levels)} levels, {device}, {threads}")
    print(f"{'Milliseconds a shot':40}{'good':>8}{'spot':>8}")
    rows = {"frame to verdict": "verdict"} | {stage: stage for stage in STAGES}
    for label, name in (rows | {"CPU time, user": "user", "CPU time, system": "system"}).items():
        print(f"{label:40}{good[name] * 1000:8.1f}{spotted[name] * 1000:8.1f}")
    print(f"{'Page faults a shot':40}{good['faults']:8.0f}{spotted['faults']:8.0f}")
    print(f"Teaching {UNITS_TO_PASS} units: {teaching['wall']:.1f} s")
    for one in adding:
        print(f"Adding one unit: {one['wall']:.2f} s, {one['user'] + one['system']:.2f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--five-levels", action="store_true")
    main(look=Look() if parser.parse_args().five_levels else ONE_LEVEL)
