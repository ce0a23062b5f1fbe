"""Asking for one name."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from inspector.gui.widgets.dialogs import FormDialog

LONGEST_NAME = 80


class NameDialog(FormDialog):
    """`use` may refuse the name with an InspectorError."""

    def __init__(
        self, parent: QWidget, title: str, action: str, name: str, use: Callable[[str], object]
    ) -> None:
        super().__init__(parent, title, action)
        self._use, self.name = use, QLineEdit(name, maxLength=LONGEST_NAME)
        self.form.addRow(self.tr("Name"), self.name)
        self.name.selectAll()

    def submit(self) -> None:
        self._use(self.name.text().strip())
        self.accept()
