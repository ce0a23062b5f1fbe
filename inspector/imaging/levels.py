"""Grouping panel shots into gray levels by their brightness."""

from collections.abc import Sequence

import numpy as np

# In log brightness, so 0.02 is about 2%.
_LEAST_GAP = 0.02
LEAST_STEP = 0.045
# Added before the logarithm: near black, a small offset is a large ratio.
_BLACK_OFFSET = 0.05
# A group with under this share of its neighbour's shots, and this near, is that level's tail.
_STRAY_SHARE = 0.25
SAME_LEVEL = 0.12


def level_position(brightness: float) -> float:
    return float(np.log(brightness + _BLACK_OFFSET))


def group_levels(brightness: Sequence[float]) -> list[list[int]]:
    """The places of the shots of each level, darkest level first."""
    positions = np.array([level_position(value) for value in brightness])
    order = positions.argsort(kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(positions[order]) > _LEAST_GAP) + 1)
    while True:
        joinable = [
            (positions[groups[i + 1][0]] - positions[groups[i][-1]], i)
            for i in range(len(groups) - 1)
            if _one_level(positions[groups[i]], positions[groups[i + 1]])
        ]
        if not joinable:
            return [group.tolist() for group in groups if len(group)]
        _, i = min(joinable)
        groups[i : i + 2] = [np.concatenate(groups[i : i + 2])]


def _one_level(darker: np.ndarray, lighter: np.ndarray) -> bool:
    gap = lighter[0] - darker[-1]
    fewer, more = sorted((len(darker), len(lighter)))
    stray = fewer < _STRAY_SHARE * more and gap < SAME_LEVEL
    return bool(stray or lighter.mean() - darker.mean() < LEAST_STEP)
