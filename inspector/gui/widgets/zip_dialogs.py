"""Asking for a zip file to read or to write."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

_FILTER = "Zip (*.zip)"


def zip_to_write(parent: QWidget, title: str, suggestion: str) -> Path | None:
    name = re.sub(r"[^\w-]+", "-", suggestion)
    file, _ = QFileDialog.getSaveFileName(parent, title, f"{name}.zip", _FILTER)
    return Path(file) if file else None


def zip_to_read(parent: QWidget, title: str) -> Path | None:
    file, _ = QFileDialog.getOpenFileName(parent, title, "", _FILTER)
    return Path(file) if file else None
