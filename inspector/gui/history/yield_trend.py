"""First-pass yield, by the hour or the day."""

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from inspector.gui import colours
from inspector.gui.widgets.controls import column
from inspector.gui.widgets.plots import themed_plot
from inspector.workspace.history_statistics import Statistics

_MOST_TICKS = 8
_LEAST_RANGE = 5  # Percentage points


class YieldTrend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._plot = themed_plot()
        self._plot.showGrid(y=True, alpha=0.5)
        self._plot.getAxis("left").setWidth(52)
        self.curve = self._plot.plot(
            pen=pg.mkPen(colours.ACCENT, width=2),
            symbol="o",
            symbolSize=7,
            symbolPen=None,
            symbolBrush=colours.ACCENT,
            antialias=True,
        )
        self.setLayout(column(self._plot))

    def show_trend(self, found: Statistics) -> None:
        """Steps without production are left out, so that weekends and nights take no room."""
        yields = [100 * (step.output.first_pass_yield or 0) for step in found.trend]
        self.curve.setData(range(len(yields)), yields)
        form = "%Y-%m-%d" if found.days_a_step else "%m-%d %H:%M"
        dates = [(n, step.start.astimezone().strftime(form)) for n, step in enumerate(found.trend)]
        gap = len(dates) // _MOST_TICKS + 1
        self._plot.getAxis("bottom").setTicks([dates[gap // 2 : len(dates) - gap // 3 : gap]])
        lost = max(100 - min(yields, default=100), _LEAST_RANGE)
        step = next(step for step in (1, 2, 5, 10, 20) if lost <= 5 * step)
        ticks = [(value, f"{value}%") for value in range(100, 99 - 5 * step, -step)]
        self._plot.getAxis("left").setTicks([ticks])
        self._plot.setXRange(-0.5, len(yields) - 0.5, padding=0.01)
        self._plot.setYRange(100 - 5 * step, 100, padding=0.08)
