"""One task's good, known-bad and synthetic scores, under a line that can be dragged."""

import math
from collections.abc import Collection

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from inspector.domain.recipe import ALWAYS_OVER
from inspector.domain.task import LEAST_THRESHOLD, MOST_THRESHOLD, Scores
from inspector.gui import colours
from inspector.gui.widgets.controls import column
from inspector.gui.widgets.plots import themed_plot

# Positions are log2 of the score, so that a factor moves the line as far anywhere.
_LOW, _HIGH, _ALWAYS, _BIN = -1.5, 2.0, 2.3125, 1 / 16
_EDGES = np.arange(_LOW - _BIN, _ALWAYS + 1.5 * _BIN, _BIN)
_TICKS = (0.5, 0.7, 1, 1.5, 2, 3)
_BAR_HEIGHT = 0.72


def binned(scores: Collection[float]) -> NDArray[np.intp]:
    """A bin includes its upper edge, as a threshold passes a score that equals it."""
    values = np.array(list(scores), float)
    places = np.log2(values.clip(2**_LOW, 2 ** (_HIGH + _BIN / 2)).round(6) - 1e-6)
    places[values >= ALWAYS_OVER] = _ALWAYS + _BIN / 2
    return np.histogram(places, _EDGES)[0]


class Histogram(QWidget):
    dragged = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.plot = themed_plot(self.tr("Score, where the calibrated limit is 1"))
        self.plot.hideAxis("left")
        self.plot.setRange(xRange=(_LOW - 0.15, _ALWAYS + 0.25), yRange=(0, 3.1), padding=0)
        ends = [
            (_LOW - _BIN / 2, f"≤{2**_LOW:.2f}"),
            (_HIGH + _BIN / 2, f">{2**_HIGH:g}"),
            (_ALWAYS + _BIN / 2, self.tr("always")),
        ]
        self.plot.getAxis("bottom").setTicks([[(math.log2(t), f"{t:g}") for t in _TICKS] + ends])
        self._rejected = pg.LinearRegionItem(movable=False, brush="#ff6b7812", pen=pg.mkPen(None))
        self.plot.addItem(self._rejected)
        self.lanes = [self._lane(2, 0), self._lane(1, 6), self._lane(0, 3)]
        self.line = pg.InfiniteLine(
            movable=True,
            bounds=(math.log2(LEAST_THRESHOLD), math.log2(MOST_THRESHOLD)),
            pen=pg.mkPen(colours.TEXT, width=2),
            hoverPen=pg.mkPen(colours.ACCENT, width=4),
        )
        self.line.addMarker("<|>", 0.975, 9)
        self.line.setCursor(Qt.CursorShape.SizeHorCursor)
        self.line.sigDragged.connect(lambda: self.dragged.emit(round(2 ** self.line.value(), 2)))
        self.plot.addItem(self.line)
        self.setLayout(column(self.plot))

    def _lane(self, floor: int, series: int) -> tuple[pg.BarGraphItem, pg.TextItem]:
        colour = colours.SERIES[series]
        bars = pg.BarGraphItem(
            x0=_EDGES[:-1], width=_BIN * 0.88, y0=floor, height=0, brush=colour, pen=pg.mkPen(None)
        )
        title = pg.TextItem(color=colour, anchor=(0, 0))
        title.setPos(_LOW - 0.14, floor + 1)
        for item in (pg.InfiniteLine(floor, 0, pg.mkPen(colours.BORDER)), bars, title):
            self.plot.addItem(item)
        return bars, title

    def show_scores(self, scores: Scores) -> None:
        series = (
            (scores.good.values(), self.tr("Good, as if unseen: {0}")),
            (scores.bad.values(), self.tr("Known-bad: {0}")),
            (scores.synthetic, self.tr("Synthetic, by CADIC alone: {0}")),
        )
        for (bars, title), (values, text) in zip(self.lanes, series, strict=True):
            counts = binned(values)
            # A lone example must show beside a tall bar: it is the one that matters.
            heights = np.maximum(counts / counts.max(initial=1), 0.08 * (counts > 0))
            bars.setOpts(height=heights * _BAR_HEIGHT)
            title.setText(text.format(len(values)))

    def show_threshold(self, threshold: float) -> None:
        self.line.setValue(math.log2(threshold))
        self._rejected.setRegion((math.log2(threshold), _ALWAYS + 1))
