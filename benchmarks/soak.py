"""A long run of simulated panels through the line's cycle: memory, handles and cycle time.

Every result is stored and every unit's images are written, under a budget that soon is used up.
Exits 1 if the last tenth of the run is worse than the second, when the caches have filled.
"""

import argparse
import sys
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event

import psutil

from inspector import Preset, Station, Verdict
from inspector.devices.operator import TerminalOperator
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.look import Look
from inspector.devices.simulator import PATTERN, line_units, write_panels
from inspector.domain.rig import Rig
from inspector.station.equipment import Equipment
from inspector.station.image_keeper import NO_ROOM
from tests.lines import records

SEED, STRETCHES = 2031, 10
LOOK = Look(size=(306, 256), levels={"black": 0.12, "white": 0.82})
PRESET = Preset(input_size=70, block=3, coreset_size=300, reserve_size=128)
BUDGET_GB = 0.005
MORE_MEGABYTES, SLOWER = 20, 1.25


@dataclass(frozen=True)
class Stretch:
    """Of memory, handles and threads the least, since some come and go within a unit."""

    megabytes: float
    handles: int
    threads: int
    cycle_ms: float
    slow_cycle_ms: float
    cpu_ms: float


def soak(station: Station, units: int) -> list[Stretch]:
    process, verdicts, stretches = psutil.Process(), Counter[Verdict](), []
    handles = process.num_handles if sys.platform == "win32" else process.num_fds
    equipment = Equipment(Rig(), SimulatedCamera(line_units(SEED, LOOK)), TerminalOperator())
    print(" units      MB  handles  threads  cycle ms  95th ms  CPU ms")
    with closing(station.cycle("panel", equipment, Event())) as line:
        for _ in range(STRETCHES):
            samples, cycles, cpu, last = [], [], time.process_time(), time.perf_counter()
            for result, _ in islice(line, units // STRETCHES):
                cycles.append(1000 * (time.perf_counter() - last))
                verdicts[result.verdict] += 1
                samples.append((process.memory_info().rss / 1e6, handles(), process.num_threads()))
                last = time.perf_counter()
            one = Stretch(
                *map(min, zip(*samples, strict=True)),
                median(cycles),
                quantiles(cycles, n=20)[-1],
                1000 * (time.process_time() - cpu) / len(cycles),
            )
            stretches.append(one)
            print(
                f"{verdicts.total():6} {one.megabytes:7.1f} {one.handles:8} {one.threads:8} "
                f"{one.cycle_ms:9.1f} {one.slow_cycle_ms:8.1f} {one.cpu_ms:7.1f}",
                flush=True,
            )
    assert Counter(verdict for _, verdict in records(station)) == verdicts, "Results are lost."
    assert station.image_keeper.fault in ("", NO_ROOM), station.image_keeper.fault
    kept, database = station.image_keeper.tidy(), station.workspace.database_file.stat().st_size
    print(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict), "were all stored.")
    print(f"Images take {kept / 1e6:.1f} MB and the database {database / 1e6:.1f} MB.")
    return stretches


def what_grew(early: Stretch, late: Stretch) -> list[str]:
    grew = {
        "memory": late.megabytes > early.megabytes + MORE_MEGABYTES,
        "handles": late.handles > early.handles,
        "threads": late.threads > early.threads,
        "cycle time": late.cycle_ms > early.cycle_ms * SLOWER,
    }
    return [what for what, has_grown in grew.items() if has_grown]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=10_000)
    units = parser.parse_args().units
    with TemporaryDirectory() as scratch:
        write_panels(panels := Path(scratch, "panels"), 30, 0, SEED, LOOK)
        station = Station(Path(scratch, "workspace"), PRESET)
        station.teach("panel", panels / "train", pattern=PATTERN)
        station.configure("panel", settle_s=0)
        station.retention(image_budget_gb=BUDGET_GB, image_days=30)
        stretches = soak(station, units)
    if grown := what_grew(stretches[1], stretches[-1]):
        raise SystemExit(f"Not flat: {', '.join(grown)}.")
    print("Flat.")


if __name__ == "__main__":
    main()
