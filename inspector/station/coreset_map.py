"""The coreset in two dimensions, by t-SNE, as in figure 4 of the CADIC paper.

scikit-learn's t-SNE cannot be cancelled. This exact form can, between any two steps.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inspector.detection.entries import Entries, task_of
from inspector.domain.progress import Progress, track

Matrix = NDArray[np.float32]

ABOUT_POINTS = 1000
_LEAST_OF_A_TASK = 20
_PERPLEXITY = 30
_STEPS, _EARLY_STEPS, _EXAGGERATION = 350, 100, 12
_STAGE = "Mapping the coreset"


@dataclass(frozen=True)
class CoresetMap:
    points: Matrix
    tasks: NDArray[np.int64]


def map_coreset(entries: Entries, progress: Progress) -> CoresetMap:
    """Of a random sample that follows the tasks' shares, though no task has too few to be seen."""
    tasks, random = task_of(entries.keys).cpu().numpy(), np.random.default_rng(0)
    places = []
    for task in np.unique(tasks):
        own = random.permutation(np.flatnonzero(tasks == task))
        places += own[: max(_LEAST_OF_A_TASK, ABOUT_POINTS * len(own) // len(tasks))].tolist()
    vectors = entries.vectors[places].cpu().numpy()
    start = random.normal(0, 1e-4, (len(places), 2)).astype(np.float32)
    return CoresetMap(_laid_out(_affinities(vectors, progress), start, progress), tasks[places])


def _squared_distances(rows: Matrix) -> Matrix:
    lengths = np.square(rows).sum(axis=1)
    distances: Matrix = rows @ (-2 * rows.T)
    distances += lengths
    distances += lengths[:, None]
    return np.maximum(distances, 0, out=distances)


def _affinities(vectors: Matrix, progress: Progress) -> Matrix:
    """Each row's Gaussian is narrowed or widened, by bisection, to the same perplexity."""
    distances, count = _squared_distances(vectors), len(vectors)
    np.fill_diagonal(distances, distances.max())
    distances -= distances.min(axis=1, keepdims=True)
    wanted = np.log(min(_PERPLEXITY, count / 3))
    log_precision = np.zeros((count, 1), np.float32)
    for halving in range(16):
        progress(_STAGE, 0, _STEPS)
        exponents = np.minimum(distances * np.exp(log_precision), 40)
        weights = np.exp(-exponents)
        np.fill_diagonal(weights, 0)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + (weights * exponents).sum(axis=1, keepdims=True) / total
        log_precision += np.sign(entropy - wanted) * 8 / 2**halving
    weights /= total
    return np.asarray((weights + weights.T) / (2 * count), np.float32)


def _laid_out(affinities: Matrix, points: Matrix, progress: Progress) -> Matrix:
    velocity, gains = np.zeros_like(points), np.ones_like(points)
    rate, exaggerated = max(50, len(points) / _EXAGGERATION / 4), affinities * _EXAGGERATION
    for step in track(range(_STEPS), _STEPS, _STAGE, progress):
        is_early = step < _EARLY_STEPS
        nearness = 1 / (1 + _squared_distances(points))
        np.fill_diagonal(nearness, 0)
        pull = ((exaggerated if is_early else affinities) - nearness / nearness.sum()) * nearness
        gradient = 4 * (pull.sum(axis=1, keepdims=True) * points - pull @ points)
        gains = np.where(gradient * velocity < 0, gains + 0.2, gains * 0.8).clip(min=0.01)
        velocity = (0.5 if is_early else 0.8) * velocity - rate * gains * gradient
        points = (points + velocity).astype(np.float32)
    return points
