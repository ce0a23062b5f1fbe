"""A picture that the wheel zooms and a drag moves."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from inspector.gui import colours
from inspector.gui.widgets.pixmaps import pixmap
from inspector.station.pictures import Picture

_NOTCH, _NOTCH_ZOOM, _MOST_SCALE = 120, 1.25, 32
_MARGIN = 0.97


class PictureView(QWidget):
    def __init__(self, note: str = "") -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.picture: Picture | None = None
        self._note, self._pixmap, self._frame = note, QPixmap(), QRectF(0, 0, 1, 1)
        self._zoom, self._centre = 1.0, QPointF()
        self._held: QPointF | None = None

    def show_picture(self, picture: Picture | None) -> None:
        self.picture, self._pixmap = picture, pixmap(picture.pixels) if picture else QPixmap()
        if picture and QSizeF(*picture.frame_size) != self._frame.size():  # Else the zoom stays.
            self._frame = QRectF(0, 0, *picture.frame_size)
            self.fit()
        self.update()

    def show_note(self, note: str) -> None:
        """In place of the picture."""
        self._note = note
        self.show_picture(None)

    def fit(self) -> None:
        self._zoom, self._centre = 1.0, self._frame.center()
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        fixed = self.in_frame(about)
        self._zoom = max(1.0, self._zoom * min(factor, _MOST_SCALE / self.scale))
        self._put(fixed, about)

    @property
    def scale(self) -> float:
        fitting = min(self.width() / self._frame.width(), self.height() / self._frame.height())
        return max(fitting, 1e-6) * _MARGIN * self._zoom

    def in_frame(self, point: QPointF) -> QPointF:
        return self._centre + (point - QRectF(self.rect()).center()) / self.scale

    def on_screen(self, point: QPointF) -> QPointF:
        return QRectF(self.rect()).center() + (point - self._centre) * self.scale

    def draw_over(self, painter: QPainter) -> None:
        """For what lies on the picture."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.CANVAS))
            if self.picture is None:
                painter.setPen(QColor(colours.MUTED))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(24, 0, -24, 0), flags, self._note)
                return
            corners = map(self.on_screen, (self._frame.topLeft(), self._frame.bottomRight()))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.scale < 3)
            painter.drawPixmap(QRectF(*corners), self._pixmap, QRectF(self._pixmap.rect()))
            self.draw_over(painter)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(_NOTCH_ZOOM ** (event.angleDelta().y() / _NOTCH), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.in_frame(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._put(self._held, event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def _put(self, of_frame: QPointF, at: QPointF) -> None:
        centre = self._centre + of_frame - self.in_frame(at)
        self._centre = QPointF(
            min(max(centre.x(), 0), self._frame.width()),
            min(max(centre.y(), 0), self._frame.height()),
        )
        if self._zoom == 1:
            self._centre = self._frame.center()
        self.update()
