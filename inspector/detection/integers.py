"""Matrix products in 8-bit integers, which a CPU does about twice as fast as in float32.

Both factors are first turned by one rotation. That changes no product, but spreads a vector's few
large numbers over the others, so that rounding loses far less.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from numba import njit
from numpy.typing import NDArray
from torch import Tensor, nn

Floats = NDArray[np.float32]

# Without VNNI, a CPU adds two products in 16 bits: 2 × 255 × 64 still fits.
_ROW_LEVELS, _COLUMN_LEVELS = 127, 64
_ZERO = 128
_MIXED = 16  # So many numbers are spread over one another
_SHAPE_STEP = 32  # oneDNN keeps a kernel for each shape, so they are padded to few.
_LEAST_STEP = 1e-20


class Rounded(NamedTuple):
    """Rotated vectors, each as whole steps of its own size."""

    counts: NDArray[np.uint8]
    steps: Floats
    squared_lengths: Floats  # Before rounding
    squared_errors: Floats


def rounded(vectors: Tensor, centre: Tensor | None = None, levels: int = _ROW_LEVELS) -> Rounded:
    count, dimensions = vectors.shape
    signs = _signs(dimensions + -dimensions % _MIXED)
    counts = np.empty((count + -count % _SHAPE_STEP, len(signs)), np.uint8)
    counts[count:] = _ZERO
    result = Rounded(counts, *np.empty((3, count), np.float32))
    origin = np.zeros(dimensions, np.float32) if centre is None else centre.numpy()
    _rotate_and_round(vectors.contiguous().numpy(), origin, signs, levels, result)
    return result


class Columns:
    """The factor that is prepared once. Threads can share it."""

    def __init__(self, vectors: Tensor, centre: Tensor | None = None) -> None:
        self.rounded = rounded(vectors, centre, _COLUMN_LEVELS)
        counts = torch.from_numpy((self.rounded.counts ^ _ZERO).view(np.int8))
        self._packed = torch.ops.onednn.qlinear_prepack(counts, None)
        self._steps = torch.ones(len(counts))
        self._steps[: len(vectors)] = torch.from_numpy(self.rounded.steps)
        self._zeros = torch.zeros(len(counts), dtype=torch.int64)

    def products(self, rows: Rounded) -> Tensor:
        """Padded both ways, and with each row still in units of its own step."""
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            qx=torch.from_numpy(rows.counts),
            x_scale=1.0,
            x_zero_point=_ZERO,
            qw=self._packed,
            w_scale=self._steps,
            w_zero_point=self._zeros,
            bias=None,
            output_scale=1.0,
            output_zero_point=0,
            output_dtype=torch.float32,
            post_op_name="none",
            post_op_args=[],
            post_op_algorithm="",
        )
        return products


class IntegerLinear(nn.Module):
    """Stands in for a frozen linear layer."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self._weights = Columns(layer.weight)
        del self._weights.rounded  # The packed copy is all that a product needs.
        self._bias = torch.zeros(layer.out_features) if layer.bias is None else layer.bias

    def forward(self, tokens: Tensor) -> Tensor:
        rows = rounded(tokens.flatten(end_dim=-2))
        products = self._weights.products(rows)[: len(rows.steps), : len(self._bias)]
        torch.addcmul(self._bias, products, torch.from_numpy(rows.steps)[:, None], out=products)
        return products.view(*tokens.shape[:-1], -1)


def use_integers(network: nn.Module) -> None:
    for name, layer in list(network.named_modules()):
        if isinstance(layer, nn.Linear):
            network.set_submodule(name, IntegerLinear(layer))


@cache
def _signs(dimensions: int) -> Floats:
    """Or a vector of one sign would pile up in a few numbers. Their size keeps lengths the same."""
    random = np.random.RandomState(0)  # Unlike Generator, its stream never changes.
    return np.asarray(random.choice([-1, 1], dimensions) / np.sqrt(_MIXED), np.float32)


@njit(cache=True, nogil=True, fastmath={"reassoc"}, error_model="numpy")
def _rotate_and_round(
    vectors: Floats, origin: Floats, signs: Floats, levels: int, result: Rounded
) -> None:
    signed, halfway, rotated = np.zeros((3, len(signs)), np.float32)
    bits, quarter = rotated.view(np.int32), len(signs) // 4
    for row in range(len(vectors)):
        vector, counts = vectors[row], result.counts[row]
        for place in range(len(origin)):
            signed[place] = (vector[place] - origin[place]) * signs[place]
        _hadamard_of_quarters(signed, halfway)
        for start in range(0, len(signs), quarter):
            _hadamard_of_quarters(halfway[start : start + quarter], rotated[start:])

        # Sizes compare like their bits, which vectorises and lets a NaN through.
        largest = np.int32(0)
        for place in range(len(bits)):
            largest = max(largest, np.int32(bits[place] & 0x7FFFFFFF))
        step = np.float32(np.int32(largest).view(np.float32) / levels + _LEAST_STEP)
        per_step, length, error = np.float32(1) / step, np.float32(0), np.float32(0)
        for place in range(len(rotated)):
            exact = rotated[place] * per_step
            whole = np.rint(exact)
            counts[place] = np.int32(whole + np.float32(_ZERO))
            length += exact * exact
            error += (exact - whole) * (exact - whole)
        result.steps[row] = step
        result.squared_lengths[row] = length * step * step
        result.squared_errors[row] = error * step * step


@njit(cache=True, inline="always")
def _hadamard_of_quarters(given: Floats, mixed: Floats) -> None:
    size = np.uint64(len(given) // 4)
    for first in range(size):
        second = first + size
        third = second + size
        fourth = third + size
        left_sum, left_gap = given[first] + given[second], given[first] - given[second]
        right_sum, right_gap = given[third] + given[fourth], given[third] - given[fourth]
        mixed[first], mixed[second] = left_sum + right_sum, left_gap + right_gap
        mixed[third], mixed[fourth] = left_sum - right_sum, left_gap - right_gap
