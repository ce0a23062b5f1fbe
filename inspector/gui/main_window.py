"""The window. It shows at once, and loads the station and its libraries behind it."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from inspector.gui.language import use_language
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said
from inspector.gui.worker import Worker

if TYPE_CHECKING:
    from inspector.gui.desk import Desk
    from inspector.station.station import Station


class MainWindow(QMainWindow):
    opened = Signal()

    def __init__(self, *, is_demo: bool = False) -> None:
        super().__init__()
        self._is_demo, self._is_closed = is_demo, False
        self.desk: Desk | None = None
        self.setWindowTitle("Inspector")
        self.setMinimumSize(1200, 660)
        self.resize(self.screen().availableSize().boundedTo(self.minimumSize() * 1.4))
        self.splash = plain_label(self.tr("Loading…"), "empty")
        self.splash.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.splash.setMargin(80)
        self.setCentralWidget(self.splash)
        self._loader = Worker(self)
        self._loader.produced.connect(self._loaded)
        self._loader.failed.connect(self._show_fault)

    def load(self, open_station: Callable[[], Station]) -> None:
        def job() -> None:
            import inspector.gui.desk  # noqa: F401
            from inspector.station.opening import prepare_workspace

            station = open_station()
            prepare_workspace(station)
            self._loader.produced.emit(station)

        self._loader.begin(job)

    def _loaded(self, station: Station) -> None:
        self.use_station(station, eagerly=True)

    def use_station(self, station: Station, *, eagerly: bool = False) -> None:
        from inspector.gui.desk import Desk
        from inspector.gui.session import Session

        if self._is_closed:
            return
        session = Session(self, station, is_demo=self._is_demo)
        use_language(session.preferences.language)
        self.setWindowTitle(f"Inspector – {station.workspace.folder}")
        self.desk = Desk(self, session)
        if eagerly:
            self.desk.build_pages()
            # Or each full collection would walk the libraries' objects, and stall the window.
            gc.freeze()
        self.setCentralWidget(self.desk)
        self.desk.show()
        self.opened.emit()
        self.desk.roles.ask_for_first_password()

    def _show_fault(self, message: str) -> None:
        text = self.tr("The workspace cannot be opened.\n\n{0}")
        self.splash.setText(text.format(said(message)))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_closed:
            self._is_closed = True
            self.hide()  # A job may take a moment to reach the point where it can stop.
            self._loader.end()
            if self.desk:
                self.desk.end()
        super().closeEvent(event)
