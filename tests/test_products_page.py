import pytest
from PySide6.QtCore import Qt

from inspector import Station
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulator import PATTERN
from inspector.domain.geometry import Box
from inspector.domain.rig import Rig
from inspector.gui.products.gallery import Gallery, Tile
from inspector.station.drawing import Purpose
from inspector.station.lesson import Suspect
from inspector.station.pictures import Picture
from tests import producers
from tests.desks import click, dialog, notice, settle, until, visit
from tests.drawn_panels import Scene, paint_spot
from tests.panels import panel, save
from tests.pictures import QUICK, SHALLOW, TWO_LEVELS, part
from tests.wizards import agree, drag, enter, go_on, pick, read_folder, tick, type_in

cameras = producers.cameras


def states(overview):
    model = overview.products.model()
    return {model.index(n, 0).data(): model.index(n, 1).data() for n in range(model.rowCount())}


@pytest.fixture
def small_panel(tmp_path):
    folder = save(tmp_path / "in", (panel(seed=seed, look=TWO_LEVELS) for seed in range(4)))
    station = Station(tmp_path / "panel", QUICK)
    station.teach("p", folder, pattern=PATTERN)
    return station


def test_a_product_is_cloned_and_retired_in_the_candidate(qtbot, open_desk, station):
    desk = open_desk(station)
    overview = visit(qtbot, desk, "products").overview
    assert overview.facts.units.text() == "24"
    assert not overview.retire.isEnabled()
    assert not overview.draw.isVisible()
    assert not overview.candidate.isVisible()
    click(qtbot, overview.clone)
    asking, name = dialog(qtbot, desk), "<b>x" + "W" * 70
    type_in(qtbot, asking.name, "washer")
    click(qtbot, asking.ok)
    assert "already a product" in asking.objection.text()
    type_in(qtbot, asking.name, name)
    agree(qtbot, desk)
    assert states(overview) == {"washer": "Released", name: "Candidate"}
    assert overview.title.text() == name
    assert "waits in the candidate" in notice(desk)
    assert desk.minimumSizeHint().width() <= 1200
    pick(qtbot, overview.products, 0)
    click(qtbot, overview.retire)
    agree(qtbot, desk)
    assert (list(station.products), list(station.draft.products)) == (["washer"], [name])
    click(qtbot, overview.candidate.go)
    assert desk.current == "model"


def test_good_units_are_added_and_a_learned_outlier_is_removed(qtbot, open_desk, station, images):
    desk = open_desk(station)
    page = visit(qtbot, desk, "products")
    click(qtbot, page.overview.add_good)
    go_on(qtbot, desk)
    read_folder(qtbot, desk, images / "more washers")
    go_on(qtbot, desk)
    suspects = go_on(qtbot, desk)
    last = station.draft.taught_images("washer")[-1]
    page.flow.lesson.suspects = [Suspect(last, None)]
    suspects.enter()
    click(qtbot, suspects.remove)
    settle(qtbot, desk)
    go_on(qtbot, desk)
    assert last not in station.draft.taught_images("washer")
    assert (page.overview.facts.units.text(), station.products["washer"].units) == ("31", 24)


def test_defective_units_are_refused_as_good_unless_overridden(qtbot, open_desk, station, images):
    desk = open_desk(station)
    page = visit(qtbot, desk, "products")
    click(qtbot, page.overview.add_good)
    go_on(qtbot, desk)
    read_folder(qtbot, desk, images / "test" / "bad")
    learning = go_on(qtbot, desk)
    assert go_on(qtbot, desk) is learning
    assert "look defective" in dialog(qtbot, desk).explanation.text()
    assert station.versions.candidate() is None
    agree(qtbot, desk)
    assert page.flow.step is not learning
    assert station.draft.products["washer"].units == 30


def test_bad_units_are_kept_from_the_camera_and_one_is_removed(qtbot, open_desk, station, images):
    desk = open_desk(station)
    desk.session.line.use(Rig(), FolderCamera.open(images / "test" / "bad"))
    page = visit(qtbot, desk, "products")
    click(qtbot, page.overview.keep_bad)
    tick(qtbot, page.flow.step.camera)
    taking = go_on(qtbot, desk)
    enter(qtbot, taking.wanted, "2")
    click(qtbot, taking.take)
    until(qtbot, page.flow.next.isEnabled)
    go_on(qtbot, desk)
    go_on(qtbot, desk)
    assert page.overview.facts.known_bad.text() == "2 of 2"

    page.overview.tabs.setCurrentWidget(taught := page.overview.images)
    until(qtbot, lambda: len(taught.gallery.tiles) == 24)
    taught.which.choose("bad")
    type_in(qtbot, taught.search, "201")
    pick(qtbot, taught.gallery, 0)
    until(qtbot, lambda: taught.view.picture)
    click(qtbot, taught.remove_images)
    agree(qtbot, desk)
    assert [e.file for e in station.draft.taught_images("washer") if not e.good] == ["200.png"]
    assert taught.gallery.tiles == []


def test_a_panels_levels_boxes_and_units_are_changed(qtbot, open_desk, small_panel):
    desk = open_desk(small_panel)
    page = visit(qtbot, desk, "products")
    assert states(page.overview) == {"p": "Provisional"}
    click(qtbot, page.overview.levels)
    asking = dialog(qtbot, desk)
    type_in(qtbot, asking.levels.name, "white")
    click(qtbot, asking.ok)
    assert "name of another level" in asking.objection.text()
    type_in(qtbot, asking.levels.name, "ink")
    click(qtbot, asking.levels.later)
    enter(qtbot, asking.levels.settle, "1.5")
    settle(qtbot, desk)
    recipe = small_panel.draft.products["p"]
    assert (recipe.levels_in_order, recipe.capture.settle_s) == (("white", "ink"), 1.5)

    click(qtbot, page.overview.draw)
    settle(qtbot, desk)
    editor = page.flow.step.editor
    canvas = editor.canvas
    click(qtbot, editor.tools[Purpose.MASK])
    drag(qtbot, canvas, (400, 300), (400, 300))
    assert editor.shapes.count() == 0
    drag(qtbot, canvas, (400, 300), (450, 350))
    qtbot.keyClick(canvas, Qt.Key.Key_Delete)
    click(qtbot, editor.zoom_in)
    click(qtbot, editor.tools[Purpose.ZONE])
    drag(qtbot, canvas, (300, 260), (200, 200))
    drag(qtbot, canvas, (250, 230), (270, 240))
    drag(qtbot, canvas, (320, 270), (360, 300))
    drawn = [value for _, value in canvas.chosen.box]
    assert drawn == pytest.approx([220, 210, 140, 90], abs=1.5)
    for name, value in {"x": 220, "y": 210, "width": 9000, "height": 90}.items():
        enter(qtbot, editor.box.numbers[name], str(value))
    type_in(qtbot, editor.name, "logo")
    enter(qtbot, editor.scale.length, "163.2")
    go_on(qtbot, desk)
    layout = small_panel.draft.products["p"].layout
    assert (layout.zones, layout.masks) == ({"logo": Box(x=220, y=210, width=392, height=90)}, ())
    assert layout.mm_per_pixel == pytest.approx(0.32, rel=0.01)

    page.overview.tabs.setCurrentWidget(taught := page.overview.images)
    settle(qtbot, desk)
    pick(qtbot, taught.gallery, 2)
    click(qtbot, taught.remove_units)
    agree(qtbot, desk)
    assert {entry.unit for entry in small_panel.draft.taught_images("p")} == {"S0", "S2", "S3"}
    assert small_panel.products["p"].units == 4


def test_camera_settings_are_read_back_and_a_refused_one_is_not_saved(
    qtbot, open_desk, station, cameras
):
    desk = open_desk(station)
    desk.session.line.use(Rig(), cameras())
    page = visit(qtbot, desk, "products")
    click(qtbot, page.overview.camera)
    setup = page.flow.step.setup
    until(qtbot, lambda: setup.view.picture)
    enter(qtbot, setup.fields.gain, "99")
    until(qtbot, setup.retry.isVisible)
    assert not page.flow.next.isEnabled()
    enter(qtbot, setup.fields.gain, "2")
    tick(qtbot, setup.fields.cropped)
    enter(qtbot, setup.fields.region.numbers["width"], "128")
    until(qtbot, lambda: "frames of 128×" in setup.fields.read_back.text())
    assert "gain 2 dB" in setup.fields.read_back.text()
    go_on(qtbot, desk)
    saved = station.draft.products["washer"].capture.camera
    assert (saved.gain_db, saved.sensor_region.width) == (2, 128)
    until(qtbot, lambda: not desk.session.line.is_busy)
    desk.window().close()


def test_a_gallery_of_thousands_loads_only_what_is_in_view(qtbot, open_desk, station):
    desk, loaded = open_desk(station), []
    picture = Picture(part("washer", 0), (256, 192))
    gallery = Gallery(desk.session)
    qtbot.addWidget(gallery)
    tiles = [Tile(n, "", lambda _, n=n: loaded.append(n) or picture) for n in range(5000)]
    gallery.show_tiles(tiles)
    gallery.resize(500, 300)
    gallery.show()
    until(qtbot, lambda: 0 in gallery.icons)
    until(qtbot, lambda: gallery.scrollToBottom() or 4999 in gallery.icons)
    assert len(loaded) < 50


def test_shared_marks_and_close_levels_are_decided_on_the_products_page(qtbot, open_desk, tmp_path):
    scene = Scene(levels={"first": 205, "second": 205})
    station = Station(tmp_path / "ws", SHALLOW)
    station.teach(
        "p", scene.write_units(tmp_path / "in", range(5), paint=paint_spot), pattern=PATTERN
    )
    desk = open_desk(station)
    overview = visit(qtbot, desk, "products").overview
    for decision in (overview.accept_marks, overview.merge_levels):
        click(qtbot, decision)
        agree(qtbot, desk)
        assert not decision.isVisible()
    recipe = station.draft.products["p"]
    assert (len(recipe.accepted_marks), recipe.merged_levels) == (1, (("first", "second"),))
