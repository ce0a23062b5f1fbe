"""Noticing a camera that hands over an old frame."""

from dataclasses import replace
from threading import Lock

import numpy as np

from inspector.domain.shots import Pixels, Shot
from inspector.imaging.pixels import pixel_digest

_REMEMBERED = 2000


class RepeatedFrames:
    """Sensor noise makes every real frame differ. The same unit may be inspected again."""

    def __init__(self) -> None:
        self._first_seen: dict[str, str] = {}
        self._lock = Lock()

    def flagged(self, shot: Shot, serial: str, in_unit: dict[str, str | None]) -> Shot:
        """With a fault, if it was seen as another serial or level.

        `in_unit` starts empty for each unit, and gathers the level of each of its frames.
        """
        if shot.pixels is None or shot.fault:
            return shot
        digest = pixel_digest(shot.pixels)
        with self._lock:
            first = self._first_seen.setdefault(digest, serial)
            if len(self._first_seen) > _REMEMBERED:
                del self._first_seen[next(iter(self._first_seen))]
        level = in_unit.setdefault(digest, shot.level)
        if first != serial:
            return shot.as_repeat_of(first)
        if level != shot.level:
            return replace(shot, fault=f"a repeated frame, the same as level {level}")
        return shot


class LastFrame:
    """For a live camera's parts, which are compared with the frame before only."""

    def __init__(self) -> None:
        self._serial = ""  # Of the unit that showed it first
        self._pixels: Pixels | None = None

    def flagged(self, shot: Shot, serial: str) -> Shot:
        if shot.pixels is None:
            return shot
        if self._pixels is None or not np.array_equal(self._pixels, shot.pixels):
            self._serial, self._pixels = serial, shot.pixels
        return shot if serial == self._serial else shot.as_repeat_of(self._serial)
