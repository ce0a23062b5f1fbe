"""Drawn parts, and the default backbone at a size that keeps the tests quick."""

import cv2
import numpy as np

from inspector import Preset
from inspector.devices.simulation.look import Look
from inspector.imaging.decoding import write_image

QUICK = Preset(input_size=140, coreset_size=600, reserve_size=128)
# For panels, whose defects the filters find, at less than half of the backbone's time.
SHALLOW = QUICK.changed(block=5, averaged_blocks=2)
SMALL = Look(size=(612, 512))
TWO_LEVELS = Look(size=SMALL.size, levels={"black": 0.12, "white": 0.82})
WIDTH, HEIGHT = 256, 192


def part(shape, seed, stain=None):
    random = np.random.default_rng(seed)
    image = np.full((HEIGHT, WIDTH, 3), (50, 60, 80), np.uint8)
    x, y = (random.integers(-2, 3, 2) + np.array([WIDTH // 2, HEIGHT // 2])).tolist()
    if shape == "washer":
        cv2.circle(image, (x, y), 62, (200, 190, 160), 40, cv2.LINE_AA)
    else:
        for left in range(-90, 90, 24):
            cv2.rectangle(image, (x + left, y - 60), (x + left + 14, y + 60), (190, 190, 160), -1)
    if stain:
        cv2.drawMarker(image, stain, (230, 20, 20), cv2.MARKER_STAR, 22, 3)
    noisy = image * random.uniform(0.97, 1.03) + random.normal(0, 2, image.shape)
    return noisy.clip(0, 255).astype(np.uint8)


def write_parts(folder, shape, seeds, stain=None):
    for seed in seeds:
        write_image(folder / f"{seed}.png", part(shape, seed, stain))
    return folder
