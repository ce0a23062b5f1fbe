from PySide6.QtCore import Qt

from inspector import Station, Verdict
from inspector.gui.model import map_plot
from tests.candidates import write_scuffed
from tests.desks import click, dialog, notice, settle, until, visit
from tests.pictures import QUICK


def cells(table, place):
    model = table.model()
    return [model.data(model.index(place, n), 0) for n in range(model.columnCount())]


def open_tab(qtbot, desk, page, place):
    bar = page.tabs.tabBar()
    qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())
    settle(qtbot, desk)


def press(qtbot, desk, control, *, confirming=False):
    click(qtbot, control)
    if confirming:
        click(qtbot, dialog(qtbot, desk).ok)
    settle(qtbot, desk)


def test_an_empty_workspace_has_nothing_to_release(qtbot, open_desk, tmp_path):
    desk = open_desk(Station(tmp_path / "empty", QUICK))
    page = visit(qtbot, desk, "model")
    assert page.candidate.empty.isVisible()
    assert not any(one.isEnabled() for one in (page.release, page.discard, page.roll_back))
    open_tab(qtbot, desk, page, 1)
    assert not page.coreset.rebuild.isVisible()


def test_a_candidate_is_read_released_rolled_back_and_made_active(qtbot, open_desk, station):
    station.draft.configure("washer", thresholds={"part": 0.5})
    station.draft.clone("washer", "<b>" + "x" * 300)
    desk = open_desk(station)
    page = visit(qtbot, desk, "model")
    view = page.candidate
    assert view.banner.text().endswith("There are no known-bad units to check.")
    assert view.contents.item(0).text() == "• settings of washer: part threshold 1 to 0.5"
    assert cells(view.standings, 0)[3] == "1.00 → 0.50"
    assert cells(view.standings, 1)[0].endswith("x (new)")
    assert cells(view.examples.table, 0)[:3] == ["Good", "✓ PASS → ✕ FAIL", "washer"]
    assert desk.minimumSizeHint().width() <= 1200
    press(qtbot, desk, page.release)
    assert (station.model.version, view.empty.isVisible()) == (3, True)
    press(qtbot, desk, page.roll_back)
    assert station.model.version == 3, "going back doubles the limits, so it needs a confirmation"
    press(qtbot, desk, dialog(qtbot, desk).ok)
    assert (station.model.version, page.roll_back.isEnabled()) == (1, False)
    open_tab(qtbot, desk, page, 2)
    assert [cells(page.versions.table, n)[0] for n in (0, 1)] == ["3", "1 (active)"]
    page.versions.table.selectRow(0)
    press(qtbot, desk, page.versions.activate, confirming=True)
    assert station.model.version == 3


def test_an_escape_comes_first_and_needs_an_audited_override(qtbot, open_desk, station, images):
    station.keep_bad("washer", write_scuffed(station.workspace.folder.parent / "scuffed"))
    station.draft.teach("washer", images / "more washers")
    station.draft.configure("washer", thresholds={"part": 3})
    desk = open_desk(station)
    page = visit(qtbot, desk, "model")
    examples = page.candidate.examples
    first = examples.table.current
    assert (first.entry.good, first.before, first.escapes) == (False, Verdict.FAIL, True)
    assert examples.alarm.isVisible()
    assert examples.picture.image.shape == (192, 256, 3)
    assert page.candidate.banner.text().startswith("✕ Regression: washer would pass its known-bad")
    click(qtbot, page.release)
    question = dialog(qtbot, desk)
    assert "would pass its known-bad example" in question.explanation.text()
    qtbot.keyClick(question, Qt.Key.Key_Return)
    settle(qtbot, desk)
    assert station.model.version == 2
    press(qtbot, desk, page.release, confirming=True)
    override = station.workspace.database.audit.latest()[0]
    assert (station.model.version, override.action) == (4, "overrode a refusal")


def test_a_candidate_that_changed_behind_the_question_is_not_released(qtbot, open_desk, station):
    station.draft.configure("washer", thresholds={"part": 1.5})
    desk = open_desk(station)
    click(qtbot, visit(qtbot, desk, "model").release)
    station.draft.configure("washer", thresholds={"part": 3})
    press(qtbot, desk, dialog(qtbot, desk).ok)
    assert "look at it again" in notice(desk)
    assert station.model.version == 1


def test_a_stale_candidate_is_explained_and_discarded(qtbot, open_desk, station):
    station.draft.configure("washer", thresholds={"part": 0.9})
    station.configure("washer", thresholds={"part": 0.8})
    desk = open_desk(station)
    page = visit(qtbot, desk, "model")
    assert "Version 3 became active" in page.candidate.banner.text()
    assert not page.release.isEnabled()
    press(qtbot, desk, page.discard, confirming=True)
    assert station.versions.candidate() is None


def test_a_damaged_model_is_rebuilt_and_the_coreset_enlarged(qtbot, open_desk, station):
    (file,) = (station.workspace.folder / "models").iterdir()
    file.write_bytes(b"")
    desk = open_desk(station)
    page = visit(qtbot, desk, "model")
    view = page.coreset
    open_tab(qtbot, desk, page, 1)
    assert "damaged" in view.statement.text()
    press(qtbot, desk, view.rebuild)
    assert cells(view.table, 0)[1:] == ["washer", "600", "100.0%", "128"]
    press(qtbot, desk, view.enlarge, confirming=True)
    assert station.draft.model.manifest.preset.coreset_size == 1200
    until(qtbot, lambda: "1,000 of 1,200" in view.map.note.text())
    view.version.choose(1)
    until(qtbot, lambda: "all 600" in view.map.note.text())
    view.version.choose(3)
    settle(qtbot, desk)
    assert (len(view.map.clusters[1].data), view.map.worker.isRunning()) == (1000, False)


def test_closing_the_window_ends_the_map(qtbot, open_desk, station, monkeypatch):
    def endless(_, progress):
        while True:
            page.coreset.map.worker.stop.wait(0.01)
            progress("", 0, 1)

    monkeypatch.setattr(map_plot, "map_coreset", endless)
    desk = open_desk(station)
    page = visit(qtbot, desk, "model")
    open_tab(qtbot, desk, page, 1)
    assert page.coreset.map.worker.isRunning()
    desk.window().close()
    assert not page.coreset.map.worker.isRunning()
