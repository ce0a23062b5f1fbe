"""The lot and the operator's name. They are asked apart, so that no scan can land in them."""

from PySide6.QtWidgets import QLineEdit, QWidget

from inspector.gui.widgets.dialogs import FormDialog

_LONGEST = 80


class LotDialog(FormDialog):
    def __init__(self, parent: QWidget, lot: str, operator: str) -> None:
        super().__init__(parent, self.tr("Lot and operator"))
        self.explain(self.tr("Both are stored with each unit."))
        self.lot = QLineEdit(lot, maxLength=_LONGEST)
        self.operator = QLineEdit(operator, maxLength=_LONGEST)
        self.form.addRow(self.tr("Lot"), self.lot)
        self.form.addRow(self.tr("Operator"), self.operator)
        self.lot.selectAll()
