"""Lists of nearest entries, found on the device."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from inspector.detection.distances import row_blocks, squared_distances
from inspector.detection.hardware import multiplies_integers
from inspector.detection.sieve import sieve

# A neighbour is one integer: the bits of its squared distance, then its slot. Non-negative floats
# sort like their bits, so neighbours sort by (distance², slot).
Neighbours = NDArray[np.int64]
Indices = NDArray[np.int64]
SLOT_BITS = 32
SLOT_MASK = (1 << SLOT_BITS) - 1
UNKNOWN = int(np.iinfo(np.int64).max)
_FEWEST_SIEVED_ROWS, _FEWEST_SIEVED_ENTRIES = 32, 256  # Below, rounding costs more than it saves.


def near_neighbours(rows: Tensor, entries: Tensor, norms: Tensor, groups: Tensor) -> Neighbours:
    """For each row, as many near entries as `groups` has rows of slots, its nearest among them."""
    slots = groups.flatten()
    entries, norms, found = entries[slots], norms[slots], []
    if _suits_sieve(rows):
        least, place = sieve(rows, entries, norms, len(groups))
        return _pack(least, slots[place]).numpy()
    # The nearest of each group costs no more than the nearest of all, unlike `topk`.
    for block in row_blocks(rows, len(slots)):
        least, place = squared_distances(block, entries, norms).view(-1, *groups.shape).min(dim=2)
        found.append(_pack(least, groups.T.gather(0, place)))
    return torch.cat(found).cpu().numpy()


def neighbour_lists(rows: Tensor, entries: Tensor, norms: Tensor, length: int) -> Neighbours:
    """Each row's `length` nearest entries, in order."""
    if _suits_sieve(rows):
        return _pack(*sieve(rows, entries, norms, min(length, len(entries)))).numpy()
    blocks = row_blocks(rows, len(entries))
    return np.concatenate(
        [_least(squared_distances(block, entries, norms), length) for block in blocks]
    )


def nearest_entries(rows: Tensor, entries: Tensor, norms: Tensor) -> tuple[Tensor, Tensor]:
    """Each row's least squared distance and the first place with it, on the device."""
    is_large = len(rows) >= _FEWEST_SIEVED_ROWS and len(entries) >= _FEWEST_SIEVED_ENTRIES
    if is_large and _suits_sieve(rows):
        least, place = sieve(rows, entries, norms, 1)
        return least[:, 0], place[:, 0]
    blocks = row_blocks(rows, len(entries))
    found = (_first_least(squared_distances(block, entries, norms)) for block in blocks)
    least, place = map(torch.cat, zip(*found, strict=True))
    return least, place


def _suits_sieve(rows: Tensor) -> bool:
    return multiplies_integers(rows.device) and rows.dtype == torch.float32


def _first_least(distances: Tensor) -> tuple[Tensor, Tensor]:
    """NumPy's argmin is vectorised and PyTorch's is not."""
    if not distances.is_cpu:
        return distances.min(dim=1)
    column = torch.from_numpy(distances.numpy().argmin(axis=1))
    return distances.gather(1, column[:, None])[:, 0], column


def _least(distances: Tensor, length: int) -> Neighbours:
    columns = distances.shape[1]
    taken = min(length + 1, columns)
    lists = _pack(*distances.topk(taken, largest=False, sorted=False)).cpu().numpy()
    lists.sort()
    # `topk` cuts a tie anywhere. Choosing among packed neighbours does not, but is slower.
    tied = np.flatnonzero(lists[:, -1] >> SLOT_BITS == lists[:, -2] >> SLOT_BITS)
    if len(tied):
        packed = _pack(distances[tied], torch.arange(columns, device=distances.device))
        lists[tied] = packed.topk(taken, largest=False).values.cpu().numpy()
    return lists[:, :length]


def _pack(distances: Tensor, slots: Tensor) -> Tensor:
    return slots.add(distances.view(torch.int32), alpha=1 << SLOT_BITS)
