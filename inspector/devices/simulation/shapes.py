"""The shapes of simulated flaws, computed at each camera pixel so that their sizes are true."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from inspector.devices.simulation.pose import Plane, Point, Pose, Window


@dataclass(frozen=True)
class Shape:
    window: Window
    strength: Plane  # From zero to one, over the window
    centre: Point  # In panel coordinates


def _band(offset: Plane, width: float) -> Plane:
    """The share of each pixel that a band covers, from the pixel's offset to its middle."""
    return np.asarray(np.clip((width + 1) / 2 - np.abs(offset), 0, min(1, width)), np.float32)


def _disc(radius: Plane, diameter: float) -> Plane:
    disc = np.clip((max(diameter, 1) + 1) / 2 - radius, 0, 1)
    # The soft rim alone would overstate the area of the smallest discs.
    area = np.pi * diameter**2 / 4
    return np.asarray(disc * min(1, area / max(float(disc.sum()), 1e-6)), np.float32)


def _somewhere(pose: Pose, extent: Point, random: Generator) -> Point:
    """A centre that keeps the extent a pixel or more inside the active area."""
    room = np.maximum(np.subtract(pose.look.active_size, extent) / 2 - 1, 0)
    u, v = (random.uniform(-1, 1, 2) * room).tolist()
    return u, v


def rectangle(pose: Pose, centre: Point, extent: Point) -> Shape:
    window, u, v = pose.around(centre, extent)
    return Shape(window, _band(u, extent[0]) * _band(v, extent[1]), centre)


def _spot(pose: Pose, size: float, random: Generator) -> Shape:
    centre = _somewhere(pose, (size, size), random)
    window, u, v = pose.around(centre, (size, size))
    return Shape(window, _disc(np.hypot(u, v), size), centre)


def _bubble(pose: Pose, size: float, random: Generator) -> Shape:
    centre = _somewhere(pose, (size, size), random)
    window, u, v = pose.around(centre, (size, size))
    radius = np.hypot(u, v)
    return Shape(window, _disc(radius, size) - 0.48 * _disc(radius, 0.7 * size), centre)


def _mura(pose: Pose, size: float, random: Generator) -> Shape:
    centre = _somewhere(pose, (size, size), random)
    window, u, v = pose.around(centre, (3 * size, 3 * size))
    return Shape(window, np.exp2(-4 * (u**2 + v**2) / size**2), centre)


def _line(pose: Pose, size: float, random: Generator) -> Shape:
    width, height = pose.look.active_size
    span = 1 if random.random() < 0.5 else random.uniform(0.2, 0.8)
    extent = (span * width, size) if random.random() < 0.5 else (size, span * height)
    return rectangle(pose, _somewhere(pose, extent, random), extent)


def _dead_block(pose: Pose, size: float, random: Generator) -> Shape:
    return rectangle(pose, _somewhere(pose, (size, size), random), (size, size))


def _whole_panel(pose: Pose, size: float, random: Generator) -> Shape:
    return rectangle(pose, (0, 0), pose.look.active_size)


def _scratch(pose: Pose, size: float, random: Generator) -> Shape:
    steps = 16
    length = max(random.uniform(1, 15) / pose.look.mm_per_pixel, 6 * size, 12)
    length = min(length, 0.7 * min(pose.look.active_size))
    bends = random.normal(random.uniform(-0.1, 0.1), 0.08, steps)
    heading = random.uniform(0, 2 * np.pi) + bends.cumsum()
    path = np.concatenate([[0], np.exp(1j * heading).cumsum()]) * length / steps
    path -= path[steps // 2]  # The reported centre then lies on the curve
    low, high = complex(path.real.min(), path.imag.min()), complex(path.real.max(), path.imag.max())
    extent, middle = ((high - low).real + size, (high - low).imag + size), (low + high) / 2
    centre = _somewhere(pose, extent, random)
    window, u, v = pose.around(centre, extent)
    points = u + 1j * v + middle
    distance = np.full(u.shape, np.inf, np.float32)
    for start, end in pairwise(path):
        along = np.clip(((points - start) / (end - start)).real, 0, 1)
        np.minimum(distance, np.abs(points - start - along * (end - start)), out=distance)
    return Shape(window, _band(distance, size), (centre[0] - middle.real, centre[1] - middle.imag))


def _seal_ingress(pose: Pose, size: float, random: Generator) -> Shape:
    upright, side = bool(random.integers(2)), 1 - 2 * int(random.integers(2))
    edge, depth = pose.look.active_size[:: -1 if upright else 1]
    length = random.uniform(0.2, 0.7) * edge
    place = (random.uniform(-0.4, 0.4) * (edge - length), side * (depth - size) / 2)
    centre = (place[1], place[0]) if upright else place
    extent = (2 * size, 1.2 * length) if upright else (1.2 * length, 2 * size)
    window, u, v = pose.around(centre, extent)
    along, outward = (v, side * u) if upright else (u, side * v)
    # Both fades pass one half at the band's nominal outline.
    fade = np.clip(1 + outward / size, 0, 1) * np.clip(5.5 - 10 * np.abs(along) / length, 0, 1)
    return Shape(window, np.asarray(fade, np.float32), centre)


def _ghost(pose: Pose, size: float, random: Generator) -> Shape:
    width, height = pose.look.active_size
    size = min(size, width / 2, height / 2)
    columns, rows = (min(int(length / size), 4000) for length in (width, height))
    across, down = np.meshgrid(np.arange(columns), np.arange(rows))
    text = (down % 2 == 0) & ((random.random(across.shape) < 0.7) | (across == 0))
    patterns = ((across + down) % 2 == 0, across % 2 == 0, down % 2 == 0, text)
    cells = np.pad(patterns[random.integers(len(patterns))].astype(np.float32), 1)
    window, u, v = pose.around((0, 0), (width, height))

    def cell_index(offset: Plane, count: int) -> Plane:
        # Whole within a cell, and rising to the next over the one pixel at its edge.
        position = offset / size + count / 2
        edge = np.rint(position)
        return np.asarray(edge + np.clip((position - edge) * size + 0.5, 0, 1), np.float32)

    strength = cv2.remap(cells, cell_index(u, columns), cell_index(v, rows), cv2.INTER_LINEAR)
    return Shape(window, np.asarray(strength, np.float32), (0, 0))


SHAPES: dict[str, Callable[[Pose, float, Generator], Shape]] = {
    "spot": _spot,
    "line": _line,
    "mura": _mura,
    "ghost": _ghost,
    "bubble": _bubble,
    "scratch": _scratch,
    "seal_ingress": _seal_ingress,
    "dead_block": _dead_block,
    "no_refresh": _whole_panel,
}
