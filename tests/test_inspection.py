import sqlite3
from contextlib import closing

import cv2
import numpy as np
import pytest

from inspector import Station, Verdict
from inspector.detection.backbone import Backbone
from inspector.imaging.overlay import colourise
from tests.pictures import HEIGHT, QUICK, WIDTH, part, write_parts


def test_a_good_part_passes_looks_cold_and_is_stored(station, workspace):
    result = station.inspect("washer", part("washer", 100))
    (shot,) = result.shots
    assert (result.verdict, shot.defects) == (Verdict.PASS, ())
    red, _, blue, _ = np.moveaxis(colourise(shot.heat), 2, 0)
    assert (blue > red).all()
    with closing(sqlite3.connect(workspace / "workspace.sqlite")) as database:
        assert database.execute("SELECT verdict FROM inspections").fetchall() == [("PASS",)]


@pytest.mark.parametrize(("x", "y"), [(60, 96), (WIDTH - 14, 14), (14, HEIGHT - 14)])
def test_a_defect_is_boxed_in_the_frames_own_pixels(station, x, y):
    result = station.inspect("washer", part("washer", 100, (x, y)))
    box = result.shots[0].defects[0]
    assert result.verdict is Verdict.FAIL
    assert 0 <= box.x < x < box.x + box.width <= WIDTH
    assert 0 <= box.y < y < box.y + box.height <= HEIGHT
    assert box.width * box.height < WIDTH * HEIGHT / 4


def test_score_outline_and_verdict_agree_across_the_threshold(station):
    good, bad = (part("washer", 100, stain).astype(float) for stain in (None, (60, 96)))
    verdicts = set()
    for opacity in np.geomspace(0.005, 1, 30):
        frame = (good + opacity * (bad - good)).round().astype(np.uint8)
        (shot,) = station.inspect("washer", frame).shots
        assert (shot.score > 1) == (shot.verdict is Verdict.FAIL) == bool(shot.defects)
        verdicts.add(shot.verdict)
    assert verdicts == {Verdict.PASS, Verdict.FAIL}


def test_no_product_passes_anothers_image_or_a_blank_frame(station, images):
    station.teach("plate", images / "plates", kind="part")
    blanks = [np.full((HEIGHT, WIDTH), gray, np.uint8) for gray in (0, 100, 255)]
    for product, other in (("washer", "plate"), ("plate", "washer")):
        assert station.inspect(product, part(product, 100)).verdict is Verdict.PASS
        for frame in [part(other, 0), *blanks]:
            result = station.inspect(product, frame)
            assert result.verdict is Verdict.FAIL
            assert f"does not look like {product}" in result.reason
            assert (other in result.reason) == (frame.ndim == 3)
    larger = cv2.resize(part("plate", 0), None, fx=2, fy=2)
    assert station.inspect("washer", larger).reason.endswith("it looks like plate")
    stranger = cv2.resize(np.indices((6, 8)).sum(0).astype(np.uint8) % 2 * 200, (WIDTH, HEIGHT))
    assert "plate" not in station.inspect("washer", stranger).reason


def test_a_mark_that_is_normal_on_another_product_still_fails(station, tmp_path):
    station.teach(
        "marked", write_parts(tmp_path / "m", "washer", range(40, 64), (60, 96)), kind="part"
    )
    (shot,) = station.inspect("washer", part("washer", 100, (60, 96))).shots
    assert shot.verdict is Verdict.FAIL
    assert shot.measures["foreign"] > 1.2 * max(shot.measures["anomaly"], 1)


@pytest.mark.parametrize(("gain", "cause"), [(0.6, "too dark"), (1.25, "too bright")])
def test_wrong_exposure_fails_by_name(station, gain, cause):
    result = station.inspect("washer", (part("washer", 100) * gain).clip(0, 255).astype(np.uint8))
    assert result.verdict is Verdict.FAIL
    assert cause in result.reason


@pytest.mark.parametrize("factor", [4, 16, 257])
def test_wider_pixels_give_the_same_verdict(station, factor):
    for stain, verdict in ((None, Verdict.PASS), ((60, 96), Verdict.FAIL)):
        frame = part("washer", 100, stain).astype(np.uint16) * factor
        assert station.inspect("washer", frame).verdict is verdict


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (part("washer", 100)[::2, ::2], "taught on 256×192"),
        (np.full((HEIGHT, WIDTH), np.nan), "float64"),
        (np.zeros((HEIGHT, WIDTH, 2), np.uint8), "neither gray nor RGB"),
        ("absent.png", "absent.png cannot be read"),
    ],
)
def test_an_unusable_frame_is_an_error(station, frame, cause):
    result = station.inspect("washer", frame)
    assert result.verdict is Verdict.ERROR
    assert cause in result.reason


def test_a_failing_backbone_is_an_error_for_that_unit_only(station, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Backbone, "embed", lambda *_: 1 / 0)
        assert station.inspect("washer", part("washer", 100)).verdict is Verdict.ERROR
    assert station.inspect("washer", part("washer", 100)).verdict is Verdict.PASS


def test_a_result_that_cannot_be_stored_is_not_a_pass(station, workspace):
    assert station.inspect("washer", part("washer", 100)).verdict is Verdict.PASS
    with closing(sqlite3.connect(workspace / "workspace.sqlite")) as database:
        database.execute("DROP TABLE inspections")
    result = station.inspect("washer", part("washer", 100))
    assert result.verdict is Verdict.ERROR
    assert "not stored" in result.reason


def test_nothing_passes_before_twenty_units(tmp_path):
    station = Station(tmp_path / "ws", QUICK)
    steps = ((1, Verdict.ERROR), (19, Verdict.REVIEW), (20, Verdict.PASS))
    for count, verdict in steps:
        station.teach("washer", write_parts(tmp_path / "in", "washer", range(count)), kind="part")
        assert station.inspect("washer", part("washer", 100)).verdict is verdict
