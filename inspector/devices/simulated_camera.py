"""The simulated line, as a camera and as the driver of its panels."""

import time
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from inspector.devices.camera import Camera, Lineup
from inspector.devices.simulator import SimulatedUnit
from inspector.devices.waiting import Guard, pause
from inspector.domain.shots import Shot

_FRAME_S = 1 / 30
_FLASHES = 4  # Frames in a refresh
_HELD_S, _HELD_FRAMES = 1.0, 8


class SimulatedCamera(Camera):
    name = "simulated line"

    def __init__(self, units: Iterator[SimulatedUnit], refresh_s: float = 0) -> None:
        self._units, self._refresh_s = units, refresh_s
        self._shots: dict[str | None, Shot] = {}
        self._stream: Iterator[Shot] | None = None

    def begin_unit(self, wanted: Lineup, guard: Guard) -> Lineup:
        simulated = next(self._units)
        unit = simulated.unit
        self._shots = {shot.level: shot for shot in unit.shots}
        self._stream = _cycling_itself(simulated)
        return Lineup(wanted.serial or unit.serial, tuple(self._shots))

    def show(self, level: str, number: int, guard: Guard) -> None:
        pause(self._refresh_s, guard)

    def grab(self, level: str | None, seconds: float, guard: Guard) -> Shot:
        return replace(self._shots[level], file="")

    def preview(self, guard: Guard) -> Shot:
        if self._stream is None:
            self._stream = _cycling_itself(next(self._units))
        pause(_FRAME_S, guard)
        return next(self._stream)


def _cycling_itself(simulated: SimulatedUnit) -> Iterator[Shot]:
    """Each level after a refresh that wipes down the panel, and then the last for ever."""
    unit, corners = simulated.unit, [np.array(simulated.truth.corners, np.int32)]
    for shot in unit.shots:
        assert shot.pixels is not None
        is_ink = cv2.fillPoly(np.zeros(shot.pixels.shape[:2], np.uint8), corners, 1) > 0
        for step in range(1, _FLASHES + 1):
            flash, rows = shot.pixels.copy(), len(shot.pixels) * step // _FLASHES
            np.subtract(flash.max(), flash[:rows], out=flash[:rows], where=is_ink[:rows])
            yield Shot("", flash)
        until, frames = time.monotonic() + _HELD_S, 0
        while frames < _HELD_FRAMES or time.monotonic() < until or shot is unit.shots[-1]:
            frames += 1
            yield Shot("", shot.pixels)
