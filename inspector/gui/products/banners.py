"""What waits for the engineer: a candidate, or frames that were never taught."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton

from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.labels import plain_label
from inspector.station.captures import Captures


class _Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("waiting")
        self.text = plain_label()

    def fill(self, *buttons: QPushButton) -> None:
        self.setLayout(inside := row((self.text, 1), *buttons))
        inside.setContentsMargins(14, 6, 8, 6)
        self.hide()


class CandidateBanner(_Banner):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.text.setText(
            self.tr("Changes wait in the candidate. The line uses them once it is released.")
        )
        self.go = button(self.tr("Open the Model page"), lambda: session.page_wanted.emit("model"))
        self.fill(self.go)


class CapturesBanner(_Banner):
    resumed = Signal(Captures)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._left: list[Captures] = []
        self.resume = button(self.tr("Resume"), lambda: self.resumed.emit(self._left[0]))
        self.discard = button(self.tr("Discard…"), self._ask_to_discard)
        self.fill(self.resume, self.discard)

    def refresh(self) -> None:
        workspace = self._session.station.workspace
        self._session.fetch(lambda: Captures.left_in(workspace), self._show)

    def _show(self, left: list[Captures]) -> None:
        self._left = left
        self.setVisible(bool(left))
        if left:
            text = self.tr("The teaching of {0} was not finished. Units kept from the camera: {1}")
            self.text.setText(text.format(left[0].recipe.name, left[0].count))

    def _ask_to_discard(self) -> None:
        captures, title = self._left[0], self.tr("Discarding the frames")
        confirm(
            self,
            self.tr("Discard the frames?"),
            self.tr("They are deleted. Whatever was already learned from them stays."),
            self.tr("Discard"),
            lambda: self._session.change(title, lambda _: captures.remove()),
        )
