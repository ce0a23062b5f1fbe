"""TOML files as people and Windows write them."""

import codecs

import pytest

from inspector import InspectorError, Station
from inspector.domain.rig import Rig
from inspector.station.recipe_file import load_recipe, save_recipe
from inspector.station.rig_changes import StoredRig
from inspector.station.settings import read_table, with_settings

TABLE = """# 面板
classes = [
  { shape = "spot", size = 0.25 },
  { shape = "line", size = 2, count = 1 },
]
least_spacing = 5
"""


def as_on_windows(file, text):
    file.write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())
    return file


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r'camera = "hot:D:\images"', "single quotes"),
        (r'camera = "hot:C:\Users\li"', "single quotes"),
        (r'camera = "hot:D:\new\table"', "single quotes"),
        (r'producers = ["D:\basler"]', "single quotes"),
        ("camera = 'usb0'", "no camera 'usb0'"),
        ("camera = 'sim", "Expected"),
        ("camera = \u201csim\u201d", "Invalid value"),
        ("baud =\u3000300", "not a plain one"),
        ("baud = -1", "baud cannot be -1"),
        ("frame_timeout_s = 0,5", "Expected newline"),
        ("rate = 3", "Cannot overwrite"),
        ("driver = 'plc'", "link is on"),
        ("self = 1", "no setting 'self'"),
    ],
)
def test_the_line_at_fault_in_the_devices_is_named(tmp_path, line, cause):
    as_on_windows(tmp_path / "station.toml", f"# 工位\nrate = 2\n{line}\nplc_port = 502\n")
    stored = StoredRig.of(Station(tmp_path))
    assert "station.toml cannot be used, at line 3: " in stored.fault
    assert cause in stored.fault
    assert stored.rig == Rig(rate=2, plc_port=502)


@pytest.mark.parametrize(("encoding", "line"), [("gbk", 2), ("utf-16", 1)])
def test_another_encoding_is_named(tmp_path, encoding, line):
    (tmp_path / "station.toml").write_text("rate = 2\ncamera = 'hot:图像'", encoding)
    assert f"line {line}: the file must be saved as UTF-8" in StoredRig.of(Station(tmp_path)).fault


def test_no_setting_is_stored_that_could_not_be_read_again(tmp_path):
    with pytest.raises(InspectorError, match="control character"):
        Station(tmp_path).setup(camera="hot:D:\new")
    assert Station(tmp_path).rig == Rig()


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("count = 1", "count = -1", "line 4: .*count cannot be -1"),
        ("count = 1", "cuont = 1", "line 4: There is no setting 'cuont'"),
        ('shape = "line", ', "", "line 4: The setting 'shape' is missing"),
        ("0.25", "0,25", "line 3"),
        ("= 5", "= 'wide'", "line 6: .*spacing cannot be wide"),
        (TABLE, "", "used: The setting 'classes' is missing"),
    ],
)
def test_the_line_at_fault_in_a_table_is_named(tmp_path, right, wrong, fault):
    assert read_table(as_on_windows(tmp_path / "表 1.toml", TABLE)).classes[1].count == 1
    with pytest.raises(InspectorError, match=fault):
        read_table(as_on_windows(tmp_path / "表 1.toml", TABLE.replace(right, wrong)))


@pytest.fixture
def plain(panel_station):
    return panel_station.products["panel"]


def test_every_setting_comes_back_and_what_is_left_out_is_cleared(plain, tmp_path):
    settings = {"region": "50,50,400,300", "masks": ["60,60,9,9"], "zones": {"角 1": "70,70,9,9"}}
    settings |= {"mm_per_pixel": 0.1, "table": "sample", "order": "white,black", "settle_s": 2}
    settings |= {"exposure_us": 80, "gain_db": 0, "sensor_region": "0,0,8,8", "pixel_format": "M"}
    settings |= {"thresholds": {"white": 1.5}, "false_reject_rate": 0.01}
    recipe, file = with_settings(plain, {}, settings), tmp_path / "panel.toml"
    save_recipe(file, recipe)
    assert with_settings(plain, {}, load_recipe(file, plain)) == recipe
    as_on_windows(file, "settle_s = 0.5")
    assert with_settings(recipe, {}, load_recipe(file, recipe)) == plain


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("masks = [\n'1,1,5,5',\n'1,1,5,9999',\n]", "line 4: .*does not lie within"),
        ("masks = 3", "line 2: The masks cannot be 3"),
        ("region = '1,2,3'", "line 2: A box is"),
        ("[thresholds]\nwhite = 1\nteal = 2", "line 4: panel has no level 'teal'"),
        ("[thresholds]\nwhite = 9", "line 3: The threshold cannot be 9"),
        ("[[table.classes]]\nshape = 'spot'\nzone = 'Z'", "line 4: The table names zone Z"),
    ],
)
def test_the_line_at_fault_in_a_recipe_is_named(plain, tmp_path, text, fault):
    with pytest.raises(InspectorError, match=fault):
        load_recipe(as_on_windows(tmp_path / "a.toml", f"mm_per_pixel = 0.1\n{text}\n"), plain)


def test_a_recipe_is_saved_edited_and_loaded(run, station, workspace, tmp_path):
    configure, file = ("configure", "-w", workspace, "--product", "washer"), tmp_path / "垫圈.toml"
    assert run(*configure, "--save", file)[0] == 0
    assert "Version 1 is active" in run(*configure, "--load", file)[1]
    as_on_windows(file, "gain_db = 3\n" + file.read_text().replace("part = 1.0", "part = 0.9"))
    assert run(*configure, "--load", file, "--gain-db", 2)[0] == 2
    assert "Version 2 is active" in run(*configure, "--load", file)[1]
    recipe = station.products["washer"]
    assert (recipe.capture.camera.gain_db, recipe.tasks[0].threshold) == (3, 0.9)
