"""The stored examples that the candidate adds, removes or judges otherwise, with a picture."""

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from inspector.domain.results import Verdict
from inspector.gui import colours
from inspector.gui.session import Session
from inspector.gui.widgets.controls import column, row
from inspector.gui.widgets.labels import empty_note, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.gui.wording import said, verdict_text
from inspector.station.calibration_samples import MOST_CALIBRATION_UNITS
from inspector.station.comparison import Comparison, Example
from inspector.station.pictures import Picture
from inspector.station.taught_images import picture_of


class ExamplesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.table = RowsTable(
            Column(self.tr("Example"), self._kind, 100, colour=_colour),
            Column(self.tr("Active → candidate"), self._change, 190, colour=_colour),
            Column(self.tr("Product"), lambda example: example.entry.product, 110),
            Column(self.tr("Image"), lambda example: example.entry.file),
        )
        self.empty = empty_note(self.tr("No verdict of a stored example would change."))
        self.coverage, self.picture_note = plain_label(role="note"), plain_label(role="note")
        self.picture_note.setWordWrap(False)
        self.alarm = plain_label(self.tr("✕ Would escape"), "judgement", wrap=False)
        self.alarm.setProperty("tone", "fault")
        self._canvas = pg.GraphicsLayoutWidget()
        self._canvas.setBackground(colours.CANVAS)
        self._canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._canvas.ci.setContentsMargins(0, 0, 0, 0)
        self._view = self._canvas.addViewBox(lockAspect=True, invertY=True, enableMenu=False)
        self.picture = pg.ImageItem(axisOrder="row-major", autoDownsample=True)
        self._view.addItem(self.picture)
        self._preview = QWidget()
        self._preview.setLayout(column(self.alarm, (self._canvas, 1), self.picture_note, spacing=4))
        listed = column((self.table, 1), (self.empty, 1), self.coverage, spacing=4)
        self.setLayout(row((listed, 7), (self._preview, 3)))
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.chosen.connect(self._fetch_picture)

    def show_examples(self, comparison: Comparison) -> None:
        examples = comparison.examples
        self.table.show_rows(examples)
        self.table.setVisible(bool(examples))
        self._preview.setVisible(bool(examples))
        self.empty.setVisible(not examples)
        self.table.selectRow(0)
        text = self.tr(
            "Covers every stored unit. Good ones are scored as if unseen, without a grading table."
        )
        if comparison.uncompared_shots:
            text = self.tr(
                "Covers every known-bad unit, but not {0} of the good shots: a version scores at "
                "most {1} a level, and an old one none."
            ).format(comparison.uncompared_shots, MOST_CALIBRATION_UNITS)
        self.coverage.setText(text)

    def _kind(self, example: Example) -> str:
        return self.tr("Good") if example.entry.good else self.tr("Known-bad")

    def _change(self, example: Example) -> str:
        before = verdict_text(example.before) if example.before else self.tr("New")
        after = verdict_text(example.after) if example.after else self.tr("Removed")
        return f"{before} → {after}"

    def _fetch_picture(self, example: Example | None) -> None:
        self.picture.clear()
        self.picture_note.clear()
        self.alarm.setVisible(bool(example and example.escapes))
        if example is None:
            self._session.fetcher.drop(self._show_picture)
            return
        if example.score is not None:
            self.picture_note.setText(
                self.tr("Score {0:.2f}; the limit is 1").format(example.score)
            )
        self._session.fetch(
            lambda: picture_of(self._session.station.workspace, example.entry),
            self._show_picture,
            lambda cause: self.picture_note.setText(said(cause)),
        )

    def _show_picture(self, picture: Picture | None) -> None:
        if picture:
            self.picture.setImage(picture.pixels, levels=(0, 255))
            self._view.enableAutoRange()


def _colour(example: Example) -> str | None:
    if example.escapes:
        return colours.VERDICTS[Verdict.FAIL]
    return colours.VERDICTS[Verdict.REVIEW] if example.needs_a_look else None
