"""Exact nearest entries on a CPU: a rough product rules most out, and the rest are measured."""

from typing import NamedTuple

import numpy as np
import torch
from numba import njit
from numpy.typing import NDArray
from torch import Tensor

from inspector.detection.distances import squared_norms
from inspector.detection.integers import Columns, Floats, Rounded, rounded

Slots = NDArray[np.int64]

_USUAL_ERROR = 0.01  # Of a rounded vector, against its length. Any value gives the same result.
_FLOAT_ERROR = 1e-4
_TILE = 1024
_RUN = 32


class _Side(NamedTuple):
    vectors: Floats
    norms: Floats
    steps: Floats
    # A row's and an entry's, less their rough product, are at most half their squared distance.
    floors: Floats


def sieve(rows: Tensor, entries: Tensor, norms: Tensor, length: int) -> tuple[Tensor, Tensor]:
    """Squared distances and places of each row's nearest entries, in order. On the grid only."""
    # Rounding errors shrink with the vectors, and moving all alike changes no distance.
    centre = rows.mean(dim=0)
    least = np.full((len(rows), length), np.inf, np.float32)
    places = np.zeros((len(rows), length), np.int64)
    blocks = []
    for top in range(0, len(rows), _TILE):
        down = slice(top, top + _TILE)
        columns = Columns(rows[down], centre)
        row_side = _side(rows[down], squared_norms(rows[down]), columns.rounded)
        blocks.append((down, columns, row_side))
    for first in range(0, len(entries), _TILE):
        tile = slice(first, first + _TILE)
        rough = rounded(entries[tile], centre)
        side = _side(entries[tile], norms[tile], rough)
        for down, columns, row_side in blocks:
            products = columns.products(rough).numpy()
            _merge(least[down], places[down], products, row_side, side, first)
    return torch.from_numpy(least), torch.from_numpy(places)


def _side(vectors: Tensor, norms: Tensor, rough: Rounded) -> _Side:
    """Rounding moves x·c by at most |Δx||c| + |Δc||x + Δx|, and ab is at most (a²/k + kb²) / 2."""
    longest = np.square(np.sqrt(rough.squared_lengths) + np.sqrt(rough.squared_errors))
    doubt = (_USUAL_ERROR + _FLOAT_ERROR) * longest + rough.squared_errors / _USUAL_ERROR
    floors = np.asarray((rough.squared_lengths - doubt) / 2, np.float32)
    return _Side(vectors.contiguous().numpy(), norms.numpy(), rough.steps, floors)


@njit(cache=True, nogil=True)
def _merge(
    least: Floats, places: Slots, products: Floats, rows: _Side, entries: _Side, first: int
) -> None:
    last = least.shape[1] - 1
    bars = least[:, last] * np.float32(0.5) - rows.floors
    for entry in range(len(entries.floors)):
        floor, step, rough = entries.floors[entry], entries.steps[entry], products[entry]
        for start in range(0, len(bars), _RUN):
            # Unsigned, so that no index needs a check for wrapping, which would stop vectorising.
            run = range(np.uint64(start), np.uint64(min(start + _RUN, len(bars))))
            any_near = False
            for row in run:
                any_near |= floor - step * rough[row] <= bars[row]
            if not any_near:
                continue
            for row in run:
                if floor - step * rough[row] > bars[row]:
                    continue
                product = _dot(rows.vectors, row, entries.vectors, entry)
                distance = entries.norms[entry] - (product + product) + rows.norms[row]
                if distance < least[row, last]:
                    place = last
                    while place and distance < least[row, place - 1]:
                        least[row, place] = least[row, place - 1]
                        places[row, place] = places[row, place - 1]
                        place -= 1
                    least[row, place], places[row, place] = distance, first + entry
                    bars[row] = least[row, last] * np.float32(0.5) - rows.floors[row]


@njit(cache=True, fastmath={"reassoc", "contract"})
def _dot(rows: Floats, row: int, entries: Floats, entry: int) -> np.float32:
    total = np.float32(0)
    for place in range(rows.shape[1]):
        total += rows[row, place] * entries[entry, place]
    return total
