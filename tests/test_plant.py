"""Forwarding results to a real PostgreSQL server."""

import os
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from inspector import InspectorError, Station
from inspector.devices.waiting import unguarded, wait_until
from inspector.domain.records import NO_CONTEXT, Purpose, Review
from inspector.domain.results import ShotResult, UnitResult, Verdict
from inspector.station import doctor, forwarding
from inspector.station.forwarding import forward, outbox_state
from inspector.workspace import plant_link, plant_table
from tests.desks import click, settle, until, visit
from tests.histories import NOON, add
from tests.lines import PATIENCE, records, sql
from tests.postgres import PASSWORD, Cable, Plant, serving


@pytest.fixture(scope="module")
def server():
    with serving() as server:
        yield server


@pytest.fixture
def plant(server, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    monkeypatch.setattr(forwarding, "REST_S", 0.05)
    monkeypatch.setattr(plant_link, "ANSWER_S", PATIENCE)
    return Plant(server)


def joined(folder, plant, name="A", port=None):
    station = Station(folder)
    station.setup(plant=plant.address(port), station_name=name)
    return station.workspace


def waiting(workspace):
    return outbox_state(workspace).waiting


def plant_findings(workspace):
    found = doctor._findings({"Plant": lambda: doctor._plant(Station(workspace.folder), unguarded)})
    return [(one.health, one.text) for one in found]


def test_the_history_arrives_whole_but_for_replays(run, plant, tmp_path):
    workspace = Station(tmp_path).workspace
    add(workspace, "面板'; --", Verdict.FAIL, at=NOON, lot="7", operator="李", kinds=["spot"])
    add(workspace, "old frames", purpose=Purpose.REPLAY)
    add(workspace, "golden", purpose=Purpose.GOLDEN)
    assert run("forward", "-w", tmp_path)[::2] == (
        2,
        "Forwarding is off: name the database with `inspector setup --plant`.\n",
    )
    assert run("setup", "-w", tmp_path, "--plant", plant.address())[0] == 0
    assert run("forward", "-w", tmp_path)[:2] == (0, "Units sent: 2.\n")
    assert plant.units("serial", "verdict", "purpose", "lot", "operator", "record", "score") == [
        ("面板'; --", "FAIL", "production", "7", "李", 1, 2.0),
        ("golden", "PASS", "golden", "", "", 3, 0.5),
    ]
    station, at, defects = plant.units("station", "inspected_at", "defects")[0]
    assert (station, at, defects[0]["kind"]) == (socket.gethostname(), NOON, "spot")
    assert run("forward", "-w", tmp_path)[1] == "Units sent: 0.\n"
    plant.sql("DELETE FROM inspector_units WHERE record = 1")
    assert run("forward", "-w", tmp_path, "--all")[1] == "Units sent: 2.\n"
    assert plant.units("record") == [(1,), (3,)]


def test_stations_that_start_together_share_the_table(plant, tmp_path):
    workspaces = [joined(tmp_path / name, plant, name) for name in "ABC"]
    for workspace in workspaces:
        add(workspace, at=NOON)
    with ThreadPoolExecutor() as pool:
        list(pool.map(forward, workspaces * 2))
    assert plant.units("station", "record") == [("A", 1), ("B", 1), ("C", 1)]


def test_a_copy_doubles_no_old_record_and_collides_with_no_new_one(plant, tmp_path):
    old = Path(__file__).parent / "workspaces" / "format-4"
    for name in "AB":  # Each copy is migrated on its own.
        folder = shutil.copytree(old, tmp_path / name)
        columns = "inspected_at, serial, product, verdict, reason, version, shots"
        values = "'2026-01-01T00:00:00.000+00:00', 'shared', 'p', 'PASS', '', 1, '[]'"
        sql(folder, f"INSERT INTO inspections ({columns}) VALUES ({values})")
        workspace = joined(folder, plant, name)
        add(workspace, "twin", at=NOON)
        forward(workspace)
    assert plant.units("station", "serial") == [
        *(("A", serial) for serial, _ in records(Station(tmp_path / "A"))),
        ("B", "twin"),
    ]


def test_a_later_ruling_wins_over_a_restored_backup_and_a_slow_clock(plant, tmp_path, monkeypatch):
    workspace = joined(tmp_path / "line", plant)
    record, history = add(workspace, review=Review.OPEN), workspace.database.history
    restored = Station(shutil.copytree(workspace.folder, tmp_path / "backup")).workspace
    forward(workspace)
    monkeypatch.setattr("inspector.workspace.history.now", lambda: "2001-01-01T00:00:00.000+00:00")
    history.amend(replace(UnitResult.error("", "", 1, "not taken", ()), record_id=record))
    forward(workspace)
    history.set_review(record, Review.BAD)
    forward(workspace)
    assert forward(restored) == 1
    assert plant.units("verdict", "reason", "review") == [("ERROR", "not taken", "bad")]


def test_a_ruling_made_while_its_unit_is_on_the_way_follows(plant, tmp_path, monkeypatch):
    workspace, store = joined(tmp_path, plant), plant_table.store_unit
    record = add(workspace)

    def rule_and_store(*arguments):
        workspace.database.history.set_review(record, Review.GOOD)
        return store(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(plant_table, "store_unit", rule_and_store)
        forward(workspace)
    assert (plant.units("review"), waiting(workspace)) == ([(None,)], 1)
    forward(workspace)
    assert (plant.units("review"), waiting(workspace)) == ([("good",)], 0)


def test_a_commit_whose_answer_is_lost_is_not_doubled(plant, tmp_path):
    with Cable(plant.server, b"unit-55") as cable:
        workspace = joined(tmp_path, plant, port=cable.port)
        for number in range(1, 61):
            add(workspace, f"unit-{number}")
        with pytest.raises(InspectorError, match="cannot be used"):
            forward(workspace)
    assert wait_until(lambda: len(plant.units()) == 55, PATIENCE, unguarded)
    assert waiting(workspace) == 6
    assert forward(joined(tmp_path, plant)) == 6
    assert plant.units("record") == [(number,) for number in range(1, 61)]


def test_the_line_runs_through_a_crash_of_the_server(plant, station, images, monkeypatch):
    monkeypatch.setattr(forwarding, "CLOSING_S", PATIENCE)
    workspace = joined(station.workspace.folder, plant)
    station.setup(camera=f"folder:{images / 'test'}")
    line = station.run("washer")
    next(line)
    assert wait_until(lambda: not waiting(workspace), PATIENCE, unguarded)
    plant.server.crash()
    try:
        assert Verdict.ERROR not in [result.verdict for result in islice(line, 6)]
        assert wait_until(lambda: outbox_state(workspace).fault, PATIENCE, unguarded)
        ((health, text),) = plant_findings(workspace)
        assert (health, text.endswith("Units not yet forwarded: 6.")) == ("FAULT", True)
    finally:
        plant.server.start()
    assert wait_until(lambda: not outbox_state(workspace).fault, PATIENCE, unguarded)
    assert len(list(line)) == 5
    assert plant.units("serial", "verdict") == records(station)
    assert [health for health, _ in plant_findings(workspace)] == ["OK"]


@pytest.mark.parametrize("word", [b"version()", b"INSERT INTO"])
def test_a_server_that_hangs_holds_up_neither_storing_nor_closing(
    plant, tmp_path, monkeypatch, word
):
    monkeypatch.setattr(plant_link, "ANSWER_S", 10 * PATIENCE)
    monkeypatch.setattr(forwarding, "CLOSING_S", 0)
    before = set(threading.enumerate())
    with Cable(plant.server, word, hangs=True) as cable:
        workspace = joined(tmp_path, plant, port=cable.port)
        add(workspace, "first")
        with forwarding.forwarding(workspace):
            assert cable.is_cut.wait(PATIENCE)
            add(workspace, "second")
    assert set(threading.enumerate()) <= before
    assert forward(joined(tmp_path, plant)) == 2
    assert plant.units("serial") == [("first",), ("second",)]


def test_a_server_that_stops_answering_is_given_up(plant, tmp_path, monkeypatch):
    monkeypatch.setattr(plant_link, "ANSWER_S", 0.2)
    with (
        Cable(plant.server, b"version()", hangs=True) as cable,
        pytest.raises(InspectorError, match="does not answer"),
    ):
        forward(joined(tmp_path, plant, port=cable.port))


def test_a_server_that_never_greets_is_given_up(plant, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        Station(tmp_path).setup(plant=f"postgresql://127.0.0.1:{silent.getsockname()[1]}/plant")
        with pytest.raises(InspectorError, match="timeout"):
            forward(Station(tmp_path).workspace)


def test_what_postgresql_cannot_hold_is_replaced(plant, tmp_path):
    workspace = joined(tmp_path, plant)
    shot = ShotResult("a\0\udcff", "part", Verdict.FAIL, measures={"anomaly": float("nan")})
    serial = "\0" + os.urandom(9000).hex()
    workspace.database.history.record(
        UnitResult(serial, "p", 1, Verdict.FAIL, "", (shot,)), NO_CONTEXT
    )
    forward(workspace)
    ((stored, (shot,)),) = plant.units("serial", "shots")
    assert stored == "\ufffd" + serial[1:]
    assert (shot["file"], shot["measures"]) == ("a\ufffd\ufffd", {"anomaly": None})


def test_a_refused_unit_waits_without_holding_the_others_up(plant, tmp_path):
    plant.sql("CREATE DATABASE western ENCODING 'LATIN1' TEMPLATE template0")
    western = Plant(plant.server, "western")
    workspace = joined(tmp_path, western)
    for serial in ("面板", "plain"):
        add(workspace, serial)
    with pytest.raises(InspectorError, match=r"refuses record 1: .*LATIN1"):
        forward(workspace)
    assert (western.units("serial"), waiting(workspace)) == ([("plain",)], 1)
    assert "refuses record 1" in plant_findings(workspace)[-1][1]


def test_a_database_without_an_encoding_takes_any_text(plant, tmp_path):
    plant.sql("CREATE DATABASE bare ENCODING 'SQL_ASCII' TEMPLATE template0")
    workspace = joined(tmp_path, Plant(plant.server, "bare"))
    add(workspace, "面板 2×2")
    assert (forward(workspace), waiting(workspace)) == (1, 0)


def test_a_user_needs_only_the_rights_that_the_manual_names(plant, tmp_path):
    forward(workspace := joined(tmp_path, plant))
    plant.sql(f"CREATE USER second PASSWORD '{PASSWORD}'")
    Station(tmp_path).setup(plant=plant.address(user="second"))
    assert "may not write" in plant_findings(workspace)[0][1]
    plant.sql("GRANT SELECT, INSERT, UPDATE ON inspector_units TO second")
    add(workspace)
    assert forward(workspace) == 1


def test_the_password_comes_from_its_file_and_is_shown_nowhere(run, plant, tmp_path, monkeypatch):
    folder, file, told = tmp_path / "line", tmp_path / "pgpass", []
    for address in (
        f"postgresql://line:{PASSWORD}@127.0.0.1/plant",
        f"postgresql://line:1/{PASSWORD}@127.0.0.1/plant",
        f"postgresql://127.0.0.1/plant?password={PASSWORD}",
        f"postgresql://127.0.0.1/plant&password={PASSWORD}",
        f"postgresql://127.0.0.1/plant?sslmode=require;password={PASSWORD}",
        f"host=127.0.0.1 password={PASSWORD}",
    ):
        told.append(run("setup", "-w", folder, "--plant", address))
    add(workspace := joined(folder, plant))
    monkeypatch.setenv("PGPASSWORD", f"not {PASSWORD}")
    told.append(run("forward", "-w", folder))
    assert "password authentication failed" in outbox_state(workspace).fault
    monkeypatch.delenv("PGPASSWORD")
    monkeypatch.setenv("PGPASSFILE", str(file))
    file.touch(0o600)
    file.write_text(f"127.0.0.1:*:*:line:{PASSWORD}\n")
    assert forward(workspace) == 1
    assert not any(PASSWORD.encode() in path.read_bytes() for path in folder.iterdir())
    (folder / "station.toml").write_text(f"plant_password = '{PASSWORD}'")
    told.append(run("forward", "-w", folder))
    assert [(code, PASSWORD in out + error) for code, out, error in told] == [(2, False)] * 8


def test_the_window_sets_it_up_and_shows_how_it_goes(qtbot, open_desk, plant, station, monkeypatch):
    monkeypatch.setattr("inspector.gui.settings.plant_tab._REFRESH_MS", 20)
    monkeypatch.setattr("inspector.gui.roles.Roles.ask_for_first_password", lambda _: None)
    add(station.workspace, "early")
    desk = open_desk(station, password=True)
    desk.session.set_role(engineer=True)
    page = visit(qtbot, desk, "settings")
    page.tabs.setCurrentIndex(page.tabs.count() - 1)
    tab = page.plant

    def save(address):
        tab.address.setText(address)
        click(qtbot, tab.bar.save)
        settle(qtbot, desk)
        return tab.bar.message.text()

    until(qtbot, lambda: tab.state.text() == "Forwarding is off.")
    assert "no password" in save("postgresql://line:word@127.0.0.1/plant")
    save(plant.address(user="stranger"))
    until(qtbot, lambda: "authentication failed" in tab.fault.text())
    assert tab.state.text() == "Units not yet forwarded: 1"
    tab.name.setText("工位 1")
    save(plant.address())
    until(qtbot, lambda: (tab.state.text(), tab.fault.text()) == ("Units not yet forwarded: 0", ""))
    assert plant.units("station", "serial") == [("工位 1", "early")]
    desk.window().close()
    assert "forwarding" not in [thread.name for thread in threading.enumerate()]


def test_the_demo_forwards_nothing(open_desk, plant, station):
    add(joined(station.workspace.folder, plant))
    assert not open_desk(station).page("settings").plant.isEnabled()
    assert "forwarding" not in [thread.name for thread in threading.enumerate()]
