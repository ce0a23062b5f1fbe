"""How soon the window shows, and its longest stall under 5 MP work. Needs `xvfb-run`."""

import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import Qt, QTimer

from benchmarks.driving import opened, run_until, settle
from inspector import Station
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulator import PATTERN, write_panels
from inspector.domain.rig import Rig
from inspector.gui.desk import Desk
from inspector.gui.navigation import PAGES

SEED, STARTS, TICK_MS, VISIT_MS = 2030, 5, 5, 1500


def start_up(workspace: Path) -> None:
    """From the command to its window on the X server, and to its first page."""

    def titled(title: str) -> float:
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        while subprocess.run(search, capture_output=True, check=False).returncode:
            time.sleep(0.02)
        return time.perf_counter() - began

    times = []
    for _ in range(STARTS):
        began = time.perf_counter()
        with subprocess.Popen([sys.executable, "-m", "inspector", "gui", "-w", workspace]) as child:
            times.append((titled("^Inspector"), titled("password")))
            child.terminate()
    shown, ready = zip(*times, strict=True)
    print(
        f"The window shows after {median(shown):.2f} s (slowest {max(shown):.2f}), "
        f"and is ready after {median(ready):.1f} s"
    )


def stalls(name: str, work: Callable[[], None]) -> None:
    """The gaps between the ticks of a timer on the window's thread."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    timer.stop()
    gaps = np.diff(ticks) * 1000
    print(
        f"{name:42} {ticks[-1] - ticks[0]:3.0f} s: longest stall {gaps.max():3.0f} ms, "
        f"{(gaps > 50).sum()} over 50 ms, {(gaps > 100).sum()} over 100 ms",
        flush=True,
    )


def measure(desk: Desk, panels: Path) -> None:
    session, page = desk.session, desk.page("line")

    def teach(bench: Station, product: str) -> None:
        folder = panels / "train"
        session.change(
            "", lambda told: bench.teach(product, folder, pattern=PATTERN, progress=told)
        )

    def run_line(repeats: int = 1) -> None:
        listing = FolderCamera.open(panels / "test", PATTERN).listing
        session.line.use(Rig(rate=1000), FolderCamera("panels", listing * repeats))
        run_until(page.run.isEnabled)
        page.start("first")
        run_until(lambda: session.line.is_running)

    def idle() -> None:
        end = time.perf_counter() + 5
        run_until(lambda: time.perf_counter() > end)

    def teaching() -> None:
        teach(session.station, "first")
        settle(desk)

    def inspecting() -> None:
        run_line()
        run_until(lambda: not session.line.is_busy)

    def both() -> None:
        run_line(100)
        teach(session.station.draft, "second")
        settle(desk)

    def browsing() -> None:
        names, visits = cycle(PAGES), QTimer(interval=VISIT_MS)
        visits.timeout.connect(lambda: desk.go_to(next(names)))
        visits.start()
        end = time.perf_counter() + 2 * len(PAGES) * VISIT_MS / 1000
        run_until(lambda: time.perf_counter() > end)
        visits.stop()

    settle(desk)
    stalls("Idle", idle)
    stalls("Teaching 30 units", teaching)
    stalls("Inspecting 24 units", inspecting)
    stalls("Teaching while the line runs", both)
    stalls("Visiting every page while the line runs", browsing)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        write_panels(Path(scratch, "panels"), 30, 24, SEED)
        with opened(Station(Path(scratch, "workspace"))) as window_desk:
            measure(window_desk, Path(scratch, "panels"))
        start_up(Path(scratch, "workspace"))
