"""The reference picture, with boxes that are dragged out, moved and resized."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from inspector.domain.geometry import Box
from inspector.gui import colours
from inspector.gui.products.picture_view import PictureView
from inspector.gui.wording import said
from inspector.station.drawing import Drawing, Purpose, Shape

SHAPE_COLOURS = {
    Purpose.REGION: colours.SERIES[2],
    Purpose.ZONE: colours.SERIES[0],
    Purpose.MASK: colours.SERIES[1],
}
_LINE_COLOUR = colours.SERIES[4]
_REACH, _HANDLE = 7, 4  # On the screen
_Cursor = Qt.CursorShape


class Tool(Enum):
    SELECT = auto()
    LINE = auto()


def shape_title(shape: Shape) -> str:
    return f"{said(shape.purpose).capitalize()} {shape.name}".strip()


class DrawingCanvas(PictureView):
    changed = Signal()  # A shape, the choice of one, or the line
    drawn = Signal()  # The tool has been used.

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.drawing: Drawing | None = None
        self.tool: Tool | Purpose = Tool.SELECT
        self.chosen: Shape | None = None
        self.line: QLineF | None = None
        self._drag: Callable[[QPointF], None] | None = None

    def show_drawing(self, drawing: Drawing | None) -> None:
        self.drawing, self.line = drawing, None
        self.show_picture(drawing.backdrop.picture if drawing else None)
        self.choose(None)

    def choose(self, shape: Shape | None) -> None:
        self.chosen = shape
        self.update()
        self.changed.emit()

    def delete_chosen(self) -> None:
        if self.drawing and self.chosen:
            self.drawing.shapes.remove(self.chosen)
            self.choose(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not self._drag:
            self.delete_chosen()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.drawing and event.button() is Qt.MouseButton.LeftButton:
            self._drag = self._begin_drag(self.drawing, event.position())
        if not self._drag:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag(self.in_frame(event.position()))
            self.choose(self.chosen)
        else:
            self.setCursor(self._cursor_at(event.position()))
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragging, self._drag = self._drag, None
        super().mouseReleaseEvent(event)
        if was_dragging and (self.line if self.tool is Tool.LINE else self.chosen):
            self.drawn.emit()

    def _begin_drag(self, drawing: Drawing, at: QPointF) -> Callable[[QPointF], None] | None:
        start, tool = self.in_frame(at), self.tool
        edges = self._edges_at(at) if tool is Tool.SELECT else []
        if not edges:
            self.choose(self._shape_at(at) if tool is Tool.SELECT else None)
        shape = self.chosen
        box = shape.box if shape else None

        def drag(point: QPointF) -> None:
            if not (edges or self.chosen) and QLineF(start, point).length() * self.scale < _REACH:
                return  # A click draws nothing.
            if tool is Tool.LINE:
                self.line = QLineF(start, point)
            elif isinstance(tool, Purpose):
                drawn = drawing.box_between(start.x(), start.y(), point.x(), point.y())
                self.chosen = self.chosen or drawing.add(tool, drawn)
                self.chosen.box = drawn
            elif shape and box and edges:
                sides = [*map(float, (box.x, box.y, box.span(0)[1], box.span(1)[1]))]
                for edge in edges:
                    sides[edge] = point.y() if edge % 2 else point.x()
                shape.box = drawing.box_between(*sides)
            elif shape and box:
                shape.box = drawing.moved(box, point.x() - start.x(), point.y() - start.y())

        return drag if shape or tool is not Tool.SELECT else None

    def _rectangle(self, box: Box) -> QRectF:
        corners = QPointF(box.x, box.y), QPointF(box.span(0)[1], box.span(1)[1])
        return QRectF(*map(self.on_screen, corners))

    def _is_near(self, shape: Shape, at: QPointF) -> bool:
        return self._rectangle(shape.box).adjusted(-_REACH, -_REACH, _REACH, _REACH).contains(at)

    def _shape_at(self, at: QPointF) -> Shape | None:
        """The smallest, so that a box within another can be reached."""
        shapes = self.drawing.shapes if self.drawing else []
        near = (shape for shape in shapes if self._is_near(shape, at))
        return min(near, key=lambda shape: shape.box.width * shape.box.height, default=None)

    def _edges_at(self, at: QPointF) -> list[int]:
        """Of the chosen shape, counted left, top, right, bottom."""
        if not (self.chosen and self._is_near(self.chosen, at)):
            return []
        area = self._rectangle(self.chosen.box)
        sides = (area.left(), area.top(), area.right(), area.bottom())
        away = [abs(side - (at.y() if n % 2 else at.x())) for n, side in enumerate(sides)]
        nearer = (min(pair, key=away.__getitem__) for pair in ((0, 2), (1, 3)))
        return [edge for edge in nearer if away[edge] <= _REACH]

    def _cursor_at(self, at: QPointF) -> Qt.CursorShape:
        if self.tool is not Tool.SELECT:
            return _Cursor.CrossCursor
        match self._edges_at(at):
            case [across, down]:
                return _Cursor.SizeFDiagCursor if down == across + 1 else _Cursor.SizeBDiagCursor
            case [edge]:
                return _Cursor.SizeVerCursor if edge % 2 else _Cursor.SizeHorCursor
        return _Cursor.SizeAllCursor if self._shape_at(at) else _Cursor.ArrowCursor

    def draw_over(self, painter: QPainter) -> None:
        assert self.drawing
        painter.setPen(QPen(QColor(SHAPE_COLOURS[Purpose.REGION]), 2, Qt.PenStyle.DotLine))
        painter.drawRect(self._rectangle(self.drawing.backdrop.geometry.active))
        for shape in self.drawing.shapes:
            self._draw_shape(painter, shape)
        if self.line:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ends = self.on_screen(self.line.p1()), self.on_screen(self.line.p2())
            for colour, width in ((colours.CANVAS, 4), (_LINE_COLOUR, 2)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawLine(*ends)
                for end in ends:
                    painter.drawEllipse(end, _HANDLE, _HANDLE)

    def _draw_shape(self, painter: QPainter, shape: Shape) -> None:
        area, colour = self._rectangle(shape.box), QColor(SHAPE_COLOURS[shape.purpose])
        if shape.purpose is Purpose.MASK:
            painter.fillRect(area, QColor(colour.red(), colour.green(), colour.blue(), 90))
        painter.setPen(QPen(colour, 2))
        painter.drawRect(area)
        title, metrics = shape_title(shape), painter.fontMetrics()
        tag = QRectF(0, 0, metrics.horizontalAdvance(title) + 10, metrics.height())
        tag.moveBottomLeft(area.topLeft() - QPointF(1, 0))
        painter.fillRect(tag, colour)
        painter.setPen(QColor(colours.CANVAS))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, title)
        if shape is self.chosen:
            for corner in (area.topLeft(), area.topRight(), area.bottomLeft(), area.bottomRight()):
                handle = QRectF(corner, corner).adjusted(-_HANDLE, -_HANDLE, _HANDLE, _HANDLE)
                painter.fillRect(handle, QColor(colours.TEXT))
                painter.drawRect(handle)
