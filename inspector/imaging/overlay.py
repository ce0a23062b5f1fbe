"""Heatmap colours, anchored to the threshold and never to a frame's own range."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.domain.results import THRESHOLD, Heat, ShotResult
from inspector.domain.shots import Pixels
from inspector.imaging.pixels import frame_size, preview

Colour = tuple[int, int, int]

# Heat as a multiple of the threshold, and its red, green, blue and opacity.
HEAT_COLOURS = (
    (0.7 * THRESHOLD, (40, 110, 255, 0)),
    (0.9 * THRESHOLD, (40, 130, 255, 55)),
    (0.97 * THRESHOLD, (60, 200, 240, 85)),
    (1.0 * THRESHOLD, (255, 215, 0, 105)),
    (1.3 * THRESHOLD, (255, 120, 0, 110)),
    (2.0 * THRESHOLD, (235, 20, 40, 115)),
)
_DEFECT_COLOUR, _EXCUSED_COLOUR = (255, 45, 85), (0, 190, 90)
_STAND_OFF = 0.008  # Of the frame
_OVERLAY_SIDE = 1024


def colourise(heat: Heat) -> NDArray[np.uint8]:
    """RGBA."""
    stops, colours = zip(*HEAT_COLOURS, strict=True)
    channels = [np.interp(heat, stops, channel) for channel in zip(*colours, strict=True)]
    return np.dstack(channels).astype(np.uint8)


def outlines(shot: ShotResult, size: tuple[int, int]) -> Iterator[tuple[tuple[int, ...], Colour]]:
    """Boxes in the frame's pixels. They stand off a measured defect, which may be 3 px wide."""
    for defects, colour in ((shot.defects, _DEFECT_COLOUR), (shot.excused, _EXCUSED_COLOUR)):
        for one in defects:
            gap = round(_STAND_OFF * max(size)) if one.measurement else 0
            yield (one.x - gap, one.y - gap, one.width + 2 * gap, one.height + 2 * gap), colour


def draw_overlay(pixels: Pixels, depth: int, shot: ShotResult) -> NDArray[np.uint8]:
    picture = preview(pixels, _OVERLAY_SIDE, depth)
    height, width = picture.shape[:2]
    if shot.heat is not None:
        rgba = cv2.resize(colourise(shot.heat), (width, height))
        opacity = rgba[..., 3] / np.float32(255)
        colours = cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB)
        cv2.blendLinear(colours, picture, opacity, 1 - opacity, dst=picture)
    scale = width / pixels.shape[1]
    for box, colour in outlines(shot, frame_size(pixels)):
        cv2.rectangle(picture, [round(value * scale) for value in box], colour, 2)
    return picture
