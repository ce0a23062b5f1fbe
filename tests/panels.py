"""Simulated panels, and marks painted on them at known places."""

from dataclasses import replace

import cv2
import numpy as np

from inspector.devices.simulator import simulate_unit
from inspector.imaging.decoding import write_image
from tests.pictures import SMALL


def panel(flaw=None, fault=None, seed=0, look=SMALL):
    return simulate_unit(f"S{seed}", (9, 9, seed), flaw, fault, look)


def at(simulated, x, y):
    """In the frame, the point that lies x and y pixels from the active area's top left."""
    origin, right, _, down = np.array(simulated.truth.corners)
    across, downward = ((end - origin) / np.linalg.norm(end - origin) for end in (right, down))
    return origin + x * across + y * downward


def painted(simulated, *discs, levels=None, gray=25):
    """With discs of (x, y, diameter) on the panel."""
    shots = []
    for shot in simulated.unit.shots:
        cover = np.zeros(shot.pixels.shape, np.float32)
        rows, columns = np.indices(cover.shape, sparse=True)
        for x, y, diameter in discs if levels is None or shot.level in levels else ():
            column, row = at(simulated, x, y)
            distance = np.sqrt((columns - column) ** 2 + (rows - row) ** 2)
            cover += np.clip(diameter / 2 + 0.5 - distance, 0, 1)
        cover = cv2.GaussianBlur(cover.clip(0, 1), (0, 0), 0.6)
        pixels = shot.pixels + cover * (gray - shot.pixels.astype(np.float32))
        shots.append(replace(shot, pixels=pixels.round().astype(np.uint8)))
    return replace(simulated, unit=replace(simulated.unit, shots=tuple(shots)))


def save(folder, panels):

    for simulated in panels:
        for shot in simulated.unit.shots:
            write_image(folder / shot.file, shot.pixels)
    return folder
