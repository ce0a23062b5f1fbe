"""Changing which of the theme's rules apply to a widget. Qt does not notice that by itself."""

from PySide6.QtWidgets import QWidget


def set_style_role(widget: QWidget, role: str) -> None:
    set_style_property(widget, "objectName", role)


def set_style_property(widget: QWidget, name: str, value: str | bool) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        restyle(widget)


def restyle(widget: QWidget) -> None:
    widget.style().unpolish(widget)
    widget.style().polish(widget)
