"""What the paper compares its coreset with: a random sample, and greedy k-centre."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from inspector.detection.distances import squared_distances, squared_norms
from inspector.detection.entries import Entries

# These change the speed, never the choice.
_CONTENDERS = 4096
_CENTRES_AT_ONCE = 512


class Baseline(ABC):
    """Chooses `size` entries from the last choice and all that has come since."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._parts: list[Entries] = []

    def update_each(self, batches: Sequence[Tensor], keys: Sequence[Tensor]) -> None:
        self._parts += [Entries(*part) for part in zip(batches, keys, strict=True) if len(part[0])]

    def entries(self) -> Entries:
        if not self._parts:
            return Entries(torch.empty(0, 0), torch.empty(0, dtype=torch.int64))
        device = self._parts[0].vectors.device
        held = Entries(
            torch.cat([part.vectors.to(device) for part in self._parts]).float(),
            torch.cat([part.keys.to(device) for part in self._parts]),
        )
        if len(held.keys) > self._size:
            held = held.select(self._choose(held).to(device))
        self._parts = [held]
        return held

    @abstractmethod
    def _choose(self, held: Entries) -> Tensor: ...


class RandomSample(Baseline):
    """The keys with the least hashes: uniform over all that was seen, with no state to store."""

    def update_each(self, batches: Sequence[Tensor], keys: Sequence[Tensor]) -> None:
        super().update_each(batches, keys)
        self.entries()  # Choosing early changes nothing, and frees the rest.

    def _choose(self, held: Entries) -> Tensor:
        # SplitMix64's finaliser, which never gives two keys the same hash.
        mixed = held.keys.cpu().numpy().astype(np.uint64)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            mixed = (mixed ^ mixed >> shift) * factor
        return torch.from_numpy(mixed.argsort()[: self._size])


class KCentre(Baseline):
    def _choose(self, held: Entries) -> Tensor:
        return farthest_points(held.vectors, self._size)


def farthest_points(vectors: Tensor, count: int) -> Tensor:
    """Row 0, then always the row farthest from those chosen (the lowest on ties), on the grid.

    A row's distance only falls, so an old one is a bound, and only the greatest are renewed.
    """
    bounds = vectors.new_full((len(vectors),), torch.inf)
    centres_seen = torch.zeros_like(bounds, dtype=torch.int64)
    centres = vectors.new_empty(count, vectors.shape[1])
    chosen: list[int] = []
    while len(chosen) < count:
        rows, rival = _contenders(bounds)
        for start in range(0, len(chosen), _CENTRES_AT_ONCE):
            block = centres[start : len(chosen)][:_CENTRES_AT_ONCE]
            behind = rows[centres_seen[rows] < start + len(block)]
            nearest = squared_distances(vectors[behind], block, squared_norms(block)).amin(dim=1)
            bounds[behind] = bounds[behind].minimum(nearest)
        centres_seen[rows] = len(chosen)

        rows = rows[bounds[rows] >= rival[0]]
        near, distances = vectors[rows], bounds[rows]
        norms = squared_norms(near)
        while len(rows) and len(chosen) < count:
            place = int(distances.argmax())
            if (float(distances[place]), -int(rows[place])) < rival:
                break
            centres[len(chosen)] = near[place]
            chosen.append(int(rows[place]))
            # Rows as columns would make oneDNN build a kernel for each of their many counts.
            line = torch.addmv(norms + norms[place], near, near[place], alpha=-2)
            distances = distances.minimum(line)
            distances[place] = -torch.inf
        bounds[rows], centres_seen[rows] = distances, len(chosen)
    return torch.tensor(chosen)


def _contenders(bounds: Tensor) -> tuple[Tensor, tuple[float, int]]:
    """The rows with the greatest bounds, in order, and the best (bound, -row) of the rest."""
    values = bounds.cpu().numpy()
    if len(values) <= _CONTENDERS:
        return torch.arange(len(values), device=bounds.device), (-1.0, 0)
    cut = np.partition(values, -_CONTENDERS - 1)[-_CONTENDERS - 1]
    above, level = np.flatnonzero(values > cut), np.flatnonzero(values == cut)
    room = _CONTENDERS - len(above)
    rows = torch.from_numpy(np.sort(np.append(above, level[:room])))
    return rows.to(bounds.device), (float(cut), -int(level[room]))
