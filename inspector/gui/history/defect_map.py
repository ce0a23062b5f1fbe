"""Where in the frame the defects were."""

from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsRectItem, QWidget

from inspector.domain.recipe import Recipe
from inspector.gui import colours
from inspector.gui.widgets.controls import column
from inspector.gui.widgets.plots import themed_plot

_FEW = 300  # More dots than this are drawn smaller and fainter, so that clusters stand out.


class DefectMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._plot = themed_plot()
        self._plot.setAspectLocked()
        self._plot.invertY()
        self._frame, self._active = QGraphicsRectItem(), QGraphicsRectItem()
        self._frame.setBrush(QColor(colours.CANVAS))
        for outline, colour in ((self._frame, colours.BORDER), (self._active, colours.MUTED)):
            outline.setPen(pg.mkPen(colour))
            self._plot.addItem(outline)
        self.dots: dict[str, pg.ScatterPlotItem] = {}
        self.setLayout(column(self._plot))

    def show_defects(
        self,
        positions: Sequence[tuple[str, int, int]],
        tints: Mapping[str, str],
        recipe: Recipe | None,
    ) -> None:
        while self.dots:
            self._plot.removeItem(self.dots.popitem()[1])
        size, opacity = (9, 220) if len(positions) <= _FEW else (5, 150)
        for kind, tint in tints.items():
            if points := [(x, y) for one, x, y in positions if one == kind]:
                (colour := QColor(tint)).setAlpha(opacity)
                self.dots[kind] = pg.ScatterPlotItem(pos=points, size=size, pen=None, brush=colour)
                self._plot.addItem(self.dots[kind])
        width, height = (recipe and recipe.frame_size) or (1, 1)
        width = max([width, *(x for _, x, _ in positions)])
        height = max([height, *(y for _, _, y in positions)])
        self._frame.setRect(0, 0, width, height)
        box = recipe.geometry.active if recipe and recipe.geometry else None
        self._active.setRect(QRectF(box.x, box.y, box.width, box.height) if box else QRectF())
        for side, end in (("bottom", width), ("left", height)):
            self._plot.getAxis(side).setTicks([[(at, str(at)) for at in (0, end // 2, end)]])
        self._plot.setRange(self._frame.rect(), padding=0.05)
