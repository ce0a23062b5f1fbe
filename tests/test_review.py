import numpy as np
import pytest
from PySide6.QtCore import Qt

from inspector import Verdict
from inspector.domain.records import Review
from inspector.gui.review.kinds_dialog import KindsDialog
from inspector.gui.widgets.dialogs import FormDialog
from inspector.imaging.decoding import write_image
from inspector.station.review import ReviewQueue
from tests.desks import click, dialog, notice, settle, until, visit
from tests.lines import records, results, scripted
from tests.operators import STAIN, WasherNest
from tests.pictures import part

STAINS = {"=1+1": (60, 96), "<b>x": (196, 96)}


@pytest.fixture
def disputed(station, tmp_path):
    """Two rejects that an operator has called good."""
    for seed, (name, stain) in enumerate(STAINS.items(), 300):
        write_image(tmp_path / "in" / f"{name}.png", part("washer", seed, stain))
    for result in list(station.run("washer", camera=f"folder:{tmp_path / 'in'}")):
        station.workspace.database.history.set_review(result.record_id, Review.OPEN)
    return station


def test_the_nearest_good_patch_shows_the_same_place_without_the_stain(disputed):
    queue = ReviewQueue(disputed)
    evidence = queue.evidence(queue.waiting()[0].record)
    defect, good = evidence.unit.sightings[0].crop, evidence.good_patches[0]

    def red(crop):
        return np.mean((crop[..., 0] > 200) & (crop[..., 1] < 60))

    assert defect.shape == good.crop.shape
    assert red(good.crop) == 0 < red(defect)
    assert good.file in {entry.file for entry in disputed.workspace.database.log()}


def test_rulings_reach_the_line_only_through_the_candidate(qtbot, open_desk, disputed):
    desk = open_desk(disputed)
    page = visit(qtbot, desk, "review")
    assert not page.teach.isEnabled()
    serials = []
    for ruling in (page.bad, page.good):
        until(qtbot, lambda: page.pairs.pairs)
        assert not page.pairs.pairs[0].good.pixmap().isNull()
        serials.append(page.serial.text())
        click(qtbot, ruling)
        settle(qtbot, desk)
    assert sorted(serials) == ["<b>x.png", "=1+1.png"]
    assert (page.table.rows, desk.session.models.candidate) == ([], None)

    click(qtbot, page.teach)
    click(qtbot, dialog(qtbot, desk, FormDialog).ok)
    refusal = dialog(qtbot, desk, FormDialog)
    assert "look defective" in refusal.explanation.text()
    click(qtbot, refusal.ok)
    settle(qtbot, desk)
    assert "Model page" in notice(desk)
    draft = desk.session.models.candidate.products["washer"]
    assert (draft.units, len(draft.known_bad), disputed.products["washer"].units) == (25, 1, 24)
    page.tabs.setCurrentIndex(1)
    assert [case.is_taught for case in page.table.rows] == [True, True]
    assert not page.teach.isEnabled()
    assert not page.good.isEnabled()
    assert [verdict for _, verdict in records(disputed)] == [Verdict.FAIL] * 2
    actions = [entry.action for entry in disputed.workspace.database.audit.latest()]
    assert {"marked a unit good", "marked a unit bad", "overrode a refusal"} <= set(actions)


def test_defects_are_named_taught_and_forgotten_in_the_window(qtbot, open_desk, disputed):
    desk = open_desk(disputed)
    page = visit(qtbot, desk, "review")
    for place, names in enumerate((["<b>x"], ["unknown", "typo", "<b>x"])):
        page.table.selectRow(place)
        settle(qtbot, desk)
        for name in names:
            field = page.pairs.pairs[0].kind
            field.setEditText(name)
            qtbot.keyClick(field.lineEdit(), Qt.Key.Key_Return)
            settle(qtbot, desk)
    assert "cannot be called" in notice(desk)
    assert field.itemText(0) == "<b>x"

    def kinds_dialog():
        click(qtbot, page.kinds)
        settle(qtbot, desk)
        return dialog(qtbot, desk, KindsDialog)

    click(qtbot, kinds_dialog().ok)
    settle(qtbot, desk)
    assert desk.session.models.candidate.products["washer"].kinds.counts == {"<b>x": 2}
    assert not disputed.products["washer"].kinds.counts
    kinds = kinds_dialog()
    assert (kinds.table.rows, kinds.ok.isEnabled()) == (["<b>x"], False)
    kinds.table.selectRow(0)
    click(qtbot, kinds.forget)
    click(qtbot, dialog(qtbot, desk, FormDialog).ok)
    settle(qtbot, desk)
    assert kinds_dialog().table.rows == []


def test_a_unit_without_images_can_be_ruled_on_but_not_taught(qtbot, open_desk, station):
    result = station.inspect("washer", part("washer", 1, (60, 96)))
    station.workspace.database.history.set_review(result.record_id, Review.OPEN)
    desk = open_desk(station)
    page = visit(qtbot, desk, "review")
    assert page.missing.isVisible()
    assert "image" in page.missing.text()
    click(qtbot, page.good)
    settle(qtbot, desk)
    assert (page.tabs.tabText(1), page.teach.isEnabled()) == ("Ruled on (1)", False)


def test_a_retest_is_reviewed_by_the_test_that_failed(qtbot, open_desk, station):
    station.clone("washer", "clone")
    nest = WasherNest()
    for product, serial, nest.stain in (("clone", "ab1", STAIN), ("washer", "AB1", None)):
        results(station, product, nest, operator=scripted(serial))
    assert records(station) == [("ab1", "FAIL"), ("AB1", "REVIEW")]
    page = visit(qtbot, open_desk(station), "review")
    until(qtbot, lambda: page.pairs.pairs)
    assert "Shown is its FAIL" in page.reason.text()
