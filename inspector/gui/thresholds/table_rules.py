"""What a grading table says beside its size classes, and the scale that it needs."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QListWidget, QListWidgetItem, QWidget

from inspector.domain.recipe import Recipe
from inspector.domain.table import DARKEST, LIGHTEST, Table
from inspector.gui.thresholds.class_dialog import length_field
from inspector.gui.widgets.controls import Choice, column, row
from inspector.gui.widgets.labels import plain_label


class TableRules(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self.scale = QDoubleSpinBox(decimals=5, maximum=100, singleStep=0.01)
        self.scale.setSpecialValueText(self.tr("Not set"))
        rules = (("major_axis", self.tr("Major axis")), ("mean_of_axes", self.tr("Mean of axes")))
        self.diameter, self.spacing = Choice(rules), length_field(self.tr("None"))
        self.every_level, self.levels = QCheckBox(self.tr("Every level counts")), QListWidget()
        fields = (
            (self.tr("Millimetres a pixel"), self.scale),
            (self.tr("A spot's diameter"), self.diameter),
            (self.tr("Least spacing"), self.spacing),
        )
        for _, field in fields:
            field.setFixedWidth(150)
        lines = (row((plain_label(title), 1), field) for title, field in fields)
        note = self.tr("Spots, lines and bubbles that show only at other levels are disregarded.")
        self._note = plain_label(note, "note")
        self.of_table = QWidget()  # What means nothing without a size class
        scale, *others = lines
        self.of_table.setLayout(column(*others, self.every_level, (self.levels, 1), self._note))
        self.setLayout(column(scale, (self.of_table, 1)))
        self.every_level.toggled.connect(self.levels.setDisabled)
        self.every_level.toggled.connect(self._note.setHidden)
        for changed in (
            self.scale.valueChanged,
            self.diameter.currentIndexChanged,
            self.spacing.valueChanged,
            self.every_level.toggled,
            self.levels.itemChanged,
        ):
            changed.connect(self.edited)

    def show_rules(self, recipe: Recipe, table: Table | None) -> None:
        named = (table and table.levels) or ()
        counted = [task.name if (task := recipe.task(name)) else name for name in named]
        titles = {DARKEST: self.tr("The darkest"), LIGHTEST: self.tr("The lightest")}
        # A level that the product lacks stays in view, so that it can be unticked.
        self._names = list(dict.fromkeys([*titles, *(t.name for t in recipe.tasks), *counted]))
        self.levels.clear()
        for name in self._names:
            item = QListWidgetItem(titles.get(name, name))
            item.setCheckState(
                Qt.CheckState.Checked if name in counted else Qt.CheckState.Unchecked
            )
            self.levels.addItem(item)
        self.every_level.setChecked(not counted)
        self.diameter.choose(table.diameter if table else "major_axis")
        self.spacing.setValue(table.least_spacing if table else 0)

    def rules(self) -> dict[str, Any]:
        """As fields of `Table`."""
        ticked = [
            self._names[place]
            for place in range(self.levels.count())
            if self.levels.item(place).checkState() is Qt.CheckState.Checked
        ]
        return {
            "diameter": self.diameter.value,
            "least_spacing": self.spacing.value(),
            "levels": None if self.every_level.isChecked() else ticked,
        }
