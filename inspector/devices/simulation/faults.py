"""Faults of the simulated station, which say nothing about the panel."""

import numpy as np
from numpy.random import Generator

from inspector.devices.simulation.flaws import Mark, opposite_ink
from inspector.devices.simulation.look import Look
from inspector.devices.simulation.pose import Plane, Pose
from inspector.devices.simulation.shapes import rectangle

FAULTS = (
    "empty_nest",
    "upside_down",
    "blur",
    "saturation",
    "lamp_off",
    "lens_dust",
    "stale_frame",
    "missing_frame",
    "swapped_frames",
    "mid_refresh",
)
SEQUENCE_FAULTS = ("stale_frame", "missing_frame", "swapped_frames")  # Need two levels or more


def blur_sigma(fault: str | None, look: Look, random: Generator) -> float:
    if fault != "blur":
        return look.blur
    return look.blur + max(2, random.uniform(0.002, 0.004) * max(look.size))


def disturb_lighting(light: Plane, fault: str | None, pose: Pose, random: Generator) -> None:
    look = pose.look
    if fault == "saturation":
        light *= random.uniform(1.5, 2) / max(look.levels.values())
    elif fault == "lamp_off":
        light *= 0.01
    elif fault == "lens_dust":
        size = max(6, random.uniform(0.01, 0.025) * max(look.size))
        u, v = (random.uniform(-0.35, 0.35, 2) * look.active_size).tolist()
        window, x, y = Pose(look, 0, 0, 0).around((u, v), (3 * size, 3 * size))
        light[window] *= 1 - random.uniform(0.15, 0.35) * np.exp2(-4 * (x**2 + y**2) / size**2)


def unfinished_refresh(pose: Pose, reflectances: dict[str, float], random: Generator) -> Mark:
    """On one level, the last rows still show the inverse flash that clears the ink."""
    level = list(reflectances)[random.integers(len(reflectances))]
    width, height = pose.look.active_size
    rows = random.uniform(0.3, 0.7) * height
    step = (opposite_ink(reflectances[level]) - reflectances[level]) * random.uniform(0.5, 1)
    return Mark(rectangle(pose, (0, (height - rows) / 2), (width, rows)), {level: step})


def delivered_frames(fault: str | None, look: Look, random: Generator) -> dict[str, str]:
    """For each level that gets a shot, the level whose frame arrives as that shot."""
    sources = {level: level for level in look.levels}
    if fault in SEQUENCE_FAULTS:
        place = int(random.integers(1, len(sources)))
        previous, level = list(sources)[place - 1 : place + 1]
        if fault == "missing_frame":
            del sources[level if random.random() < 0.5 else previous]
        else:
            sources[level] = previous
        if fault == "swapped_frames":
            sources[previous] = level
    return sources
