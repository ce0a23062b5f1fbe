"""What helps a person to set exposure and focus, measured on the camera's own pixels."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.domain.shots import Pixels
from inspector.imaging.pixels import to_gray

BINS = 64
_FULL_SCALE = 0.99
_SAMPLES = 300_000
_STEEPEST = 99.9  # Percentile
_LINES = 64


@dataclass(frozen=True)
class ExposureAids:
    histogram: NDArray[np.float64]  # Shares of the pixels, from black to full scale
    saturated: float
    sharpness: float  # Only its changes on one scene mean anything

    @classmethod
    def of(cls, pixels: Pixels, depth: int) -> ExposureAids:
        step = max(1, round((pixels.shape[0] * pixels.shape[1] / _SAMPLES) ** 0.5))
        sample = pixels[::step, ::step]
        brightest = sample.max(axis=2) if sample.ndim == 3 else sample
        counts = np.bincount(brightest.ravel() // (2**depth // BINS), minlength=BINS)
        saturated = float((brightest >= _FULL_SCALE * (2**depth - 1)).mean())
        return cls(counts[:BINS] / brightest.size, saturated, _sharpness(to_gray(pixels)))


def _sharpness(gray: Pixels) -> float:
    """The steepest steps along some rows and columns, against the brightness."""
    height, width = gray.shape
    steps = []
    for lines in (gray[:: max(1, height // _LINES)], gray[:, :: max(1, width // _LINES)].T):
        plane = np.ascontiguousarray(lines, np.float32)
        steps.append(np.abs(cv2.Sobel(plane, -1, 1, 0, ksize=1)).ravel())
    return float(np.percentile(np.concatenate(steps), _STEEPEST) / max(float(plane.mean()), 1))
