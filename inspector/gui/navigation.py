"""The pages, and the rail from which they are chosen."""

from dataclasses import dataclass
from importlib.resources import files

from PySide6.QtCore import QT_TRANSLATE_NOOP, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QToolButton, QVBoxLayout

from inspector.gui.widgets.styling import set_style_property


@dataclass(frozen=True)
class Destination:
    title: object
    for_engineers: bool = False


PAGES = {
    "line": Destination(QT_TRANSLATE_NOOP("Navigation", "Inspect")),
    "history": Destination(QT_TRANSLATE_NOOP("Navigation", "History")),
    "statistics": Destination(QT_TRANSLATE_NOOP("Navigation", "Statistics")),
    "replay": Destination(QT_TRANSLATE_NOOP("Navigation", "Replay")),
    "review": Destination(QT_TRANSLATE_NOOP("Navigation", "Review"), True),
    "products": Destination(QT_TRANSLATE_NOOP("Navigation", "Products"), True),
    "thresholds": Destination(QT_TRANSLATE_NOOP("Navigation", "Thresholds"), True),
    "model": Destination(QT_TRANSLATE_NOOP("Navigation", "Model"), True),
    "settings": Destination(QT_TRANSLATE_NOOP("Navigation", "Settings"), True),
}


def icon(name: str) -> QIcon:
    return QIcon(str(files("inspector.resources").joinpath("icons", f"{name}.svg")))


class Navigation(QFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("rail")
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(6, 8, 6, 8)
        self._column.setSpacing(2)
        self.buttons: dict[str, QToolButton] = {}
        for name, destination in PAGES.items():
            if name == "review":
                self._column.addWidget(line := QFrame())
                line.setObjectName("rule")
            self.buttons[name] = button = self._add(self.tr(str(destination.title)), name)
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, name=name: self.chosen.emit(name))
        self._column.addStretch()
        self.language_button = self._add(self.tr("Language"), "language")
        self.language_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.language_button.setToolTip(self.language_button.text())
        self.language_button.setFixedHeight(34)
        self.role_button = self._add("", "locked")

    def _add(self, text: str, icon_name: str) -> QToolButton:
        button = QToolButton()
        button.setText(text)
        button.setIcon(icon(icon_name))
        button.setIconSize(QSize(22, 22))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setFixedSize(80, 58)
        self._column.addWidget(button)
        return button

    def show_current(self, current: str) -> None:
        for name, button in self.buttons.items():
            button.setChecked(name == current)

    def show_role(self, *, engineer: bool) -> None:
        self.role_button.setText(self.tr("Engineer") if engineer else self.tr("Operator"))
        self.role_button.setIcon(icon("unlocked" if engineer else "locked"))
        self.role_button.setToolTip(
            self.tr("Hand back to the operator") if engineer else self.tr("Sign in as the engineer")
        )
        for name, button in self.buttons.items():
            set_style_property(button, "locked", PAGES[name].for_engineers and not engineer)

    def show_candidate(self, *, waiting: bool) -> None:
        self.buttons["model"].setIcon(icon("model-waiting" if waiting else "model"))
