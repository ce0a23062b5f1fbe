"""Shots and their defects, reduced for a screen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.domain.defects import Defect
from inspector.domain.results import UnitResult
from inspector.domain.shots import Pixels, Shot, Unit
from inspector.imaging.pixels import bit_depth, eight_bit, frame_size, shrink

CROP_SIDE = 128
FULL_SIDE, LIVE_SIDE = 2800, 1280  # The longest, for a picture to zoom into and a passing one
_LEAST_CROP = 40
_MOST_SIGHTINGS = 30

Rectangle = tuple[int, int, int, int]  # x, y, width and height


@dataclass(frozen=True)
class Picture:
    pixels: NDArray[np.uint8]  # Gray or RGB
    frame_size: tuple[int, int]

    @classmethod
    def of(cls, shot: Shot, taught_depth: int, longest: int = FULL_SIDE) -> Picture | None:
        if shot.pixels is None:
            return None
        depth, size = bit_depth(shot.pixels, taught_depth, shot.depth), frame_size(shot.pixels)
        step = math.ceil(max(size) / longest)  # A whole factor is several times as fast.
        small = shrink(shot.pixels, step, step) if step > 1 else shot.pixels
        return cls(eight_bit(small, depth), size)


@dataclass(frozen=True)
class Sighting:
    """One of a unit's defects, in the shot that shows it best."""

    text: str
    defect: Defect
    shot: int
    box: Rectangle  # Around the defect
    crop: NDArray[np.uint8] | None


@dataclass(frozen=True)
class InspectedUnit:
    result: UnitResult
    pictures: tuple[Picture | None, ...]
    sightings: tuple[Sighting, ...]

    @classmethod
    def of(cls, result: UnitResult, unit: Unit, taught_depth: int) -> InspectedUnit:
        """Slow enough to keep off the window's thread."""
        pictures = tuple(Picture.of(shot, taught_depth) for shot in unit.shots)
        return cls(result, pictures, tuple(_sightings(result, unit, taught_depth)))


def crop(pixels: Pixels, box: Rectangle, depth: int) -> NDArray[np.uint8]:
    """From the camera's own pixels, with its longer side at CROP_SIDE."""
    x, y, width, height = box
    window = eight_bit(pixels[y : y + height, x : x + width], depth)
    scale = CROP_SIDE / max(window.shape[:2])
    size = [max(1, round(side * scale)) for side in window.shape[1::-1]]
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_NEAREST
    return np.asarray(cv2.resize(window, size, interpolation=way), np.uint8)


def box_around(centre: tuple[int, int], side: int, size: tuple[int, int]) -> Rectangle:
    """A square, as far as the frame has room for it."""
    sides = [min(side, limit) for limit in size]
    x, y = (int(np.clip(centre[n] - sides[n] // 2, 0, size[n] - sides[n])) for n in (0, 1))
    return x, y, sides[0], sides[1]


def _sightings(result: UnitResult, unit: Unit, taught_depth: int) -> Iterator[Sighting]:
    for one in result.defects[:_MOST_SIGHTINGS]:
        place, defect = result.clearest(one.defect.number) or (0, one.defect)
        shot, side = unit.shots[place], max(_LEAST_CROP, max(defect.width, defect.height) * 3 // 2)
        text = f"within the table: {one.describe()}" if one.excused else one.describe()
        if shot.pixels is None:
            yield Sighting(text, defect, place, (defect.x, defect.y, side, side), None)
        else:
            box = box_around(defect.centre, side, frame_size(shot.pixels))
            depth = bit_depth(shot.pixels, taught_depth, shot.depth)
            yield Sighting(text, defect, place, box, crop(shot.pixels, box, depth))
