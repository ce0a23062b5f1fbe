"""A good simulated panel in its nest, and the ways in which good panels differ."""

from functools import lru_cache

import cv2
import numpy as np

from inspector.devices.simulation.look import Look
from inspector.devices.simulation.pose import Plane, Pose
from inspector.devices.simulation.sensor import blurred, white_noise

_TAIL, _TRACE, _CHIP, _PIN = 0.4, 0.22, 0.16, 0.5
_PIN_PLACES = ((0.03, 0.04), (0.97, 0.04), (0.03, 0.96), (0.97, 0.96))
_GRAIN_SIGMA = 0.8


def draw_reflectances(
    look: Look, lot: np.random.Generator, unit: np.random.Generator
) -> dict[str, float]:
    drift = lot.normal(1, look.lot_drift)
    return {
        level: reflectance * drift * unit.normal(1, look.level_offset)
        for level, reflectance in look.levels.items()
    }


def surround(pose: Pose, empty: bool) -> Plane:
    """The reflectance of all but the ink, which is left at zero."""
    width, height = pose.look.size
    nest = pose.look.nest_reflectance
    if empty:
        plane = np.full((height, width), nest, np.float32)
    else:
        plane = pose.place(_body(pose.look), nest)
    for across, down in _PIN_PLACES:
        centre = (round(across * width), round(down * height))
        cv2.circle(plane, centre, max(2, round(0.012 * min(width, height))), (_PIN,), -1)
    return plane


@lru_cache(maxsize=3)
def _body(look: Look) -> Plane:
    (width, height), (left, top) = look.size, look.margins
    border = round(look.border_mm / look.mm_per_pixel)
    plane = np.full((height, width), look.nest_reflectance, np.float32)
    edge = height - top + border
    plane[max(0, top - border) : edge, max(0, left - border) : width - left + border] = (
        look.border_reflectance
    )
    plane[top : height - top, left : width - left] = 0

    def below_border(start: float, end: float, near: float, far: float, value: float) -> None:
        rows = slice(edge + round(near * (height - edge)), edge + round(far * (height - edge)))
        plane[rows, round(start * width) : round(end * width)] = value

    below_border(0.3, 0.62, 0, 0.25, _TAIL)
    below_border(0.36, 0.5, 0.25, 0.7, _TAIL)
    below_border(0.39, 0.55, 0.07, 0.17, _CHIP)
    for start in (0.375, 0.4, 0.425, 0.45, 0.475):
        below_border(start, start + 0.008, 0.3, 0.7, _TRACE)
    return plane


def ink_texture(pose: Pose, random: np.random.Generator) -> Plane:
    """About one in the active area and zero outside it."""
    look = pose.look
    texture = _grain(look, random)
    texture += _mottling_and_moire(look, random)
    (width, height), (columns, rows) = look.active_size, look.display_pixels
    texture += 1 + look.grid * _grid(width, columns)
    texture += look.grid * _grid(height, rows)[:, None]
    return pose.place(texture, 0)


def _grain(look: Look, random: np.random.Generator) -> Plane:
    # Two cuts, so that no panel's grain is a shifted copy of another's.
    first, second = white_noise(look.active_size, 2, random)
    grain = blurred(first + second, _GRAIN_SIGMA)
    grain *= look.grain / float(grain[::5, ::5].std())
    return grain


def _mottling_and_moire(look: Look, random: np.random.Generator) -> Plane:
    # Both are smooth, so a coarse plane holds them at a fraction of the cost.
    width, height = (length // max(1, max(look.size) // 600) for length in look.active_size)
    knots = look.mottling * random.standard_normal((7, 10), np.float32)
    mottling = cv2.resize(knots, (width, height), interpolation=cv2.INTER_CUBIC)
    amplitude = look.moire * random.uniform(0.2, 1)
    step = 2 * np.pi / max(5, random.uniform(0.015, 0.06) * width)
    direction, phase = random.uniform(0, 2 * np.pi, 2)
    along = np.arange(width) * np.cos(direction) + np.arange(height)[:, None] * np.sin(direction)
    moire = amplitude * np.cos((step * along + phase).astype(np.float32))
    return np.asarray(cv2.resize(mottling + moire, look.active_size), np.float32)


def _grid(length: int, cells: int) -> Plane:
    frequency = cells / length
    # A grid finer than two camera pixels is not resolved; its beat is the moire.
    strength = np.sinc(frequency) / 2 if frequency < 0.5 else 0
    wave = np.cos(2 * np.pi * frequency * (np.arange(length) + 0.5))
    return np.asarray(-strength * wave, np.float32)
