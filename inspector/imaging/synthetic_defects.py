"""Seeded defects painted on good shots, to notice when a product loses sensitivity.

Workspaces store the share of these that is caught, so a change to what a seed paints needs a
migration that measures it again.
"""

import cv2
import numpy as np

from inspector.imaging.pixels import Thumbnail


def paint_defect(image: Thumbnail, seed: int) -> Thumbnail:
    """A stain or a scratch, from faint to plain, somewhere in the middle of the frame."""
    random = np.random.RandomState(seed)  # Unlike Generator, its stream never changes.
    side = len(image)
    x, y = (random.uniform(0.25, 0.75, 2) * side).astype(int).tolist()
    mask = np.zeros((side, side), np.float32)
    if seed % 2:
        axes = np.ceil(random.uniform(0.012, 0.04, 2) * side).astype(int).tolist()
        cv2.ellipse(mask, (x, y), axes, random.uniform(0, 180), 0, 360, 1.0, -1)
    else:
        path = (x, y) + random.uniform(-0.07, 0.07, (3, 2)).cumsum(axis=0) * side
        thickness = max(1, round(random.uniform(0.004, 0.012) * side))
        cv2.polylines(mask, [path.astype(np.int32)], False, 1.0, thickness)
    towards = 0.0 if image[mask > 0].mean() > 0.4 else 1.0
    opacity = cv2.GaussianBlur(mask, (0, 0), 0.7)[..., None] * random.uniform(0.25, 0.9)
    return np.asarray(image + (towards - image) * opacity, dtype=np.float32)
