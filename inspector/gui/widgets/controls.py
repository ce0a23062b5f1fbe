"""Buttons, cards and layouts, spaced and styled alike on every page."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLayout,
    QListView,
    QPushButton,
    QWidget,
)

from inspector.gui.widgets.labels import plain_label

# A widget or layout, one with its stretch, or None for space that stretches.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None

GAP = 10


def row(*items: Item, spacing: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing)


def column(*items: Item, spacing: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing)


def _box(direction: QBoxLayout.Direction, items: Iterable[Item], spacing: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for item in items:
        thing, stretch = item if isinstance(item, tuple) else (item, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, stretch)
        else:
            box.addWidget(thing, stretch)
    return box


def card(title: str, *items: Item) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    heading = [plain_label(title, "heading", wrap=False)] if title else []
    frame.setLayout(inside := column(*heading, *items))
    inside.setContentsMargins(14, 12, 14, 12)
    return frame


def button(text: str, clicked: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    """`role` is "primary" for the one thing that a page is for, or "danger"."""
    made = QPushButton(text)
    made.setObjectName(role)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


class Choice(QComboBox):
    """Values with their captions. A long caption does not widen the page."""

    def __init__(self, choices: Iterable[tuple[object, str]] = (), letters: int = 14) -> None:
        super().__init__()
        self.setView(QListView())
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self._values: list[object] = []
        self.offer(choices)

    def offer(self, choices: Iterable[tuple[object, str]]) -> None:
        """Keeps the chosen value if it is still there, and signals only if it is not."""
        before, listed = self.value, list(choices)
        otherwise = -1 if self.count() and self.currentIndex() < 0 else 0
        with QSignalBlocker(self):
            self.clear()
            self._values = [value for value, _ in listed]
            self.addItems([caption for _, caption in listed])
            self.setCurrentIndex(
                self._values.index(before) if before in self._values else otherwise
            )
        if self.value != before:
            self.currentIndexChanged.emit(self.currentIndex())

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def choose(self, value: object) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))
