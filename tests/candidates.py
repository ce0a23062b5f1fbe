"""Workspaces whose known-bad examples a threshold can let pass."""

import cv2

from inspector.imaging.decoding import write_image
from tests.pictures import part


def write_scuffed(folder, seeds=range(300, 304)):
    """Washers with marks so slight that only the measures of defects are over their limits."""
    for seed in seeds:
        image = part("washer", seed)
        cv2.circle(image, (66, 96), 4 + seed % 4, (70, 60, 50), -1)
        write_image(folder / f"{seed}.png", image)
    return folder
