"""What differs on a GPU. Takes no fixture from conftest.py, so it also runs without Qt."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from inspector import InspectorError, Station, Verdict
from inspector.detection import hardware
from inspector.detection.backbone import Backbone
from inspector.detection.distances import snap_to_grid
from inspector.detection.entries import Entries
from inspector.detection.search import OWN, SHARED, Bank, Query
from inspector.imaging.pixels import thumbnail
from inspector.station.doctor import examine_station
from tests.hardware import needs_cuda
from tests.pictures import QUICK, part, write_parts


@pytest.fixture
def taught(tmp_path):
    write_parts(tmp_path / "first", "washer", range(4))
    write_parts(tmp_path / "more", "washer", range(4, 6))
    station = Station(tmp_path / "workspace", QUICK)
    station.teach("washer", tmp_path / "first", kind="part")
    return station


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_cuda)])
def test_a_search_in_blocks_finds_the_nearest_with_the_lowest_key(device):
    seeded = torch.Generator().manual_seed(0)
    rows, *images = (snap_to_grid(torch.randn(900, 8, generator=seeded)) for _ in range(4))
    parts = zip([*images, images[0]], (1, 2, 2, 3), strict=True)
    entries = Entries.union(
        Entries.of_image(image.to(device), task, source)
        for source, (image, task) in enumerate(parts)
    )
    found = Bank(entries).match(Query(rows.to(device), task=2, hidden=(2,)))
    squared = (rows[:, None] - entries.vectors.cpu()).square().sum(dim=2)
    squared[:, 1800:2700] = torch.inf
    for row, span in ((SHARED, slice(None)), (OWN, slice(900, 2700))):
        least, column = squared[:, span].min(dim=1)
        assert torch.equal(found.squared[row].cpu(), least)
        assert torch.equal(found.keys[row].cpu(), entries.keys.cpu()[span][column])


@needs_cuda
def test_threads_that_share_the_recorded_backbone_get_their_own_embeddings():
    backbone = Backbone(QUICK)
    images = [thumbnail(part("washer", seed), backbone.input_size, 8) for seed in range(24)]
    with ThreadPoolExecutor(4) as pool:
        recorded = list(pool.map(backbone.embed, images))
    assert (backbone.path.uses_graph, backbone.rejected_paths) == (True, {})
    for image, embeddings in zip(images, recorded, strict=True):
        assert torch.equal(backbone.embed(image), embeddings)
    assert not torch.equal(recorded[0], recorded[1])


@pytest.fixture
def unusable_card(monkeypatch):
    """PyTorch reports a card, and every kernel launch on it fails."""
    move = torch.Tensor.to

    def move_or_fail(tensor, *arguments, **options):
        if arguments and str(arguments[0]) == "cuda":
            raise RuntimeError("CUDA error: no kernel image is available\nAdvice follows.")
        return move(tensor, *arguments, **options)

    hardware.find_cuda_fault.cache_clear()
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.Tensor, "to", move_or_fail)
    yield
    hardware.find_cuda_fault.cache_clear()


def list_diagnostics(subject):
    return [finding for finding in examine_station(None) if finding.subject == subject]


def test_an_unusable_card_gives_way_to_the_cpu_and_is_reported(unusable_card, caplog):
    backbone = Backbone(QUICK)
    assert backbone.embed(thumbnail(part("washer", 0), backbone.input_size, 8)).is_cpu
    assert "The GPU is not used: CUDA error: no kernel image is available" in caplog.text
    (finding,) = list_diagnostics("GPU")
    assert finding.text.endswith("the CPU is used: CUDA error: no kernel image is available")


@pytest.mark.parametrize("fault", ["raises", "stale output", "NaN"])
def test_a_faulty_compute_path_gives_way_to_the_next(fault, monkeypatch, caplog):
    def record_faultily(function, example):
        if fault == "raises":
            raise RuntimeError("operation not permitted when stream is capturing")
        return lambda image: function(example) * (torch.nan if fault == "NaN" else 1)

    eager = hardware.ComputePath(hardware.best_device(), torch.float32)
    graph = hardware.ComputePath(eager.device, torch.float32, uses_graph=True)
    monkeypatch.setattr("inspector.detection.backbone.Recorded", record_faultily)
    monkeypatch.setattr("inspector.detection.backbone.list_compute_paths", lambda _: [graph, eager])
    backbone = Backbone(QUICK)
    assert (backbone.path, list(backbone.rejected_paths)) == (eager, [graph])
    assert f"does not use {graph}" in caplog.text
    assert any(f"{graph} failed its check" in f.text for f in list_diagnostics("Weights"))


@needs_cuda
def test_the_line_inspects_while_another_backbone_is_recorded(taught):
    def score():
        return taught.inspect("washer", part("washer", 100)).shots[0].score

    alone, meanwhile = score(), []
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(lambda: [Backbone(QUICK) for _ in range(4)])
        while not loading.done():
            meanwhile.append(score())
    assert len(loading.result()) == 4
    assert set(meanwhile) == {alone}


@pytest.mark.parametrize("really", [False, pytest.param(True, marks=needs_cuda)])
def test_running_out_of_gpu_memory_is_named_and_loses_nothing(taught, tmp_path, really):
    def exhaust(*_):
        if really:
            torch.empty(1 << 42, device="cuda")
        raise torch.OutOfMemoryError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Bank, "match", exhaust)
        with pytest.raises(InspectorError, match="GPU ran out of memory"):
            taught.teach("washer", tmp_path / "more")
        result = taught.inspect("washer", part("washer", 100))
    assert result.verdict is Verdict.ERROR
    assert "GPU ran out of memory" in result.reason
    assert taught.model.version == 1
    assert taught.teach("washer", tmp_path / "more").added == 2
