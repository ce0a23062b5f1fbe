"""The paper's metrics."""

from collections.abc import Sequence
from statistics import fmean

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, roc_auc_score

_BINS = 8192
_LARGEST_DISTANCE = 2.0

# An image's good and its defective pixels, a row each, by bins of their score.
PixelCounts = NDArray[np.int32]


def image_auroc(bad: Sequence[bool], scores: Sequence[float]) -> float | None:
    return float(roc_auc_score(bad, scores)) if len(set(bad)) == 2 else None


def count_pixels(
    scores: NDArray[np.float32], size: tuple[int, int], mask: NDArray[np.bool_] | None
) -> PixelCounts:
    """The map is stretched to the mask, or without one to `size`."""
    size = size if mask is None else (mask.shape[1], mask.shape[0])
    bins = cv2.resize(scores * ((_BINS - 1) / _LARGEST_DISTANCE), size).astype(np.intp)
    defective = np.bincount(bins[:0, 0] if mask is None else bins[mask], minlength=_BINS)
    return np.array([np.bincount(bins.ravel(), minlength=_BINS) - defective, defective], np.int32)


def pixel_ap(images: Sequence[PixelCounts]) -> float | None:
    """Average precision over every pixel of a set."""
    counts = sum(images, np.zeros((2, _BINS), np.int64))
    if not counts[1].any():
        return None
    truth, bins = np.nonzero(counts)
    return float(average_precision_score(truth, bins, sample_weight=counts[truth, bins]))


def mean_of_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def forgetting(histories: Sequence[Sequence[float | None]]) -> float | None:
    """Equations 10 and 11. A history is one task's metric at each stage since it was learned."""
    falls = []
    for history in histories:
        known = [value for value in history if value is not None]
        if len(known) > 1:
            falls.append(max(known[:-1]) - known[-1])
    return mean_of_known(falls)
