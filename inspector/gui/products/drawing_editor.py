"""Drawing a panel's region, masks, zones and scale."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QButtonGroup,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from inspector.gui.products.box_fields import BoxFields
from inspector.gui.products.drawing_canvas import SHAPE_COLOURS, DrawingCanvas, Tool, shape_title
from inspector.gui.products.scale_fields import ScaleFields
from inspector.gui.products.step import SIDE_WIDTH
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.station.drawing import Drawing, Purpose

_ZOOM = 1.5


class DrawingEditor(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.canvas, self.scale, self.box = DrawingCanvas(), ScaleFields(), BoxFields()
        self.hint, self.shapes = plain_label(role="note"), QListWidget()
        self.hint.setFixedHeight(36)
        self.shapes.setMinimumHeight(56)
        self.name = QLineEdit(placeholderText=self.tr("The zone's name"), maxLength=40)
        self.delete = button(self.tr("Delete"), self.canvas.delete_chosen)
        self.tools: dict[Tool | Purpose, QPushButton] = {}
        group = QButtonGroup(self)
        for tool, (title, _) in self._tool_words().items():
            self.tools[tool] = button(title, partial(self._use, tool))
            self.tools[tool].setCheckable(True)
            group.addButton(self.tools[tool])
        self.zoom_in = button("+", partial(self.canvas.zoom, _ZOOM))
        self.zoom_out = button("–", partial(self.canvas.zoom, 1 / _ZOOM))
        self.fit = button(self.tr("Fit"), self.canvas.fit)
        tools = row(*self.tools.values(), None, self.zoom_out, self.zoom_in, self.fit, spacing=6)
        boxes = card(self.tr("Boxes"), (self.shapes, 1), self.box, row((self.name, 1), self.delete))
        scale = card(self.tr("Scale"), self.scale)
        for one in (boxes, scale):
            one.setFixedWidth(SIDE_WIDTH)
        picture = column(tools, (self.canvas, 1), self.hint, spacing=6)
        self.setLayout(row((picture, 1), column((boxes, 1), scale)))
        self.canvas.changed.connect(self._show_shapes)
        self.canvas.drawn.connect(self._drawn)
        self.shapes.currentRowChanged.connect(self._choose)
        self.box.edited.connect(self._set_box)
        self.name.textEdited.connect(self._set_name)
        self.show_drawing(None)

    def show_drawing(self, drawing: Drawing | None) -> None:
        self.canvas.show_drawing(drawing)
        self.scale.show_drawing(drawing)
        self.setEnabled(drawing is not None)
        self._use(Tool.SELECT)

    def _tool_words(self) -> dict[Tool | Purpose, tuple[str, str]]:
        return {
            Tool.SELECT: (
                self.tr("Select"),
                self.tr(
                    "Drag a box to move it, or its edge to resize it. The dotted outline is the "
                    "active area that was found. Boxes move with the panel."
                ),
            ),
            Purpose.REGION: (
                self.tr("Region"),
                self.tr("Drag out zone A, to be inspected in place of the area that was found."),
            ),
            Purpose.MASK: (
                self.tr("Mask"),
                self.tr("Drag over what is neither learned nor scored, such as a serial label."),
            ),
            Purpose.ZONE: (
                self.tr("Zone"),
                self.tr(
                    "Drag out a zone for the grading table. "
                    "Zone B lies under zone A, and any other on top of it."
                ),
            ),
            Tool.LINE: (
                self.tr("Ruler"),
                self.tr("Drag along a known length, then type that length."),
            ),
        }

    def _use(self, tool: Tool | Purpose) -> None:
        self.canvas.tool = tool
        self.tools[tool].setChecked(True)
        self.hint.setText(self._tool_words()[tool][1])

    def _drawn(self) -> None:
        if self.canvas.tool is Tool.LINE and self.canvas.line:
            self.scale.use_line(self.canvas.line.length())
        self._use(Tool.SELECT)

    def _show_shapes(self) -> None:
        drawing, chosen = self.canvas.drawing, self.canvas.chosen
        with QSignalBlocker(self.shapes):
            self.shapes.clear()
            for shape in drawing.shapes if drawing else ():
                item = QListWidgetItem(shape_title(shape), self.shapes)
                item.setForeground(QColor(SHAPE_COLOURS[shape.purpose]))
                if shape is chosen:
                    self.shapes.setCurrentItem(item)
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self.canvas.chosen
        self.box.setEnabled(bool(chosen))
        self.delete.setEnabled(bool(chosen))
        self.name.setEnabled(bool(chosen and chosen.purpose is Purpose.ZONE))
        if self.name.text() != (name := chosen.name if chosen else ""):
            self.name.setText(name)
        if chosen:
            self.box.show_box(chosen.box)

    def _choose(self, place: int) -> None:
        if self.canvas.drawing and place >= 0:
            with QSignalBlocker(self.canvas):  # The list must not be refilled under the click.
                self.canvas.choose(self.canvas.drawing.shapes[place])
            self._show_chosen()

    def _set_box(self) -> None:
        drawing, chosen, box = self.canvas.drawing, self.canvas.chosen, self.box.box
        if drawing and chosen:
            chosen.box = drawing.box_between(box.x, box.y, box.span(0)[1], box.span(1)[1])
            self.canvas.choose(chosen)

    def _set_name(self, name: str) -> None:
        if chosen := self.canvas.chosen:
            chosen.name = name
            self.canvas.choose(chosen)
