"""Labels that show users' text as text."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy


def caption(text: str, role: str = "") -> QLabel:
    """For the window's own short words. `role` names its style in the theme."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setObjectName(role)
    return label


def plain_label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """Takes the width that is left, so that a long path cannot widen the window."""
    label = caption(text, role)
    label.setWordWrap(wrap)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def empty_note(text: str) -> QLabel:
    """What a page or a card says while it has nothing to show."""
    label = plain_label(text, "empty")
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label


def set_plain_tip(label: QLabel, text: str) -> None:
    """A tool tip has no plain format: Qt guesses whether it is markup."""
    label.setToolTip(f"<p>{escape(text)}</p>" if text else "")
