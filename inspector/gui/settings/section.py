"""A card of labelled settings, and a tab of such cards."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QScrollArea, QWidget

from inspector.gui.widgets.controls import card, column, row
from inspector.gui.widgets.labels import caption, plain_label

_LABEL_WIDTH, _FIELD_HEIGHT, _WIDEST = 165, 32, 1500


class Section(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._form = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setLayout(column(card(title, self._form)))

    def add(self, label: str, field: QWidget) -> None:
        words = caption(label)
        words.setMinimumSize(_LABEL_WIDTH, _FIELD_HEIGHT)
        self._form.addRow(words, field)

    def add_wide(self, widget: QWidget) -> None:
        self._form.addRow(widget)

    def add_note(self, text: str, role: str = "note") -> QWidget:
        self.add_wide(note := plain_label(text, role))
        return note

    def show_only(self, applies: dict[QWidget, bool]) -> None:
        for field, is_shown in applies.items():
            self._form.setRowVisible(field, is_shown)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def two_columns(left: list[Section], right: list[Section]) -> QScrollArea:
    inside = holding(row((column(*left, None), 1), (column(*right, None), 1)))
    inside.setMaximumWidth(_WIDEST)
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(inside)
    return area


class SettingField(QLineEdit):
    """Left for the setting to judge, so that a wrong value is named and not silently bent."""

    def __init__(self, blank: object = "") -> None:
        super().__init__(placeholderText=_text(blank))
        self.setMaximumWidth(160)

    @property
    def value(self) -> str | None:
        """None stands for the default."""
        return self.text().strip() or None

    def show_value(self, value: object) -> None:
        self.setText(_text(value))


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
