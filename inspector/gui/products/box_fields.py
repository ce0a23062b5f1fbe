"""A box as four numbers."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from inspector.domain.geometry import Box
from inspector.gui.widgets.labels import caption

_LARGEST = 99_999


class BoxFields(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        titles = (self.tr("X"), self.tr("Y"), self.tr("Width"), self.tr("Height"))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        self.numbers: dict[str, QSpinBox] = {}
        for place, (name, title) in enumerate(zip(Box.model_fields, titles, strict=True)):
            self.numbers[name] = number = QSpinBox(minimum=place // 2, maximum=_LARGEST)
            number.setKeyboardTracking(False)
            number.setMinimumWidth(84)
            number.valueChanged.connect(self.edited)
            grid.addWidget(caption(title, "note"), place // 2, place % 2 * 2)
            grid.addWidget(number, place // 2, place % 2 * 2 + 1)
            grid.setColumnStretch(place % 2 * 2 + 1, 1)

    @property
    def box(self) -> Box:
        return Box(**{name: number.value() for name, number in self.numbers.items()})

    def show_box(self, box: Box) -> None:
        for name, value in box:
            with QSignalBlocker(self.numbers[name]):
                self.numbers[name].setValue(value)
