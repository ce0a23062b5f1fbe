"""Where the engineer names one defect."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QListView


class KindField(QComboBox):
    named = Signal(str)

    def __init__(self, kinds: Sequence[str], given: str) -> None:
        super().__init__()
        self._given = given
        self.setView(QListView())
        self.setLineEdit(edit := QLineEdit(placeholderText=self.tr("Name its kind")))
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setInsertPolicy(self.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems(kinds)
        self.setCurrentIndex(-1)
        self.setEditText(given)
        edit.editingFinished.connect(self._tell)
        self.activated.connect(self._tell)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling through the defects must not rename them."""
        event.ignore()

    def _tell(self) -> None:
        if (kind := self.currentText().strip()) != self._given:
            self._given = kind
            self.named.emit(kind)
