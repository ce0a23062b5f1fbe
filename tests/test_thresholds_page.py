import math

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog

from inspector import Station
from inspector.domain.recipe import ALWAYS_OVER
from inspector.domain.table import SizeClass
from inspector.gui.thresholds.histogram import binned
from tests.candidates import write_scuffed
from tests.desks import click, dialog, notice, settle, visit
from tests.pictures import QUICK


def type_into(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Tab)


def drag_line(qtbot, histogram, threshold):
    plot, left = histogram.plot, Qt.MouseButton.LeftButton
    start, end = (
        plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, 1.5)))
        for x in (histogram.line.value(), math.log2(threshold))
    )
    qtbot.mouseMove(plot.viewport(), start)
    qtbot.mousePress(plot.viewport(), left, pos=start)
    for point in ((start + end) / 2, end):
        qtbot.wait(30)  # pyqtgraph drops moves that follow each other closely.
        qtbot.mouseMove(plot.viewport(), point)
    qtbot.mouseRelease(plot.viewport(), left, pos=end)


def press(qtbot, desk, control):
    click(qtbot, control)
    settle(qtbot, desk)


def test_without_a_product_there_is_nothing_to_apply(qtbot, open_desk, tmp_path):
    page = visit(qtbot, open_desk(Station(tmp_path / "empty", QUICK)), "thresholds")
    assert (page.empty.isVisible(), page.apply.isEnabled()) == (True, False)


def test_every_score_is_in_a_bin_on_its_own_side_of_the_limit():
    places = [binned([score]).argmax() for score in (0, 0.99, 1, 1.0001, 50, ALWAYS_OVER)]
    assert places[0] < places[1] == places[2] < places[3] < places[4] < places[5]
    assert binned([0, 1, 50, ALWAYS_OVER]).sum() == 4


def test_the_line_is_dragged_applied_to_the_candidate_and_reset(
    qtbot, open_desk, station, tmp_path
):
    station.keep_bad("washer", write_scuffed(tmp_path / "scuffed"))
    desk = open_desk(station)
    page = visit(qtbot, desk, "thresholds")
    view, forecast = page.scores, page.scores.forecast
    assert (forecast.escapes.text(), page.apply.isEnabled()) == ("0 of 4", False)
    assert "299 good units" in forecast.statement.text()
    drag_line(qtbot, view.histogram, 2.9)
    assert view.threshold.value() == pytest.approx(2.9, abs=0.02)
    assert (forecast.escapes.text(), forecast.false_rejects.text()) == ("4 of 4", "0 of 24")
    click(qtbot, page.undo)
    assert (view.threshold.value(), view.histogram.line.value()) == (1, 0)
    type_into(qtbot, view.threshold, "0.6")
    foretold = forecast.false_rejects.text()
    press(qtbot, desk, page.apply)
    recipe = station.draft.products["washer"]
    assert foretold == f"{recipe.false_rejects.rejected} of 24" != "0 of 24"
    assert (station.products["washer"].tasks[0].threshold, recipe.tasks[0].threshold) == (1, 0.6)
    click(qtbot, view.reset)
    type_into(qtbot, view.aim, "2")
    press(qtbot, desk, page.apply)
    recipe = station.draft.products["washer"]
    assert (recipe.tasks[0].threshold, recipe.false_reject_rate) == (1, 0.02)
    assert not page.apply.isEnabled()
    press(qtbot, desk, page.review)
    assert desk.current == "model"


def test_each_level_keeps_its_edit_while_other_pages_are_visited(qtbot, open_desk, line_station):
    desk = open_desk(line_station)
    page = visit(qtbot, desk, "thresholds")
    assert "nothing is known of real escapes" in page.scores.forecast.statement.text()
    for place, text in ((1, "0.5"), (3, "1.2")):
        page.scores.levels.selectRow(place)
        type_into(qtbot, page.scores.threshold, text)
    visit(qtbot, desk, "model")
    visit(qtbot, desk, "thresholds")
    assert page.scores.settings() == {"thresholds": {"dark": 0.5, "light": 1.2}}
    assert page.scores.forecast.false_rejects.text() == "24 of 24"
    assert not page.product.isEnabled()


def test_a_table_is_edited_and_no_error_loses_an_edit(
    qtbot, open_desk, line_station, tmp_path, monkeypatch
):
    desk = open_desk(line_station)
    page = visit(qtbot, desk, "thresholds")
    editor, file = page.table, tmp_path / "table.toml"
    page.tabs.setCurrentWidget(editor)
    press(qtbot, desk, editor.sample)
    assert len(editor.classes.rows) == 10

    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    for text, cause in (("classes = [", "at line 1"), ("classes = [{shape = 'x'}]", "shape")):
        file.write_text(text)
        press(qtbot, desk, editor.import_file)
        assert cause in notice(desk)
        assert len(editor.classes.rows) == 10
    file.write_text("levels = ['teal']\nclasses = [{shape = 'line'}, {shape = 'spot', size = 1}]")
    press(qtbot, desk, editor.import_file)
    editor.classes.selectRow(0)
    click(qtbot, editor.remove)
    editor.classes.selectRow(0)
    for control, size in ((editor.edit, "0.3"), (editor.add, "0.5")):
        click(qtbot, control)
        form = dialog(qtbot, desk)
        type_into(qtbot, form.most_size, size)
        click(qtbot, form.ok)
    type_into(qtbot, editor.rules.spacing, "5")

    press(qtbot, desk, page.apply)
    assert "needs the mm per pixel" in notice(desk)
    type_into(qtbot, editor.rules.scale, "0.32")
    press(qtbot, desk, page.apply)
    assert "level 'teal'" in notice(desk)
    editor.rules.levels.item(7).setCheckState(Qt.CheckState.Unchecked)
    press(qtbot, desk, page.apply)
    assert "at least one level" in notice(desk)
    editor.rules.levels.item(0).setCheckState(Qt.CheckState.Checked)
    visit(qtbot, desk, "model")
    visit(qtbot, desk, "thresholds")
    press(qtbot, desk, page.apply)
    table = line_station.draft.products["panel"].layout.table
    assert table.classes == (
        SizeClass(shape="spot", size=0.3),
        SizeClass(shape="spot", size=0.5, count=1),
    )
    assert (table.least_spacing, table.levels, page.apply.isEnabled()) == (5, ("darkest",), False)

    click(qtbot, editor.remove_table)
    press(qtbot, desk, page.apply)
    layout = line_station.draft.products["panel"].layout
    assert (layout.table, layout.mm_per_pixel) == (None, 0.32)
