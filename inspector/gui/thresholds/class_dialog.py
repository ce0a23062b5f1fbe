"""One size class of a grading table."""

from collections.abc import Iterable
from typing import get_args

from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from inspector.domain.table import Shape, SizeClass
from inspector.gui.widgets.controls import Choice
from inspector.gui.widgets.dialogs import FormDialog
from inspector.gui.wording import said


def length_field(when_zero: str) -> QDoubleSpinBox:
    field = QDoubleSpinBox(decimals=3, maximum=10_000, singleStep=0.05, suffix=" mm")
    field.setSpecialValueText(when_zero)
    return field


class ClassDialog(FormDialog):
    def __init__(self, parent: QWidget, zones: Iterable[str], start: SizeClass) -> None:
        super().__init__(parent, self.tr("Size class"))
        self.explain(
            self.tr(
                "A defect falls in the smallest class that holds it. A class with no limit on "
                "its count lets any number pass."
            )
        )
        self.zone = Choice((zone, zone) for zone in dict.fromkeys([*zones, start.zone]))
        self.shape = Choice((shape, said(shape)) for shape in get_args(Shape))
        no_limit = self.tr("No limit")
        self.most_size, self.most_width = length_field(no_limit), length_field(no_limit)
        self.most_count = QSpinBox(minimum=-1, maximum=9999)
        self.most_count.setSpecialValueText(no_limit)
        self.zone.choose(start.zone)
        self.shape.choose(start.shape)
        self.most_size.setValue(start.size or 0)
        self.most_width.setValue(start.width or 0)
        self.most_count.setValue(-1 if start.count is None else start.count)
        self.form.addRow(self.tr("Zone"), self.zone)
        self.form.addRow(self.tr("Shape"), self.shape)
        self.form.addRow(self.tr("Diameter or length, at most"), self.most_size)
        self.form.addRow(self.tr("Width, at most"), self.most_width)
        self.form.addRow(self.tr("Count, at most"), self.most_count)

    @property
    def size_class(self) -> SizeClass:
        count = self.most_count.value()
        return SizeClass(
            zone=self.zone.value,
            shape=self.shape.value,
            size=self.most_size.value() or None,
            width=self.most_width.value() or None,
            count=None if count < 0 else count,
        )
