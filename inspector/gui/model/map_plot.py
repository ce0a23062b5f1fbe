"""The coreset's entries in two dimensions, coloured by task."""

from collections.abc import Mapping

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from inspector.gui.widgets.controls import column
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.plots import themed_plot
from inspector.gui.wording import said
from inspector.gui.worker import Worker
from inspector.station.coreset_map import CoresetMap, map_coreset
from inspector.station.coreset_use import CoresetUse

Marker = tuple[str, str]  # A colour, and one of pyqtgraph's symbols


class MapPlot(QWidget):
    """Has its own worker, so that a map holds up no change, and keeps each map that it made."""

    def __init__(self) -> None:
        super().__init__()
        self._maps: dict[str, CoresetMap] = {}  # By the model file's checksum
        self._use: CoresetUse | None = None
        self._mapping: str | None = None
        self._markers: Mapping[int, Marker] = {}
        self._highlighted: int | None = None
        self.clusters: dict[int, pg.ScatterPlotItem] = {}
        self._plot, self.note = themed_plot(), plain_label(role="note")
        self._plot.hideAxis("left")
        self._plot.hideAxis("bottom")
        self.setLayout(column((self._plot, 1), self.note))
        self.worker = Worker(self)
        self.worker.progressed.connect(self._show_progress)
        self.worker.produced.connect(self._keep)
        self.worker.failed.connect(self._show_fault)
        self.worker.finished.connect(self._go_on)

    def show_coreset(self, use: CoresetUse | None, markers: Mapping[int, Marker]) -> None:
        self._use, self._markers = use, markers
        self._plot.clear()
        self.clusters = {}
        self.note.clear()
        if self._mapping not in (None, self._wanted):
            self.worker.stop.set()
        if use and self._wanted in self._maps:
            self._draw(self._maps[use.version.sha256], use)
        elif use and self._mapping is None:
            self._begin(use)

    def highlight(self, task: int | None) -> None:
        self._highlighted = task
        for own, cluster in self.clusters.items():
            cluster.setOpacity(1 if task in (None, own) else 0.12)

    @property
    def _wanted(self) -> str | None:
        return self._use.version.sha256 if self._use else None

    def _begin(self, use: CoresetUse) -> None:
        self._mapping, worker = use.version.sha256, self.worker
        worker.begin(lambda: worker.produced.emit(map_coreset(use.shared, worker.report)))

    def _keep(self, made: CoresetMap) -> None:
        assert self._mapping
        self._maps[self._mapping] = made

    def _go_on(self) -> None:
        has_failed = self._mapping not in self._maps and not self.worker.stop.is_set()
        self._mapping = None
        if not has_failed:
            self.show_coreset(self._use, self._markers)

    def end(self) -> None:
        self._use = None
        self.worker.end()

    def _show_progress(self, _: str, done: int, total: int) -> None:
        if self._mapping == self._wanted:
            self.note.setText(self.tr("Laying out the map: {0:.0%}").format(done / total))

    def _show_fault(self, cause: str) -> None:
        if not self.worker.stop.is_set():
            self.note.setText(said(cause))

    def _draw(self, made: CoresetMap, use: CoresetUse) -> None:
        for task, (colour, symbol) in self._markers.items():
            points = made.points[made.tasks == task]
            self.clusters[task] = pg.ScatterPlotItem(
                *points.T, size=7, pen=None, brush=pg.mkBrush(colour), symbol=symbol
            )
            self._plot.addItem(self.clusters[task])
        self.highlight(self._highlighted)
        drawn = (
            self.tr("t-SNE of all {0:,} entries.")
            if len(made.points) == use.filled
            else self.tr("t-SNE of a sample: {0:,} of {1:,} entries, with small tasks favoured.")
        ).format(len(made.points), use.filled)
        caveat = self.tr("Near points are alike; the gaps between clusters mean little.")
        self.note.setText(f"{drawn}\n{caveat}")
