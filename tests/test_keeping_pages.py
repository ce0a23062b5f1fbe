"""Backup, retention, moving a product and a damaged model, in the window."""

import pytest
from PySide6.QtWidgets import QFileDialog

from inspector import Station
from tests.desks import click, dialog, notice, settle, visit
from tests.pictures import write_parts


@pytest.fixture
def chosen_file(monkeypatch, tmp_path):
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(tmp_path / "chosen.zip"), ""))
    return tmp_path / "chosen.zip"


def test_the_age_is_set_and_a_backup_made(qtbot, open_desk, station, chosen_file, tmp_path):
    page = visit(qtbot, desk := open_desk(station), "settings")
    page.tabs.setCurrentIndex(1)
    page.preferences.days.setText("30")
    for button in (page.preferences.bar.save, page.preferences.backup.back_up):
        click(qtbot, button)
        settle(qtbot, desk)
    assert str(chosen_file) in notice(desk)
    assert Station.restore(chosen_file, tmp_path / "new").retention()[0].image_days == 30


def test_a_product_is_exported_and_imported(qtbot, open_desk, station, chosen_file):
    overview = visit(qtbot, desk := open_desk(station), "products").overview
    for button in (overview.export, overview.import_):
        click(qtbot, button)
        settle(qtbot, desk)
    asking = dialog(qtbot, desk)
    click(qtbot, asking.ok)
    assert "already a product 'washer'" in asking.objection.text()
    asking.name.setText("ring")
    click(qtbot, asking.ok)
    settle(qtbot, desk)
    assert (overview.title.text(), list(station.products)) == ("ring", ["washer"])
    assert "Imported" in overview.about.text()


def test_the_last_good_version_is_offered(qtbot, open_desk, station, tmp_path):
    station.teach("washer", write_parts(tmp_path / "one more", "washer", [24]))
    name = f"{station.workspace.active_version().sha256}.safetensors"
    (station.workspace.models / name).write_bytes(b"")
    banner = visit(qtbot, desk := open_desk(station), "model").damage
    assert name in banner.text.text()
    click(qtbot, banner.go_back)
    settle(qtbot, desk)
    assert (station.model.version, banner.isVisible()) == (1, False)
