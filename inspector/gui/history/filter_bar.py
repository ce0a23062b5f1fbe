"""The controls that say which records are wanted."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from inspector.domain.results import Verdict
from inspector.gui.history.period_picker import PeriodPicker
from inspector.gui.widgets.controls import Choice, row
from inspector.gui.wording import verdict_text
from inspector.workspace.history_filter import Filter


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.serial = QLineEdit(placeholderText=self.tr("Serial, or its beginning"))
        self.lot = QLineEdit(placeholderText=self.tr("Lot"))
        verdicts = [(verdict, verdict_text(verdict)) for verdict in Verdict]
        self.verdict = Choice([(None, self.tr("Any verdict")), *verdicts], letters=9)
        self.product, self.period = Choice(letters=11), PeriodPicker()
        self.offer_products([])
        texts = ((self.serial, 2), (self.lot, 1))
        self.setLayout(row(*texts, self.product, self.verdict, self.period))
        for text in (self.serial, self.lot):
            text.setClearButtonEnabled(True)
            text.textChanged.connect(self.changed)
        self.serial.returnPressed.connect(self.serial.selectAll)  # The next scan replaces it.
        for choice in (self.product, self.verdict):
            choice.currentIndexChanged.connect(self.changed)
        self.period.changed.connect(self.changed)

    def offer_products(self, names: list[str]) -> None:
        self.product.offer([(None, self.tr("Any product")), *zip(names, names, strict=True)])

    @property
    def filter(self) -> Filter:
        since, until = self.period.period
        serial, lot = self.serial.text().strip(), self.lot.text().strip()
        return Filter(serial, lot, self.product.value, self.verdict.value, since=since, until=until)
