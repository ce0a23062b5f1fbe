import pytest
import timm
import torch
from safetensors.torch import save_file

from inspector import InspectorError, Preset, Station, Verdict
from inspector.detection.backbone import Backbone
from inspector.detection.distances import is_on_grid
from inspector.imaging.pixels import thumbnail
from tests.hardware import needs_integers
from tests.pictures import QUICK, part


def random_weights(name, path):
    save_file(timm.create_model(name, num_classes=0).state_dict(), path)
    return path


def embed(backbone):
    return backbone.embed(thumbnail(part("washer", 0), backbone.input_size, 8))


def test_the_paper_preset_is_vit_b8_at_224_cut_at_block_9(tmp_path):
    paper = Preset.named("paper")
    backbone = Backbone(
        paper.changed(weights=random_weights(paper.backbone, tmp_path / "w.safetensors"))
    )
    assert (backbone.input_size, backbone.block) == (224, 9)
    assert embed(backbone).shape == (28 * 28, 768)
    assert (paper.coreset_size, paper.reserve_size, paper.image_score) == (10_000, 0, "equation_9")


def test_the_fast_preset_sees_a_coarser_grid_and_stays_with_its_workspace(tmp_path, images):
    Station(tmp_path, Preset.named("fast")).teach("washer", images / "more washers", kind="part")
    assert embed(Station(tmp_path).inspection("washer").backbone).shape == (20 * 20, 384)
    with pytest.raises(InspectorError, match="created with backbone"):
        Station(tmp_path, Preset.named("large")).teach("washer", images / "washers")


def test_a_resnet_joins_two_stages(tmp_path):
    torch.save(timm.create_model("resnet18").state_dict(), tmp_path / "w.pth")
    embeddings = embed(Backbone(Preset(backbone="resnet18", weights=tmp_path / "w.pth")))
    assert embeddings.shape == (28 * 28, 128 + 256)
    assert is_on_grid(embeddings)


@pytest.mark.parametrize("lower", [torch.bfloat16, pytest.param(torch.int8, marks=needs_integers)])
def test_lower_precision_stays_close(lower, monkeypatch):
    monkeypatch.setattr("inspector.detection.hardware.best_device", lambda: torch.device("cpu"))
    full, rough = (embed(Backbone(QUICK, dtype)) for dtype in (torch.float32, lower))
    assert 0 < (full - rough).norm(dim=1).mean() < 0.05


def test_a_nan_in_the_weights_is_an_error_and_not_a_score(tmp_path):
    weights = timm.create_model("test_vit", num_classes=0).state_dict()
    weights["blocks.0.mlp.fc1.weight"][0, 0] = torch.nan
    save_file(weights, tmp_path / "w.safetensors")
    with pytest.raises(InspectorError, match="NaN"):
        embed(Backbone(Preset(backbone="test_vit", weights=tmp_path / "w.safetensors")))


def test_equation_9_without_reserves_works_end_to_end(tmp_path, images):
    station = Station(tmp_path, QUICK.changed(image_score="equation_9", reserve_size=0))
    station.teach("washer", images / "washers", kind="part")
    reopened = Station(tmp_path)
    assert reopened.inspect("washer", part("washer", 100)).verdict is Verdict.PASS
    assert reopened.inspect("washer", part("washer", 100, (60, 96))).verdict is Verdict.FAIL


def test_local_weights_move_into_the_workspace_and_others_are_refused(tmp_path, images):
    weights = random_weights("test_vit", tmp_path / "w.safetensors")
    preset = Preset(backbone="test_vit", weights=weights, input_size=64, coreset_size=50)
    Station(tmp_path / "ws", preset).teach("washer", images / "more washers", kind="part")
    random_weights("test_vit", weights)
    assert Station(tmp_path / "ws").inspect("washer", part("washer", 1)).score > 0
    with pytest.raises(InspectorError, match="other weights"):
        Station(tmp_path / "ws", preset).teach("washer", images / "washers")
    weights.replace(tmp_path / "ws" / "models" / "weights.safetensors")
    with pytest.raises(InspectorError, match="not those"):
        Station(tmp_path / "ws").inspect("washer", part("washer", 1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"backbone": "no_such_net"}, "no model named"),
        ({"weights": "absent.safetensors"}, "does not exist"),
        ({"weights": __file__}, "does not hold weights"),
        ({"backbone": "test_efficientnet", "weights": __file__}, "neither a ViT nor a ResNet"),
        ({"block": 13}, "has 12 blocks"),
        ({"block": 2, "averaged_blocks": 3}, "At most 2"),
        ({"input_size": 100}, "multiple of 14"),
        ({"coreset_size": 1}, "coreset size cannot be 1"),
    ],
)
def test_a_wrong_model_option_is_named(options, cause):
    with pytest.raises(InspectorError, match=cause):
        Backbone(Preset.named(**options))


@pytest.mark.parametrize(
    ("options", "blocks"),
    [({}, (12, 5)), ({"block": 9}, (9, 1)), ({"block": 9, "averaged_blocks": 2}, (9, 2))],
)
def test_the_last_blocks_are_averaged_unless_one_is_named(options, blocks):
    preset = Backbone(Preset.named(input_size=56, **options)).preset
    assert (preset.block, preset.averaged_blocks) == blocks
