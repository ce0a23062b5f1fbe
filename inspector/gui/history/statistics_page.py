"""How production went: counts, yield, and which defects were found where."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from inspector.domain.results import Verdict
from inspector.gui import colours
from inspector.gui.history.defect_map import DefectMap
from inspector.gui.history.export_bar import ExportBar
from inspector.gui.history.live_page import LivePage
from inspector.gui.history.pareto_chart import ParetoChart
from inspector.gui.history.period_picker import PeriodPicker
from inspector.gui.history.yield_trend import YieldTrend
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, card, column, row
from inspector.gui.widgets.labels import caption, empty_note, plain_label
from inspector.gui.wording import verdict_text
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_search import HistorySearch, Record
from inspector.workspace.history_statistics import Output, Statistics, pareto, statistics


class StatisticsPage(LivePage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._connection = session.station.workspace.database.connection
        self._products: list[str] = []
        self.product, self.period = Choice(letters=20), PeriodPicker()
        self.lot = QLineEdit(placeholderText=self.tr("Lot"), clearButtonEnabled=True)
        self.exports = ExportBar(session, lambda: self.filter)
        self.trend, self.pareto, self.map = YieldTrend(), ParetoChart(), DefectMap()
        self._titles = {
            "yield": self.tr("First-pass yield"),
            "units": self.tr("First tests"),
            **{verdict.value: verdict_text(verdict) for verdict in Verdict},
            "retests": self.tr("Retests"),
        }
        self.figures = {name: plain_label(role="figure", wrap=False) for name in self._titles}
        self.trend_title = plain_label(role="heading", wrap=False)
        self.map_title = plain_label(role="heading", wrap=False)
        self.nothing = empty_note("")
        self.no_defects = empty_note(self.tr("No defect was found at these first tests."))
        self._body, self._defects = QStackedWidget(), QStackedWidget()
        self._lay_out()
        self.product.currentIndexChanged.connect(self._look)
        self.lot.textChanged.connect(self._look)
        self.period.changed.connect(self._look)

    def _lay_out(self) -> None:
        tiles = []
        for name, title in self._titles.items():
            label = plain_label(title, "note", wrap=False)
            if colour := colours.NAMED.get(name.lower()):
                label.setStyleSheet(f"color: {colour}")
            tiles.append((card("", column(label, self.figures[name], spacing=0)), 1))
        defects, charts = QWidget(), QWidget()
        kinds = card(self.tr("Defects by kind, with their cumulative share"), (self.pareto, 1))
        defects.setLayout(row((kinds, 1), (card("", self.map_title, (self.map, 1)), 1)))
        self._defects.addWidget(card("", self.no_defects))
        self._defects.addWidget(defects)
        trend = card("", self.trend_title, (self.trend, 1))
        charts.setLayout(column(row(*tiles), (trend, 2), (self._defects, 3)))
        self._body.addWidget(self.nothing)
        self._body.addWidget(charts)
        self.lot.setFixedWidth(200)
        heading = row(caption(self.tr("Statistics"), "title"), None, self.exports)
        filters = row(self.product, self.lot, self.period, None)
        self.setLayout(column(heading, filters, (self._body, 1)))

    @property
    def filter(self) -> Filter:
        since, until = self.period.period
        return Filter(None, self.lot.text().strip(), self.product.value, since=since, until=until)

    def refresh(self) -> None:
        search = HistorySearch(self._connection)
        self.session.fetch(lambda: (search.products(), search.find(Filter(), most=1)), self._offer)

    def end(self) -> None:
        super().end()
        self.exports.worker.end()

    def _offer(self, found: tuple[list[str], list[Record]]) -> None:
        """At first, the product that was inspected last."""
        (names, latest), chosen = found, self.product.value
        if names != self._products:
            self._products = names
            with QSignalBlocker(self.product):
                self.product.offer(zip(names, names, strict=True))
                self.product.choose(chosen or latest[0].product)
        for control in (self.product, self.lot, self.period):
            control.setEnabled(bool(names))
        self._look()

    def _look(self) -> None:
        self.session.fetch(partial(statistics, self._connection, self.filter), self._show)

    def _show(self, found: Statistics) -> None:
        has_any = bool(found.output.units or found.output.retests)
        self._body.setCurrentIndex(has_any)
        self.exports.allow(has_any)
        self.nothing.setText(
            self.tr("Nothing was produced of this product in this lot and period.")
            if self._products
            else self.tr("No unit has been inspected yet. Yield and defects will be shown here.")
        )
        self._show_figures(found.output)
        titles = {0: self.tr("First-pass yield by the hour"), 1: self.tr("First-pass yield by day")}
        longer = self.tr("First-pass yield in steps of {0} days").format(found.days_a_step)
        self.trend_title.setText(titles.get(found.days_a_step, longer))
        self.trend.show_trend(found)
        self._show_defects(found)

    def _show_figures(self, output: Output) -> None:
        counts = {"units": output.units, "retests": output.retests}
        for name, count in (counts | {v.value: output.first_tests[v] for v in Verdict}).items():
            self.figures[name].setText(f"{count:,}")
        share = output.first_pass_yield
        self.figures["yield"].setText("–" if share is None else f"{share:.2%}")

    def _show_defects(self, found: Statistics) -> None:
        rows, series = pareto(found.kinds), colours.SERIES
        tints = {kind: series[min(n, len(series) - 1)] for n, (kind, _, _) in enumerate(rows)}
        self._defects.setCurrentIndex(bool(rows))
        self.pareto.show_kinds(rows, tints)
        recipe = self.session.models.products.get(self.product.value)
        self.map.show_defects(found.positions, tints, recipe)
        self.map_title.setText(
            self.tr("Positions of the latest {0:,} defects, in pixels").format(len(found.positions))
            if len(found.positions) < found.kinds.total()
            else self.tr("Positions of the defects, in pixels")
        )
