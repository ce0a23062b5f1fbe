"""Telling a settled picture from one in mid-refresh."""

import cv2
import numpy as np

from inspector.domain.shots import Pixels
from inspector.imaging.pixels import Plane, to_gray

_SIDE = 32
_SAMPLES_A_SIDE = 512
_TOLERANCE = 0.012  # Of full scale: over a lamp's flicker, under the step between 16 levels
_LEAST_FRAMES = 3  # Two could fall on either side of a flash.


def glance(pixels: Pixels, depth: int) -> Plane:
    """Coarse enough for the sensor's noise to vanish."""
    step = max(1, min(pixels.shape[:2]) // _SAMPLES_A_SIDE)
    gray = to_gray(pixels[::step, ::step].astype(np.float32))  # type: ignore[arg-type]
    return np.asarray(cv2.resize(gray, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) / 2**depth)


def alike(one: Plane, other: Plane) -> bool:
    return bool(np.abs(one - other).max() <= _TOLERANCE)


class Stillness:
    """Follows a stream of glances, and says once of each still spell that it has settled."""

    def __init__(self) -> None:
        self.has_moved = False
        self._anchor: Plane | None = None
        self._since, self._frames, self._settled = 0.0, 0, False

    def settles(self, seen: Plane, now: float, hold_s: float) -> bool:
        # Against the spell's first frame, so that a slow fade is not taken for stillness.
        if self._anchor is None or not alike(seen, self._anchor):
            self.has_moved = self._anchor is not None
            self._anchor, self._since, self._frames, self._settled = seen, now, 0, False
        self._frames += 1
        if self._settled or self._frames < _LEAST_FRAMES or now - self._since < hold_s:
            return False
        self._settled = True
        return True
