"""A damaged file of the active version, and the way back to the last good one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said


class DamageBanner(QWidget):
    wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._last_good: int | None = None
        self.text = plain_label(role="judgement")
        self.text.setProperty("tone", "fault")
        self.go_back = button("", lambda: self.wanted.emit(self._last_good), "primary")
        self.setLayout(inside := row((self.text, 1), self.go_back))
        inside.setContentsMargins(0, 6, 0, 6)
        self.hide()

    def refresh(self) -> None:
        station = self._session.station

        def read() -> tuple[str, int | None]:
            active = station.workspace.active_number()
            damage = station.versions.damage(active) if active else ""
            return damage, station.versions.last_good() if damage else None

        self._session.fetch(read, self._show)

    def _show(self, read: tuple[str, int | None]) -> None:
        damage, self._last_good = read
        self.text.setText(said(damage))
        self.go_back.setText(self.tr("Go back to version {0}").format(self._last_good))
        self.go_back.setVisible(self._last_good is not None)
        self.setVisible(bool(damage))
