"""A panel's levels by name, in the order that they are shown, and the time that each takes."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QWidget,
)

from inspector.gui.widgets.controls import button, column, row
from inspector.gui.widgets.labels import caption

_FIRST_NAME = Qt.ItemDataRole.UserRole


class LevelList(QWidget):
    def __init__(self, *, can_add: bool) -> None:
        super().__init__()
        self.levels = QListWidget()
        self.levels.setObjectName("well")
        self.levels.setMinimumHeight(100)
        self.levels.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.name = QLineEdit(placeholderText=self.tr("The level's name"), maxLength=60)
        self.earlier = button(self.tr("Earlier"), partial(self._move, -1))
        self.later = button(self.tr("Later"), partial(self._move, 1))
        self.add = button(self.tr("Add"), self._add)
        self.remove = button(self.tr("Remove"), self._remove)
        self.settle = QDoubleSpinBox(maximum=60, singleStep=0.1, suffix=self.tr(" s"))
        buttons = (self.earlier, self.later, *((self.add, self.remove) if can_add else ()))
        for one in buttons:
            one.setAutoDefault(False)
        listed = row((column((self.levels, 1), self.name), 1), column(*buttons, None, spacing=6))
        self.setLayout(column((listed, 1), row(caption(self.tr("Settle time")), (self.settle, 1))))
        self.levels.currentRowChanged.connect(self._show_current)
        self.name.textEdited.connect(lambda text: self.levels.currentItem().setText(text))
        self._show_current()

    @property
    def names(self) -> list[tuple[str, str]]:
        """Each level's name as it was first shown, and as it is now."""
        items = map(self.levels.item, range(self.levels.count()))
        return [(item.data(_FIRST_NAME), item.text().strip()) for item in items]

    def show_levels(self, names: Iterable[str], settle_s: float) -> None:
        self.levels.clear()
        for name in names:
            QListWidgetItem(name, self.levels).setData(_FIRST_NAME, name)
        self.levels.setCurrentRow(0)
        self.settle.setValue(settle_s)

    def _add(self) -> None:
        name = self.tr("level {0}").format(self.levels.count() + 1)
        self.levels.setCurrentItem(QListWidgetItem(name, self.levels))
        self.name.setFocus()
        self.name.selectAll()

    def _remove(self) -> None:
        self.levels.takeItem(self.levels.currentRow())
        self._show_current()

    def _move(self, by: int) -> None:
        place = self.levels.currentRow()
        self.levels.insertItem(place + by, self.levels.takeItem(place))
        self.levels.setCurrentRow(place + by)
        self._show_current()

    def _show_current(self) -> None:
        place, item = self.levels.currentRow(), self.levels.currentItem()
        self.name.setText(item.text() if item else "")
        self.name.setEnabled(place >= 0)
        self.remove.setEnabled(place >= 0)
        self.earlier.setEnabled(place > 0)
        self.later.setEnabled(0 <= place < self.levels.count() - 1)
