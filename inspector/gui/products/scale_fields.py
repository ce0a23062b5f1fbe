"""The scale, from a length that the engineer knows."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from inspector.gui.products.optional_number import OptionalNumber
from inspector.gui.widgets.controls import Choice, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.station.drawing import Drawing


class ScaleFields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.known = Choice(
            [
                ("width", self.tr("Active area's width")),
                ("line", self.tr("The ruler's length")),
                ("pixel", self.tr("One pixel")),
            ],
            letters=6,
        )
        self.length = OptionalNumber(self.tr("Not set"), self.tr(" mm"), 2, (0, 9999))
        self.length.setButtonSymbols(OptionalNumber.ButtonSymbols.NoButtons)
        self.length.setFixedWidth(112)
        self.result = plain_label(role="note")
        self.setLayout(column(row((self.known, 1), self.length), self.result, spacing=6))
        self._drawing: Drawing | None = None
        self._line = 0.0
        self.known.currentIndexChanged.connect(self._show_length)
        self.length.valueChanged.connect(self._set_scale)

    def show_drawing(self, drawing: Drawing | None) -> None:
        self._drawing, self._line = drawing, 0
        self._show_length()

    def use_line(self, pixels: float) -> None:
        """The scale stays until the line's length is typed."""
        self._line = pixels
        self.known.choose("line")
        self._show_length()
        self.length.setFocus()
        self.length.selectAll()

    @property
    def _pixels(self) -> float:
        width = self._drawing.backdrop.geometry.active.width if self._drawing else 0
        return {"width": width, "line": self._line, "pixel": 1}[self.known.value]

    def _show_length(self) -> None:
        scale = self._drawing.mm_per_pixel if self._drawing else None
        with QSignalBlocker(self.length):
            self.length.setDecimals(5 if self.known.value == "pixel" else 2)
            self.length.setValue((scale or 0) * self._pixels)
        self.length.setEnabled(bool(self._pixels))
        self._show_result()

    def _set_scale(self, length: float) -> None:
        assert self._drawing
        self._drawing.mm_per_pixel = float(f"{length / self._pixels:.5g}") or None
        self._show_result()

    def _show_result(self) -> None:
        if self._drawing and not self._pixels:
            text = self.tr("Drag the ruler along a known length.")
        elif self._drawing and self._drawing.mm_per_pixel:
            text = self.tr("{0:g} mm a pixel").format(self._drawing.mm_per_pixel)
        else:
            text = self.tr("Without a scale, sizes are in pixels.")
        self.result.setText(text)
