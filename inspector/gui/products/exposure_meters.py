"""The histogram, the saturated share and the focus aid."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QProgressBar, QWidget

from inspector.domain.recipe import MOST_SATURATED
from inspector.gui import colours
from inspector.gui.widgets.controls import button, card, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.plots import themed_plot
from inspector.gui.widgets.styling import set_style_role
from inspector.imaging.exposure_aids import BINS, ExposureAids

_HEIGHT = 132


class ExposureMeters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_HEIGHT)
        plot = themed_plot()
        plot.hideAxis("left")
        plot.hideAxis("bottom")
        plot.setRange(xRange=(0, BINS), yRange=(0, 1), padding=0)
        self.histogram = pg.PlotCurveItem(
            np.arange(BINS + 1), np.zeros(BINS), stepMode="center", fillLevel=0
        )
        self.histogram.setPen(colours.ACCENT)
        self.histogram.setBrush(colours.ACCENT)
        plot.addItem(self.histogram)
        self.saturated, self.sharpness = plain_label(role="note"), plain_label(role="note")
        self.focus = QProgressBar(textVisible=False)
        self.again = button(self.tr("Reset"), self.reset, "flat")
        hint = plain_label(self.tr("Turn the lens until the bar peaks."), "note")
        exposure = card(self.tr("Histogram"), (plot, 1), self.saturated)
        focus = card(self.tr("Focus"), hint, self.focus, row((self.sharpness, 1), self.again))
        self.setLayout(row((exposure, 1), (focus, 1)))
        self._best = 0.0

    def reset(self) -> None:
        self._best = 0

    def show_aids(self, aids: ExposureAids) -> None:
        heights = np.sqrt(aids.histogram / aids.histogram.max())  # So that small shares show
        self.histogram.setData(np.arange(BINS + 1), heights, stepMode="center")
        is_over = aids.saturated > MOST_SATURATED
        text = self.tr("{0:.1%} saturated: too bright") if is_over else self.tr("{0:.1%} saturated")
        self.saturated.setText(text.format(aids.saturated))
        set_style_role(self.saturated, "fault" if is_over else "note")
        self._best = max(self._best, aids.sharpness)
        share = aids.sharpness / self._best if self._best else 0
        self.focus.setValue(round(share * 100))
        self.sharpness.setText(self.tr("{0:.0%} of the best so far").format(share))
