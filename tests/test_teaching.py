import shutil

import cv2
import numpy as np
import pytest
import torch
from PIL import Image
from torch.torch_version import TorchVersion

from benchmarks.common import in_float32
from inspector import InspectorError, Preset, Station, Verdict
from inspector.detection.entries import source_of, task_of
from inspector.domain.errors import HarmError
from inspector.domain.task import Measure
from inspector.imaging.decoding import write_image
from inspector.imaging.pixels import thumbnail
from inspector.station import calibration_samples
from tests.pictures import QUICK, part, write_parts

STAIN = (60, 96)


def assert_same_model(one, other):
    assert torch.equal(one.memory.shared.vectors, other.memory.shared.vectors)
    assert torch.equal(one.bank.entries.keys, other.bank.entries.keys)
    for name, recipe in one.manifest.products.items():
        assert recipe.tasks[0].limits == other.manifest.products[name].tasks[0].limits


def test_restarting_half_way_gives_the_same_model(workspace, images, tmp_path):
    Station(workspace).teach("washer", images / "more washers")
    at_once = Station(tmp_path / "once", QUICK)
    at_once.teach("washer", write_parts(tmp_path / "all", "washer", range(32)), kind="part")
    assert_same_model(Station(workspace).model, at_once.model)


def test_the_log_alone_rebuilds_the_model(station, workspace, images):
    station.teach("plate", images / "plates", kind="part")
    station.teach("washer", images / "more washers")
    before = station.model
    for derived in ("cache", "models"):
        shutil.rmtree(workspace / derived)
    reopened = Station(workspace)
    with pytest.raises(InspectorError, match="inspector rebuild"):
        reopened.inspect("washer", part("washer", 100))
    assert reopened.rebuild() == 4
    assert_same_model(reopened.model, before)


def test_a_new_product_recalibrates_the_old_and_entries_know_their_origin(station, images):
    before = station.products["washer"].tasks[0].limits[Measure.ANOMALY]
    station.teach("plate", images / "plates", kind="part")
    assert station.products["washer"].tasks[0].limits[Measure.ANOMALY].centre > before.centre
    keys = station.model.memory.shared.keys
    product_of = {entry.id: entry.product for entry in station.workspace.database.log()}
    origins = zip(task_of(keys).tolist(), source_of(keys).tolist(), strict=True)
    assert {(task, product_of[source]) for task, source in origins} == {(1, "washer"), (2, "plate")}
    assert len(keys) == QUICK.coreset_size


def test_known_pixels_and_unusable_files_are_left_out(station, tmp_path):
    folder = write_parts(tmp_path / "in", "washer", [0])
    Image.fromarray(part("washer", 1)).save(folder / "again.bmp")
    Image.new("L", (9, 9)).save(folder / "black.png")
    (folder / "cut.png").write_bytes((folder / "0.png").read_bytes()[:500])
    report = station.teach("washer", folder)
    assert (report.version, report.added, report.duplicates) == (1, 0, 2)
    assert [fault.split()[0] for fault in report.skipped] == ["black.png", "cut.png"]
    assert station.teach("washer", write_parts(folder, "washer", [50])).added == 1


@pytest.mark.parametrize("calibration_units", [200, 12])
def test_a_defective_teaching_image_is_set_aside(tmp_path, monkeypatch, calibration_units):
    monkeypatch.setattr(calibration_samples, "MOST_CALIBRATION_UNITS", calibration_units)
    folder = write_parts(write_parts(tmp_path / "in", "washer", range(24)), "washer", [77], STAIN)
    station = Station(tmp_path / "ws", QUICK)
    report = station.teach("washer", folder, kind="part")
    assert (report.set_aside, report.added) == (["77.png"], 24)
    assert station.inspect("washer", part("washer", 77, STAIN)).verdict is Verdict.FAIL


@pytest.mark.parametrize("folder", ["plates", "test/bad"])
def test_a_wrong_folder_is_refused_whole(station, workspace, images, folder):
    stored = sorted((workspace / "teaching-images").iterdir())
    with pytest.raises(HarmError, match="Nothing was changed"):
        station.teach("washer", images / folder)
    assert station.model.version == 1
    assert sorted((workspace / "teaching-images").iterdir()) == stored


def test_a_known_bad_example_blocks_the_update_that_would_pass_it(station, images, tmp_path):
    good, bad = (part("washer", 200, stain).astype(float) for stain in (None, STAIN))
    frames = ((good + o * (bad - good)).round().astype("uint8") for o in np.geomspace(0.01, 1, 60))
    faint = next(frame for frame in frames if station.inspect("washer", frame).score > 1)
    write_image(tmp_path / "bad" / "200.png", faint)
    assert all(station.keep_bad("washer", tmp_path / "bad").recipe.known_bad.values())
    laxer = {"false_reject_rate": 1e-6, "grow": False}
    with pytest.raises(HarmError, match=r"would pass its known-bad example 200\.png"):
        station.teach("washer", images / "washers", **laxer)
    assert station.model.version == 2
    assert station.teach("washer", images / "washers", accept=True, **laxer).accepted_harm
    assert station.rebuild() == 4, "accepted harm must not block later updates"


@pytest.mark.parametrize("other", ["precision", "PyTorch"])
def test_known_bad_examples_are_checked_again_in_other_arithmetic(
    station, tmp_path, monkeypatch, other
):
    write_image(tmp_path / "bad" / "200.png", part("washer", 200, STAIN))
    assert all(station.keep_bad("washer", tmp_path / "bad").recipe.known_bad.values())
    backbone = station.inspection("washer").backbone
    unstained = backbone.embed(thumbnail(part("washer", 200), backbone.input_size, 8))
    if other == "precision":
        monkeypatch.setattr(backbone, "precision", torch.float8_e5m2)
    else:
        monkeypatch.setattr(torch, "__version__", TorchVersion("9.0.0"))
    # It rounds so badly that the stain is lost.
    monkeypatch.setattr(backbone, "embed", lambda image: unstained)
    write_image(tmp_path / "good" / "200.png", part("washer", 200))
    with pytest.raises(HarmError, match=r"would pass its known-bad example 200\.png"):
        station.teach("washer", tmp_path / "good", grow=False)


def test_a_crowded_bank_grows_before_it_harms(tmp_path, images):
    station = Station(tmp_path, QUICK.changed(coreset_size=100, reserve_size=0))
    with in_float32():  # Rounding can decide which few entries survive.
        baseline = station.teach("washer", images / "washers", kind="part").recipe.sensitivity.now
    with pytest.raises(HarmError, match=r"washer would catch .* of its synthetic defects"):
        station.teach("plate", images / "plates", kind="part", grow=False)
    report = station.teach("plate", images / "plates", kind="part")
    assert report.grown_to == len(station.model.memory.shared.keys) > 100
    assert station.products["washer"].sensitivity.now >= baseline - 0.0201


def test_limits_too_wide_to_see_defects_never_pass_until_the_cause_is_forgotten(station, tmp_path):
    odd = write_parts(write_parts(tmp_path / "odd", "plate", [90]), "washer", [91], STAIN)
    write_parts(write_parts(odd, "washer", [92], (200, 30)), "washer", [93], (128, 96))
    before = station.model
    assert "vary too much" in station.teach("washer", odd, accept=True).recipe.provisional
    assert station.inspect("washer", part("washer", 100)).verdict is Verdict.REVIEW
    station.forget("washer", [path.name for path in odd.iterdir()])
    assert_same_model(station.model, before)
    assert station.inspect("washer", part("washer", 100)).verdict is Verdict.PASS


def test_a_higher_false_reject_rate_tightens_the_limits(station, images):
    before = station.inspect("washer", part("washer", 100)).shots[0].measures["anomaly"]
    station.teach("washer", images / "washers", false_reject_rate=0.05)
    assert station.inspect("washer", part("washer", 100)).shots[0].measures["anomaly"] > before


def test_wrong_requests_are_refused(station, workspace, images):
    folder = images / "more washers"
    for request, cause in [
        (lambda: station.teach("washer", folder, kind="panel"), "is a part"),
        (lambda: station.teach(" ", folder), "needs a name"),
        (lambda: station.teach("washer", folder, false_reject_rate=4), "cannot be 4"),
        (lambda: station.forget("washer", ["nope.png"]), "no image named nope.png"),
        (lambda: Station(workspace, Preset.named("paper")).teach("x", folder), "created with"),
    ]:
        with pytest.raises(InspectorError, match=cause):
            request()
    assert station.model.version == 1


def test_an_odd_sized_image_does_not_switch_the_frame_size_check_off(tmp_path):
    def smaller(seed):
        return cv2.resize(part("washer", seed), (240, 180), interpolation=cv2.INTER_AREA)

    station = Station(tmp_path / "ws", QUICK)
    for name, seeds in (("first", range(24)), ("more", range(24, 32))):
        folder = write_parts(tmp_path / name, "washer", seeds)
        write_image(folder / "odd.png", smaller(seeds[0]))
        report = station.teach("washer", folder, kind="part")
        assert station.inspect("washer", smaller(100)).verdict is Verdict.ERROR
        assert report.skipped == ["odd.png is 240×180, not 256×192 like the other frames."]
    write_image(tmp_path / "only" / "odd.png", smaller(40))
    with pytest.raises(HarmError, match="240×180"):
        station.teach("washer", tmp_path / "only")
    assert station.teach("washer", tmp_path / "only", accept=True).recipe.frame_size is None


def test_crops_of_many_sizes_are_all_learned(tmp_path):
    for seed in range(12):
        write_image(tmp_path / "in" / f"{seed}.png", part("washer", seed)[seed % 3 :])
    report = Station(tmp_path / "ws", QUICK).teach("washer", tmp_path / "in", kind="part")
    assert (report.skipped, report.recipe.frame_size) == ([], None)
