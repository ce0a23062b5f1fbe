import pytest
import torch

from inspector import Coreset, Preset
from inspector.detection import baselines
from inspector.detection.distances import snap_to_grid
from inspector.detection.entries import Entries, patch_of, source_of, task_of
from inspector.detection.memory import IMAGES_AT_ONCE, Learner
from inspector.domain.preset import Sampler
from inspector.domain.recipe import Kind
from tests.literal_cadic import equation_7
from tests.test_coreset import DEVICES, POOLS

COUNT = 2 * IMAGES_AT_ONCE + 5


@pytest.fixture
def images():
    torch.manual_seed(0)
    return [snap_to_grid(torch.randn(30, 8)) for _ in range(COUNT)]


def learned(images, sampler, sources=range(COUNT), memory=None):
    """Two tasks take turns, as a panel's levels do."""
    learner = Learner(Preset(coreset_size=200, reserve_size=20, sampler=sampler), memory)
    for source in sources:
        learner.learn(images[source], source % 2, source, Kind.PART)
    return learner.memory()


def plain_greedy(vectors, count):
    chosen = [0]
    while len(chosen) < count:
        distances = equation_7(vectors, vectors[chosen]).amin(dim=1)
        distances[chosen] = -1
        chosen.append(int(distances.argmax()))
    return chosen


@pytest.mark.parametrize("device", DEVICES)
def test_the_learner_gives_the_banks_of_one_update_an_image(images, device):
    memory = learned([image.to(device) for image in images], Sampler.INCREMENTAL)
    shared, reserves = Coreset(200), [Coreset(20), Coreset(20)]
    for source, embeddings in enumerate(images):
        image = Entries.of_image(embeddings, source % 2, source)
        shared.update(image.vectors, image.keys)
        reserves[source % 2].update(image.vectors, image.keys)
    found = [memory.shared, memory.reserves[0], memory.reserves[1]]
    for entries, coreset in zip(found, [shared, *reserves], strict=True):
        assert torch.equal(entries.vectors.cpu(), coreset.vectors)
        assert torch.equal(entries.keys.cpu(), coreset.labels)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("sampler", Sampler)
def test_every_sampler_fills_its_banks_with_entries_that_match_their_keys(sampler, device, images):
    memory = learned([image.to(device) for image in images], sampler)
    assert len(memory.shared.keys.unique()) == 200
    for task, reserve in memory.reserves.items():
        assert task_of(reserve.keys).tolist() == [task] * 20
    held = memory.union()
    named = torch.stack(images).to(device)[source_of(held.keys), patch_of(held.keys)]
    assert torch.equal(held.vectors, named)


def test_a_random_sample_is_even_and_the_same_after_a_restart(images):
    whole = learned(images, Sampler.RANDOM).shared
    early = learned(images, Sampler.RANDOM, range(10))
    resumed = learned(images, Sampler.RANDOM, range(10, COUNT), early).shared
    assert torch.equal(resumed.keys, whole.keys)
    assert source_of(whole.keys).float().mean() == pytest.approx(COUNT / 2, rel=0.15)
    assert patch_of(whole.keys).float().mean() == pytest.approx(15, rel=0.15)


def test_k_centre_chooses_from_the_old_bank_and_the_new_images(images):
    early = learned(images, Sampler.K_CENTRE, range(10))
    later = learned(images, Sampler.K_CENTRE, range(10, COUNT), early)
    offered = torch.cat([early.shared.vectors, *images[10:]])
    assert torch.equal(later.shared.vectors, offered[plain_greedy(offered, 200)])


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("kind", ["unit", "few_points", "lattice"])
@pytest.mark.parametrize("contenders", [7, 1000])
def test_lazy_k_centre_is_the_plain_greedy_loop(contenders, kind, device, monkeypatch):
    monkeypatch.setattr(baselines, "_CONTENDERS", contenders)
    monkeypatch.setattr(baselines, "_CENTRES_AT_ONCE", 16)
    torch.manual_seed(0)
    pool = POOLS[kind][0]()
    vectors = pool[torch.randint(len(pool), (300,))]
    assert baselines.farthest_points(vectors.to(device), 90).tolist() == plain_greedy(vectors, 90)
