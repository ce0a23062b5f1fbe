import pytest

from inspector import InspectorError, Station, Verdict
from inspector.detection.search import Bank
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.flaws import Flaw
from inspector.domain.errors import HarmError
from inspector.domain.records import Review
from inspector.grading.regressions import find_regressions
from tests.candidates import write_scuffed
from tests.lines import records, results, scripted
from tests.panels import panel
from tests.pictures import QUICK, part


def actions(station):
    return [entry.action for entry in reversed(station.workspace.database.audit.latest())]


def test_the_line_ignores_a_candidate_until_it_is_released_and_can_go_back(station, images):
    station.draft.teach("washer", images / "more washers")
    station.draft.teach("plate", images / "plates", kind="part")
    assert (list(station.products), list(station.draft.products)) == (
        ["washer"],
        ["washer", "plate"],
    )
    assert station.inspect("washer", part("washer", 100)).version == 1
    assert station.versions.release(accept=True) == 3
    assert station.inspect("plate", part("plate", 100)).verdict is Verdict.PASS
    assert len(list((station.workspace.folder / "models").iterdir())) == 2
    assert station.versions.roll_back() == 1
    assert (station.products["washer"].units, station.versions.previous()) == (24, None)
    with pytest.raises(InspectorError, match="never released"):
        station.versions.activate(2)
    station.versions.activate(3)
    assert station.products["washer"].units == 32
    changes = ["changed the candidate"] * 2
    assert actions(station) == [
        "released",
        *changes,
        "released",
        *["changed the active version"] * 2,
    ]


def test_a_candidate_gives_the_model_that_teaching_does(workspace, images, tmp_path):
    first = Station(tmp_path / "drafted", QUICK)
    first.draft.teach("washer", images / "washers", kind="part")
    assert first.products == {}
    first.versions.release()
    assert first.workspace.active_version() == Station(workspace).workspace.active_version()


def test_a_stale_candidate_cannot_undo_a_later_teaching(station, images):
    station.draft.configure("washer", thresholds={"part": 0.9})
    station.teach("washer", images / "more washers")
    with pytest.raises(InspectorError, match="discard the candidate"):
        station.versions.release(accept=True)
    station.versions.discard()
    assert station.draft.products["washer"].units == 32
    assert station.inspect("washer", part("washer", 100)).verdict is Verdict.PASS


def test_a_damaged_version_is_not_gone_back_to(station, images):
    (first,) = (station.workspace.folder / "models").iterdir()
    station.teach("washer", images / "more washers")
    first.write_bytes(b"")
    with pytest.raises(InspectorError, match="damaged"):
        station.versions.roll_back()
    assert station.model.version == 2


def test_a_threshold_moves_the_verdict_as_its_scores_foretell(station, images):
    station.keep_bad("washer", images / "test" / "bad")
    scores = station.products["washer"].tasks[0].scores
    assert (len(scores.good), len(scores.bad), len(scores.synthetic)) == (24, 6, 50)
    threshold = min(3, sorted(scores.bad.values())[0] + 0.01)
    station.draft.configure("washer", thresholds={"part": threshold})
    assert station.draft.products["washer"].tasks[0].scores == scores
    with pytest.raises(HarmError, match="would catch"):
        station.versions.release()
    station.versions.release(accept=True)
    units = FolderCamera.open(images / "test" / "bad").units()
    passed = [station.inspect("washer", unit).verdict is Verdict.PASS for unit in units]
    assert passed == [score <= threshold for score in scores.bad.values()]
    assert station.inspect("washer", part("plate", 1)).verdict is Verdict.FAIL
    assert "accepted that" in station.workspace.database.audit.latest()[0].detail


def test_a_panels_threshold_spares_neither_the_wrong_level_nor_the_outline(line_station):
    faint = panel(Flaw("mura", size=60, contrast=0.04)).unit
    before = line_station.inspect("panel", faint).score
    assert before > 1
    levels = dict.fromkeys(line_station.products["panel"].levels_in_order, 3)
    with pytest.raises(HarmError, match="would widen the anomaly limit"):
        line_station.configure("panel", thresholds=levels)
    line_station.configure("panel", thresholds=levels, accept=True)
    after = line_station.inspect("panel", faint)
    assert bool(after.defects) == (after.verdict is Verdict.FAIL) == (before > 3)
    assert line_station.inspect("panel", panel(None, "swapped_frames", 1).unit).verdict != "PASS"


def test_a_clone_is_judged_like_its_original_and_outlives_it(station):
    limits = station.products["washer"].tasks[0].limits
    station.clone("washer", "washer B")
    for recipe in station.products.values():
        typical = recipe.tasks[0].limits["anomaly"].centre
        assert typical == pytest.approx(limits["anomaly"].centre, abs=0.02)
    station.retire("washer")
    assert list(station.products) == ["washer B"]
    for stain, verdict in ((None, Verdict.PASS), ((60, 96), Verdict.FAIL)):
        assert station.inspect("washer B", part("washer", 100, stain)).verdict is verdict
    with pytest.raises(InspectorError, match="only product"):
        station.retire("washer B")


def test_a_later_pass_does_not_replace_a_fail_until_an_engineer_says(line_station):
    panels = iter([panel(Flaw("scratch")), *(panel(seed=seed) for seed in (1, 2, 3))])

    def test(serial):
        camera, operator = SimulatedCamera(panels), scripted(serial)
        return results(line_station, "panel", camera, None, operator, start="operator")[0]

    first, again, other = test("A"), test("A"), test("B")
    assert (again.retest_of, other.retest_of) == (first.record_id, None)
    line_station.workspace.database.history.set_review(again.record_id, Review.GOOD)
    test("A")
    assert records(line_station) == [("A", "FAIL"), ("A", "REVIEW"), ("B", "PASS"), ("A", "PASS")]


@pytest.mark.parametrize("is_first_version", [False, True])
def test_a_known_bad_example_cannot_be_added_and_then_passed_unnoticed(
    station, images, tmp_path, is_first_version
):
    if is_first_version:
        station = Station(tmp_path / "new", QUICK)
        station.draft.teach("washer", images / "washers", kind="part")
    station.draft.keep_bad("washer", write_scuffed(tmp_path / "scuffed"))
    assert station.versions.harms() == []
    station.draft.configure("washer", thresholds={"part": 3})
    with pytest.raises(HarmError, match=r"would pass its known-bad example 300\.png"):
        station.versions.release()


def test_forgetting_and_cloning_do_not_hide_a_fall_earlier_in_the_candidate(station):
    station.draft.configure("washer", thresholds={"part": 1.5})
    station.draft.forget("washer", ["3.png"])
    station.draft.clone("washer", "copy")
    falls = [harm for harm in station.versions.harms() if " would catch " in harm]
    assert [harm.split(" would catch ")[0] for harm in falls] == [
        "washer",
        "copy",
    ]
    station.versions.release(accept=True)
    station.draft.rebuild()
    assert station.versions.harms() == []


def test_a_new_panel_cannot_be_dulled_before_its_first_release(panel_station):
    manifest = panel_station.model.manifest
    recipe = manifest.recipe("panel").changed(sensitivity=None)
    dulled = recipe.changed(tasks=[task.changed(threshold=2) for task in recipe.tasks])
    assert find_regressions(None, manifest, {}) == {}
    regressions = find_regressions(None, manifest.with_recipe(dulled), {})["panel"]
    assert len(regressions) == len(recipe.tasks)
    assert regressions[0].startswith("panel would widen the ")


def test_only_the_candidate_that_was_looked_at_is_released_or_discarded(station):
    seen = station.draft.configure("washer", thresholds={"part": 0.9})
    station.draft.configure("washer", thresholds={"part": 3})
    with pytest.raises(InspectorError, match="look at it again"):
        station.versions.release(seen, accept=True)
    with pytest.raises(InspectorError, match="look at it again"):
        station.versions.discard(seen)
    assert (station.model.version, station.versions.candidate().number) == (1, seen + 1)


def test_a_discarded_candidate_leaves_the_next_update_no_search_to_repeat(station, monkeypatch):
    station.draft.configure("washer", thresholds={"part": 0.9})
    station.versions.discard()
    searched, match = [], Bank.match

    def counted(bank, query):
        searched.append(len(bank.entries.keys))
        return match(bank, query)

    monkeypatch.setattr(Bank, "match", counted)
    station.draft.configure("washer", thresholds={"part": 0.8})
    assert set(searched) == {0}


def test_an_accepted_fall_does_not_excuse_the_next_or_going_back_to_it(station):
    dull = station.configure("washer", thresholds={"part": 1.5}, accept=True)
    station.configure("washer", thresholds=None)
    with pytest.raises(HarmError, match="would catch"):
        station.configure("washer", thresholds={"part": 1.5})
    with pytest.raises(HarmError, match="would catch"):
        station.versions.roll_back()
    assert station.versions.roll_back(accept=True) == dull
    assert "accepted that" in station.workspace.database.audit.latest()[0].detail


def test_a_new_table_is_not_called_harmless(line_station):
    line_station.draft.configure("panel", mm_per_pixel=0.3)
    assert line_station.versions.harms() == []
    line_station.draft.configure("panel", table="sample")
    assert "would excuse defects" in line_station.versions.harms()[0]
