"""Equations 1 to 6 over lists of neighbours, compiled, with nothing to ask of the device.

Of any two entries, the later one saw the earlier when it was inserted. So each entry lists only
its nearest neighbours of that moment, and an insertion changes no other entry's list.

Numba's cache does not notice a change in another file, so whatever the loop calls is in this one.
"""

import heapq
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from inspector.detection.neighbours import SLOT_BITS, SLOT_MASK, UNKNOWN, Indices, Neighbours

NOWHERE = -1
_FEWEST_LIVING = 3
_compiled = njit(cache=True, nogil=True)


class Pairs(NamedTuple):
    """A row for each slot. Times count swaps, and a pair is packed as (distance², lower slot)."""

    lists: Neighbours
    listed_at: Indices
    inserted_at: Indices
    # No pair that the slot's list stands for is less than this.
    bounds: Neighbours


class Outlook(NamedTuple):
    """The lists that hold the closest pairs: all those below `horizon`."""

    owners: Indices
    horizon: int
    # Owners whose lists are about to run out, and a mask of the slots likely to be replaced.
    running_out: Indices
    threatened: NDArray[np.bool_]


class Candidates(NamedTuple):
    """Rows of a window, in its order."""

    rows: Indices
    # Each row's nearest entries, kept true through the swaps and padded with UNKNOWN.
    lists: Neighbours
    # The bits of the squared distances from a row to all rows are `among[line[row]]`.
    among: NDArray[np.int32]
    line: Indices


class Window(NamedTuple):
    """The rows of several batches: those of batch `b` go from `edges[b]` to `edges[b + 1]`."""

    edges: Indices
    # A few entries near each row, in any order, or UNKNOWN.
    witnesses: Neighbours


class Progress(NamedTuple):
    swaps: int
    # The bits of a squared distance that no pair is closer than.
    closest: int
    # The first batch of the window that is not finished.
    batch: int


def look_ahead(pairs: Pairs, count: int) -> Outlook:
    if count < len(pairs.bounds):
        order = pairs.bounds.argpartition(count)
        owners, horizon = order[:count], int(pairs.bounds[order[count]])
    else:
        owners, horizon = np.arange(len(pairs.bounds)), UNKNOWN
    return Outlook(owners, horizon, *_survey(pairs, owners, horizon))


@_compiled
def relist(pairs: Pairs, owners: Indices, lists: Neighbours, now: int) -> None:
    for place, owner in enumerate(owners):
        _set_list(pairs, owner, lists[place], now)


@_compiled
def unsettled_rows(window: Window, at: Progress, threatened: NDArray[np.bool_]) -> Indices:
    """Rows of the unfinished batches that have no witness outside `threatened`."""
    rows, count = np.empty(window.edges[-1], np.int64), 0
    for row in range(window.edges[at.batch], window.edges[-1]):
        if _witness(window.witnesses, row, at.closest, threatened) == NOWHERE:
            rows[count] = row
            count += 1
    return rows[:count]


@_compiled
def swap_while_certain(
    pairs: Pairs,
    outlook: Outlook,
    candidates: Candidates,
    window: Window,
    arrivals: Indices,
    at: Progress,
) -> tuple[Progress, bool]:
    """Finish batch after batch, until a fact is missing or a row has lost its witnesses.

    `arrivals` takes the candidate now in each slot. Also returns whether only a line is missing.
    """
    rows, lists, among, line = candidates
    now, closest, first = at
    replaced, is_listed = arrivals != NOWHERE, np.zeros(window.edges[-1], np.bool_)
    relied_on = np.full(len(arrivals), NOWHERE)
    heap = [(pairs.bounds[owner], owner) for owner in outlook.owners]
    for slot in range(len(replaced)):
        if replaced[slot]:
            heap.append((pairs.bounds[slot], slot))
    heapq.heapify(heap)
    for row in rows:
        is_listed[row] = True
    stop = _count_below(rows, window.edges[first])
    for batch in range(first, len(window.edges) - 1):
        start, stop = stop, _count_below(rows, window.edges[batch + 1])
        in_doubt = True
        while True:
            if in_doubt and not _rely(window, batch, is_listed, closest, replaced, relied_on):
                return Progress(now, closest, batch), False
            if start == stop:
                break
            pair = _closest_pair(pairs, heap, outlook.horizon)  # Equations 4 and 5
            row = start + _farthest(lists[start:stop])  # Equations 1 to 3
            if pair != UNKNOWN:
                closest = pair >> SLOT_BITS
            if lists[row, 0] >> SLOT_BITS <= closest:  # Equation 6
                break
            if pair == UNKNOWN or lists[row, 0] == UNKNOWN:
                return Progress(now, closest, batch), False
            if line[row] == NOWHERE:
                return Progress(now, closest, batch), True
            now, slot = now + 1, pair & SLOT_MASK
            arrivals[slot], replaced[slot], pairs.inserted_at[slot] = row, True, now
            _set_list(pairs, slot, lists[row], now)
            heapq.heappush(heap, (pairs.bounds[slot], slot))
            _replace_in_lists(lists[start:], slot, among[line[row], start:])
            in_doubt = relied_on[slot] == batch
    return Progress(now, closest, len(window.edges) - 1), False


@_compiled
def forget(witnesses: Neighbours, arrivals: Indices) -> None:
    for row in range(len(witnesses)):
        for place in range(witnesses.shape[1]):
            witness = witnesses[row, place]
            if witness != UNKNOWN and arrivals[witness & SLOT_MASK] != NOWHERE:
                witnesses[row, place] = UNKNOWN


@_compiled
def credit(merit: NDArray[np.float32], witnesses: Neighbours) -> None:
    """One point for each entry that is the nearest known to some row."""
    credited = np.zeros(len(merit), np.bool_)
    for row in range(len(witnesses)):
        nearest = UNKNOWN
        for place in range(witnesses.shape[1]):
            nearest = min(nearest, witnesses[row, place])
        if nearest != UNKNOWN and not credited[nearest & SLOT_MASK]:
            credited[nearest & SLOT_MASK] = True
            merit[nearest & SLOT_MASK] += 1


@_compiled
def _rely(
    window: Window,
    batch: int,
    is_listed: NDArray[np.bool_],
    closest: int,
    replaced: NDArray[np.bool_],
    relied_on: Indices,
) -> bool:
    """Whether each row without a list has a witness, which is then marked in `relied_on`."""
    witnesses = window.witnesses
    for row in range(window.edges[batch], window.edges[batch + 1]):
        if not is_listed[row]:
            slot = _witness(witnesses, row, closest, replaced)
            if slot == NOWHERE:
                return False
            relied_on[slot] = batch
    return True


@njit(cache=True, inline="always")
def _witness(witnesses: Neighbours, row: int, closest: int, barred: NDArray[np.bool_]) -> int:
    slot = NOWHERE
    for place in range(witnesses.shape[1]):
        witness = witnesses[row, place]
        if witness >> SLOT_BITS <= closest and not barred[witness & SLOT_MASK]:
            slot = witness & SLOT_MASK
    return slot


@_compiled
def _count_below(rows: Indices, edge: int) -> int:
    count = 0
    for row in rows:
        count += row < edge
    return count


@_compiled
def _farthest(lists: Neighbours) -> int:
    farthest, greatest = 0, 0
    for row in range(len(lists)):
        if lists[row, 0] >> SLOT_BITS > greatest:
            farthest, greatest = row, lists[row, 0] >> SLOT_BITS
    return farthest


@_compiled
def _replace_in_lists(lists: Neighbours, slot: int, distances: NDArray[np.int32]) -> None:
    for row in range(len(lists)):
        new = int(distances[row]) << SLOT_BITS | slot
        # Most lists stay as they are, and without branches this finds that out in a few cycles.
        changes = new < lists[row, -1]
        for place in range(lists.shape[1]):
            changes |= lists[row, place] & SLOT_MASK == slot
        if changes:
            _replace(lists[row], new)


@_compiled
def _replace(neighbours: Neighbours, new: int) -> None:
    length = 0
    for place in range(len(neighbours)):
        neighbour, neighbours[place] = neighbours[place], UNKNOWN
        if neighbour != UNKNOWN and neighbour & SLOT_MASK != new & SLOT_MASK:
            neighbours[length] = neighbour
            length += 1
    # Past the list's end there may be entries nearer than the new one, so it cannot go there.
    if length and new < neighbours[length - 1]:
        place = min(length, len(neighbours) - 1)
        while place and new < neighbours[place - 1]:
            neighbours[place] = neighbours[place - 1]
            place -= 1
        neighbours[place] = new


@_compiled
def _closest_pair(pairs: Pairs, heap: list[tuple[int, int]], horizon: int) -> int:
    """UNKNOWN if it may lie past the horizon, or past the end of a list."""
    while True:
        least, owner = heap[0]
        if least > horizon:
            return UNKNOWN
        if pairs.bounds[owner] != least:
            heapq.heappop(heap)
            continue
        is_pair = _raise_bound(pairs, owner)
        if pairs.bounds[owner] == least:
            return least if is_pair else UNKNOWN
        heapq.heapreplace(heap, (pairs.bounds[owner], owner))


@_compiled
def _survey(pairs: Pairs, owners: Indices, horizon: int) -> tuple[Indices, NDArray[np.bool_]]:
    living = np.zeros(len(owners), np.int64)
    threatened = np.zeros(len(pairs.bounds), np.bool_)
    for place, owner in enumerate(owners):
        for neighbour in pairs.lists[owner]:
            if neighbour != UNKNOWN and _is_living(pairs, owner, neighbour):
                living[place] += 1
                pair = _pair(owner, neighbour)
                if pair <= horizon:
                    threatened[pair & SLOT_MASK] = True
                elif living[place] >= _FEWEST_LIVING:
                    break
    return owners[living < _FEWEST_LIVING], threatened


@_compiled
def _set_list(pairs: Pairs, owner: int, neighbours: Neighbours, now: int) -> None:
    for place, neighbour in enumerate(neighbours):
        pairs.lists[owner, place] = neighbour
    pairs.listed_at[owner] = now
    _raise_bound(pairs, owner)


@_compiled
def _raise_bound(pairs: Pairs, owner: int) -> bool:
    """Move it to the first living neighbour and return True, or else to the list's end."""
    for neighbour in pairs.lists[owner]:
        if neighbour == UNKNOWN:
            break
        pairs.bounds[owner] = _pair(owner, neighbour)
        if _is_living(pairs, owner, neighbour):
            return True
    return False


@_compiled
def _is_living(pairs: Pairs, owner: int, neighbour: int) -> bool:
    slot = neighbour & SLOT_MASK
    return slot != owner and pairs.inserted_at[slot] <= pairs.listed_at[owner]


@_compiled
def _pair(owner: int, neighbour: int) -> int:
    return min(neighbour, neighbour & ~SLOT_MASK | owner)
