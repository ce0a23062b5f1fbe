"""Files to a panel's verdict through Python, the command and the window, and peak memory.

Each frame size runs in a process of its own. Needs a screen, or `xvfb-run`.
"""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import seconds
from benchmarks.interfaces import through_window
from inspector import Station
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulation.look import Look
from inspector.devices.simulator import PATTERN, write_panels

TAUGHT, SEED = 30, 2028
CASES = (
    (Look(size=(1224, 1024)), 24),
    (Look(), 24),
    (Look(size=(5472, 3648), active_share=(0.83, 0.75), levels={"gray": 0.45}), 24),
)


def command(*arguments: object) -> tuple[float, float]:
    """Its seconds, and its peak resident gigabytes."""
    peaks = []

    def run() -> None:
        words = [sys.executable, "-m", "inspector", *map(str, arguments)]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = status
        assert status == 0
        peaks.append(usage.ru_maxrss * 1024 / 1e9)

    return seconds(run), peaks[0]


def measure(look: Look, units: int) -> None:
    with TemporaryDirectory() as scratch:
        train, test, out, workspace = (Path(scratch, n) for n in ("train", "test", "out", "ws"))
        write_panels(Path(scratch), TAUGHT, units, SEED, look)
        where = ("-w", workspace, "--product", "panel", "--pattern", PATTERN)
        teaching, teaching_peak = command("teach", *where, train)
        replaying, peak = command("replay", *where, "--out", out, test)
        station, camera = Station(workspace), FolderCamera.open(test, PATTERN)
        station.inspection("panel")
        each = [seconds(lambda f=f: station.inspect("panel", f.unit())) for f in camera.listing]
        times = {
            "Station.inspect": sum(each),
            "Station.replay": seconds(lambda: station.replay("panel", test, out, pattern=PATTERN)),
            "window": through_window(station, test, PATTERN),
            "inspector replay": replaying,
        }
    print(f"{look.size[0]}×{look.size[1]}, {len(look.levels)} levels")
    print(f"  teaching {teaching:.0f} s, {teaching_peak:.2f} GB; replay {peak:.2f} GB")
    print(f"  slowest unit through Station.inspect {max(each):.2f} s")
    for name, taken in times.items():
        print(f"  {name:17} {taken / units:.2f} s a unit, {taken / sum(each):.2f}×", flush=True)


def main() -> None:
    for look, units in CASES:
        # A child's peak counts from its parent's size, so the parent must be fresh.
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            fresh.submit(measure, look, units).result()


if __name__ == "__main__":
    main()
