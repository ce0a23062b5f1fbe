"""The records that a filter finds, with more of them read as the end comes into view."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent

from inspector.gui.session import Session
from inspector.gui.widgets.rows_table import Column, RowsTable, verdict_column
from inspector.gui.wording import time_text
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_search import HistorySearch, Record

ROWS_AT_ONCE = 200
_ROWS_AHEAD = 30
_WIDTH_FOR_COLUMN = {3: 500, 4: 700}  # In less, the serial needs the room.


def time_of(record: Record) -> str:
    return time_text(record.inspected_at, seconds=True)


class RecordTable(RowsTable):
    listed = Signal()

    def __init__(self, session: Session, search: HistorySearch) -> None:
        product = QCoreApplication.translate("RecordTable", "Product")
        super().__init__(
            Column(QCoreApplication.translate("RecordTable", "Time"), time_of, 168),
            verdict_column(
                QCoreApplication.translate("RecordTable", "Verdict"), lambda r: r.verdict
            ),
            Column(QCoreApplication.translate("RecordTable", "Serial"), lambda r: r.serial),
            Column(product, lambda r: r.product),
            Column(QCoreApplication.translate("RecordTable", "Lot"), lambda r: r.lot, 130),
        )
        self._session, self._search = session, search
        self._filter: Filter | None = None  # That of the rows
        self._has_more = False
        self.verticalScrollBar().valueChanged.connect(self._read_on)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for place, width in _WIDTH_FOR_COLUMN.items():
            self.setColumnHidden(place, self.width() < width)
        super().resizeEvent(event)

    def look_for(self, filter: Filter) -> None:
        """With the same filter as before, the selection and the rows in view stay."""
        self._session.fetcher.drop(self._append)
        self._has_more = False
        find = partial(self._search.find, filter, None, ROWS_AT_ONCE)
        self._session.fetch(lambda: (filter, find()), self._show_newest)

    def _show_newest(self, found: tuple[Filter, list[Record]]) -> None:
        filter, rows = found
        is_same, is_full = filter == self._filter, len(rows) == ROWS_AT_ONCE
        chosen, scrolled = self.current, self.verticalScrollBar().value() if is_same else 0
        top = self.rows[scrolled].id if scrolled else None
        if is_same and is_full and self.rows and self.rows[0].id >= rows[-1].id:
            rows = rows + [one for one in self.rows if one.id < rows[-1].id]
        places = {one.id: place for place, one in enumerate(rows)}
        self._filter = filter
        with QSignalBlocker(self):
            self.show_rows(rows)
            self.selectRow(places.get(chosen.id, 0) if chosen else 0)
        self.doItemsLayout()
        if not is_same and rows:
            self.scrollTo(self.currentIndex())
        else:
            self.verticalScrollBar().setValue(places.get(top, 0) if top else 0)
        self._has_more = is_full
        if not (is_same and chosen and chosen.id in places):
            self.chosen.emit(self.current)
        self.listed.emit()
        self._read_on()

    def _read_on(self) -> None:
        bar = self.verticalScrollBar()
        if self._has_more and self._filter and bar.value() >= max(bar.maximum() - _ROWS_AHEAD, 1):
            self._has_more = False
            find = partial(self._search.find, self._filter, self.rows[-1].id, ROWS_AT_ONCE)
            self._session.fetch(find, self._append)

    def _append(self, rows: list[Record]) -> None:
        self.append(rows)
        self._has_more = len(rows) == ROWS_AT_ONCE
