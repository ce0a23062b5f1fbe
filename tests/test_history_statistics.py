import csv
import json
import shutil
import time
from datetime import date, timedelta

import pytest

from inspector.domain.records import Purpose
from inspector.domain.results import Verdict
from inspector.station import history_export
from inspector.station.history_export import export_csv, export_html
from inspector.workspace.history_filter import Filter, local_days
from inspector.workspace.history_search import HistorySearch
from inspector.workspace.history_statistics import pareto, statistics
from inspector.workspace.stored_results import stored_results
from inspector.workspace.workspace import Workspace
from tests.histories import NOON, add
from tests.lines import sql
from tests.test_workspace import STORED


@pytest.fixture
def empty(tmp_path):
    return Workspace(tmp_path / "ws")


@pytest.fixture
def produced(empty):
    add(empty, "=1+1", at=NOON, lot="@lot", operator="-op", kinds=["bubble"], excused=True)
    failed = add(empty, "<b>x", Verdict.FAIL, at=NOON, kinds=["spot", "spot", "line"], reason="+r")
    add(empty, "<b>x", Verdict.FAIL, at=NOON, kinds=["spot"], retest_of=failed)
    add(empty, "bad", Verdict.FAIL, at=NOON, kinds=["mura"], purpose=Purpose.KNOWN_BAD)
    add(empty, "../a", at=NOON + timedelta(hours=2))
    add(empty, "片", Verdict.ERROR, at=NOON + timedelta(hours=2))
    add(empty, "other", Verdict.FAIL, at=NOON, product="plate", kinds=["block"])
    return empty.database.connection


def test_yield_and_defects_are_of_first_tests_in_production(produced):
    found = statistics(produced, Filter(product="washer"))
    assert (found.output.units, found.output.retests, found.output.first_pass_yield) == (4, 1, 0.5)
    assert pareto(found.kinds) == [("spot", 2, 2 / 3), ("line", 1, 1)]
    assert sorted(found.positions) == [("line", 32, 23), ("spot", 12, 23), ("spot", 22, 23)]
    assert (found.days_a_step, [step.output.units for step in found.trend]) == (0, [2, 2])
    of_a_lot = statistics(produced, Filter(lot="@lot"))
    assert (of_a_lot.output.first_pass_yield, of_a_lot.kinds) == (1, {})
    assert statistics(produced, Filter(lot="none")).output.first_pass_yield is None


@pytest.mark.parametrize("zone", ["NPT-5:45", "EST5EDT,M3.2.0,M11.1.0"])
def test_days_are_local_ones(empty, monkeypatch, request, zone):
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        days = [date(2026, 3, day) for day in range(6, 12)]
        for day in days:
            since, until = local_days(day, day)
            add(empty, at=since)
            add(empty, "S", Verdict.FAIL, at=until - timedelta(milliseconds=1), kinds=["spot"])
        since, until = local_days(days[1], days[-2])
        found = statistics(empty.database.connection, Filter(since=since, until=until))
        assert [step.start.date() for step in found.trend] == days[1:-1]
        assert [step.output.first_pass_yield for step in found.trend] == [0.5] * 4
        assert found.kinds == {"spot": 4}


def test_a_long_period_is_shown_in_longer_steps_and_ends_where_it_should(empty):
    for day in (0, 200, 249, 250):
        add(empty, at=NOON + timedelta(day))
    last = (NOON + timedelta(249)).astimezone().date()
    found = statistics(empty.database.connection, Filter(until=local_days(last, last)[1]))
    assert (found.days_a_step, found.output.units, len(found.trend)) == (3, 3, 3)


@pytest.mark.parametrize("name", ["format-1", "format-3"])
def test_old_records_are_found_and_counted(tmp_path, name):
    folder = shutil.copytree(STORED / name, tmp_path / "ws")
    defect = {"x": 10, "y": 20, "width": 4, "height": 6, "score": 2, "kind": "unknown"}
    sql(
        folder,
        "INSERT INTO inspections (inspected_at, serial, product, verdict, reason, version, shots)"
        " SELECT inspected_at, 'old', product, 'FAIL', '', version,"
        f" json_set(shots, '$[0].defects', json('{json.dumps([defect])}')) FROM inspections",
    )
    connection = Workspace(folder).database.connection
    records = HistorySearch(connection).find(Filter(product="washer"))
    assert [record.serial for record in records] == ["old", "frame"]
    assert [len(one.defects) for one in stored_results(connection, records)] == [1, 0]
    found = statistics(connection, Filter(product="washer"))
    assert (found.output.first_pass_yield, found.positions) == (0.5, [("unknown", 12, 23)])


def test_a_sheet_holds_every_match_and_no_formula(produced, tmp_path, monkeypatch):
    monkeypatch.setattr(history_export, "_FOUND_AT_ONCE", 4)
    assert export_csv(produced, Filter(product="washer"), tmp_path / "a.csv") == 6
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["serial"] for row in rows] == ["片", "../a", "bad", "<b>x", "<b>x", "'=1+1"]
    assert [rows[5][name] for name in ("lot", "operator", "defects")] == ["'@lot", "'-op", "0"]
    assert [rows[4][name] for name in ("reason", "kinds", "score")] == [
        "'+r",
        "spot; line",
        "2.0000",
    ]


def test_a_page_stands_alone_escapes_text_and_states_its_limit(produced, tmp_path, monkeypatch):
    monkeypatch.setattr(history_export, "MOST_PAGE_ROWS", 4)
    path = tmp_path / "a.html"
    assert export_html(produced, Filter(product="washer", since=NOON), path) == 6
    page = path.read_text(encoding="utf-8")
    assert "Only the newest 4 of 6" in page
    assert "<strong>50.00%</strong>, or 2 of 4" in page
    assert "<td>spot</td><td>2</td><td>67%</td>" in page
    assert not any(text in page for text in ("=1+1", "mura", "src=", "href=", "<script"))
    export_html(produced, Filter(serial="<b>", verdict=Verdict.FAIL), path)
    page = path.read_text(encoding="utf-8")
    assert "&lt;b&gt;x" in page
    assert not any(text in page for text in ("<b>", "Only the newest", "yield"))


@pytest.mark.parametrize("export", [export_csv, export_html])
def test_a_cancelled_export_leaves_the_earlier_file(produced, tmp_path, export):
    def cancel(stage, done, total):
        if done:
            raise InterruptedError

    (folder := tmp_path / "out").mkdir()
    (folder / "a").write_text("earlier")
    with pytest.raises(InterruptedError):
        export(produced, Filter(), folder / "a", cancel)
    assert [path.read_text() for path in folder.iterdir()] == ["earlier"]
