"""Asking for a folder of images, and for how its paths name units and levels."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QWidget

from inspector.devices.path_pattern import COMMON_PATTERNS
from inspector.domain.errors import InspectorError
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.dialogs import FormDialog


class FolderField(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = QLineEdit()
        self.text.textChanged.connect(self.changed)
        browse = button(self.tr("Browse…"), self._browse)
        browse.setAutoDefault(False)
        self.setLayout(row((self.text, 1), browse))

    @property
    def path(self) -> Path | None:
        # Windows quotes a path that is copied as text.
        text = self.text.text().strip().strip('"')
        return Path(text).expanduser() if text else None

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, dir=self.text.text()):
            self.text.setText(folder)


class PatternField(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setLineEdit(
            QLineEdit(placeholderText=self.tr("Auto: from the product or the file names"))
        )
        self.setCompleter(None)  # type: ignore[arg-type]
        self.addItems(("", *COMMON_PATTERNS))

    @property
    def pattern(self) -> str | None:
        return self.currentText().strip() or None


class FolderDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, action: str = "") -> None:
        super().__init__(parent, title, action)
        self.setMinimumWidth(620)
        self.folder_field, self.pattern_field = FolderField(), PatternField()
        self.form.addRow(self.tr("Folder"), self.folder_field)
        self.form.addRow(self.tr("Path pattern"), self.pattern_field)

    @property
    def folder(self) -> Path:
        path = self.folder_field.path
        if path is None or not path.is_dir():
            raise InspectorError(f"There is no folder {path or ''}.")
        return path

    @property
    def pattern(self) -> str | None:
        return self.pattern_field.pattern

    def submit(self) -> None:
        if self.folder:
            self.accept()
