"""Each patch's nearest entry (equation 8), in the whole bank and among its task's own entries."""

from dataclasses import dataclass

import torch
from torch import Tensor

from inspector.detection.distances import squared_distances, squared_norms
from inspector.detection.entries import Entries, source_of, task_of
from inspector.detection.neighbours import nearest_entries

SHARED, OWN = 0, 1
_NO_ENTRY = -1
_FARTHEST_SQUARED = 4.0  # Between vectors of unit length


@dataclass(frozen=True)
class Query:
    embeddings: Tensor
    task: int
    # Source images whose entries are masked, so that a taught unit scores as if unseen.
    hidden: tuple[int, ...] = ()


@dataclass(frozen=True)
class Matches:
    """Two rows, SHARED and OWN, with a column for each patch."""

    squared: Tensor
    keys: Tensor

    @property
    def distances(self) -> Tensor:
        return self.squared.clamp(max=_FARTHEST_SQUARED).sqrt()


class Bank:
    """Entries in key order, ready to search. Ties go to the lowest key."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self._norms = squared_norms(entries.vectors)
        self._sources = source_of(entries.keys)
        tasks, counts = task_of(entries.keys).unique_consecutive(return_counts=True)
        stops = counts.cumsum(0)
        self._spans = {
            task: range(stop - count, stop)
            for task, count, stop in zip(
                tasks.tolist(), counts.tolist(), stops.tolist(), strict=True
            )
        }

    def added_since(self, earlier: Bank) -> Bank:
        return Bank(self.entries.select(~torch.isin(self.entries.keys, earlier.entries.keys)))

    def distances_from(self, vectors: Tensor, hidden: tuple[int, ...]) -> Tensor:
        """Squared distances to every entry; infinite for the hidden ones."""
        return squared_distances(vectors, self.entries.vectors, self._norms_hiding(hidden))

    def _norms_hiding(self, hidden: tuple[int, ...]) -> Tensor:
        if not hidden:
            return self._norms
        masked = torch.isin(self._sources, self._sources.new_tensor(hidden))
        return self._norms.masked_fill(masked, torch.inf)

    def match(self, query: Query) -> Matches:
        rows, (vectors, keys) = query.embeddings, (self.entries.vectors, self.entries.keys)
        norms, own = self._norms_hiding(query.hidden), self._spans.get(query.task, range(0))
        squared = rows.new_full((2, len(rows)), torch.inf)
        nearest = keys.new_full((2, len(rows)), _NO_ENTRY)
        for span in filter(len, (range(own.start), own, range(own.stop, len(keys)))):
            block = slice(span.start, span.stop)
            least, place = nearest_entries(rows, vectors[block], norms[block])
            for row in (SHARED, OWN) if span is own else (SHARED,):
                nearest[row] = torch.where(least < squared[row], keys[block][place], nearest[row])
                squared[row] = torch.minimum(least, squared[row])
        return Matches(squared, nearest)

    def rematch(self, query: Query, earlier: Matches, added: Bank) -> Matches:
        """What `match` gives, from the matches in an earlier bank and the entries added since."""
        place = torch.searchsorted(self.entries.keys, earlier.keys)
        found = self.entries.keys[place.clamp(max=len(self.entries.keys) - 1)]
        evicted = (found != earlier.keys).any(dim=0)
        if evicted.float().mean() > 1 / 4:
            return self.match(query)
        fresh = added.match(query)
        tied = (fresh.squared == earlier.squared) & (fresh.keys < earlier.keys)
        closer = (fresh.squared < earlier.squared) | tied
        squared = torch.where(closer, fresh.squared, earlier.squared)
        keys = torch.where(closer, fresh.keys, earlier.keys)
        if evicted.any():
            again = self.match(Query(query.embeddings[evicted], query.task, query.hidden))
            squared[:, evicted], keys[:, evicted] = again.squared, again.keys
        return Matches(squared, keys)
