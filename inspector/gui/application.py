"""Starting Qt and opening the window. Nothing here imports torch before the window shows."""

import signal
import sys
from functools import partial
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import cast

from platformdirs import user_cache_path, user_data_path
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import inspector
from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig
from inspector.gui import colours
from inspector.gui.language import use_language
from inspector.gui.main_window import MainWindow
from inspector.gui.wording import said
from inspector.workspace.rig_file import read_rig

_DEMO_FOLDER = "demo-2"  # A new name whenever the simulator's frames change


def themed_application() -> QApplication:
    application = cast(QApplication, QApplication.instance() or QApplication(["inspector"]))
    if not application.styleSheet():
        resources = files("inspector.resources")
        theme = Template(resources.joinpath("theme.qss").read_text(encoding="utf-8"))
        icons = Path(str(resources.joinpath("icons"))).as_posix()
        # One repaint takes Python's lock hundreds of times, each time from a busy worker.
        sys.setswitchinterval(0.0005)
        application.setStyle("Fusion")
        application.styleHints().setColorScheme(Qt.ColorScheme.Dark)
        application.setStyleSheet(theme.substitute(colours.NAMED, icons=icons))
        application.setWindowIcon(QIcon(str(resources.joinpath("icon.svg"))))
    return application


def station_window(workspace: Path, rig: Rig) -> MainWindow:
    window = MainWindow()

    def begin() -> None:
        assert window.desk
        if rig.camera:
            window.desk.session.line.open(rig)
        window.desk.go_to("line")

    window.opened.connect(begin)
    window.load(lambda: inspector.Station(workspace))
    return window


def demo_window(workspace: Path) -> MainWindow:
    """Teaches the demo product if the workspace lacks it, then runs the line."""
    window = MainWindow(is_demo=True)

    def begin() -> None:
        from inspector.gui.line.page import LinePage
        from inspector.station.demo import DEMO_PRODUCT, demo_camera, teach_demo

        assert window.desk
        session, page = window.desk.session, cast(LinePage, window.desk.page("line"))
        session.line.use(Rig(), demo_camera(session.station))
        window.desk.go_to("line")
        if DEMO_PRODUCT in session.models.products:
            page.start(DEMO_PRODUCT)
        else:
            title = QApplication.translate("Demo", "Teaching the demo's panel")
            session.change(
                title, partial(teach_demo, session.station), lambda _: page.start(DEMO_PRODUCT)
            )

    window.opened.connect(begin)
    window.load(lambda: inspector.Station(workspace))
    return window


def run_demo() -> None:
    application = _started()
    _run(application, demo_window(user_cache_path("inspector") / _DEMO_FOLDER))


def run_gui(workspace: Path | None, camera: str | None, pattern: str | None) -> None:
    workspace = workspace or user_data_path("inspector") / "workspace"
    try:
        stored = read_rig(workspace)
    except (InspectorError, OSError) as error:
        _run(_started(), _window_without_devices(workspace, str(error)))
    else:
        rig = stored.for_one_run(camera=camera, pattern=pattern)
        _run(_started(), station_window(workspace, rig))


def _window_without_devices(workspace: Path, fault: str) -> MainWindow:
    """No camera is opened, so that the line cannot run with only some of its devices."""
    window = station_window(workspace, Rig())

    def warn() -> None:
        assert window.desk
        text = QApplication.translate("Devices", "{0} An engineer can mend it in Settings.")
        window.desk.session.warn(text.format(said(fault)))

    window.opened.connect(warn)
    return window


def _started() -> QApplication:
    application = themed_application()
    use_language(None)
    return application


def _run(application: QApplication, window: MainWindow) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not at once: the signal may have interrupted code that holds a lock.
        signal.signal(number, lambda *_: QTimer.singleShot(0, application.closeAllWindows))
    # Python handles a signal only when it runs, and an idle Qt loop never lets it.
    wake = QTimer(window)
    wake.timeout.connect(lambda: None)
    wake.start(200)
    window.show()
    application.exec()
