"""A read-only table of any values, a row each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from inspector.gui import colours
from inspector.gui.wording import verdict_text

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[Any], object]
    width: int | None = None  # None shares what is left.
    is_number: bool = False
    colour: Callable[[Any], str | None] | None = None


def verdict_column(title: str, verdict: Callable[[Any], Any]) -> Column:
    return Column(
        title,
        lambda one: verdict_text(verdict(one)) if verdict(one) else "–",
        104,
        colour=lambda one: colours.VERDICTS.get(verdict(one)),
    )


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView, columns: Sequence[Column]) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: list[Any] = []

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.rows)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        return {_Role.DisplayRole: column.title, _Role.TextAlignmentRole: _aligned(column)}.get(
            role
        )  # type: ignore[call-overload]

    def data(self, index: _Index, role: int = 0) -> Any:
        column, one = self.columns[index.column()], self.rows[index.row()]
        if role == _Role.DisplayRole:
            return str(column.text(one))
        if role == _Role.ForegroundRole and column.colour and (colour := column.colour(one)):
            return QColor(colour)
        return _aligned(column) if role == _Role.TextAlignmentRole else None


def _aligned(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.is_number else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class RowsTable(QTableView):
    chosen = Signal(object)  # The row's value, or None

    def __init__(self, *columns: Column) -> None:
        super().__init__()
        self._rows = _Rows(self, columns)
        self.setModel(self._rows)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        for place, column in enumerate(columns):
            if column.width:
                header.resizeSection(place, column.width)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(lambda: self.chosen.emit(self.current))

    @property
    def rows(self) -> list[Any]:
        return self._rows.rows

    @property
    def selected(self) -> list[Any]:
        return [self.rows[index.row()] for index in self.selectionModel().selectedRows()]

    @property
    def current(self) -> Any:
        return next(iter(self.selected), None)

    def show_rows(self, rows: Sequence[Any]) -> None:
        """Clears the selection, without a signal."""
        self._rows.beginResetModel()
        self._rows.rows = list(rows)
        self._rows.endResetModel()

    def append(self, rows: Sequence[Any]) -> None:
        if rows:
            self._rows.beginInsertRows(
                QModelIndex(), len(self.rows), len(self.rows) + len(rows) - 1
            )
            self.rows.extend(rows)
            self._rows.endInsertRows()
