import csv
import json
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from inspector import InspectorError, Station, Verdict
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulator import PATTERN
from inspector.domain.defects import UNKNOWN
from inspector.domain.shots import Shot, Unit
from inspector.imaging.decoding import write_image
from inspector.naming import namer
from inspector.naming.namer import Namer
from inspector.station import defect_naming
from inspector.station.history_export import export_csv, export_html
from inspector.station.kind_folders import defect_to_learn
from inspector.station.unit_inspection import inspect_unit
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_statistics import statistics
from tests.kinds import BAR, HOLE, STAR, kind_of, marked, write_kinds
from tests.panels import painted, panel, save
from tests.pictures import HEIGHT, WIDTH, part


@pytest.fixture(scope="module")
def with_kinds(tmp_path_factory, taught):
    root = tmp_path_factory.mktemp("kinds")
    station = Station(shutil.copytree(taught, root / "workspace"))
    station.teach_kinds("washer", write_kinds(root / "kinds", (STAR, HOLE)))
    shutil.rmtree(root / "kinds")
    return station.workspace.folder


@pytest.fixture
def named(with_kinds, tmp_path):
    return Station(shutil.copytree(with_kinds, tmp_path / "named"))


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_command_teaches_a_batch_and_names_what_it_left_out(run, named, tmp_path):
    folder, out = write_kinds(tmp_path / "more", [BAR]), tmp_path / "out"
    write_kinds(folder, [STAR], seeds=[0])
    write_image(folder / "lone" / "1.png", marked(HOLE, 20))
    for name in ("stray.png", "good/1.png"):
        write_image(folder / name, part("washer", 1))
    write_image(folder / BAR / "blank.png", np.zeros((HEIGHT, WIDTH), np.uint8))
    (folder / BAR / "cut.png").write_bytes(b"\x89PNG")
    where = ("-w", named.workspace.folder, "--product", "washer")
    code, said, _ = run("teach-kinds", *where, folder)
    assert (code, said.count("Left out:")) == (0, 5)
    assert "4 defects added, 1 already known" in said
    assert all(name in said for name in ("stray.png", "good", "lone", "blank.png", "cut.png"))

    unseen = write_kinds(tmp_path / "unseen", (STAR, HOLE, BAR), seeds=[9])
    assert run("replay", *where, "--out", out, unseen)[0] == 0
    units = [*map(json.loads, (out / "units.jsonl").read_text(encoding="utf-8").splitlines())]
    for unit in units:
        defect = unit["shots"][0]["defects"][0]
        assert (unit["verdict"], defect["kind"]) == ("FAIL", unit["serial"].split("/")[0])
        assert 0 < defect["confidence"] == unit["defects"][0]["confidence"] <= 1
    assert {row["kinds"] for row in rows(out / "units.csv")} == {f"'{STAR}", HOLE, BAR}
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "<div>&lt;b&gt;x " in page
    assert BAR not in page

    assert run("forget-kinds", *where, BAR, f"{HOLE}/0.png")[0] == 0
    assert named.products["washer"].kinds.counts == {STAR: 4, HOLE: 3}
    code, _, error = run("teach-kinds", *where, folder / BAR)
    assert (code, error.count("\n")) == (2, 1)
    assert "a folder of defective units for each kind" in error


def test_the_history_and_its_exports_carry_the_kinds(named, tmp_path):
    for kind in (STAR, HOLE, HOLE):
        named.inspect("washer", marked(kind, 9))
    connection = named.workspace.database.connection
    assert statistics(connection, Filter()).kinds == {HOLE: 2, STAR: 1}
    export_csv(connection, Filter(), tmp_path / "all.csv")
    export_html(connection, Filter(), tmp_path / "all.html")
    exported = rows(tmp_path / "all.csv")
    assert [row["kinds"] for row in exported] == [HOLE, HOLE, f"'{STAR}"]
    assert all(0 < float(row["confidences"]) <= 1 for row in exported)
    assert HOLE in (tmp_path / "all.html").read_text(encoding="utf-8")


def test_kinds_follow_their_version_through_every_change(named, images, tmp_path):
    kinds = named.products["washer"].kinds
    named.teach("washer", images / "more washers")
    named.forget("washer", ["31.png"], accept=True)
    named.configure("washer", thresholds={"part": 0.95})
    before = named.clone("washer", "copy", accept=True)
    assert [recipe.kinds for recipe in named.products.values()] == [kinds, kinds]

    named.draft.teach_kinds("copy", write_kinds(tmp_path / "more", [BAR]))
    assert kind_of(named.inspection("copy"), BAR) != BAR
    after = named.versions.release()
    assert kind_of(named.inspection("copy"), BAR) == BAR != kind_of(named.inspection("washer"), BAR)
    assert named.versions.roll_back() == before
    assert kind_of(named.inspection("copy"), BAR) != BAR
    assert kind_of(named.inspection_at(after, "copy"), BAR) == BAR
    assert kind_of(named.inspection_at(1, "washer"), HOLE) == UNKNOWN


def test_a_rebuild_makes_the_same_namer_again(named):
    kinds = named.products["washer"].kinds
    for file in (named.workspace.folder / "models").iterdir():
        file.write_bytes(b"damaged")
    station = Station(named.workspace.folder)
    with pytest.raises(InspectorError, match="rebuild"):
        station.inspection("washer")
    station.rebuild()
    assert station.products["washer"].kinds == kinds
    assert kind_of(station.inspection("washer"), HOLE) == HOLE


def test_an_image_that_is_taught_again_takes_its_new_name(named, tmp_path):
    write_kinds(tmp_path / "again", [HOLE])
    (tmp_path / "again" / HOLE).rename(tmp_path / "again" / "pit")
    assert named.teach_kinds("washer", tmp_path / "again").kinds.counts == {STAR: 4, "pit": 4}
    assert kind_of(named.inspection("washer"), HOLE) == "pit"


def test_a_full_network_says_so_and_changes_nothing(named, tmp_path, monkeypatch):
    monkeypatch.setattr(namer, "NETWORK_BATCHES", 1)
    monkeypatch.setattr(namer, "_SCHEDULE", namer._SCHEDULE.changed(epochs=2, retraining_epochs=1))
    first = write_kinds(tmp_path / "first", [STAR], seeds=[5])
    version = named.teach_kinds("washer", first, method="surprisenet").version
    stored = set(named.workspace.images.iterdir())
    more = write_kinds(tmp_path / "more", [BAR])
    with pytest.raises(InspectorError, match=r"is full.*other methods"):
        named.teach_kinds("washer", more)
    assert (named.model.version, set(named.workspace.images.iterdir())) == (version, stored)
    assert BAR in named.teach_kinds("washer", more, method="nearest_mean").kinds.counts


def test_a_namer_that_raises_changes_no_verdict(named, monkeypatch, caplog):
    expected = named.inspect("washer", marked(HOLE, 9))
    monkeypatch.setattr(Namer, "name", lambda *_: 1 / 0)
    result = named.inspect("washer", marked(HOLE, 9))
    assert (result.verdict, result.reason) == (Verdict.FAIL, expected.reason)
    assert (result.kinds, [*expected.kinds]) == ({UNKNOWN: None}, [HOLE])
    assert "ZeroDivisionError" in caplog.text
    assert named.inspect("washer", part("washer", 100)).verdict is Verdict.PASS


def test_a_defect_under_the_limit_is_found_by_its_strongest_region(station):
    station.configure("washer", thresholds={"part": 3}, accept=True)
    image = part("washer", 7)
    cv2.circle(image, (194, 96), 6, (150, 140, 120), -1)
    unit = Unit("faint", (Shot("faint", image),))
    assert not inspect_unit(station.inspection("washer"), unit).defects
    _, found = defect_to_learn(station.inspection("washer"), unit)
    assert found.x < 194 < found.x + found.width < found.x + WIDTH / 3
    with pytest.raises(InspectorError, match="stands out"):
        defect_to_learn(station.inspection("washer"), Unit("", (Shot("", part("washer", 3)),)))


def test_a_panels_defects_are_named_once_each_and_keep_their_shape(
    line_station, tmp_path, monkeypatch
):
    for seed in range(3):
        save(tmp_path / "in" / "dust", [painted(panel(seed=seed), (90 + 60 * seed, 120, 7))])
        save(tmp_path / "in" / "cut", [panel(Flaw("line"), seed=10 + seed)])
    save(tmp_path / "in" / "dust", [panel(seed=20)])
    report = line_station.teach_kinds("panel", tmp_path / "in", pattern=PATTERN)
    assert (report.kinds.counts, len(report.left_out)) == ({"cut": 3, "dust": 3}, 1)

    described, describe = [], defect_naming.describe
    monkeypatch.setattr(defect_naming, "describe", lambda *a: described.append(a) or describe(*a))
    unit = painted(panel(seed=30), *((60 + 40 * n, 150, 7) for n in range(8))).unit
    inspection = line_station.inspection("panel")
    plain = inspect_unit(replace(inspection, namer=None), unit)
    result = inspect_unit(inspection, unit)
    assert (result.verdict, result.reason) == (Verdict.FAIL, plain.reason)
    assert len(described) == defect_naming.MOST_NAMED < len(result.defects)
    assert [d.defect.shape for d in result.defects] == [d.defect.kind for d in plain.defects]
    assert {*result.kinds} == {"dust", UNKNOWN}
    first = [d.kind for shot in result.shots for d in shot.defects if d.number == 1]
    assert len(first) > 1 == len(set(first))
