import hashlib
import json
import zipfile

import pytest

from inspector import InspectorError, Station
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.records import Review
from inspector.station.past_units import kept_unit
from inspector.workspace.unit_images import UnitImages
from tests.histories import add
from tests.lines import records, results


@pytest.fixture
def backup(station, tmp_path):
    station.backup(file := tmp_path / "备份 1.zip")
    return file


def repack(file, change):
    """With an index that fits the changed members."""
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(members.pop("inspector.json"))
    change(members)
    index["sha256"] = {name: hashlib.sha256(data).hexdigest() for name, data in members.items()}
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in (members | {"inspector.json": json.dumps(index)}).items():
            archive.writestr(name, data)


def two_units(station, images):
    files = [images / "test/good/100.png", images / "test/bad/200.png"]
    return results(station, "washer", FolderCamera.of_files("two", files))


@pytest.mark.parametrize(("flags", "kept"), [((), [2]), (("--unit-images",), [1, 2])])
def test_a_restored_workspace_gives_the_same_verdicts(run, station, images, tmp_path, flags, kept):
    before, file = two_units(station, images), tmp_path / "backup.zip"
    station.workspace.database.history.set_review(2, Review.OPEN)
    station.setup(camera="sim")
    assert run("backup", file, "-w", station.workspace.folder, *flags)[0] == 0
    (tmp_path / "empty").mkdir()
    assert run("restore", file, "-w", tmp_path / "empty")[0] == 0
    restored = Station(tmp_path / "empty")
    assert (records(restored), restored.rig) == (records(station), station.rig)
    assert sorted(UnitImages(restored.workspace).folders()) == kept
    assert all(kept_unit(restored, record_id).shots for record_id in kept)
    assert two_units(restored, images) == before


def test_the_line_stores_and_deletes_while_a_backup_is_made(station, images, tmp_path):
    two_units(station, images)

    def meanwhile(stage, done, total):
        if done == 1:
            add(station.workspace, "later")
            UnitImages(station.workspace).prune(0 if "kept" in stage else 10**9)

    station.backup(tmp_path / "backup.zip", unit_images=True, progress=meanwhile)
    restored = Station.restore(tmp_path / "backup.zip", tmp_path / "new")
    assert (len(records(restored)), len(records(station))) == (2, 4)
    (record_id,) = UnitImages(restored.workspace).folders()
    assert kept_unit(restored, record_id).shots


def test_nothing_is_overwritten_but_an_older_backup(station, workspace, backup):
    with pytest.raises(InspectorError, match="not empty"):
        Station.restore(backup, workspace)
    with pytest.raises(InspectorError, match="is not a backup"):
        station.backup(station.workspace.database_file)
    station.backup(backup)
    sound = backup.read_bytes()
    next(station.workspace.models.iterdir()).write_bytes(b"")
    with pytest.raises(InspectorError, match="damaged"):
        station.backup(backup)
    assert backup.read_bytes() == sound
    assert not list(backup.parent.glob("*.partial"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("workspace.sqlite", b"", "database .* is damaged"),
        ("teaching-images/*", b"\x89PNG", "teaching image"),
        ("station.toml", b"plant = 'postgresql://line:word@host/plant'", "no password"),
    ],
)
def test_a_damaged_workspace_replaces_no_backup(station, workspace, backup, name, content, cause):
    station.setup(camera="sim")
    sound = backup.read_bytes()
    next(workspace.glob(name)).write_bytes(content)
    with pytest.raises(InspectorError, match=cause):
        Station(workspace).backup(backup)
    assert backup.read_bytes() == sound


def test_teaching_its_file_again_mends_a_damaged_image(station, workspace, images):
    sound = (path := next(workspace.glob("teaching-images/*"))).read_bytes()
    path.write_bytes(sound[:99])
    assert station.teach("washer", images / "washers").duplicates == 24
    assert path.read_bytes() == sound


def test_exported_weights_replace_no_backup(run, backup):
    sound = backup.read_bytes()
    assert "use another name" in run("weights", "export", backup)[2]
    assert backup.read_bytes() == sound


def flip_a_bit(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


def without(folder):
    return lambda file: repack(file, lambda all_: all_.pop(next(n for n in all_ if folder in n)))


def holding(name):
    return lambda file: repack(file, lambda members: members.update({name: b"x"}))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (flip_a_bit, "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "damaged"),
        (without("models/"), "model file"),
        (without("teaching-images/"), "teaching image"),
        (without("sqlite"), "no database"),
        *(
            (holding(name), "holds the path")
            for name in ("../out", "models/../../out", "..\\out", "C:out", "models//out", "nul")
        ),
    ],
)
def test_a_spoilt_backup_is_refused_and_leaves_nothing(backup, tmp_path, spoil, cause):
    spoil(backup)
    before = set(tmp_path.iterdir())
    with pytest.raises(InspectorError, match=cause):
        Station.restore(backup, tmp_path / "new")
    assert set(tmp_path.iterdir()) == before
