import errno
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QThread

from inspector import Station
from inspector.domain.rig import Rig
from inspector.gui import application
from inspector.gui.main_window import MainWindow
from tests.desks import PATIENCE, notice, until
from tests.lines import sql


@pytest.fixture
def show(qtbot):
    def show(window):
        application.themed_application()
        qtbot.addWidget(window)
        window.show()
        return window

    return show


def threads(window):
    named = {one for one in threading.enumerate() if not one.name.startswith("Dummy")}
    return named | {one for one in window.findChildren(QThread) if one.isRunning()}


def test_the_window_shows_before_the_slow_libraries_load():
    code = (
        "import sys, inspector.cli.main, inspector.gui.application; "
        "print(*{'torch', 'cv2', 'sqlalchemy', 'pyqtgraph'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def make_newer(workspace, monkeypatch):
    sql(workspace, "PRAGMA user_version = 999")


def damage_the_file(workspace, monkeypatch):
    (workspace / "workspace.sqlite").write_bytes(b"not a database" * 100)


def damage_a_version(workspace, monkeypatch):
    sql(workspace, "UPDATE versions SET manifest = '{'")


def make_read_only(workspace, monkeypatch):
    def refuse(_):  # No mode would stop root, who may run the tests.
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr("inspector.station.opening.try_writing_in", refuse)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (make_newer, "update Inspector"),
        (damage_the_file, "is not a database"),
        (damage_a_version, "damaged model version"),
        (make_read_only, "cannot be written: Read-only file system"),
    ],
)
def test_a_workspace_that_cannot_be_opened_is_explained(
    qtbot, monkeypatch, show, workspace, spoil, cause
):
    spoil(workspace, monkeypatch)
    window = show(application.station_window(workspace, Rig()))
    until(qtbot, lambda: window.desk or "cannot be opened" in window.splash.text())
    assert window.desk is None
    assert cause in window.splash.text()


def test_a_damaged_devices_file_does_not_keep_the_window_shut(qtbot, monkeypatch, show, workspace):
    (workspace / "station.toml").write_text("plc = true\ncamera = sim\n")
    windows = []
    monkeypatch.setattr(application, "_started", application.themed_application)
    monkeypatch.setattr(application, "_run", lambda _, window: windows.append(show(window)))
    application.run_gui(workspace, "sim", None)
    until(qtbot, lambda: windows[0].desk and windows[0].desk.isVisible())
    desk = windows[0].desk
    assert "line 2" in notice(desk)
    assert "mend it in Settings" in notice(desk)
    assert desk.session.line.equipment is None


def test_closing_while_the_station_loads_leaves_no_thread(qtbot, show, workspace):
    window = show(MainWindow())
    before, began = threads(window), threading.Event()

    def slowly():
        began.set()
        window._loader.stop.wait(PATIENCE / 1000)
        return Station(workspace)

    window.load(slowly)
    assert began.wait(PATIENCE / 1000)
    window.close()
    assert threads(window) <= before
    qtbot.wait(1)
    assert window.desk is None


def test_closing_in_mid_learn_loses_nothing(qtbot, open_desk, station, workspace, images):
    station.draft.clone("washer", "twin", accept=True)

    def contents():
        kept = ("models", "teaching-images")
        files = {file for name in kept for file in (workspace / name).iterdir()}
        tables = ("teaching_log", "versions", "active", "candidate")
        return files, [sql(workspace, f"SELECT * FROM {table}") for table in tables]

    desk = open_desk(station)
    stored, before, halfway = contents(), threads(desk.window()), threading.Event()

    def teach(progress):
        def held(stage, done, total):
            if contents()[0] != stored[0]:  # Some of the new images are in the workspace.
                halfway.set()
                desk.session.job.stop.wait(PATIENCE / 1000)
            progress(stage, done, total)

        station.draft.teach("washer", images / "more washers", progress=held)

    desk.session.change("Teaching", teach)
    until(qtbot, halfway.is_set)
    desk.window().close()
    assert threads(desk.window()) <= before
    assert contents() == stored
    assert Station(workspace).versions.release(accept=True) == 2
