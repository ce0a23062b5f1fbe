import os
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Event, Thread
from types import SimpleNamespace

import numpy as np
import pytest

from inspector.devices.folder_camera import FolderCamera
from inspector.domain.errors import InspectorError
from inspector.domain.records import Review
from inspector.domain.results import Verdict
from inspector.domain.rig import Rig
from inspector.domain.shots import Shot, Unit
from inspector.station import image_keeper
from inspector.station.equipment import Equipment
from inspector.station.past_units import kept_files, kept_unit
from inspector.workspace import unit_images
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_search import HistorySearch
from inspector.workspace.unit_images import UnitImages
from inspector.workspace.workspace import Workspace
from tests.histories import add
from tests.lines import PATIENCE, results, scripted
from tests.pictures import part

TINY = Unit("tiny", (Shot("tiny", np.zeros((8, 8), np.uint8)),))


@pytest.fixture
def camera(images):
    """A good washer, then a bad one."""
    return FolderCamera.of_files("two", [images / "test/good/100.png", images / "test/bad/200.png"])


def kept(workspace):
    found = HistorySearch(workspace.database.connection).find(Filter())
    return sorted(record.id for record in found if record.has_images)


def test_a_unit_comes_back_exactly_whatever_its_names(station):
    noise = np.random.default_rng(0).integers(0, 4096, (30, 40, 3), np.uint16)
    shots = (
        Shot("../a", noise[..., 0], "../b", depth=12),
        Shot("=1", noise, "<b>", "blurred"),
        Shot("lost", None, "白", "no frame came"),
    )
    number = add(station.workspace, "../a")
    UnitImages(station.workspace).write(number, Unit("../a", shots), is_evidence=False)
    unit = kept_unit(station, number)
    assert (unit.serial, unit.grouped) == ("../a", True)
    for before, after in zip(shots, unit.shots, strict=True):
        assert replace(before, pixels=None) == replace(after, pixels=None)
        assert np.array_equal(before.pixels, after.pixels)
    from_files = kept_files(station, number).unit().shots
    assert np.array_equal(from_files[0].pixels, shots[0].pixels)
    assert [shot.fault for shot in from_files] == ["", "blurred", "no frame came"]
    names = {path.name for path in station.workspace.unit_images.rglob("*") if path.is_file()}
    assert names == {"1.png", "2.png", "unit.json"}


@pytest.mark.parametrize(("wanted", "numbers"), [("all", [1, 2]), ("rejects", [2]), ("none", [])])
def test_the_line_keeps_what_the_preferences_say(station, camera, wanted, numbers):
    station.workspace.database.set_preferences("test", keep_images=wanted)
    assert [one.verdict for one in results(station, "washer", camera)] == ["PASS", "FAIL"]
    last = station.inspect("washer", part("washer", 200, (60, 96))).record_id
    assert kept(station.workspace) == numbers
    with pytest.raises(InspectorError, match="not kept"):
        kept_unit(station, last)


@pytest.fixture
def slow_disk(monkeypatch):
    go_on, write_whole = Event(), unit_images.write_whole

    def write_slowly(path, data):
        write_whole(path, data)
        assert go_on.wait(PATIENCE)

    monkeypatch.setattr(unit_images, "write_whole", write_slowly)
    return go_on


def test_a_slow_disk_delays_no_verdict_and_a_reader_waits_for_it(station, camera, slow_disk):
    read = []
    with closing(station.cycle("washer", Equipment(Rig(), camera, scripted()), Event())) as line:
        (_, first), _ = next(line), next(line)
        reader = Thread(target=lambda: read.append(kept_unit(station, 1)))
        reader.start()
        while_writing = kept(station.workspace)
        slow_disk.set()
    reader.join()
    assert (while_writing, kept(station.workspace)) == ([], [1, 2])
    assert np.array_equal(read[0].shots[0].pixels, first.shots[0].pixels)


def test_a_full_queue_drops_passes_before_rejects_and_says_so(station, slow_disk, monkeypatch):
    monkeypatch.setattr(image_keeper, "MOST_WAITING", 2_000_000)
    with station.image_keeper.running() as keep:
        for verdict in (Verdict.PASS, Verdict.PASS, Verdict.FAIL, Verdict.FAIL):
            number = add(station.workspace, "S", verdict)
            keep(SimpleNamespace(record_id=number, verdict=verdict), TINY)
        slow_disk.set()
    assert kept(station.workspace) == [1, 3]
    assert station.image_keeper.fault == image_keeper.TOO_SLOW


def test_a_failure_to_keep_is_reported_once_and_changes_no_verdict(station, camera, caplog):
    station.workspace.unit_images.write_text("in the way")
    assert [one.verdict for one in results(station, "washer", camera)] == ["PASS", "FAIL"]
    assert kept(station.workspace) == []
    assert "unit-images" in station.image_keeper.fault
    assert "record 2 are not kept" in caplog.text
    actions = [entry.action for entry in station.workspace.database.audit.latest()]
    assert actions.count("could not keep images") == 1
    station.workspace.unit_images.unlink()
    camera.close()
    results(station, "washer", camera)
    assert (kept(station.workspace), station.image_keeper.fault) == ([3, 4], "")


def test_the_line_stays_within_its_budget(station, camera):
    station.workspace.database.set_preferences("test", image_budget_gb=100_000 / 10**9)
    results(station, "washer", camera)
    assert kept(station.workspace) == [2]
    camera.close()
    results(station, "washer", camera, count=1)
    assert (kept(station.workspace), station.image_keeper.fault) == ([2], image_keeper.NO_ROOM)
    for count in (2, 1):
        camera.close()
        results(station, "washer", camera, count)
    assert len(station.workspace.database.audit.latest(words="could not keep")) == 1


@pytest.fixture
def six_units(tmp_path):
    """Of one size. The first is a PASS under review and the third a PASS that was found bad."""
    workspace = Workspace(tmp_path)
    for is_reject in (False, True, False, False, True, False):
        number = add(workspace, "S", Verdict.FAIL if is_reject else Verdict.PASS)
        UnitImages(workspace).write(number, TINY, is_evidence=is_reject)
    workspace.database.history.set_review(1, Review.OPEN)
    workspace.database.history.set_review(3, Review.BAD)
    return workspace


def test_the_oldest_passes_go_first_and_an_open_review_never(six_units):
    images = UnitImages(six_units)
    size = images.bytes_used() // 6
    left = [[1, 2, 3, 5, 6], [1, 2, 3, 5], [1, 3, 5], [1, 5], [1], [1]]
    for room, numbers in zip(range(5, -1, -1), left, strict=True):
        images.prune(room * size)
        assert kept(six_units) == numbers
    files = [path for path in six_units.unit_images.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) == images.bytes_used() == size


def test_some_of_the_disk_is_left_free(six_units, monkeypatch):
    images = UnitImages(six_units)
    disk = unit_images.LEFT_FREE + images.bytes_used() // 2
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _: SimpleNamespace(free=disk - images.bytes_used())
    )
    images.prune(10**12)
    assert kept(six_units) == [1, 3, 5]


def test_damaged_images_are_named_and_abandoned_ones_removed(six_units):
    images, root = UnitImages(six_units), six_units.unit_images
    (root / "00000/1/1.png").write_bytes(b"")
    shutil.rmtree(root / "00000/2")
    for number in (1, 2):
        with pytest.raises(InspectorError, match=r"kept image.*damaged"):
            images.read(number)
    for name in ("7", "8"):
        (root / "unfinished" / name).mkdir()
    for name in ("9", "10"):
        (root / "00000" / name).mkdir()
    for name in ("unfinished/7", "00000/9", "00000/1"):
        os.utime(root / name, (0, 0))
    images.remove_abandoned()
    assert [path.name for path in (root / "unfinished").iterdir()] == ["8"]
    assert {path.name for path in (root / "00000").iterdir()} == {"1", "3", "4", "5", "6", "10"}


def test_old_images_go_but_no_open_review_and_nothing_taught(run, station, workspace, images):
    station.keep_bad("washer", FolderCamera.of_files("one", [images / "test/bad/200.png"]))
    for days, review in ((50, Review.OPEN), (40, Review.GOOD), (31, None), (29, None), (0, None)):
        number = add(station.workspace, at=datetime.now(UTC) - timedelta(days), review=review)
        UnitImages(station.workspace).write(number, TINY, is_evidence=bool(review))
    assert "age: any" in run("retention", "-w", workspace)[1]
    assert kept(station.workspace) == [1, 2, 3, 4, 5]
    assert "30 days" in run("retention", "-w", workspace, "--days", 30)[1]
    assert kept(station.workspace) == [1, 4, 5]
    station.workspace.database.set_preferences("test", image_days=1)
    with station.image_keeper.running():
        pass
    assert kept(station.workspace) == [1, 5]
    assert "age: any" in run("retention", "-w", workspace, "--days", 0, "--budget-gb", 1e-9)[1]
    assert kept(station.workspace) == [1]
    assert len(list(station.workspace.images.iterdir())) == 25
