"""Squared Euclidean distances by matrix product (equation 7), free of rounding noise."""

import torch
from torch import Tensor
from torch.nn import functional

# Vectors of about unit length on this grid have exact float32 distances, in any order of
# summation, and are stored in float16 without loss.
GRID = 2.0**11
# On a CPU, few enough to stay in its cache: a whole matrix takes twice as long.
DISTANCES_AT_ONCE = {"cpu": 1 << 20, "cuda": 1 << 25}
_LONGEST_EXACT = 1.1
_FLOAT64_NOISE = 1e-13
_HAS_ONEDNN = torch.backends.mkldnn.is_available()
_ONEDNN_FROM = 512
_ROW_STEP = 16


def snap_to_grid(vectors: Tensor) -> Tensor:
    """Scale each row to unit length and round it to the grid."""
    return (functional.normalize(vectors.float(), dim=1) * GRID).round() / GRID


def is_on_grid(vectors: Tensor) -> bool:
    return all(
        ((block * GRID).frac_().abs_().sum() == 0) & (squared_norms(block) <= _LONGEST_EXACT).all()
        for block in row_blocks(vectors, vectors.shape[1])
    )


def row_blocks(rows: Tensor, columns: int) -> tuple[Tensor, ...]:
    """Blocks of the right height for work that makes `columns` numbers from each row."""
    return torch.split(rows, max(DISTANCES_AT_ONCE[rows.device.type] // columns, 1))


def squared_norms(vectors: Tensor) -> Tensor:
    return vectors.square().sum(dim=1)


def squared_distances(rows: Tensor, columns: Tensor, column_norms: Tensor) -> Tensor:
    """A float32 matrix. Takes float32 vectors on the grid, or float64 vectors anywhere."""
    row_norms = squared_norms(rows)[:, None]
    if rows.dtype == torch.float64:
        scale = row_norms + column_norms
        squared = torch.addmm(scale, rows, columns.T, alpha=-2)
        # Duplicates must be exactly 0 apart, or the update swaps on rounding error.
        return squared.masked_fill_(squared < scale * _FLOAT64_NOISE, 0).float()
    if rows.is_cpu and _HAS_ONEDNN and len(rows) and len(columns) >= _ONEDNN_FROM:
        # Twice as fast as MKL, which does not use AVX-512 on AMD processors. oneDNN keeps a kernel
        # for each shape, so the rows are padded to few.
        padded = functional.pad(-2 * rows, (0, 0, 0, -len(rows) % _ROW_STEP))
        product: Tensor = torch.ops.mkldnn._linear_pointwise(
            padded, columns, column_norms, "none", [], ""
        )
        return product[: len(rows)].add_(row_norms)
    return torch.addmm(column_norms, rows, columns.T, alpha=-2).add_(row_norms)
