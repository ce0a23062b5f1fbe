from dataclasses import replace

import cv2
import numpy as np
import pytest

from inspector import Station
from inspector.devices.camera import Camera
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.line_control import Starter
from inspector.devices.simulator import PATTERN
from inspector.domain.errors import InspectorError
from inspector.domain.records import Review
from inspector.domain.results import Verdict
from inspector.domain.shots import Shot
from inspector.imaging.decoding import write_image
from inspector.station.past_units import kept_files, replayed
from inspector.station.recall import Agreement, recalled, replay_record, send_to_review
from inspector.workspace.history_search import HistorySearch
from tests.histories import add
from tests.lines import records, results, scripted, sql
from tests.pictures import QUICK, part

GOOD, BAD = part("washer", 100), part("washer", 200, (60, 96))


class Frames(Camera):
    name, is_live = "frames", True

    def __init__(self, *frames, depth=None):
        self._shots = (Shot("", frame, depth=depth) for frame in frames)

    def grab(self, level, seconds, guard):
        return next(self._shots)


def record(station, number):
    return HistorySearch(station.workspace.database.connection).get(number)


def twelve_bit(pixels):
    return cv2.cvtColor(pixels.astype(np.uint16) * 16, cv2.COLOR_RGB2GRAY)


@pytest.mark.parametrize("depth", [8, 12])
def test_a_replay_is_exact_even_after_a_newer_release(station, tmp_path, depth):
    frames = [GOOD, BAD]
    if depth == 12:
        for seed in range(24):
            write_image(tmp_path / "deep" / f"{seed}.png", twelve_bit(part("washer", seed)))
        station = Station(tmp_path / "deep-ws", QUICK)
        station.teach("washer", tmp_path / "deep", kind="part")
        frames = list(map(twelve_bit, frames))
    before = results(station, "washer", Frames(*frames, depth=depth), 2, scripted("A", "B"))
    assert [one.verdict for one in before] == [Verdict.PASS, Verdict.FAIL]
    taught = FolderCamera("kept", [kept_files(station, before[0].record_id)])
    station.teach("washer", taught)
    assert station.workspace.active_number() > before[0].version
    for one in before:
        again, _ = replayed(station, one.record_id)
        assert again == one
        assert np.array_equal(again.shots[0].heat, one.shots[0].heat)
        assert replay_record(station, record(station, one.record_id)).agreement is Agreement.EXACT
    assert len(records(station)) == 2


def test_a_replay_says_when_it_differs(station):
    results(station, "washer", Frames(GOOD, GOOD), 2, scripted("A", "A"))
    folder = station.workspace.folder
    sql(folder, "UPDATE inspections SET verdict = 'FAIL' WHERE id = 1")
    sql(folder, "UPDATE inspections SET shots = json_set(shots, '$[0].score', 0.1) WHERE id = 2")
    agreements = [replay_record(station, record(station, n)).agreement for n in (1, 2)]
    assert agreements == [Agreement.NONE, Agreement.VERDICT]


def test_a_retests_review_is_told_apart(station):
    _, retest = results(station, "washer", Frames(BAD, GOOD), 2, scripted("A", "A"))
    replay = replay_record(station, record(station, retest.record_id))
    assert (retest.verdict, replay.unit.result.verdict) == (Verdict.REVIEW, Verdict.PASS)
    assert replay.agreement is Agreement.RETEST


def test_a_pass_that_was_not_taken_is_kept_as_a_reject_and_told_apart(station, monkeypatch):
    def refuse(*_):
        raise InspectorError("the PLC did not answer")

    monkeypatch.setattr(Starter, "signal", refuse)
    station.workspace.database.set_preferences("test", keep_images="rejects")
    [lost] = results(station, "washer", Frames(GOOD), 1, scripted("A"))
    replay = replay_record(station, record(station, lost.record_id))
    assert (lost.verdict, replay.unit.result.verdict) == (Verdict.ERROR, Verdict.PASS)
    assert replay.agreement is Agreement.CYCLE


def test_a_panel_is_recalled_as_judged_and_its_cycles_faults_are_told_apart(line_station, images):
    listing = FolderCamera.open(images / "panels" / "test", PATTERN).listing
    bad = listing[-1]
    missing = replace(listing[0], files=listing[0].files[:2])
    camera = FolderCamera("panels", [bad, replace(bad, serial="repeated"), missing])
    failed, *errors = results(line_station, "panel", camera)
    assert [one.verdict for one in (failed, *errors)] == ["FAIL", "ERROR", "ERROR"]
    agreements = [replay_record(line_station, record(line_station, n)).agreement for n in (1, 2, 3)]
    assert agreements == [Agreement.EXACT, Agreement.CYCLE, Agreement.EXACT]
    stored = recalled(line_station, record(line_station, 1)).unit
    assert [one.text for one in stored.sightings] == [one.describe() for one in failed.defects]
    assert all(stored.pictures)
    assert stored.sightings[0].defect.describe() == failed.defects[0].defect.describe()
    for before, after in zip(failed.shots, stored.result.shots, strict=True):
        assert [one.centre for one in before.defects] == [one.centre for one in after.defects]


def test_only_an_engineer_reopens_a_ruling(station):
    number = add(station.workspace, review=Review.BAD)
    with pytest.raises(InspectorError, match="ruled on"):
        send_to_review(station, number, by_engineer=False)
    assert record(station, number).review is Review.BAD
    send_to_review(station, number, by_engineer=True)
    assert record(station, number).review is Review.OPEN
