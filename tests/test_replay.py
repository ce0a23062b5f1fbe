import csv
import json
import shutil

import pytest

from inspector import Verdict
from inspector.imaging.decoding import read_image
from tests.pictures import HEIGHT, WIDTH


def units(out):
    return [json.loads(line) for line in (out / "units.jsonl").read_text("utf-8").splitlines()]


def test_reports_hold_every_unit_and_a_cut_file_stops_nothing(station, images, tmp_path):
    folder, out = shutil.copytree(images / "test", tmp_path / "in"), tmp_path / "in" / "out"
    (folder / "cut.png").write_bytes((folder / "good" / "100.png").read_bytes()[:900])
    for _ in ("first", "again, with overlays inside the folder"):
        counts = station.replay("washer", folder, out)
        assert counts == {Verdict.PASS: 6, Verdict.REVIEW: 0, Verdict.FAIL: 6, Verdict.ERROR: 1}
    by_serial = {unit["serial"]: unit for unit in units(out)}
    assert "cut.png" in by_serial["cut.png"]["reason"]
    (shot,) = by_serial["bad/200.png"]["shots"]
    assert shot["score"] > shot["threshold"] == 1
    assert shot["defects"][0].keys() >= {"x", "y", "width", "height", "kind"}
    assert read_image(out / shot["overlay"], "overlay")[0].shape == (HEIGHT, WIDTH, 3)
    assert shot["score"] == station.inspect("washer", folder / shot["file"]).score


def test_users_text_stays_text(station, images, tmp_path):
    folder, out = tmp_path / "in", tmp_path / "out"
    folder.mkdir()
    for name in ("<b>x", "=1+1", "零件"):
        shutil.copy(images / "test" / "good" / "100.png", folder / f"{name}.png")
    station.replay("washer", folder, out, pattern="{serial}")
    assert [unit["serial"] for unit in units(out)] == ["<b>x", "=1+1", "零件"]
    with (out / "units.csv").open(encoding="utf-8-sig") as sheet:
        assert [row["serial"] for row in csv.DictReader(sheet)] == ["<b>x", "'=1+1", "零件"]
    page = (out / "report.html").read_text("utf-8")
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page


def test_an_interrupted_replay_keeps_what_it_has_and_says_so(station, images, tmp_path):
    def interrupt(stage, done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        station.replay("washer", images / "test", tmp_path / "out", progress=interrupt)
    assert len(units(tmp_path / "out")) == 4
    assert "stopped after 4 of 12" in (tmp_path / "out" / "report.html").read_text("utf-8")
