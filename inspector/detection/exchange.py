"""The swaps of batches into a full bank: what the device is asked, and when.

A swap never brings the closest pair closer. So a row is settled, and cannot be inserted, while it
has a witness: an entry no farther from it than that pair is apart. One product finds witnesses for
a window of batches. In a round, the other rows of the leading batches search the whole bank, and
the host swaps, batch by batch, for as long as it is certain.
"""

import math
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from inspector.detection.distances import squared_distances, squared_norms
from inspector.detection.neighbours import (
    SLOT_BITS,
    Indices,
    Neighbours,
    near_neighbours,
    neighbour_lists,
)
from inspector.detection.swaps import (
    NOWHERE,
    Candidates,
    Pairs,
    Progress,
    Window,
    credit,
    forget,
    look_ahead,
    relist,
    swap_while_certain,
    unsettled_rows,
)

# These change the speed, never the bank.
_LIST_LENGTH = 16
_LIKELY_WITNESSES = {"cpu": 1024, "cuda": 4096}
_WITNESSES_PER_ROW = {"cpu": 2, "cuda": 4}
_MERIT_KEPT = 0.9
_LISTS_PER_CANDIDATE = 1.5
_FEWEST_LISTS = 32
_ROWS_PER_ROUND = 640
_ROUNDS_PER_WINDOW = 3
_MOST_AMONG = 1 << 20


class Exchange:
    """Changes a bank's `vectors` and `labels` in place, counting on from `swaps`."""

    def __init__(self, vectors: Tensor, labels: Indices, swaps: int) -> None:
        size = len(vectors)
        self.vectors, self._labels = vectors, labels
        self._norms = squared_norms(vectors)
        self._at = Progress(swaps, 0, 0)
        # How often each entry has been a witness of late.
        self._merit = np.zeros(size, np.float32)
        self._batches_per_window = 1
        lists = self._lists_of(vectors)
        self._pairs = Pairs(lists, *np.zeros((3, size), np.int64))
        relist(self._pairs, np.arange(size), lists, swaps)

    @property
    def swaps(self) -> int:
        return self._at.swaps

    def offer(self, rows: Tensor, labels: Indices, edges: Indices) -> None:
        """Batch `b` goes from row `edges[b]` to `edges[b + 1]`, and none is empty."""
        while len(edges) > 1:
            ahead = edges[: self._batches_per_window + 1]
            span = slice(ahead[0], ahead[-1])
            window = Window(ahead - ahead[0], self._likely_witnesses(rows[span]))
            self._play_window(rows[span], labels[span], window)
            for start, stop in pairwise(window.edges[: self._at.batch + 1]):
                self._merit *= _MERIT_KEPT
                credit(self._merit, window.witnesses[start:stop])
            edges = edges[self._at.batch :]

    def _likely_witnesses(self, rows: Tensor) -> Neighbours:
        groups = min(_WITNESSES_PER_ROW[rows.device.type], self._pairs.lists.shape[1])
        count = min(_LIKELY_WITNESSES[rows.device.type], len(self._merit)) // groups * groups
        likely = (-self._merit).argpartition(count - 1)[:count].reshape(groups, -1)
        return near_neighbours(rows, self.vectors, self._norms, self._on_device(likely))

    def _play_window(self, rows: Tensor, labels: Indices, window: Window) -> None:
        """Witnesses go stale as the bank changes, so a window is sized to last a few rounds."""
        self._at, rounds, batches = self._at._replace(batch=0), 0, len(window.edges) - 1
        while self._at.batch < batches:
            if self._at.batch and rounds >= 2 * _ROUNDS_PER_WINDOW:
                break
            self._play_round(rows, labels, window)
            rounds += 1
        self._batches_per_window = max(self._at.batch * _ROUNDS_PER_WINDOW // rounds, 1)

    def _play_round(self, rows: Tensor, labels: Indices, window: Window) -> None:
        unsettled = unsettled_rows(window, self._at, np.zeros(len(self.vectors), np.bool_))
        if not len(unsettled):
            self._at = self._at._replace(batch=len(window.edges) - 1)
            return
        leading, unsettled = self._leading(window, unsettled, _ROWS_PER_ROUND)
        count = _FEWEST_LISTS + int(_LISTS_PER_CANDIDATE * len(unsettled))
        outlook = look_ahead(self._pairs, count)
        # A row that loses its witnesses ends the round, so a threatened one does not count.
        unsettled = unsettled_rows(leading, self._at, outlook.threatened)
        leading, unsettled = self._leading(leading, unsettled, math.isqrt(_MOST_AMONG))
        vectors = rows[self._on_device(unsettled)]
        lists = self._search(vectors, outlook.running_out)
        norms = squared_norms(vectors)

        arrivals, lacks_line = np.full(len(self.vectors), NOWHERE), True
        while lacks_line:
            candidates = Candidates(unsettled, lists, *self._lines(lists, vectors, norms))
            self._at, lacks_line = swap_while_certain(
                self._pairs, outlook, candidates, leading, arrivals, self._at
            )

        forget(window.witnesses[window.edges[self._at.batch] :], arrivals)
        window.witnesses[unsettled] = lists[:, : window.witnesses.shape[1]]
        slots = np.flatnonzero(arrivals != NOWHERE)
        if len(slots):
            self._labels[slots], self._merit[slots] = labels[unsettled[arrivals[slots]]], 0
            targets, sources = self._on_device(np.stack([slots, arrivals[slots]]))
            self.vectors[targets], self._norms[targets] = vectors[sources], norms[sources]

    @staticmethod
    def _leading(window: Window, unsettled: Indices, most: int) -> tuple[Window, Indices]:
        """The first batches with up to `most` of these rows, or up to the first that has any."""
        before = unsettled.searchsorted(window.edges)
        kept = before <= max(most, before[before > 0][0])
        return Window(window.edges[kept], window.witnesses), unsettled[: before[kept][-1]]

    def _search(self, vectors: Tensor, running_out: Indices) -> Neighbours:
        """The lists of the entries in `running_out` are renewed by the same product."""
        lists = self._lists_of(torch.cat([vectors, self.vectors[self._on_device(running_out)]]))
        relist(self._pairs, running_out, lists[len(vectors) :], self.swaps)
        return lists[: len(vectors)]

    def _lines(
        self, lists: Neighbours, vectors: Tensor, norms: Tensor
    ) -> tuple[NDArray[np.int32], Indices]:
        """Of very many rows only the farthest get one, or memory would grow with their square."""
        line, chosen = np.arange(len(lists)), vectors
        if (count := max(_MOST_AMONG // len(lists), 1)) < len(lists):
            farthest = np.argsort(-(lists[:, 0] >> SLOT_BITS), kind="stable")[:count]
            line[:], line[farthest] = NOWHERE, np.arange(count)
            chosen = vectors[self._on_device(farthest)]
        return squared_distances(chosen, vectors, norms).cpu().numpy().view(np.int32), line

    def _lists_of(self, rows: Tensor) -> Neighbours:
        return neighbour_lists(rows, self.vectors, self._norms, _LIST_LENGTH)

    def _on_device(self, indices: Indices) -> Tensor:
        return torch.from_numpy(indices).to(self.vectors.device, non_blocking=True)
