"""A shot with its heatmap and outlines, in the frame's own coordinates."""

import cv2
import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsRectItem

from inspector.domain.results import THRESHOLD, ShotResult
from inspector.gui import colours
from inspector.gui.widgets.pixmaps import pixmap
from inspector.imaging.overlay import HEAT_COLOURS, colourise, outlines
from inspector.imaging.pixels import shrink
from inspector.station.pictures import Picture, Rectangle

_ZOOM_MARGIN = 1.5  # Of the box, on each side


class _Frame(pg.ImageItem):  # type: ignore[misc]
    """Averaged down to the screen by OpenCV: pyqtgraph takes 80 ms for 5 MP in colour."""

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self._drawn: tuple[int, QPixmap] | None = None

    def clear(self) -> None:
        self._drawn = None
        super().clear()

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.image is None or not (scale := abs(painter.deviceTransform().m11())):
            return
        step = max(1, int(1 / scale))
        if not self._drawn or self._drawn[0] != step:
            self._drawn = step, pixmap(np.asarray(shrink(self.image, step, step), np.uint8))
        shown = self._drawn[1]
        area = QRectF(0, 0, shown.width() * step, shown.height() * step)
        painter.drawPixmap(area, shown, QRectF(shown.rect()))


class HeatmapView(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.setBackground(colours.CANVAS)
        self._view = self.addViewBox(lockAspect=True, invertY=True, enableMenu=False)
        self.frame = _Frame()
        self.heat = pg.ImageItem(axisOrder="row-major")
        self._view.addItem(self.frame)
        self._view.addItem(self.heat)
        self.outlines: list[QGraphicsRectItem] = []
        self._area = QRectF()
        self._is_raw = self._is_on_defect = False
        self._add_colour_bar()

    def _add_colour_bar(self) -> None:
        low, high = HEAT_COLOURS[0][0], HEAT_COLOURS[-1][0]
        ramp = colourise(np.linspace(low, high, 256, dtype=np.float32)[:, None])
        ramp[..., 3] = ramp[..., 3] * (255 / ramp[..., 3].max())
        scale = pg.ImageItem(ramp, axisOrder="row-major", levels=(0, 255))
        scale.setRect(0, low, 1, high - low)
        bar = self.addViewBox(enableMouse=False, enableMenu=False)
        bar.addItem(scale)
        bar.setRange(xRange=(0, 1), yRange=(low - 0.02, high + 0.02), padding=0)
        bar.setFixedWidth(14)
        axis = pg.AxisItem("right", linkView=bar, pen=colours.CANVAS, textPen=colours.MUTED)
        ticks = [(value, f"{value:.1f}") for value in (low, 1.5, high)]
        axis.setTicks([[*ticks, (THRESHOLD, self.tr("limit"))]])
        self.addItem(axis)

    def clear_shot(self) -> None:
        self.frame.clear()
        self.heat.clear()
        while self.outlines:
            self._view.removeItem(self.outlines.pop())

    def show_shot(self, picture: Picture | None, shot: ShotResult | None = None) -> None:
        self.clear_shot()
        if picture is None:
            return
        area = QRectF(0, 0, *picture.frame_size)
        self.frame.setImage(picture.pixels, levels=(0, 255), rect=area)
        if shot and shot.heat is not None:
            smooth = cv2.resize(colourise(shot.heat), None, fx=2, fy=2)
            self.heat.setImage(smooth, levels=(0, 255), rect=area)
        for box, colour in outlines(shot, picture.frame_size) if shot else ():
            outline = QGraphicsRectItem(QRectF(*box))
            outline.setPen(pg.mkPen(colour, width=2))
            outline.setVisible(not self._is_raw)
            self._view.addItem(outline)
            self.outlines.append(outline)
        if area != self._area:  # Else the operator's zoom stays.
            self._area = area
            self.fit()

    def show_raw(self, raw: bool) -> None:
        self._is_raw = raw
        for layer in (self.heat, *self.outlines):
            layer.setVisible(not raw)

    def fit(self) -> None:
        self._is_on_defect = False
        if not self._area.isEmpty():
            self._view.setRange(self._area, padding=0.01)

    def zoom_to(self, box: Rectangle) -> None:
        self._is_on_defect = True
        self._view.setRange(QRectF(*box), padding=_ZOOM_MARGIN if box[2] < 200 else 0.05)

    def move_with(self, other: HeatmapView) -> None:
        """Zooming or dragging either view moves both."""
        self._view.setXLink(other._view)
        self._view.setYLink(other._view)

    def leave_defect(self) -> None:
        """The next unit's defects lie elsewhere."""
        if self._is_on_defect:
            self.fit()

    @property
    def shown_area(self) -> QRectF:
        return QRectF(self._view.viewRect())
