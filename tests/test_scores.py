import math

import pytest
import torch

from inspector import Preset
from inspector.detection.distances import snap_to_grid
from inspector.detection.entries import source_of, task_of
from inspector.detection.memory import Learner
from inspector.detection.scores import anomaly_map, equation_9, reweighted
from inspector.detection.search import OWN, SHARED, Bank, Query
from inspector.domain.recipe import Kind


def batch(rows=49):
    return snap_to_grid(torch.randn(rows, 6))


@pytest.fixture
def learner():
    torch.manual_seed(0)
    learner = Learner(Preset(coreset_size=120, reserve_size=10))
    for source in range(1, 9):
        learner.learn(batch(), 1 + source % 2, source, Kind.PART)
    return learner


def test_equation_8_among_all_and_own_entries_less_the_hidden(learner):
    entries, patches = learner.memory().union(), batch()
    distances = Bank(entries).match(Query(patches, task=2, hidden=(3,))).distances
    visible = source_of(entries.keys) != 3
    for row, allowed in ((SHARED, visible), (OWN, visible & (task_of(entries.keys) == 2))):
        expected = torch.cdist(patches, entries.vectors[allowed]).amin(1)
        torch.testing.assert_close(distances[row], expected)


def test_equation_9_as_printed(learner):
    bank, query = Bank(learner.memory().union()), Query(batch(), task=1)
    vectors = bank.entries.vectors
    nearest, columns = torch.cdist(query.embeddings, vectors).min(1)
    x, c_star = query.embeddings[nearest.argmax()], vectors[columns[nearest.argmax()]]
    around = vectors[(vectors - c_star).norm(dim=1).argsort()[:9]]
    weight = 1 - (x - c_star).norm().exp() / (x - around).norm(dim=1).exp().sum()
    found = equation_9(bank, query, bank.match(query))
    assert found == pytest.approx(float(weight * nearest.max()), rel=1e-5)


def test_equation_9_does_not_overflow():
    expected = (1 - 1 / (1 + math.e)) * 1000
    assert reweighted(1000.0, torch.tensor([1000.0, 1001.0])) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("new_rows", [0, 4, 12, 400])
def test_rescoring_against_what_changed_equals_a_full_search(learner, new_rows):
    before, query = Bank(learner.memory().union()), Query(batch(200), task=1, hidden=(2,))
    learner.learn(batch(new_rows), 1, 20, Kind.PART)
    after = Bank(learner.memory().union())
    found, expected = (
        after.rematch(query, before.match(query), after.added_since(before)),
        after.match(query),
    )
    assert torch.equal(found.squared, expected.squared)
    assert torch.equal(found.keys, expected.keys)


def test_a_flat_task_keeps_its_reserve_in_a_full_bank(learner):
    learner.learn(snap_to_grid(1 + 0.01 * torch.randn(49, 6)), 3, 30, Kind.PART)
    memory = learner.memory()
    assert (task_of(memory.shared.keys) == 3).sum() <= 1
    assert (task_of(memory.union().keys) == 3).sum() >= 10


def test_the_map_peaks_over_the_worst_patch():
    distances = torch.zeros(10, 10)
    distances[2, 7] = 1
    heat = anomaly_map(distances.flatten())
    row, column = divmod(int(heat.argmax()), len(heat))
    assert (row * 10 // len(heat), column * 10 // len(heat)) == (2, 7)
