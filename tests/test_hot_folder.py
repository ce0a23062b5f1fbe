import shutil

import cv2
import numpy as np
import pytest
from PIL import Image

from inspector import InspectorError, Verdict
from inspector.devices import folder_watch, hot_folder
from inspector.devices.camera import Lineup
from inspector.devices.folder_watch import FolderWatch, Stamp
from inspector.devices.hot_folder import HotFolder
from inspector.devices.simulator import PATTERN
from inspector.devices.waiting import unguarded
from inspector.domain.recipe import Recipe
from inspector.domain.rig import Rig
from inspector.domain.task import Task
from inspector.imaging.decoding import write_image
from inspector.imaging.pixels import measure_blank_share
from inspector.station.equipment import open_camera
from tests.lines import PATIENCE, records, results, running, scripted
from tests.panels import panel, save
from tests.pictures import part


class Watched:
    """A hot folder on a clock that the test moves."""

    def __init__(self, folder, pattern, monkeypatch):
        self.now = 0.0
        monkeypatch.setattr(hot_folder, "time", self)
        self.camera = HotFolder(folder, Rig(pattern=pattern))

    def monotonic(self):
        return self.now

    def after(self, seconds, shots=1):
        """The shots of the unit that is ready by then, if any."""
        for step in (0.1, seconds):
            self.now += step
            if self.camera.unit_is_waiting(shots):
                lineup = self.camera.begin_unit(Lineup(None, (None,) * shots), unguarded)
                return [self.camera.grab(level, 1, unguarded) for level in lineup.levels]
        return None


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".tif", ".webp", ".ppm"])
def test_a_file_is_read_only_when_it_is_whole(tmp_path, monkeypatch, suffix):
    watched, data = Watched(tmp_path, None, monkeypatch), cv2.imencode(suffix, part("washer", 1))[1]
    for length in (0, 20, len(data) // 2, len(data) - 40):
        (tmp_path / f"a{suffix}").write_bytes(data[:length].tobytes())
        assert watched.after(5) is None
    (tmp_path / f"a{suffix}").write_bytes(data.tobytes())
    assert watched.after(0.1) is None
    (shot,) = watched.after(1)
    assert (shot.fault, shot.pixels.shape) == ("", part("washer", 1).shape)
    assert watched.after(100) is None


@pytest.mark.parametrize("suffix", [".bmp", ".tif", ".ppm"])
@pytest.mark.parametrize("blank_rows", [0, 20])
def test_a_presized_file_is_read_only_when_its_tail_is_written(
    tmp_path, monkeypatch, suffix, blank_rows
):
    watched, path = Watched(tmp_path, None, monkeypatch), tmp_path / f"a{suffix}"
    pixels = np.pad(part("washer", 1), ((blank_rows, blank_rows), (0, 0), (0, 0)))
    task = Task(id=1, level="part", brightness=0.5)
    watched.camera.select_product(
        Recipe(name="p", kind="part", tasks=[task], blank_share=measure_blank_share(pixels))
    )
    Image.fromarray(pixels).save(path)
    data = path.read_bytes()
    presized = data[: -(2 * blank_rows + 3) * pixels[0].size].ljust(len(data), b"\0")
    path.write_bytes(presized)
    assert watched.after(5) is None
    path.write_bytes(data)
    assert np.array_equal(watched.after(1)[0].pixels, pixels)
    path.write_bytes(presized)
    assert watched.after(5) is None
    assert "is incomplete" in watched.after(15)[0].fault


def test_a_file_that_stays_broken_is_a_fault_and_holds_up_no_other(tmp_path, monkeypatch):
    watched = Watched(tmp_path, None, monkeypatch)
    (tmp_path / "1.png").write_bytes(b"\x89PNG")
    for name in ("._2.png", "Thumbs.db", "3.png.part"):
        (tmp_path / name).write_bytes(b"x")
    write_image(tmp_path / "2.png", part("washer", 1))
    assert watched.after(1)[0].file == "2.png"
    assert "truncated" in watched.after(15)[0].fault
    assert watched.after(100) is None


def test_a_file_that_is_written_again_is_a_new_frame(tmp_path, monkeypatch):
    watched = Watched(tmp_path, None, monkeypatch)
    for seed in (1, 2):
        write_image(tmp_path / "latest.png", part("washer", seed))
        assert (watched.after(1)[0].pixels == part("washer", seed)).all()


def test_a_unit_waits_for_all_its_levels_but_not_for_ever(tmp_path, monkeypatch):
    watched = Watched(tmp_path, PATTERN, monkeypatch)
    for name in ("A/black", "B/black"):
        write_image(tmp_path / f"{name}.png", part("washer", 1))
    assert watched.after(5, shots=2) is None
    write_image(tmp_path / "B" / "white.png", part("washer", 2))
    assert [shot.file for shot in watched.after(1, shots=2)] == ["B/black.png", "B/white.png"]
    assert [shot.file for shot in watched.after(15, shots=2)] == ["A/black.png"]


def test_files_that_are_away_for_a_while_are_not_new(tmp_path, monkeypatch):
    watched = Watched(tmp_path, None, monkeypatch)
    write_image(tmp_path / "share" / "1.png", part("washer", 1))
    assert watched.after(1)
    for old, new in (("share", ".away"), (".away", "share")):
        (tmp_path / old).rename(tmp_path / new)
        assert [watched.after(1), watched.after(1)] == [None, None]


@pytest.mark.parametrize("form", ["{}.png", "{}/a.png", "day/{}/a.png"])
def test_a_look_passes_over_most_old_files_and_misses_none(tmp_path, monkeypatch, form):
    def write(number, data=b""):
        path = tmp_path / form.format(number)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    monkeypatch.setattr(folder_watch, "_LEAST_SWEPT", 10)
    old, watch = [write(number) for number in range(200)], FolderWatch(tmp_path, ())
    assert set(watch.look()) == set(old)
    watch.take(old)
    (tmp_path / form.format("new")).parent.mkdir(exist_ok=True)
    assert not watch.look()
    read, stamp = [], Stamp.of
    monkeypatch.setattr(Stamp, "of", lambda path: read.append(path) or stamp(path))
    new = write("new")
    assert (list(watch.look()), len(read)) == ([new], 11)
    watch.take([new])
    again = {write(number, b"again") for number in range(0, 200, 40)}
    assert set([watch.look() for _ in range(42)][-1]) == again


def test_one_rewritten_level_does_not_revive_the_others(line_station, tmp_path):
    save(tmp_path / "in", [panel(seed=1)])
    rig = Rig(camera=f"hot:{tmp_path / 'in'}", pattern=PATTERN, pattern_timeout_s=0.5)
    for verdict in (Verdict.PASS, Verdict.ERROR):
        (result,) = results(line_station, "panel", open_camera(rig, line_station.workspace), 1)
        assert result.verdict is verdict
        write_image(tmp_path / "in" / "S1" / "black.png", panel(seed=1).unit.shots[0].pixels)


def test_a_restart_repeats_nothing_and_misses_nothing(station, tmp_path):
    rig = Rig(camera=f"hot:{tmp_path / 'in'}")
    write_image(tmp_path / "in" / "1.png", part("washer", 100))
    with running(station, "washer", open_camera(rig, station.workspace)) as next_result:
        next_result()
        write_image(tmp_path / "in" / "2.png", part("washer", 101, (60, 96)))
        next_result()
    write_image(tmp_path / "in" / "3.png", part("washer", 102))
    results(station, "washer", open_camera(rig, station.workspace), 1)
    assert records(station) == [("1.png", "PASS"), ("2.png", "FAIL"), ("3.png", "PASS")]


def test_an_announced_serial_gets_its_own_files_only(line_station, tmp_path):
    save(tmp_path / "in", [panel(seed=1), panel(seed=2)])
    for pattern, serial, seconds, verdict in [
        (PATTERN, "S2", PATIENCE, "PASS"),
        (PATTERN, "S9", 0.2, "ERROR"),
        (PATTERN, "", PATIENCE, "ERROR"),
        ("*/{level}", "S1", PATIENCE, "ERROR"),
        (None, "S1", PATIENCE, "PASS"),  # By the product's own rule
    ]:
        rig = Rig(camera=f"hot:{tmp_path / 'in'}", pattern=pattern, pattern_timeout_s=seconds)
        camera = open_camera(rig, line_station.workspace)
        (result,) = results(line_station, "panel", camera, None, scripted(serial), start="operator")
        assert result.verdict == verdict


def test_a_folder_that_goes_away_is_an_error_until_it_is_back(station, tmp_path):
    with pytest.raises(InspectorError, match="no folder"):
        open_camera(rig := Rig(camera=f"hot:{tmp_path / 'in'}"), station.workspace)
    (tmp_path / "in").mkdir()
    with running(station, "washer", open_camera(rig, station.workspace)) as next_result:
        shutil.rmtree(tmp_path / "in")
        assert "no folder" in next_result().reason
        write_image(tmp_path / "in" / "1.png", part("washer", 100))
        assert next_result().verdict is Verdict.PASS
