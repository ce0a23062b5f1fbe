import pytest
import torch
from safetensors.torch import load, save
from torch.nn import functional

from inspector.domain.errors import InspectorError
from inspector.naming.networks import Architecture, _DoubledConvolution
from inspector.naming.surprisenet import CapacityError, EqPrune, FixedShare, Plan, SurpriseNet
from inspector.naming.training import Examples, Schedule

MLP = Architecture(inputs=16, classes=6, width=48, latent=8)
CNN = Architecture(inputs=1, classes=6, body="cnn", width=2, latent=4)
BRIEF = Schedule(epochs=2, retraining_epochs=1, batch=8, rate=3e-3)
THIRDS = EqPrune(tasks=3)


def examples(architecture, classes, each=6, seed=0):
    shape = architecture.input_shape
    centres = torch.rand((8, *shape), generator=torch.Generator().manual_seed(7)).round()
    labels = torch.tensor(classes).repeat(each)
    noise = torch.rand((len(labels), *shape), generator=torch.Generator().manual_seed(seed))
    return Examples(0.8 * centres[labels] + 0.2 * noise, labels)


def untrained(architecture=MLP, pruning=THIRDS, seed=0):
    return SurpriseNet.untrained(Plan(architecture=architecture, pruning=pruning, seed=seed))


def taught(network, *tasks, schedule=BRIEF, each=6):
    for classes in tasks:
        network = network.learned(examples(network.plan.architecture, classes, each), schedule)
    return network


def bits(tensors):
    return [tensor.numpy().tobytes() for tensor in tensors]


@pytest.mark.parametrize("pruning", [THIRDS, FixedShare(share=0.6)], ids=["equal", "fixed"])
@pytest.mark.parametrize("variational", [False, True], ids=["ae", "vae"])
@pytest.mark.parametrize("body", [MLP, CNN], ids=["mlp", "cnn"])
def test_later_tasks_leave_a_frozen_subset_unchanged_bit_for_bit(body, variational, pruning):
    network = untrained(body.changed(variational=variational), pruning)
    probe, frozen = examples(body, range(6), seed=1).inputs, []
    for task, classes in enumerate([(0, 1), (2, 3), (4, 5)]):
        network = taught(network, classes)
        frozen.append(bits(network.outputs(probe, task)))
        assert [bits(network.outputs(probe, t)) for t in range(task + 1)] == frozen
    assert frozen[0] != frozen[1] != frozen[2]


@pytest.mark.parametrize("variational", [False, True])
def test_reconstruction_error_finds_the_task_and_then_the_class(variational):
    schedule = Schedule(epochs=25, retraining_epochs=15, batch=16, rate=4e-3)
    network = untrained(MLP.changed(variational=variational))
    network = taught(network, (4, 1), (0, 5), (2, 3), schedule=schedule, each=24)
    unseen = examples(MLP, (4, 1, 0, 5, 2, 3), seed=1)
    assert network.infer(unseen.inputs)[0].argmin(0).tolist() == [0, 0, 1, 1, 2, 2] * 6
    assert torch.equal(network.predict(unseen.inputs), unseen.labels)


@pytest.mark.parametrize(
    ("pruning", "left"), [(THIRDS, [2 / 3, 1 / 3, 0]), (FixedShare(share=0.8), [0.8, 0.64, 0.512])]
)
def test_each_task_keeps_its_share(pruning, left):
    network = untrained(pruning=pruning)
    for share in left:
        network = taught(network, (0, 1))
        assert network.free_share == pytest.approx(share, abs=0.002)


def test_pruning_keeps_the_largest_weights_and_does_not_reset_the_others():
    network = taught(untrained(), (0, 1), schedule=BRIEF.changed(retraining_epochs=0))
    for name, owner in network.owners.items():
        sizes = network.weights[name].abs()
        assert sizes[owner == 0].min() >= sizes[owner != 0].max() > 0


@pytest.mark.parametrize("pruning", [EqPrune(tasks=2), FixedShare(share=0.05)])
def test_a_full_network_says_so_and_keeps_what_it_has(pruning):
    network = taught(untrained(pruning=pruning), (0, 1), (2, 3))
    before = bits(network.tensors().values())
    with pytest.raises(CapacityError, match="full after 2 batches"):
        taught(network, (4, 5))
    assert bits(network.tensors().values()) == before


def test_a_class_beyond_the_classifier_is_refused():
    with pytest.raises(CapacityError, match="room for 6 kinds"):
        taught(untrained(), (5, 6))


def test_learning_that_diverges_is_refused():
    task = examples(MLP, (0, 1))
    with pytest.raises(InspectorError, match="diverged"):
        untrained().learned(Examples(task.inputs * torch.inf, task.labels), BRIEF)


def test_progress_counts_epochs_and_cancelling_loses_nothing():
    network, seen = taught(untrained(), (0, 1)), []
    before = bits(network.tensors().values())

    def cancel_at_the_end(stage, done, total):
        seen.append((done, total))
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        network.learned(examples(MLP, (2, 3)), BRIEF, cancel_at_the_end)
    assert seen == [(0, 3), (1, 3), (2, 3), (3, 3)]
    assert bits(network.tensors().values()) == before


@pytest.mark.parametrize("body", [MLP, CNN], ids=["mlp", "cnn"])
def test_the_seed_decides_everything_and_the_global_generator_is_left_alone(body):
    state, vae = torch.get_rng_state(), body.changed(variational=True)
    first, again, other = (taught(untrained(vae, seed=seed), (0, 1)) for seed in (1, 1, 2))
    assert bits(first.weights.values()) == bits(again.weights.values())
    assert bits(first.weights.values()) != bits(other.weights.values())
    assert torch.equal(torch.get_rng_state(), state)


@pytest.mark.parametrize("body", [MLP, CNN], ids=["mlp", "cnn"])
def test_a_restored_network_goes_on_learning_as_the_original_does(body):
    network = taught(untrained(body), (0, 1))
    plan = Plan.model_validate_json(network.plan.model_dump_json())
    restored = SurpriseNet.restored(plan, load(save(network.tensors())))
    probe = examples(body, range(6), seed=1).inputs
    assert bits(taught(restored, (2, 3)).infer(probe)) == bits(taught(network, (2, 3)).infer(probe))


def test_the_decoder_convolves_as_if_it_had_doubled_the_map_first():
    layer, maps = _DoubledConvolution(3, 4, 3, padding=1, bias=False), torch.randn(2, 3, 2, 5)
    doubled = functional.interpolate(maps, scale_factor=2)
    expected = functional.conv2d(doubled, layer.weight, padding=1)
    assert torch.allclose(layer(maps), expected, atol=1e-5)


def test_an_epoch_holds_every_input_once_and_about_half_of_them_mirrored():
    numbers = torch.arange(1, 202)
    task = Examples(numbers[:, None], numbers, -numbers[:, None])
    inputs, labels = zip(*task.batches(100, torch.Generator().manual_seed(0)), strict=True)
    assert list(map(len, inputs)) == [67, 67, 67]
    assert torch.equal(torch.cat(inputs)[:, 0].abs(), torch.cat(labels))
    assert torch.equal(torch.cat(labels).sort().values, numbers)
    assert 70 < (torch.cat(inputs) < 0).sum() < 130
