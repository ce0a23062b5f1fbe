"""A page that keeps up with the line."""

from PySide6.QtCore import QTimer

from inspector.gui.page import Page
from inspector.gui.session import Session

_LEAST_GAP_MS = 1000


class LivePage(Page):
    """While it shows, it is refreshed when the records change, but at most once a second."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_stale = False
        self._rest = QTimer(self, singleShot=True, interval=_LEAST_GAP_MS)
        self._rest.timeout.connect(self._catch_up)
        session.records_changed.connect(self._fall_behind)

    def end(self) -> None:
        self._rest.stop()

    def _fall_behind(self) -> None:
        self._is_stale = True
        if not self._rest.isActive():
            self._catch_up()

    def _catch_up(self) -> None:
        if self._is_stale and self.isVisible():
            self._is_stale = False
            self._rest.start()
            self.refresh()
