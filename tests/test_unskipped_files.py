"""Every image file in a folder gets a verdict of its own, or a named cause."""

import os
import pkgutil
import shutil
import time
from contextlib import closing
from itertools import count, islice

import cv2
import numpy as np
import pytest
from PIL import Image

from inspector import Station, Verdict
from inspector.devices.folder_watch import Stamp
from inspector.domain.progress import silent
from inspector.imaging.decoding import read_image, write_image
from inspector.station.folder_replay import FolderReplay
from tests.lines import sql
from tests.pictures import part, write_parts
from tests.replays import get_verdicts, replay

STAIN = (60, 96)


def test_a_file_of_another_bit_depth_does_not_end_a_replay(station, tmp_path):
    write_parts(tmp_path / "in", "washer", [100, 102])
    noise = np.random.default_rng(0).integers(0, 16, part("washer", 0).shape)
    write_image(tmp_path / "in" / "101.png", (part("washer", 101) * 16.0 + noise).astype(np.uint16))
    results = replay(station, "washer", tmp_path / "in")
    assert get_verdicts(results) == {"100.png": "PASS", "101.png": "ERROR", "102.png": "PASS"}
    with closing(FolderReplay(station, "washer", tmp_path / "in", None, [1])) as window_replay:
        units = list(window_replay.run(silent))
        assert [unit.verdicts for unit in units] == [("PASS",), ("ERROR",), ("PASS",)]
        assert "taught in 8 bits" in window_replay.opened(units[1])[0].result.reason


@pytest.mark.parametrize(
    "target",
    [
        "inspector.devices.image_files.read_image",
        "inspector.station.inspection.grade_shot",
        "inspector.station.unit_inspection.grade_unit",
        "inspector.station.replay.draw_overlay",
    ],
)
def test_whatever_one_unit_raises_is_its_error(station, tmp_path, monkeypatch, caplog, target):
    original, calls = pkgutil.resolve_name(target), count()

    def fail_once(*arguments, **options):
        if next(calls) == 1:
            raise ZeroDivisionError("injected")
        return original(*arguments, **options)

    monkeypatch.setattr(target, fail_once)
    results = replay(station, "washer", write_parts(tmp_path / "in", "washer", range(100, 103)))
    assert sorted(get_verdicts(results).values()) == ["ERROR", "PASS", "PASS"]
    assert "ZeroDivisionError: injected" in caplog.text


def test_every_image_format_is_inspected_or_reported(station, tmp_path):
    directory = tmp_path / "in"
    directory.mkdir()

    def make_image(stain):
        return Image.fromarray(part("washer", 100, stain))

    for suffix in ("jfif", "jp2", "gif", "avif"):
        make_image(STAIN).save(directory / f"still.{suffix}", quality=95)
    for suffix in ("png", "webp", "gif", "mpo", "avif", "tif"):
        make_image(None).save(
            directory / f"frames.{suffix}", save_all=True, append_images=[make_image(STAIN)]
        )
    (directory / "frames.mpo").rename(directory / "frames.jpg")
    (directory / "phone.heic").write_bytes(b"\0\0\0\x18ftypheic")
    (directory / "notes.txt").write_text("Not an image.")
    results = replay(station, "washer", directory)
    assert len(results) == 11
    for name, (verdict, reason) in results.items():
        expected = {
            "still": "defect",
            "frames": "several pages or frames",
            "phone": "unsupported format",
        }
        assert verdict == ("FAIL" if name.startswith("still") else "ERROR"), name
        assert expected[name.partition(".")[0]] in reason, name


def test_a_jpeg_with_an_embedded_preview_is_one_frame(tmp_path):
    image = Image.fromarray(part("washer", 100))
    image.save(tmp_path / "plain.jpg")
    image.save(tmp_path / "a.jpg", "MPO", save_all=True, append_images=[image.reduce(4)])
    plain, with_preview = (read_image(tmp_path / name, name)[0] for name in ("plain.jpg", "a.jpg"))
    assert np.array_equal(plain, with_preview)


def test_a_stored_teaching_image_with_several_frames_still_opens(station):
    entry = station.taught_images("washer")[0]
    pixels, path = station.workspace.read_image(entry), station.workspace.image_path(entry)
    frames = [Image.fromarray(pixels), Image.fromarray(pixels // 2)]
    frames[0].save(path, save_all=True, append_images=frames[1:])
    assert station.workspace.checked_image_file(entry) == path.read_bytes()


def run_hot_folder(workspace, directory, unit_count, **rig):
    """As a new start of the program."""
    with closing(Station(workspace).run("washer", camera=f"hot:{directory}", **rig)) as line:
        return [(result.serial, result.verdict) for result in islice(line, unit_count)]


def test_a_rewritten_file_is_inspected_after_the_clock_is_set_back(workspace, tmp_path):
    hot = write_parts(tmp_path / "hot", "washer", [100, 101])
    assert run_hot_folder(workspace, hot, 2) == [("100.png", "PASS"), ("101.png", "PASS")]
    sql(workspace, "UPDATE inspections SET inspected_at = '2099-01-01T00:00:00.000+00:00'")
    write_parts(hot, "washer", [101], STAIN)
    write_parts(hot, "washer", [102])
    assert run_hot_folder(workspace, hot, 2) == [("101.png", "FAIL"), ("102.png", "PASS")]


def test_a_rewrite_that_keeps_size_and_a_future_time_changes_the_stamp(tmp_path):
    stamps = []
    for stain in (None, STAIN):
        time.sleep(0.02)  # File times advance by the kernel's tick.
        write_image(tmp_path / "a.bmp", part("washer", 100, stain))
        os.utime(tmp_path / "a.bmp", (4e9, 4e9))
        stamps.append(Stamp.of(tmp_path / "a.bmp"))
    assert stamps[0] != stamps[1]


@pytest.mark.parametrize("pattern", [None, "{serial}"])
def test_one_picture_passes_under_one_serial_only(workspace, tmp_path, pattern):
    hot, verdicts = write_parts(tmp_path / "hot", "washer", [100]), []
    shutil.copy(hot / "100.png", hot / "101.png")
    verdicts += run_hot_folder(workspace, hot, 2, pattern=pattern)
    cv2.imwrite(str(hot / "102.bmp"), cv2.imread(str(hot / "100.png")))
    verdicts += run_hot_folder(workspace, hot, 1, pattern=pattern)
    assert [verdict for _, verdict in verdicts] == [Verdict.PASS, Verdict.ERROR, Verdict.ERROR]
