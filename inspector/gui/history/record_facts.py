"""What is known of a record, in words."""

from PySide6.QtWidgets import QGridLayout, QWidget

from inspector.domain.records import Purpose, Review
from inspector.gui.history.record_table import time_of
from inspector.gui.widgets.labels import plain_label
from inspector.workspace.history_search import Record

_ACROSS = 4


class RecordFacts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        titles = {
            "time": self.tr("Time"),
            "product": self.tr("Product"),
            "lot": self.tr("Lot"),
            "operator": self.tr("Operator"),
            "test": self.tr("Test"),
            "version": self.tr("Model version"),
            "seconds": self.tr("Cycle time"),
            "review": self.tr("Review"),
        }
        self.values = {name: plain_label(wrap=False) for name in titles}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setRowMinimumHeight(2, 6)
        for place, (name, title) in enumerate(titles.items()):
            line, across = divmod(place, _ACROSS)
            grid.addWidget(plain_label(title, "note", wrap=False), 3 * line, across)
            grid.addWidget(self.values[name], 3 * line + 1, across)
            grid.setColumnStretch(across, 3 if across else 4)

    def show_record(self, record: Record) -> None:
        tests = {
            Purpose.PRODUCTION: self.tr("Retest") if record.retest_of else self.tr("First test"),
            Purpose.REPLAY: self.tr("Stored or simulated frames"),
            Purpose.GOLDEN: self.tr("Golden unit"),
            Purpose.KNOWN_BAD: self.tr("Known-bad unit"),
        }
        reviews = {
            Review.OPEN: self.tr("Waiting"),
            Review.GOOD: self.tr("Ruled good"),
            Review.BAD: self.tr("Ruled bad"),
            Review.DISMISSED: self.tr("Dismissed"),
        }
        texts = {
            "time": time_of(record),
            "product": record.product,
            "lot": record.lot,
            "operator": record.operator,
            "test": tests[record.purpose],
            "version": str(record.version),
            "seconds": record.seconds and self.tr("{0:.2f} s").format(record.seconds),
            "review": record.review and reviews[record.review],
        }
        for name, text in texts.items():
            self.values[name].setText(str(text or "–"))
