import os
import shutil
import sys
from contextlib import nullcontext

import pytest
import torch
from hypothesis import settings

from benchmarks.common import embedding_once
from inspector import Station
from inspector.cli.main import main
from inspector.devices.simulator import PATTERN, write_panels
from inspector.gui.application import themed_application
from inspector.gui.language import use_language
from inspector.gui.main_window import MainWindow
from tests.lines import sql
from tests.pictures import QUICK, SHALLOW, SMALL, write_parts
from tests.remembering import loading_once

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# An installed producer would broadcast in search of cameras.
os.environ.pop("GENICAM_GENTL64_PATH", None)
settings.load_profile("ci")  # The same examples on every run, and no deadline


@pytest.fixture(scope="session", autouse=True)
def remembering_backbone():
    # On a GPU, every picture is to go through the recorded graph.
    with loading_once(), nullcontext() if torch.cuda.is_available() else embedding_once():
        yield


@pytest.fixture(scope="session")
def images(tmp_path_factory):
    root = tmp_path_factory.mktemp("images")
    write_parts(root / "washers", "washer", range(24))
    write_parts(root / "more washers", "washer", range(24, 32))
    write_parts(root / "plates", "plate", range(24))
    write_parts(root / "test" / "good", "washer", range(100, 106))
    write_parts(root / "test" / "bad", "washer", range(200, 206), stain=(60, 96))
    write_panels(root / "panels", 24, 20, look=SMALL)
    return root


@pytest.fixture(scope="session")
def taught(tmp_path_factory, images):
    workspace = tmp_path_factory.mktemp("taught")
    Station(workspace, QUICK).teach("washer", images / "washers", kind="part")
    return workspace


@pytest.fixture
def workspace(taught, tmp_path):
    """A private copy that knows washers, under a name that needs quoting."""
    return shutil.copytree(taught, tmp_path / "工位 #1 ?100%")


@pytest.fixture
def station(workspace):
    return Station(workspace)


@pytest.fixture(scope="session")
def panel_station(tmp_path_factory, images):
    station = Station(tmp_path_factory.mktemp("panel"), SHALLOW)
    station.teach("panel", images / "panels" / "train", pattern=PATTERN)
    return station


@pytest.fixture
def run(monkeypatch, capsys, tmp_path_factory):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("logs")))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["inspector", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def unsettling(tmp_path_factory, panel_station):
    folder = tmp_path_factory.mktemp("unsettling") / "ws"
    Station(shutil.copytree(panel_station.workspace.folder, folder)).configure("panel", settle_s=0)
    sql(folder, "DELETE FROM inspections")
    return folder


@pytest.fixture
def line_station(unsettling, tmp_path):
    """A private copy that knows the panel, takes no time to settle and has no records."""
    return Station(shutil.copytree(unsettling, tmp_path / "line"))


@pytest.fixture
def open_desk(qtbot):
    """Opens the window at 1366×768, on no page yet. Without `password`, none is ever asked for."""
    windows = []

    def open_desk(station, *, engineer=True, password=False):
        themed_application()
        windows.append(window := MainWindow(is_demo=not password))
        window.resize(1366, 740)
        window.show()
        window.use_station(station)
        if not password:
            window.desk.session.set_role(engineer=engineer)
        return window.desk

    yield open_desk
    for window in windows:
        window.close()
        window.deleteLater()
    qtbot.wait(1)
    use_language("en")
