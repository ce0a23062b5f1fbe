import shutil
from contextlib import closing

import pytest

from inspector import InspectorError, Verdict
from inspector.devices.simulator import PATTERN
from inspector.domain.progress import silent
from inspector.station.folder_replay import FolderReplay, Outcome, ReplayedUnit
from inspector.station.replay_listing import Order, ReplayListing

PASS, REVIEW, FAIL, ERROR = Verdict
COMPARED = {
    "steady": ((PASS, 0.5), (PASS, 0.5)),
    "stricter": ((PASS, 0.2), (FAIL, 3.0)),
    "unread": ((ERROR, None), (ERROR, None)),
    "doubted": ((FAIL, 1.5), (REVIEW, 0.5)),
    "escapes": ((FAIL, 1.01), (PASS, 0.99)),
    "drifts": ((PASS, 0.1), (PASS, 0.9)),
}


def fill(listing):
    for place, (serial, outcomes) in enumerate(COMPARED.items()):
        listing.add(ReplayedUnit(place, serial, tuple(Outcome(*one) for one in outcomes)))


@pytest.mark.parametrize("is_arranged_first", [True, False])
@pytest.mark.parametrize(
    ("order", "verdict", "only_differing", "serials"),
    [
        (Order.NAME, None, False, "steady stricter unread doubted escapes drifts"),
        (Order.SCORE, None, False, "unread stricter doubted escapes drifts steady"),
        (Order.VERDICT, FAIL, False, "stricter doubted escapes"),
        (Order.DIFFERENCE, None, False, "escapes doubted stricter drifts steady unread"),
        (Order.NAME, PASS, True, "stricter escapes"),
    ],
)
def test_units_keep_their_order_as_they_arrive(
    order, verdict, only_differing, serials, is_arranged_first
):
    listing = ReplayListing()
    if not is_arranged_first:
        fill(listing)
    listing.arrange(order, verdict, only_differing=only_differing)
    if is_arranged_first:
        fill(listing)
    assert [unit.serial for unit in listing.shown] == serials.split()
    assert list(listing.changes()) == [(FAIL, PASS), (FAIL, REVIEW), (PASS, FAIL)]
    assert listing.counts(second=True) == {PASS: 3, REVIEW: 1, FAIL: 1, ERROR: 1}


def test_a_repeated_frame_is_still_an_error_when_its_unit_is_opened(line_station, images, tmp_path):
    good = min((images / "panels" / "train").iterdir())
    for serial in ("first", "second"):
        shutil.copytree(good, tmp_path / "in" / serial)
    versions = [line_station.model.version]
    with closing(FolderReplay(line_station, "panel", tmp_path / "in", PATTERN, versions)) as replay:
        first, second = replay.run(silent)
        (opened,) = replay.opened(second)
    assert (first.verdicts, second.verdicts) == ((PASS,), (ERROR,))
    assert opened.result.verdict is ERROR
    assert "repeated frame" in opened.result.reason


def test_files_that_changed_are_not_shown_under_the_old_verdict(station, images, tmp_path):
    folder = shutil.copytree(images / "test" / "bad", tmp_path / "in")
    with closing(FolderReplay(station, "washer", folder, None, [1])) as replay:
        unit, *_ = replay.run(silent)
        shutil.copy(images / "test" / "good" / "100.png", folder / unit.serial)
        with pytest.raises(InspectorError, match="changed since the replay"):
            replay.opened(unit)
        with pytest.raises(InspectorError, match="into the replayed folder"):
            replay.save(folder / "report", silent)
    assert not (folder / "report").exists()
