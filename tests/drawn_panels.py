"""Panels from a generator that shares no code and few properties with the simulator."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from inspector.domain.shots import Shot, Unit
from inspector.imaging.decoding import write_image

FRAME_SIZE = (560, 420)
ACTIVE = np.s_[100:300, 110:450]


@dataclass(frozen=True)
class Scene:
    """Grays are 8-bit values, and lengths are pixels."""

    levels: dict = field(default_factory=lambda: {"black": 45, "white": 205})
    max_shift: float = 6
    max_degrees: float = 1
    grain: float = 0.015
    lamp_deviation: float = 0.012
    level_deviation: float = 0  # Of each level of each panel, as a share
    has_tail: bool = True
    has_clamp: bool = False  # On one side of the nest
    border: int = 120
    nest: int = 18

    def make_unit(self, seed, paint=None, shown=None, shift=None):
        """`paint` changes the active area in place, and `shown` maps levels to what they show."""
        random = np.random.default_rng([17, seed])
        center = np.divide(FRAME_SIZE, 2)
        matrix = cv2.getRotationMatrix2D(center, random.uniform(-1, 1) * self.max_degrees, 1)
        drawn_shift = random.uniform(-1, 1, 2) * self.max_shift
        matrix[:, 2] += drawn_shift if shift is None else shift
        lamp = random.normal(1, self.lamp_deviation)
        grain = cv2.GaussianBlur(random.normal(0, 4 * self.grain, (200, 340)), (0, 0), 1.1)
        shots = []
        for level in self.levels:
            body = np.full(FRAME_SIZE[::-1], self.nest, np.float32)
            body[84:316, 94:466] = self.border
            body[316:380, 180:260] = 95 if self.has_tail else self.nest
            gray = self.levels[(shown or {}).get(level, level)]
            body[ACTIVE] = gray * (random.normal(1, self.level_deviation) + grain)
            if paint:
                paint(body[ACTIVE])
            frame = cv2.warpAffine(body, matrix, FRAME_SIZE, borderValue=self.nest)
            if self.has_clamp:
                frame[150:230, 20:60] = 170
            frame = cv2.GaussianBlur(frame, (0, 0), 0.6) * lamp + random.normal(0, 1, frame.shape)
            pixels = frame.round().clip(0, 255).astype(np.uint8)
            shots.append(Shot(f"P{seed:03}/{level}.png", pixels, level))
        return Unit(f"P{seed:03}", tuple(shots))

    def write_units(self, directory, seeds, **options):
        for seed in seeds:
            for shot in self.make_unit(seed, **options).shots:
                write_image(directory / shot.file, shot.pixels)
        return directory


def paint_dead_column(active):
    active[:, 230:232] = 40


def paint_spot(active):
    cv2.circle(active, (90, 60), 2, 70, -1)


def paint_mura(active, depth=0.08):
    rows, columns = np.indices(active.shape)
    active *= 1 - depth * np.exp(-((rows - 120) ** 2 + (columns - 100) ** 2) / (2 * 18**2))
