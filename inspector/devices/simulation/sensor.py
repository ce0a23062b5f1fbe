"""The simulated station's lamp, lens and sensor."""

from functools import lru_cache

import cv2
import numpy as np

from inspector.devices.simulation.look import Look
from inspector.devices.simulation.pose import Plane
from inspector.domain.shots import Pixels

_NOISE_OFFSETS = 1 << 20


def white_noise(size: tuple[int, int], planes: int, random: np.random.Generator) -> list[Plane]:
    """Different read-only cuts from one store: fresh noise would cost more than all the rest."""
    width, height = size
    store = _noise_store(width * height)
    starts = random.choice(_NOISE_OFFSETS, planes, replace=False)
    return [store[start : start + width * height].reshape(height, width) for start in starts]


@lru_cache(maxsize=6)
def _noise_store(pixels: int) -> Plane:
    store = np.random.default_rng(pixels).standard_normal(pixels + _NOISE_OFFSETS, np.float32)
    store.flags.writeable = False
    return store


def lighting(look: Look, random: np.random.Generator) -> Plane:
    """The counts that a reflectance of one gives at each pixel."""
    lamp = look.full_scale * (1 + random.uniform(-look.lamp_drift, look.lamp_drift))
    x, y = (np.linspace(-1, 1, length, dtype=np.float32) for length in look.size)
    across, down = (lamp * (0.5 - look.vignetting / 2 * axis**2) for axis in (x, y))
    return np.asarray(across + down[:, None], np.float32)


def blurred(plane: Plane, sigma: float) -> Plane:
    if sigma <= 0:
        return plane.copy()
    side = 2 * int(np.ceil(2.8 * sigma)) + 1
    return np.asarray(cv2.GaussianBlur(plane, (side, side), sigma), np.float32)


def digitise(counts: Plane, noise: Plane, look: Look) -> Pixels:
    sigma = look.noise * look.full_scale
    if look.bit_depth == 8:
        return np.asarray(cv2.addWeighted(counts, 1, noise, sigma, 0, dtype=cv2.CV_8U), np.uint8)
    deep = np.asarray(cv2.addWeighted(counts, 1, noise, sigma, 0, dtype=cv2.CV_16U), np.uint16)
    np.minimum(deep, look.full_scale, out=deep)
    return deep
