import shutil
from pathlib import Path

import pytest

from inspector import InspectorError, Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.shots import Shot, Unit
from inspector.station.forwarding import outbox_state
from inspector.station.passwords import check_password
from inspector.station.past_units import replayed
from inspector.station.review import ReviewQueue
from tests.lines import sql
from tests.pictures import part

STORED = Path(__file__).parent / "workspaces"


def test_a_stored_workspace_of_format_1_opens_whole(tmp_path):
    station = Station(shutil.copytree(STORED / "format-1", tmp_path / "ws"))
    assert len(station.workspace.database.log()) == 25
    assert list(station.products["washer"].known_bad.values()) == [True]
    for _ in ("as stored", "rebuilt"):
        for stain, verdict in ((None, Verdict.PASS), ((60, 96), Verdict.FAIL)):
            assert station.inspect("washer", part("washer", 100, stain)).verdict is verdict
        station.rebuild(accept=True)
    assert sql(tmp_path / "ws", "SELECT verdict FROM inspections WHERE id = 1") == [("PASS",)]


@pytest.mark.parametrize("name", ["format-1-panel", "format-2-panel"])
def test_a_stored_panel_keeps_its_verdicts_and_a_rebuild_aligns_it(tmp_path, name):
    station = Station(shutil.copytree(STORED / name, tmp_path / "ws"))
    assert ("inspector rebuild" in station.products["panel"].describe_confidence()) == ("1" in name)
    for _ in ("as stored", "rebuilt"):
        units = FolderCamera.open(STORED / "panel-units", "{serial}/{level}").units()
        verdicts = {unit.serial: station.inspect("panel", unit).verdict for unit in units}
        assert verdicts == {"good": Verdict.PASS, "bad": Verdict.FAIL}
        station.rebuild(accept=True)
    assert len(station.products["panel"].surfaces) == 2


def test_a_stored_workspace_of_format_3_keeps_its_devices_and_camera_settings(tmp_path):
    station = Station(shutil.copytree(STORED / "format-3", tmp_path / "ws"))
    assert station.rig.plc_products == {7: "washer"}
    assert station.products["washer"].capture.camera.exposure_us == 1500
    for stain, verdict in ((None, Verdict.PASS), ((60, 96), Verdict.FAIL)):
        assert station.inspect("washer", part("washer", 100, stain)).verdict is verdict


def test_a_stored_workspace_of_format_4_keeps_its_history_candidate_and_password(tmp_path):
    station = Station(shutil.copytree(STORED / "format-4", tmp_path / "ws"))
    check_password(station.workspace, "stored password")
    (case,) = ReviewQueue(station).waiting()
    assert (case.record.serial, case.record.lot) == ("stained.png", "L1")
    assert replayed(station, case.record.id)[0].verdict is case.record.verdict is Verdict.FAIL
    station.versions.release()
    (task,) = station.products["washer"].tasks
    assert (task.threshold, len(task.scores.good)) == (0.9, 24)
    assert station.versions.roll_back(accept=True) == 3


def test_a_stored_workspace_of_format_5_keeps_its_kinds_and_its_outbox(tmp_path):
    station = Station(shutil.copytree(STORED / "format-5", tmp_path / "ws"))
    assert station.products["washer"].kinds.counts == {"left": 3, "top": 3}
    assert (outbox_state(station.workspace).waiting, station.rig.station_name) == (1, "A")
    for _ in ("as stored", "rebuilt"):
        assert station.inspect("washer", part("washer", 100)).verdict is Verdict.PASS
        (defect, *_) = station.inspect("washer", part("washer", 100, (60, 96))).shots[0].defects
        assert defect.confidence is not None
        station.rebuild(accept=True)


def test_a_stored_workspace_of_format_6_keeps_its_views_baseline_and_hot_files(tmp_path):
    station = Station(shutil.copytree(STORED / "format-6", tmp_path / "ws"))
    recipe = station.products["washer"]
    assert (recipe.pattern, recipe.baseline_version) == ("{serial}/{level}", 1)
    assert (sorted(recipe.levels_in_order), list(recipe.known_bad.values())) == (
        ["bottom", "top"],
        [True],
    )
    assert sql(tmp_path / "ws", "SELECT name FROM hot_files") == [
        ("Ä2/bottom.jpg",),
        ("Ä2/top.jpg",),
    ]
    assert station.workspace.database.history.earlier_tests("ä2 ", "washer") == (1, 1)
    for stain, verdict in ((None, Verdict.PASS), ((60, 96), Verdict.FAIL)):
        views = {"top": part("washer", 100, stain), "bottom": part("plate", 100)}
        unit = Unit("a", tuple(Shot(view, pixels, view) for view, pixels in views.items()))
        assert station.inspect("washer", unit).verdict is verdict


def test_format_6_normalizes_stored_serials_and_measures_varying_frames(tmp_path):
    workspace = shutil.copytree(STORED / "format-5", tmp_path / "ws")
    sql(workspace, "UPDATE inspections SET serial = 'Ä2', verdict = 'FAIL'")
    sql(
        workspace,
        "UPDATE versions SET manifest = json_set(manifest, '$.products.washer.frame_size', NULL)",
    )
    station = Station(workspace)
    assert station.workspace.database.history.earlier_tests("ä2 ", "washer") == (1, 1)
    assert station.products["washer"].size_range.width == (256, 256)
    assert station.inspect("washer", part("washer", 100)).verdict is Verdict.PASS
    assert station.inspect("washer", part("washer", 100)[::2, ::2]).verdict is Verdict.ERROR


def test_a_newer_format_is_refused(workspace):
    assert sql(workspace, "PRAGMA user_version") == [(6,)]
    sql(workspace, "PRAGMA user_version = 99")
    with pytest.raises(InspectorError, match="format 99"):
        Station(workspace).inspect("washer", part("washer", 0))


@pytest.mark.parametrize("name", ["workspace.sqlite", "models/*"])
def test_a_damaged_file_is_named(workspace, name):
    (path,) = workspace.glob(name)
    path.write_bytes(b"\1" * 100 + path.read_bytes()[100:])
    with pytest.raises(InspectorError, match=path.name):
        Station(workspace).inspect("washer", part("washer", 0))


def test_a_damaged_cache_costs_only_time(station, workspace, images):
    for path in (workspace / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:50])
    assert station.teach("washer", images / "more washers").version == 2


def test_one_teacher_at_a_time_while_readers_follow_the_active_version(station, workspace, images):
    reader, versions = Station(workspace), set()
    (first_file,) = (workspace / "models").iterdir()
    first_bytes = first_file.read_bytes()

    def meanwhile(stage, done, total):
        if done == total:
            versions.add(reader.inspect("washer", part("washer", 100)).version)
            with pytest.raises(InspectorError, match="in use"):
                reader.teach("plate", images / "plates")

    station.teach("washer", images / "more washers", progress=meanwhile)
    assert versions == {1}
    assert reader.inspect("washer", part("washer", 100)).version == 2
    assert first_file.read_bytes() == first_bytes


@pytest.mark.parametrize("stop_at", ["Reading", "Learning", "Calibrating"])
def test_an_interrupted_teaching_changes_nothing(station, workspace, images, stop_at):
    def interrupt(stage, done, total):
        if stage.startswith(stop_at) and done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        station.teach("washer", images / "more washers", progress=interrupt)
    assert Station(workspace).model.version == 1
    assert len(list((workspace / "teaching-images").iterdir())) == 24
    assert station.teach("washer", images / "more washers").added == 8


def test_a_release_that_fails_half_way_leaves_no_trace(station, workspace, images):
    sql(workspace, "CREATE TRIGGER t BEFORE INSERT ON active BEGIN SELECT RAISE(FAIL, 'full'); END")
    with pytest.raises(InspectorError, match="full"):
        station.teach("washer", images / "more washers")
    assert sql(workspace, "SELECT number FROM versions") == [(1,)]
    assert sql(workspace, "SELECT count(*) FROM teaching_log") == [(24,)]
    assert Station(workspace).model.version == 1
