"""Stored embeddings, each with a key that says where it came from."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor

# A key is task, source image and patch in one integer, so sorted keys group by task.
_TASK_SHIFT = 48
_SOURCE_SHIFT = 20
_SOURCE_MASK = (1 << (_TASK_SHIFT - _SOURCE_SHIFT)) - 1


def keys_of_image(patches: int, task: int, source: int) -> Tensor:
    """On the host."""
    first = task << _TASK_SHIFT | source << _SOURCE_SHIFT
    return torch.arange(first, first + patches)


def task_of(keys: Tensor) -> Tensor:
    return keys >> _TASK_SHIFT


def source_of(keys: Tensor) -> Tensor:
    return (keys >> _SOURCE_SHIFT) & _SOURCE_MASK


def patch_of(keys: Tensor) -> Tensor:
    return keys & ((1 << _SOURCE_SHIFT) - 1)


@dataclass(frozen=True)
class Entries:
    vectors: Tensor
    keys: Tensor

    @classmethod
    def of_image(cls, embeddings: Tensor, task: int, source: int) -> Entries:
        return cls(embeddings, keys_of_image(len(embeddings), task, source).to(embeddings.device))

    @classmethod
    def union(cls, parts: Iterable[Entries]) -> Entries:
        """Each key once, in order."""
        vectors, keys = zip(*((part.vectors, part.keys) for part in parts), strict=True)
        ordered, order = torch.cat(keys).sort()
        first = torch.ones_like(ordered, dtype=torch.bool)
        first[1:] = ordered[1:] != ordered[:-1]
        return cls(torch.cat(vectors)[order[first]], ordered[first])

    def select(self, which: Tensor) -> Entries:
        return Entries(self.vectors[which], self.keys[which])
