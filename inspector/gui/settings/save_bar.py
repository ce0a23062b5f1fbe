"""The foot of a tab of settings: what came of saving them, and the buttons."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.styling import set_style_role
from inspector.gui.wording import said


class SaveBar(QWidget):
    def __init__(self, save: Callable[[], None], revert: Callable[[], None]) -> None:
        super().__init__()
        self.message = plain_label()
        self.message.setMaximumHeight(60)
        self.revert = button(self.tr("Undo edits"), revert)
        self.save = button(self.tr("Save"), save, "primary")
        self.setLayout(row((self.message, 1), self.revert, self.save))

    def tell(self, text: str) -> None:
        self._show(text, "good")

    def refuse(self, text: str) -> None:
        self._show(said(text), "fault")

    def _show(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_style_role(self.message, role)
