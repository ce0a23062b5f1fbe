from itertools import pairwise

import pytest
import torch
from safetensors.torch import load_file, save_file

from inspector import Coreset
from inspector.detection import exchange, neighbours, sieve
from inspector.detection.distances import snap_to_grid, squared_distances, squared_norms
from tests.hardware import needs_cuda, needs_integers
from tests.literal_cadic import by_differences, equation_7, literal_update

DEVICES = ["cpu", pytest.param("cuda", marks=needs_cuda)]
POOLS = {
    "unit": (lambda: snap_to_grid(torch.randn(300, 8)), equation_7),
    "few_points": (lambda: snap_to_grid(torch.randn(12, 5)), equation_7),
    "lattice": (lambda: torch.randint(-2, 3, (300, 3)) / 4, equation_7),
    "integers": (lambda: torch.randint(0, 6, (300, 3)).float(), equation_7),
    "off_grid": (lambda: torch.randn(60, 16) * 7 + 20, by_differences),
}

# So tight that small banks, too, lose witnesses, run out of lists and lack a row's line.
CRAMPED = {
    "_LIST_LENGTH": 3,
    "_LIKELY_WITNESSES": {"cpu": 5, "cuda": 5},
    "_LISTS_PER_CANDIDATE": 0,
    "_FEWEST_LISTS": 2,
    "_ROWS_PER_ROUND": 20,
    "_ROUNDS_PER_WINDOW": 2,
    "_MOST_AMONG": 400,
}


def stream(kind, seed):
    """Rows drawn with replacement, in batches of up to three times the bank."""
    torch.manual_seed(seed)
    size = int(torch.randint(2, 41, ()))
    pool = POOLS[kind][0]()
    lengths = torch.randint(1, 3 * size, (10,)).tolist()
    return size, [pool[torch.randint(len(pool), (length,))] for length in lengths]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("kind", POOLS)
@pytest.mark.parametrize("settings", [{}, CRAMPED], ids=["default", "cramped"])
def test_same_bank_as_the_literal_paper(settings, kind, device, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setattr(exchange, name, value)
    for seed in range(60):
        size, batches = stream(kind, seed)
        coreset, literal = Coreset(size), batches[0][:0]
        for batch in batches:
            coreset.update(batch.to(device))
            literal = literal_update(literal, batch, size, POOLS[kind][1])
            assert torch.equal(coreset.vectors.cpu(), literal), f"seed {seed}"


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("kind", POOLS)
@pytest.mark.parametrize("settings", [{}, CRAMPED], ids=["default", "cramped"])
def test_batches_at_once_give_the_literal_bank(settings, kind, device, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setattr(exchange, name, value)
    for seed in range(20):
        size, batches = stream(kind, seed)
        rows = torch.cat(batches)
        # Ragged and sometimes empty, and so short that the bank fills part of the way through.
        cuts = torch.randint(len(rows), (40,)).sort().values.tolist()
        labels = torch.arange(len(rows)).tensor_split(cuts)
        coreset, literal = Coreset(size), rows[:0]
        for start, stop in pairwise([0, 25, 26, 41]):
            batches = [rows[places] for places in labels[start:stop]]
            coreset.update_each([batch.to(device) for batch in batches], labels[start:stop])
            for batch in batches:
                literal = literal_update(literal, batch, size, POOLS[kind][1])
            assert torch.equal(coreset.vectors.cpu(), literal), f"seed {seed}"
        assert torch.equal(rows[coreset.labels.cpu()], literal)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("sieved", [True, False], ids=["default", "as_on_a_gpu"])
def test_products_in_turn_give_the_literal_bank(sieved, device, monkeypatch):
    if not sieved:
        monkeypatch.setattr(neighbours, "_suits_sieve", lambda rows: False)
    torch.manual_seed(0)
    looks = torch.randn(3, 50, 6)
    images = [snap_to_grid(look + 0.1 * torch.randn(50, 6)) for look in looks for _ in range(40)]
    coreset, literal = Coreset(200), images[0][:0]
    coreset.update_each([image.to(device) for image in images])
    for image in images:
        literal = literal_update(literal, image, 200)
    assert coreset.swaps > 400
    assert torch.equal(coreset.vectors.cpu(), literal)


@needs_integers
@pytest.mark.parametrize(("dimensions", "spread"), [(3, 1.0), (384, 0.003), (384, 0.05)])
def test_rounding_hides_no_neighbour_from_the_sieve(dimensions, spread, monkeypatch):
    monkeypatch.setattr(sieve, "_TILE", 100)
    torch.manual_seed(0)
    clusters = torch.randn(2, dimensions).repeat(300, 1)
    rows, entries = snap_to_grid(clusters + spread * torch.randn(600, dimensions)).split([150, 450])
    least, places = sieve.sieve(rows, entries, squared_norms(entries), 16)
    wanted = equation_7(rows, entries).sort(stable=True)
    assert torch.equal(least, wanted.values[:, :16])
    assert torch.equal(places, wanted.indices[:, :16])


@pytest.mark.parametrize("device", DEVICES)
def test_same_bank_when_tight_clusters_exhaust_the_neighbour_lists(device):
    torch.manual_seed(0)
    coreset, literal = Coreset(600), torch.empty(0, 24)
    for spread in (0.02, 0.02, 0.1, 0.1, 0.5, 2.0):
        batch = snap_to_grid(torch.randn(24) + spread * torch.randn(400, 24))
        coreset.update(batch.to(device))
        literal = literal_update(literal, batch, 600)
    assert coreset.swaps > 1200
    assert torch.equal(coreset.vectors.cpu(), literal)


@pytest.mark.parametrize("device", DEVICES)
def test_same_bank_when_it_starts_as_copies_of_one_row(device):
    torch.manual_seed(0)
    coreset, literal = Coreset(150), torch.empty(0, 6)
    for batch in (torch.eye(6)[[0] * 200], snap_to_grid(torch.randn(1500, 6))):
        coreset.update(batch.to(device))
        literal = literal_update(literal, batch, 150)
    assert torch.equal(coreset.vectors.cpu(), literal)


@pytest.mark.parametrize("device", DEVICES)
def test_same_bank_when_a_full_one_leaves_the_grid(device):
    torch.manual_seed(0)
    coreset, literal, swaps = Coreset(30), torch.empty(0, 8), 0
    for batch in (snap_to_grid(torch.randn(90, 8)), torch.randn(20, 8), torch.randn(20, 8) * 2):
        coreset.update(batch.to(device))
        literal = literal_update(literal, batch, 30, by_differences)
        assert torch.equal(coreset.vectors.cpu(), literal)
        assert coreset.swaps > swaps
        swaps = coreset.swaps


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("kind", POOLS)
def test_save_restart_and_continue_equals_not_stopping(kind, device, tmp_path):
    for seed in range(10):
        size, batches = stream(kind, seed)
        unbroken, restarted = Coreset(size), Coreset(size)
        for number, batch in enumerate(batches):
            labels = torch.arange(len(batch)) + 1000 * number
            unbroken.update(batch.to(device), labels)
            restarted.update(batch.to(device), labels)
            save_file({"v": restarted.vectors, "l": restarted.labels}, tmp_path / "bank")
            saved, restarted = load_file(tmp_path / "bank", device), Coreset(size)
            restarted.update(saved["v"], saved["l"])
        assert torch.equal(restarted.vectors, unbroken.vectors)
        assert torch.equal(restarted.labels, unbroken.labels)


def test_labels_follow_their_vectors():
    torch.manual_seed(0)
    rows, coreset = torch.randn(200, 4), Coreset(20)
    for labels in torch.arange(200).split(30):
        coreset.update(rows[labels], labels)
    assert torch.equal(rows[coreset.labels], coreset.vectors)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("count", [3, 520])
def test_distances_on_the_grid_are_exact(count, device):
    torch.manual_seed(0)
    rows = snap_to_grid(torch.randn(count, 384) + 1).to(device)
    found = squared_distances(rows, rows, squared_norms(rows))
    assert torch.equal(found.double(), torch.cat([by_differences(r, rows) for r in rows.split(32)]))


@pytest.mark.parametrize(
    ("batch", "cause"),
    [(torch.ones(3), "shape"), (torch.ones(2, 5), "dimensions"), (torch.ones(2, 3) / 0, "NaN")],
)
def test_a_bad_batch_is_refused_and_changes_nothing(batch, cause):
    coreset = Coreset(4)
    coreset.update(torch.eye(3))
    with pytest.raises(ValueError, match=cause):
        coreset.update(batch)
    with pytest.raises(ValueError, match=cause):
        coreset.update_each([-torch.eye(3), batch])
    assert torch.equal(coreset.vectors, torch.eye(3))


def test_updates_work_inside_and_outside_inference_mode():
    coreset = Coreset(4)
    with torch.inference_mode():
        coreset.update(torch.eye(4)[:2])
    coreset.update(torch.eye(4)[2:].requires_grad_())
    assert torch.equal(coreset.vectors, torch.eye(4))
