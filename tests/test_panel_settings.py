import json
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from inspector import InspectorError, Station, Verdict
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulator import PATTERN
from inspector.domain.errors import HarmError
from inspector.station.unit_inspection import inspect_unit
from tests.panels import painted, panel, save
from tests.pictures import SHALLOW, TWO_LEVELS

SCALE = 0.05  # So the sample table ignores 5 px, counts up to 8 and 10 px, and rejects more.


@pytest.fixture
def station(panel_station, tmp_path):
    return Station(shutil.copytree(panel_station.workspace.folder, tmp_path / "ws"))


@pytest.fixture(scope="module")
def graded(panel_station, tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded") / "ws"
    station = Station(shutil.copytree(panel_station.workspace.folder, folder))
    station.configure("panel", mm_per_pixel=SCALE, table="sample", accept=True)
    return station


def spots(*sizes, **options):
    discs = [(60 + 70 * place, 60 + 30 * place, size) for place, size in enumerate(sizes)]
    return painted(panel(), *discs, **options).unit


@pytest.mark.parametrize(
    ("unit", "verdict", "reason"),
    [
        (spots(), Verdict.PASS, ""),
        (spots(3, 6.5, 9), Verdict.PASS, "within the table: spot"),
        (spots(*[6.5] * 5), Verdict.FAIL, "5 up to 0.4 mm, limit 4"),
        (spots(12, levels=["white"]), Verdict.FAIL, " mm, zone A, white, limit 0.5 mm"),
        (spots(12, levels=["gray"]), Verdict.PASS, "zone A, gray"),
        (panel(Flaw("mura", 12, 0.08)).unit, Verdict.FAIL, "not covered"),
        (panel(Flaw("no_refresh")).unit, Verdict.FAIL, "too dark"),
    ],
    ids=["good", "allowed", "many", "large", "in gray", "mura", "level"],
)
def test_the_table_excuses_only_what_it_covers(graded, unit, verdict, reason):
    result = graded.inspect("panel", unit)
    assert (result.verdict, reason in result.reason) == (verdict, True), result.reason
    for shot in result.shots:
        assert (shot.score > 1) == bool(shot.defects or shot.causes)


def test_an_excused_spot_hides_nothing_under_it(graded):
    simulated = panel(Flaw("mura", 30, 0.04), seed=3)
    origin, right, _, down = np.array(simulated.truth.corners)
    offset = np.array([simulated.truth.x, simulated.truth.y]) - origin
    x, y = (offset @ (end - origin) / np.linalg.norm(end - origin) for end in (right, down))
    result = graded.inspect("panel", painted(simulated, (x, y, 4)).unit)
    assert result.verdict is Verdict.FAIL
    assert {one.defect.kind: one.excused for one in result.defects} == {"spot": True, "mura": False}


def drawn(strokes):
    """Each stroke is a level, a polyline in the frame, its width and a gain."""
    unit = panel().unit
    for level, points, width, gain in strokes:
        (pixels,) = (shot.pixels for shot in unit.shots if shot.level == level)
        cover = cv2.polylines(np.zeros_like(pixels), [np.array(points)], False, 1, width)
        pixels[:] = pixels * (1 + (gain - 1) * cv2.GaussianBlur(cover.astype(float), (0, 0), 0.6))
    return unit


SCRATCH = ("white", [(200, 200), (280, 280)], 1, 0.4)


@pytest.mark.parametrize(
    ("strokes", "verdict"),
    [
        ([SCRATCH], Verdict.PASS),
        ([SCRATCH, ("dark", *SCRATCH[1:3], 0.6)], Verdict.PASS),
        ([SCRATCH, ("gray", [(260, 215), (262, 215)], 30, 0.95)], Verdict.FAIL),
        ([SCRATCH, ("black", [(215, 215), (265, 265)], 12, 2)], Verdict.FAIL),
        ([("white", [(x, 250), (x + 120, 250)], 1, 0.4) for x in (150, 275)], Verdict.FAIL),
    ],
    ids=["short", "at two levels", "beside mura", "wider at another level", "long and broken"],
)
def test_a_scratch_is_excused_only_for_itself(graded, strokes, verdict):
    result = inspect_unit(graded.inspection("panel"), drawn(strokes))
    assert (result.verdict, bool(result.defects)) == (verdict, True), result.reason


def test_forgetting_keeps_a_panel_whole(tmp_path):
    station, folder = Station(tmp_path / "ws", SHALLOW), tmp_path / "in"
    save(folder, (panel(seed=seed, look=TWO_LEVELS) for seed in range(3)))
    save(folder, [panel(seed=3, look=replace(TWO_LEVELS, size=(600, 512)))])
    assert station.teach("p", folder, pattern=PATTERN, accept=True).recipe.geometry is None
    station.forget("p", ["S3/black.png", "S3/white.png"])
    table = {"classes": [{"shape": "spot"}], "levels": ["white"]}
    station.configure("p", mm_per_pixel=SCALE, table=table, accept=True)
    with pytest.raises(InspectorError, match="names level 'white'"):
        station.forget("p", [f"S{seed}/white.png" for seed in range(3)])


def test_a_spot_on_the_border_fails_until_the_table_ignores_it(tmp_path):
    look = replace(TWO_LEVELS, active_share=(0.6, 0.5), border_mm=20)
    station = Station(tmp_path / "ws", SHALLOW)
    folder = save(tmp_path / "in", (panel(seed=seed, look=look) for seed in range(21)))
    station.teach("p", folder, pattern=PATTERN)
    station.configure("p", zones={"B": station.products["p"].geometry.outline})
    unit = painted(panel(seed=50, look=look), (150, -22, 14)).unit
    assert station.inspect("p", unit).reason.startswith("spot 14 px, zone B, black/white")
    station.configure("p", zones=None, mm_per_pixel=SCALE, table="sample", accept=True)
    result = station.inspect("p", unit)
    assert (result.verdict, result.defects[0].excused) == (Verdict.PASS, True)


def test_replay_reports_millimetres(graded, tmp_path):
    folder = save(tmp_path / "in", [painted(panel(), (100, 50, 4), (300, 90, 12))])
    graded.replay("panel", folder, tmp_path / "out", pattern=PATTERN)
    unit = json.loads((tmp_path / "out" / "units.jsonl").read_text())
    large, small = sorted(unit["defects"], key=lambda defect: defect["excused"])
    assert (large["excused"], small["excused"], large["measurement"]["zones"]) == (
        False,
        True,
        ["A"],
    )
    expected = {"panel_x": 15, "panel_y": 4.5, "length": 0.6, "width": 0.6, "area": 0.28}
    assert large["measurement"]["mm"] == pytest.approx(expected, abs=0.07)


def test_a_mask_holds_in_learning_and_in_scoring(tmp_path):
    look = TWO_LEVELS

    def labelled(seed, *more):
        dots = np.random.default_rng(seed).uniform((55, 55, 3), (115, 85, 10), (7, 3))
        return painted(panel(seed=seed, look=look), *dots, *more)

    station = Station(tmp_path / "ws", SHALLOW)
    folder = save(tmp_path / "in", map(labelled, range(21)))
    active = station.teach("p", folder, pattern=PATTERN, accept=True).recipe.geometry.active
    station.configure("p", masks=[(active.x + 40, active.y + 40, 90, 60)], accept=True)
    plain, other, blotted = (
        station.inspect("p", one.unit)
        for one in (panel(seed=50, look=look), labelled(50), labelled(50, (85, 70, 45)))
    )
    assert {plain.verdict, other.verdict, blotted.verdict} == {Verdict.PASS}
    anomaly = [result.shots[1].measures["anomaly"] for result in (plain, other, blotted)]
    assert anomaly == pytest.approx([anomaly[0]] * 3, abs=0.02)
    assert station.inspect("p", labelled(51, (140, 70, 3)).unit).verdict is Verdict.FAIL
    assert station.products["p"].false_rejects.rejected == 0


def test_region_and_zones(station):
    active = station.products["panel"].geometry.active
    region, zone = (active.x, active.y, 400, active.height), (active.x, active.y, 100, 100)
    station.configure("panel", region=region, zones={"C": zone})
    inside = painted(panel(), (50, 50, 3), (250, 50, 3), levels=["white"])
    # Too faint for the backbone, which sees the whole frame.
    unit = painted(inside, (450, 50, 2), levels=["white"], gray=120).unit
    found = station.inspect("panel", unit).defects
    assert sorted(one.defect.measurement.zones for one in found) == [("A",), ("C",)]
    assert station.reference_picture("panel").shape == (512, 612, 3)
    station.configure("panel", region=None, zones=None)
    assert len(station.inspect("panel", unit).defects) == 3


def test_a_renamed_level_answers_to_both_names(station, tmp_path):
    station.configure("panel", rename={"white": "白"})
    unit = spots(4, levels=["white"])
    renamed = replace(unit, shots=(*unit.shots[:4], replace(unit.shots[4], level="白")))
    for one in (unit, renamed):
        assert "zone A, 白" in inspect_unit(station.inspection("panel"), one).reason
    folder = save(tmp_path / "in", [panel(seed=40)])
    (folder / "S40" / "white.png").rename(folder / "S40" / "白.png")
    tasks = station.teach("panel", folder, pattern=PATTERN).recipe.tasks
    assert (len(tasks), tasks[-1].name, tasks[-1].units) == (5, "白", 25)


def test_a_table_may_not_pass_a_known_bad_unit(station, tmp_path):
    folder = save(tmp_path / "in", [painted(panel(), (100, 50, 3))])
    assert station.keep_bad("panel", folder, pattern=PATTERN).recipe.known_bad == {"S0": True}
    with pytest.raises(HarmError, match="known-bad example S0"):
        station.configure("panel", mm_per_pixel=SCALE, table="sample")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"mm_per_pixel": 0}, "mm per pixel cannot be 0"),
        ({"mm_per_pixel": float("nan")}, "mm per pixel"),
        ({"table": "sample"}, "needs the mm per pixel"),
        ({"table": "absent.toml"}, "absent.toml cannot be read"),
        ({"table": __file__}, "line 1"),
        ({"mm_per_pixel": 1, "table": {"classes": [{"shape": "spot", "zone": "Z"}]}}, "zone Z"),
        ({"mm_per_pixel": 1, "table": {"classes": [{"shape": "mura"}]}}, "shape cannot be mura"),
        ({"masks": ["1,2,3"]}, "x,y,width,height"),
        ({"masks": [(600, 0, 50, 50)]}, "within the 612×512 frame"),
        ({"masks": [(0, 0, 612, 512)]}, "leave nothing"),
        ({"rename": {"red": "x"}}, "no level 'red'"),
        ({"rename": {"white": "black"}}, "name of another level"),
    ],
)
def test_a_wrong_setting_is_named_and_changes_nothing(station, settings, cause):
    with pytest.raises(InspectorError, match=cause):
        station.configure("panel", **settings)
    assert station.model.version == 1
