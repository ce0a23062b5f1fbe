"""The fine texture of a panel's ink, which shows focus and differs from panel to panel."""

import cv2
import numpy as np

from inspector.domain.geometry import Geometry, Pose
from inspector.imaging.pixels import Plane

_MAX_SIDE_PX = 384
_MAX_SHARE = 0.8  # Of the active area's sides
_FINE_SIGMA, _COARSE_SIGMA = 1.0, 3.0
_CLIP = 4  # Median absolute values, so that a bold defect does not dominate
_BAND = (0.04, 0.25)  # Cycles a pixel


def measure_texture(gray: Plane, geometry: Geometry, pose: Pose) -> float:
    """Return the typical contrast of details a few pixels wide, in the active area's middle."""
    return float(np.median(abs(_extract_detail(gray, geometry, pose))))


def extract_grain(gray: Plane, geometry: Geometry, pose: Pose) -> Plane:
    """Return the phases of the texture's spectrum as unit complex numbers.

    Amplitudes are dropped, so the pixel grid, which all panels share, counts for a few bins only.
    """
    detail = _extract_detail(gray, geometry, pose)
    bound = _CLIP * float(np.median(abs(detail)))
    height, width = detail.shape
    window = np.outer(np.hanning(height), np.hanning(width))
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.rfftfreq(width))
    in_band = (frequency > _BAND[0]) & (frequency < _BAND[1])
    spectrum = np.fft.rfft2(detail.clip(-bound, bound) * window)[in_band]
    return np.asarray(spectrum / np.maximum(abs(spectrum), 1e-12), np.complex64)


def compare_grains(first: Plane, second: Plane) -> float:
    """Return about 0 for two panels, and up to 1 for two shots of one."""
    return float(np.vdot(first, second).real) / max(len(first), 1)


def _extract_detail(gray: Plane, geometry: Geometry, pose: Pose) -> Plane:
    active = geometry.active
    width, height = (
        max(min(_MAX_SIDE_PX, int(side * _MAX_SHARE)), 1) for side in (active.width, active.height)
    )
    origin = (active.centre[0] - width / 2, active.centre[1] - height / 2)
    crop = cv2.warpAffine(
        gray,
        geometry.to_frame(pose, origin),
        (width, height),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    ).astype(np.float32)
    fine, coarse = (cv2.GaussianBlur(crop, (0, 0), s) for s in (_FINE_SIGMA, _COARSE_SIGMA))
    return np.asarray((fine - coarse) / (coarse + 1))
