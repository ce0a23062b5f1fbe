"""Finding shots of one physical part that were taught under different names.

Left in the bank while one of them is scored as if unseen, they make the limits far too tight.
"""

import torch
from torch import Tensor

_NUMBERS_PER_PATCH = 4
_MOST_SHOTS = 10
_GAP = 1.15
_SAME = 0.05  # Rounding error
_ROWS_AT_ONCE = 512


def signature(embeddings: Tensor) -> Tensor:
    """A random projection of every patch in its place: two parts share looks, but not grain."""
    seeded = torch.Generator().manual_seed(0)
    projection = torch.randn(embeddings.shape[1], _NUMBERS_PER_PATCH, generator=seeded)
    return (embeddings @ projection.to(embeddings.device)).flatten().half()


def lookalikes(signatures: Tensor) -> list[list[int]]:
    """For each row, those nearest to it that a clear gap sets apart from the rest.

    None unless most rows have some: a few alike are a rare look, which is there to be learned.
    """
    rows, most = signatures.float(), min(_MOST_SHOTS, len(signatures) // 3)
    found: list[list[int]] = []
    for block in rows.split(_ROWS_AT_ONCE) if most > 1 else ():
        distances, nearest = torch.cdist(block, rows).topk(most + 1, largest=False)
        gap, place = (distances[:, 2:] / distances[:, 1:-1].clamp(min=_SAME)).max(dim=1)
        counts = (place + 2) * (gap > _GAP)
        found += [row[:count] for row, count in zip(nearest.tolist(), counts.tolist(), strict=True)]
    return found if 2 * sum(map(bool, found)) > len(rows) else [[] for _ in rows]
