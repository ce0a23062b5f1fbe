"""One button for each shot of the unit on screen."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QPushButton, QSizePolicy, QWidget

from inspector.domain.results import ShotResult
from inspector.gui.wording import SIGNS, verdict_text

_BORDERS = 8


class _ShotButton(QPushButton):
    """Says as much as it has room for."""

    def __init__(self, shot: ShotResult) -> None:
        super().__init__()
        score, sign = "" if shot.score is None else f" {shot.score:.2f}", SIGNS[shot.verdict]
        self._level = shot.level or ""
        self._wordings = (f"{verdict_text(shot.verdict)} {score}", sign + score, sign)
        self._write(self.maximumWidth())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._write(self.width() - _BORDERS)

    def _write(self, room: int) -> None:
        metrics = self.fontMetrics()
        level = metrics.elidedText(self._level, Qt.TextElideMode.ElideMiddle, room)
        fitting = (one for one in self._wordings if metrics.horizontalAdvance(one) <= room)
        self.setText(f"{level.replace('&', '&&')}\n{next(fitting, self._wordings[-1])}")


class ShotStrip(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(46)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self.buttons = QButtonGroup(self)
        self.buttons.idClicked.connect(self.chosen)

    def show_shots(self, shots: Sequence[ShotResult], current: int = 0) -> None:
        for old in self.buttons.buttons():
            self.buttons.removeButton(old)
            self._row.removeWidget(old)
            old.hide()
            old.deleteLater()
        for place, shot in enumerate(shots):
            button = _ShotButton(shot)
            button.setProperty("verdict", shot.verdict.value)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setCheckable(True)
            button.setChecked(place == current)
            self.buttons.addButton(button, place)
            self._row.addWidget(button)
            button.show()  # The layout would wait for the next pass of the event loop.
