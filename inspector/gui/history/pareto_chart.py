"""Defects by kind, the commonest first."""

from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from inspector.gui import colours
from inspector.gui.widgets.controls import column
from inspector.gui.widgets.plots import themed_plot
from inspector.gui.wording import said

_LEAST_ROWS = 5  # So that a lone bar does not fill the card
_ROOM_FOR_FIGURES = 1.45
_LONGEST_NAME = 20


class ParetoChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._plot = themed_plot()
        self._plot.hideAxis("bottom")
        self._plot.invertY()
        self._plot.getAxis("left").setStyle(tickLength=0, tickTextOffset=8)
        self._plot.getAxis("left").setTextPen(colours.TEXT)
        self.figures: list[pg.TextItem] = []
        self.setLayout(column(self._plot))

    def show_kinds(self, rows: Sequence[tuple[str, int, float]], tints: Mapping[str, str]) -> None:
        self._plot.clear()
        self.figures = []
        for place, (kind, count, share) in enumerate(rows):
            bar = pg.BarGraphItem(x0=0, y=[place], width=[count], height=0.62, brush=tints[kind])
            bar.setOpts(pen=pg.mkPen(None))
            figure = pg.TextItem(f"{count:,}   Σ {share:.0%}", colours.MUTED, anchor=(0, 0.5))
            figure.setPos(count, place)
            self._plot.addItem(bar)
            self._plot.addItem(figure)
            self.figures.append(figure)
        names = [(place, said(kind)[:_LONGEST_NAME]) for place, (kind, _, _) in enumerate(rows)]
        self._plot.getAxis("left").setTicks([names])
        self._plot.setXRange(0, _ROOM_FOR_FIGURES * (rows[0][1] if rows else 1), padding=0)
        self._plot.setYRange(-0.5, max(len(rows), _LEAST_ROWS) - 0.5, padding=0)
