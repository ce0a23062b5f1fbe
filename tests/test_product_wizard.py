import pytest

from inspector import Station, Verdict
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulator import PATTERN, line_units
from inspector.domain.progress import silent
from inspector.domain.rig import Rig
from inspector.gui.products.drawing_canvas import Tool
from inspector.station.captures import Captures
from inspector.station.drawing import Purpose
from inspector.station.lesson import Lesson
from tests.desks import click, dialog, settle, until, visit
from tests.drawn_panels import Scene
from tests.lines import Nest, records, sql
from tests.panels import panel, save
from tests.pictures import QUICK, SMALL, TWO_LEVELS, write_parts
from tests.wizards import agree, begin_product, drag, enter, go_on, pick, read_folder, type_in


def steps_listed(flow):
    return [mark.text()[3:] for mark in flow.marks if mark.isVisible()]


def test_a_first_part_is_taught_from_a_folder_screened_and_tried(
    qtbot, open_desk, images, tmp_path
):
    folder = write_parts(tmp_path / "in", "washer", range(24))
    write_parts(folder, "washer", [77], stain=(60, 96))
    (folder / "torn.png").write_bytes(b"no image")
    desk = open_desk(station := Station(tmp_path / "new", QUICK))
    flow = begin_product(qtbot, desk, "<b>x & y", part=True)
    assert steps_listed(flow) == ["Product", "Good units", "Learn", "Suspects", "Trial"]
    read_folder(qtbot, desk, tmp_path / "nowhere")
    assert "There is no folder" in flow.objection.text()
    assert not flow.next.isEnabled()
    found = read_folder(qtbot, desk, folder)
    assert len(found.gallery.tiles) == 25
    assert found.unusable.item(0).text().startswith("torn.png is truncated")
    go_on(qtbot, desk)
    assert station.draft.products == {}

    suspects = go_on(qtbot, desk)
    assert suspects.cause.text().startswith("77.png looks defective")
    assert suspects.viewer.unit.result.verdict is Verdict.FAIL
    assert not flow.back.isEnabled()
    trial = go_on(qtbot, desk)
    assert not trial.take.isEnabled()
    click(qtbot, trial.open_folder)
    dialog(qtbot, desk).folder_field.text.setText(str(images / "test"))
    agree(qtbot, desk)
    assert trial.verdict.text() == "✕ FAIL"
    trial.units.setCurrentText("good/100.png")
    settle(qtbot, desk)
    assert trial.verdict.text() == "✓ PASS"

    click(qtbot, flow.back)
    click(qtbot, suspects.take)
    agree(qtbot, desk)
    assert station.draft.products["<b>x & y"].units == 25
    audited = sql(station.workspace.folder, "SELECT action, detail FROM audit")
    assert ("taught a unit that was set aside", "<b>x & y: 77.png looks defective") in audited
    go_on(qtbot, desk)
    go_on(qtbot, desk)
    assert (desk.current, station.products, records(station)) == ("model", {}, [])


def test_a_rule_is_proposed_for_the_first_folder_and_can_be_cleared(qtbot, open_desk, tmp_path):
    directory = Scene().write_units(tmp_path / "in", range(4))
    desk = open_desk(Station(tmp_path / "new", QUICK))
    begin_product(qtbot, desk, "p")
    step = read_folder(qtbot, desk, directory)
    assert (step.pattern.pattern, "Units: 4 " in step.summary.text()) == (PATTERN, True)
    read_folder(qtbot, desk, directory)
    assert (step.pattern.pattern, "Units: 8 " in step.summary.text()) == (None, True)


def test_a_panel_is_learned_with_its_corrected_levels_and_its_drawing(qtbot, open_desk, tmp_path):
    folder = save(tmp_path / "in", (panel(seed=seed, look=TWO_LEVELS) for seed in range(5)))
    (folder / "S0/white.png").rename(folder / "S0/wihte.png")
    desk = open_desk(station := Station(tmp_path / "new", QUICK))
    flow = begin_product(qtbot, desk, "p")
    read_folder(qtbot, desk, folder, PATTERN)
    levels = go_on(qtbot, desk)
    assert not flow.next.isEnabled()
    pick(qtbot, levels.groups, [group[0] for group in levels.groups.rows].index("wihte"))
    next(one for one in levels.merge.menu().actions() if one.text() == "white").trigger()
    pick(qtbot, levels.groups, 0)
    pick(qtbot, levels.gallery, 4)
    click(qtbot, levels.leave_out)
    click(qtbot, levels.rename)
    type_in(qtbot, dialog(qtbot, desk).name, "ink")
    agree(qtbot, desk)
    assert [group[1:3] for group in levels.groups.rows] == [
        ("ink", 4),
        ("white", 5),
        ("Left out", 1),
    ]

    editor = go_on(qtbot, desk).editor
    click(qtbot, editor.tools[Purpose.MASK])
    drag(qtbot, editor.canvas, (80, 130), (160, 180))
    click(qtbot, editor.tools[Tool.LINE])
    drag(qtbot, editor.canvas, (100, 300), (500, 300))
    enter(qtbot, editor.scale.length, "128")
    click(qtbot, flow.back)
    geometry = go_on(qtbot, desk).drawing.backdrop.geometry
    go_on(qtbot, desk)
    go_on(qtbot, desk)
    recipe = station.draft.products["p"]
    assert [(t.level, t.name, t.units) for t in recipe.tasks] == [
        ("black", "ink", 4),
        ("white", "white", 5),
    ]
    (mask,) = recipe.layout.masks
    assert (mask.x, mask.y, mask.width, mask.height) == pytest.approx((80, 130, 80, 50), abs=1)
    assert recipe.layout.mm_per_pixel == pytest.approx(0.32, rel=0.01)
    assert recipe.geometry == geometry
    assert len(station.workspace.database.version_notes()) == 1

    click(qtbot, flow.cancel)
    agree(qtbot, desk)
    assert (desk.page("products").flow, station.versions.candidate()) == (None, None)


def test_a_name_that_is_taken_is_refused(qtbot, open_desk, station):
    flow = begin_product(qtbot, open_desk(station), " washer ")
    assert flow.objection.text() == "There is already a product 'washer'."
    assert flow.step is flow.steps[0]


def test_learning_can_be_stopped_and_outlasts_a_discarded_candidate(
    qtbot, open_desk, station, tmp_path
):
    desk = open_desk(station)
    flow = begin_product(qtbot, desk, "plate", part=True)
    read_folder(qtbot, desk, write_parts(tmp_path / "in", "plate", range(3)))
    learning = go_on(qtbot, desk)
    assert "provisional" in learning.warning.text()
    click(qtbot, flow.next)
    click(qtbot, learning.stop)
    settle(qtbot, desk)
    assert (flow.step, station.versions.candidate()) == (learning, None)
    assert go_on(qtbot, desk) is not learning
    station.versions.discard()
    desk.session.check_for_new_models()
    until(qtbot, lambda: flow.step is learning)


def test_the_operator_is_asked_and_the_frames_outlast_the_window(qtbot, open_desk, station):
    desk, nest = open_desk(station), Nest(panel(look=TWO_LEVELS))
    desk.session.line.use(Rig(), nest)
    flow = begin_product(qtbot, desk, "p", camera=True)
    click(qtbot, flow.step.levels.later)
    enter(qtbot, flow.step.levels.settle, "0")
    taking = go_on(qtbot, desk)
    click(qtbot, taking.take)

    def answer(question, text=""):
        until(qtbot, lambda: taking.loan.text.text().startswith(question))
        enter(qtbot, taking.loan.answer, text)

    for serial in ("=1+1", "../a", "third"):
        answer("Load a unit", serial)
        for level in ("white", "black"):
            answer(f"Show {level}")
    until(qtbot, lambda: taking.count.text() == "3 of 30")
    click(qtbot, taking.take)
    until(qtbot, taking.drop_last.isEnabled)
    assert not flow.back.isEnabled()
    click(qtbot, taking.drop_last)
    settle(qtbot, desk)
    click(qtbot, taking.take)
    answer("Load a unit", "unfinished")
    desk.window().close()

    desk = open_desk(station)
    page = visit(qtbot, desk, "products")
    click(qtbot, page.overview.captures.resume)
    lesson = page.flow.lesson
    assert page.flow.step.count.text() == "2 of 30"
    assert lesson.recipe.capture.order == ("white", "black")
    assert [unit.serial for unit in lesson.captures.camera("").listing] == ["=1+1", "../a"]
    assert records(station) == []
    click(qtbot, page.flow.cancel)
    settle(qtbot, desk)
    click(qtbot, page.overview.captures.discard)
    agree(qtbot, desk)
    assert not page.overview.captures.isVisible()
    assert not any(station.workspace.captures.iterdir())


def test_the_simulator_teaches_a_panel_once_the_line_gives_it_up(qtbot, open_desk, station):
    desk = open_desk(station)
    line = desk.session.line
    line.use(Rig(start="operator"), SimulatedCamera(line_units(0, SMALL)))
    line.start("washer")
    flow = begin_product(qtbot, desk, "p", camera=True)
    setup = flow.step.setup
    assert setup.loan.text.text() == "The line is running, and has the camera."
    assert line.is_running
    click(qtbot, setup.loan.stop_line)
    until(qtbot, lambda: setup.view.picture)
    assert "saturated" in setup.meters.saturated.text()
    visit(qtbot, desk, "history")
    until(qtbot, lambda: not line.is_busy)
    line.use(Rig(), line.equipment.camera)
    visit(qtbot, desk, "products")
    enter(qtbot, setup.fields.exposure, "8000")

    taking = go_on(qtbot, desk)
    enter(qtbot, taking.wanted, "3")
    click(qtbot, taking.take)
    until(qtbot, flow.next.isEnabled)
    for _ in ("levels", "drawing", "learning", "suspects", "trial"):
        step = go_on(qtbot, desk)
    click(qtbot, step.take)
    until(qtbot, lambda: step.viewer.unit)
    assert len(step.viewer.unit.result.shots) == 5
    go_on(qtbot, desk)
    recipe = station.draft.products["p"]
    assert (recipe.units, recipe.capture.camera.exposure_us) == (3, 8000)
    assert (Captures.left_in(station.workspace), records(station)) == ([], [])


def test_cancelling_takes_added_units_out_and_leaves_other_changes(station, images):
    station.draft.configure("washer", thresholds={"part": 0.9})
    lesson = Lesson(station, station.draft.products["washer"])
    lesson.read(FolderCamera.open(images / "more washers"), silent)
    lesson.learn(silent)
    assert lesson.is_in(station.versions.candidate().manifest)
    lesson.withdraw(silent)
    recipe = station.draft.products["washer"]
    assert (recipe.units, recipe.tasks[0].threshold) == (24, 0.9)
