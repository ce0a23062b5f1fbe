"""The live picture of a 5 MP GenICam camera, in Python and in the window. Needs `xvfb-run`."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from PySide6.QtCore import QEvent, QObject

from benchmarks.driving import opened, run_until
from inspector import Station
from inspector.devices.genicam.camera import GenICamCamera
from inspector.devices.waiting import unguarded
from inspector.domain.rig import Rig
from tests.pictures import QUICK, write_parts
from tests.producers import TLSIMU, TLSIMU_MONO, region

SPELL_S, SPELLS = 10, 6
FIVE_MEGAPIXELS = region(0, 0, 2448, 2048)


def report(name: str, frames_in_a_spell: Callable[[], int]) -> None:
    frames_in_a_spell()  # Opens the camera.
    rates, megabytes, own = [], [], psutil.Process()
    for _ in range(SPELLS):
        rates.append(frames_in_a_spell() / SPELL_S)
        megabytes.append(sum(one.memory_info().rss for one in (own, *own.children())) / 1e6)
    print(f"{name}: {min(rates):.0f} to {max(rates):.0f} frames a second;", end=" ")
    print("MB with the camera's process:", *(f"{size:.0f}" for size in megabytes), flush=True)


def through_python(camera: GenICamCamera) -> None:
    def spell() -> int:
        frames, end = 0, time.perf_counter() + SPELL_S
        while time.perf_counter() < end:
            frames += camera.preview(unguarded).pixels.shape == (2048, 2448)
        return frames

    camera.configure(FIVE_MEGAPIXELS)
    report("Python", spell)


class PaintedFrames(QObject):
    """Counts only frames that reach the screen."""

    count, is_new = 0, False

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Paint and self.is_new:
            self.count, self.is_new = self.count + 1, False
        return False


def through_window(camera: GenICamCamera, workspace: str) -> None:
    def spell() -> int:
        painted.count, end = 0, time.perf_counter() + SPELL_S
        run_until(lambda: time.perf_counter() > end)
        return painted.count

    station = Station(workspace, QUICK)
    station.teach("washer", write_parts(Path(workspace, "in"), "washer", range(3)), kind="part")
    station.configure("washer", sensor_region=FIVE_MEGAPIXELS.sensor_region)
    with opened(station) as desk:
        page, line, painted = desk.page("line"), desk.session.line, PaintedFrames()
        line.use(Rig(), camera)
        run_until(page.live.isEnabled)
        page.pane.viewer.view.viewport().installEventFilter(painted)
        line.previewed.connect(lambda one: setattr(painted, "is_new", one.frame_size[0] == 2448))
        page.live.click()
        report("Window", spell)


if __name__ == "__main__":
    with closing(GenICamCamera(TLSIMU_MONO, Rig(producers=(TLSIMU,)))) as tlsimu:
        through_python(tlsimu)
        with TemporaryDirectory() as scratch:
            through_window(tlsimu, scratch)
