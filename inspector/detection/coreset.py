"""CADIC's fixed-size coreset: the update of equations 1 to 7 in exact incremental form."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from inspector.detection.distances import is_on_grid
from inspector.detection.exchange import Exchange


class Coreset:
    """A bank of at most `size` vectors, kept as far apart as the stream allows.

    The bank lives on the device of the first batch. To restore one, pass its saved `vectors` and
    `labels` to `update` of a new coreset: it then continues as if it had never stopped.
    """

    def __init__(self, size: int) -> None:
        if size < 2:
            raise ValueError(f"A coreset needs room for at least 2 entries, not {size}.")
        self.size = size
        self._count = 0
        self._given_dtype = torch.float32
        self._vectors = torch.empty(0, 0)
        self._labels = np.zeros(size, dtype=np.int64)
        self._exchange: Exchange | None = None

    def __len__(self) -> int:
        return self._count

    @property
    def swaps(self) -> int:
        return self._exchange.swaps if self._exchange else 0

    @property
    def vectors(self) -> Tensor:
        """A copy of the entries, in slot order."""
        return self._vectors[: self._count].to(self._given_dtype, copy=True)

    @property
    def labels(self) -> Tensor:
        """The label that came with each entry, or 0."""
        return torch.tensor(self._labels[: self._count], device=self._vectors.device)

    def update(self, embeddings: Tensor, labels: Tensor | None = None) -> None:
        """Learn one batch, an `(n, d)` tensor; `labels` are n integers that follow their rows."""
        self.update_each([embeddings], None if labels is None else [labels])

    @torch.inference_mode()
    def update_each(
        self, batches: Sequence[Tensor], labels: Sequence[Tensor] | None = None
    ) -> None:
        """The bank that one `update` for each batch gives, sooner. One bad batch refuses all."""
        self._check(batches, labels)
        if not (batches := [batch for batch in batches if len(batch)]):
            return
        device = (self._vectors if self._count else batches[0]).device
        rows = self._to_working_form(torch.cat([batch.to(device) for batch in batches]))
        row_labels = torch.cat([*labels]).cpu().numpy() if labels else np.zeros(len(rows), np.int64)
        if taken := min(self.size - self._count, len(rows)):
            free = slice(self._count, self._count + taken)
            self._vectors[free], self._labels[free] = rows[:taken], row_labels[:taken]
            self._count += taken
        if taken < len(rows):
            ends = np.cumsum([len(batch) for batch in batches])
            self._swap_in(rows, row_labels, np.append(taken, ends[ends > taken]))

    def _check(self, batches: Sequence[Tensor], labels: Sequence[Tensor] | None) -> None:
        held = self._vectors.shape[1] if self._count else None
        for batch in batches:
            if batch.ndim != 2:
                raise ValueError(f"Embeddings must have shape (n, d), not {tuple(batch.shape)}.")
            if held not in (None, batch.shape[1]):
                raise ValueError(f"The coreset holds {held} dimensions, not {batch.shape[1]}.")
            if len(batch):
                held = batch.shape[1]
        if labels is not None and [one.shape for one in labels] != [b.shape[:1] for b in batches]:
            raise ValueError("There must be one label for each embedding.")

    def _to_working_form(self, batch: Tensor) -> Tensor:
        given_dtype = torch.promote_types(batch.dtype, torch.float32)
        on_grid = is_on_grid(batch.to(given_dtype))
        if not on_grid and not batch.isfinite().all():
            raise ValueError("Embeddings must not hold NaN or infinity.")
        if not self._count:
            self._given_dtype = given_dtype
            self._vectors = batch.new_zeros((self.size, batch.shape[1]), dtype=torch.float32)
        if not on_grid:
            self._vectors = self._vectors.double()
        return batch.to(self._vectors)

    def _swap_in(self, rows: Tensor, labels: np.ndarray, edges: np.ndarray) -> None:
        if not self._exchange or self._exchange.vectors is not self._vectors:
            self._exchange = Exchange(self._vectors, self._labels, self.swaps)
        self._exchange.offer(rows, labels, edges)
