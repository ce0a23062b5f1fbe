"""A number that may be left unset."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QDoubleSpinBox


class OptionalNumber(QDoubleSpinBox):
    """At its minimum it shows `unset`, which the first key replaces."""

    def __init__(self, unset: str, suffix: str, decimals: int, span: tuple[float, float]) -> None:
        super().__init__(decimals=decimals, minimum=span[0], maximum=span[1], suffix=suffix)
        self.setSpecialValueText(unset)

    @property
    def number(self) -> float | None:
        return None if self.value() == self.minimum() else self.value()

    def show_number(self, number: float | None) -> None:
        self.setValue(self.minimum() if number is None else number)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.number is None:
            QTimer.singleShot(0, self, self._select_unset)  # After the click has put the cursor

    def _select_unset(self) -> None:
        if self.text() == self.specialValueText():
            self.lineEdit().selectAll()
