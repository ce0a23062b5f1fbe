"""Every unit that was inspected, to be searched, looked at, replayed and exported."""

from functools import partial

from PySide6.QtWidgets import QSplitter, QStackedWidget

from inspector.domain.results import Verdict
from inspector.gui.history.export_bar import ExportBar
from inspector.gui.history.filter_bar import FilterBar
from inspector.gui.history.live_page import LivePage
from inspector.gui.history.record_table import RecordTable
from inspector.gui.history.record_view import RecordView
from inspector.gui.session import Session
from inspector.gui.widgets.controls import card, column, row
from inspector.gui.widgets.labels import caption, empty_note, plain_label
from inspector.gui.wording import said, verdict_text
from inspector.workspace.history_search import HistorySearch


class HistoryPage(LivePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._search = search = HistorySearch(session.station.workspace.database.connection)
        self._products: list[str] = []
        self.filters, self.table = FilterBar(), RecordTable(session, search)
        self.detail, self.nothing = RecordView(session, search), empty_note("")
        self.exports = ExportBar(session, lambda: self.filters.filter)
        self.counts, self.warning = (
            plain_label(role="note", wrap=False),
            plain_label(role="warning"),
        )
        self._body = QStackedWidget()
        self._lay_out()
        self.filters.changed.connect(self._filter_changed)
        self.table.chosen.connect(self.detail.show_record)
        self.table.clicked.connect(lambda: self.detail.show_record(self.table.current))
        self.table.listed.connect(self._show_listing)

    def _lay_out(self) -> None:
        sides = QSplitter(childrenCollapsible=False, handleWidth=14)
        sides.addWidget(card("", (self.table, 1)))
        sides.addWidget(card("", (self.detail, 1)))
        self.table.setMinimumWidth(420)
        sides.setSizes([4500, 5500])
        self._body.addWidget(self.nothing)
        self._body.addWidget(sides)
        title = row(
            caption(self.tr("History"), "title"), (self.counts, 1), self.exports, spacing=18
        )
        self.setLayout(column(title, self.filters, self.warning, (self._body, 1)))

    def refresh(self) -> None:
        self._look()
        self.detail.refresh()
        self.session.fetch(self._search.products, self._offer_products)
        fault = self.session.station.image_keeper.fault
        self.warning.setText(self.tr("Images are not being kept: {0}").format(said(fault)[:200]))
        self.warning.setVisible(bool(fault))

    def end(self) -> None:
        super().end()
        self.exports.worker.end()

    def _filter_changed(self) -> None:
        self.counts.clear()
        self._look()

    def _look(self) -> None:
        wanted = self.filters.filter
        self.table.look_for(wanted)
        self.session.fetch(partial(self._search.counts, wanted), self._show_counts)

    def _offer_products(self, names: list[str]) -> None:
        if names != self._products:  # Or the list would jump while it is open.
            self._products = names
            self.filters.offer_products(names)

    def _show_listing(self) -> None:
        has_rows = bool(self.table.rows)
        self._body.setCurrentIndex(has_rows)
        self.exports.allow(has_rows)
        self.nothing.setText(
            self.tr("No record matches this search.")
            if self.filters.filter.of_rows()
            else self.tr("No unit has been inspected yet. Each one will be listed here.")
        )

    def _show_counts(self, counts: dict[Verdict, int]) -> None:
        parts = [self.tr("Records: {0:,}").format(sum(counts.values()))]
        parts += [f"{verdict_text(verdict)} {n:,}" for verdict, n in counts.items() if n]
        self.counts.setText("     ".join(parts))
