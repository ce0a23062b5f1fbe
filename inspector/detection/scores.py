"""Image scores and anomaly maps from patch distances."""

import math

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from inspector.detection.search import SHARED, Bank, Matches, Query

WORST_PATCHES = 3
_NEIGHBOURS = 9  # Equation 9's b: the paper gives none, and PatchCore tools use 9.
_PIXELS_PER_PATCH = 8
_SHARP, _WIDE = 0.5, 1.5  # In patches: one keeps a small defect's peak, the other fills a large one


def worst_patches(distances: Tensor) -> float:
    return float(distances.topk(min(WORST_PATCHES, len(distances))).values.mean())


def equation_9(bank: Bank, query: Query, matches: Matches) -> float:
    """The worst patch's distance, reduced when the entries around its nearest are as near."""
    worst, patch = matches.distances[SHARED].max(dim=0)
    nearest = bank.entries.vectors[
        torch.searchsorted(bank.entries.keys, matches.keys[SHARED, patch])
    ]
    pair = torch.stack([nearest, query.embeddings[patch]])
    from_nearest, from_patch = bank.distances_from(pair, query.hidden)
    around = from_patch[from_nearest.argsort(stable=True)[:_NEIGHBOURS]]
    around = around[around.isfinite()]
    return reweighted(float(worst), around.sqrt()) if len(around) > 1 else float(worst)


def reweighted(worst: float, neighbour_distances: Tensor) -> float:
    # In logs, since the exponentials of equation 9 overflow from a distance of 89.
    return (1 - math.exp(worst - float(neighbour_distances.logsumexp(dim=0)))) * worst


def anomaly_map(distances: Tensor) -> NDArray[np.float32]:
    """Patch distances upsampled and smoothed. The square map spans the whole frame."""
    side = math.isqrt(len(distances))
    grid = distances.reshape(side, side).cpu().numpy()
    # Blurs add up by their squares, so most of the wide one is done on the small grid.
    wide = cv2.GaussianBlur(
        grid, (0, 0), math.sqrt(_WIDE**2 - _SHARP**2), borderType=cv2.BORDER_REFLECT
    )
    upsampled = cv2.resize((grid + wide) / 2, None, fx=_PIXELS_PER_PATCH, fy=_PIXELS_PER_PATCH)
    return np.asarray(cv2.GaussianBlur(upsampled, (0, 0), _SHARP * _PIXELS_PER_PATCH), np.float32)
