"""Scoring logged images against a candidate bank, each as if its unit had never been taught."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from inspector.detection.observation import Observation
from inspector.detection.search import Bank, Matches, Query
from inspector.domain.preset import Preset
from inspector.grading.measures import Reading
from inspector.station.masking import Masked
from inspector.station.samples import Sample


@dataclass(frozen=True)
class Searched:
    """A bank, with the matches of the calibration samples in it."""

    bank: Bank
    matches: dict[str, Matches]


class _Rows:
    """Copies of equal tensors in one block.

    Small tensors kept between searches stop glibc from reusing each search's distance matrix,
    which costs tens of megabytes an image.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self.block = torch.empty(0)

    def put(self, row: int, tensor: Tensor) -> None:
        if row == 0:
            self.block = tensor.new_empty((self._count, *tensor.shape))
        if row < self._count:
            self.block[row] = tensor


def search_samples(
    queue: Sequence[Sample],
    observed: Iterable[tuple[Sample, Observation]],
    keep_matches: int,
    bank: Bank,
    earlier: Searched | None,
    masked: Masked,
    preset: Preset,
) -> tuple[dict[Sample, Reading], dict[str, Matches]]:
    """Readings of the whole queue, and the matches of its first `keep_matches` samples."""
    hidden = [masked.get(sample.entry.id, ()) for sample in queue]
    # Matches hold only while the same entries are masked.
    names = [f"{sample.name}-{hash(ids)}" for sample, ids in zip(queue, hidden, strict=True)]
    added = bank.added_since(earlier.bank) if earlier else bank
    values, means = [], _Rows(len(queue))
    squared, keys = _Rows(keep_matches), _Rows(keep_matches)
    for row, (sample, seen) in enumerate(observed):
        query = Query(seen.embeddings, sample.task, hidden[row])
        before = earlier.matches.get(names[row]) if earlier else None
        found = bank.rematch(query, before, added) if before else bank.match(query)
        reading = Reading.of(seen, query, found, bank, preset)
        values.append(reading.values)
        means.put(row, reading.mean_embedding)
        squared.put(row, found.squared)
        keys.put(row, found.keys)
    readings = map(Reading, values, means.block, strict=True)
    matches = map(Matches, squared.block, keys.block, strict=True)
    return (
        dict(zip(queue, readings, strict=True)),
        dict(zip(names[:keep_matches], matches, strict=True)),
    )
