from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from inspector.detection import integers, sieve
from inspector.detection.distances import squared_norms
from inspector.detection.integers import Columns, IntegerLinear, rounded
from tests.hardware import needs_integers

pytestmark = needs_integers


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def frozen_layer(inputs, outputs, bias=True):
    return torch.nn.Linear(inputs, outputs, bias).requires_grad_(False)


def relative_errors(layer, tokens):
    wanted = layer(tokens)
    return (IntegerLinear(layer)(tokens) - wanted).norm(dim=-1) / wanted.norm(dim=-1)


@pytest.mark.parametrize(("inputs", "outputs", "bias"), [(384, 1152, True), (21, 50, False)])
def test_a_layer_of_any_shape_gives_nearly_the_same(inputs, outputs, bias):
    errors = relative_errors(frozen_layer(inputs, outputs, bias), torch.randn(2, 45, inputs))
    assert errors.shape == (2, 45)
    assert errors.max() < 0.03


def test_a_huge_token_or_channel_does_not_drown_the_others():
    layer, tokens = frozen_layer(384, 384), torch.randn(1, 64, 384)
    layer.weight[:, 7] = 0
    tokens[:, :, 7] = 40
    tokens[:, 0] *= 1000
    assert relative_errors(layer, tokens).max() < 0.06  # Without the rotation, 0.09 on average


def test_a_token_of_zeros_gives_the_bias_and_a_nan_stays_one():
    layer, tokens = frozen_layer(32, 32), torch.zeros(3, 32)
    tokens[1, 5], tokens[2, 5] = torch.nan, torch.inf
    given = IntegerLinear(layer)(tokens)
    assert torch.equal(given[0], layer.bias)
    assert not given[1:].isfinite().any()


def test_the_largest_counts_do_not_overflow():
    # The rotation turns one number into 16 of one size, so all counts are at an end of their range.
    vectors = torch.cat([torch.eye(16), -torch.eye(16)])
    spread = (vectors[:, :, None] * torch.from_numpy(integers._signs(256)).view(16, 16)).flatten(1)
    rows = rounded(spread)
    products = Columns(spread).products(rows) * torch.from_numpy(rows.steps)[:, None]
    assert rows.counts[0].tolist() == [255] * 256
    assert torch.allclose(products, spread @ spread.T, atol=1e-5)


def test_threads_can_share_a_layer():
    layer, images = IntegerLinear(frozen_layer(384, 384)), torch.randn(16, 200, 384)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(layer, images))
    assert all(map(torch.equal, together, map(layer, images), strict=True))


@pytest.mark.parametrize("dimensions", [1, 2, 5, 16, 384])
def test_the_sieves_floor_is_never_above_the_true_distance(dimensions):
    vectors = torch.randn(512, dimensions).pow(3) * torch.rand(512, 1)
    columns, rows = Columns(vectors), rounded(vectors)
    across, down = (
        sieve._side(vectors, squared_norms(vectors), one).floors for one in (columns.rounded, rows)
    )
    floors = down[:, None] + across - rows.steps[:, None] * columns.products(rows).numpy()
    assert np.all(floors <= torch.cdist(vectors.double(), vectors.double()).square().numpy() / 2)
