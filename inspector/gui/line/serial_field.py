"""Where the scanner and the pedal type."""

from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

_Key = Qt.Key
_LONGEST_SERIAL = 200
_PAUSE_MS = 500  # A space sooner after a character is part of the serial, and not the pedal.


class SerialField(QLineEdit):
    """Holds the keyboard while it shows, so that a pedal never presses the last button clicked."""

    entered = Signal()

    def __init__(self) -> None:
        super().__init__(maxLength=_LONGEST_SERIAL)
        self.setObjectName("serialField")
        self._typed_at = 0
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._take_focus_back)

    @property
    def serial(self) -> str:
        return self.text().strip()

    @property
    def is_fresh(self) -> bool:
        """Whether it was typed since the last key that starts."""
        return bool(self.serial) and self.selectedText() != self.text()

    def hold(self, serial: str) -> None:
        """The pedal will take it, and the next scan will replace it."""
        self.setText(serial)
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._starts(event):
            if not event.isAutoRepeat():
                self.entered.emit()
        elif event.key() == _Key.Key_Escape:
            self.clear()
        else:
            self._typed_at = event.timestamp()
            super().keyPressEvent(event)

    def _starts(self, event: QKeyEvent) -> bool:
        key = event.key()
        if event.modifiers() & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier):
            return False
        if key == _Key.Key_Space:
            return not self.is_fresh or event.timestamp() - self._typed_at > _PAUSE_MS
        return key in (_Key.Key_Return, _Key.Key_Enter) or _Key.Key_F1 <= key <= _Key.Key_F35

    def focusNextPrevChild(self, forwards: bool) -> bool:  # noqa: N802
        """Some scanners end with a tab."""
        return True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.setFocus()

    def _take_focus_back(self, _: QWidget | None, focused: QWidget | None) -> None:
        is_taken = focused and focused is not self and focused.window() is self.window()
        if is_taken and self.isVisible():
            self.setFocus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        is_held = self.hasSelectedText() and not self.is_fresh
        super().focusOutEvent(event)
        if is_held:
            self.selectAll()
