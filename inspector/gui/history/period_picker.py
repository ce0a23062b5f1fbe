"""A period of whole local days."""

from datetime import date, datetime, timedelta

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QWidget

from inspector.gui.widgets.controls import Choice, row
from inspector.workspace.history_filter import local_days

ALWAYS, CHOSEN_DAYS = "always", "chosen days"


class PeriodPicker(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        periods = (
            (ALWAYS, self.tr("Any time")),
            (1, self.tr("Today")),
            (7, self.tr("Last 7 days")),
            (30, self.tr("Last 30 days")),
            (CHOSEN_DAYS, self.tr("From – to")),
        )
        self.choice = Choice(periods, letters=9)
        self.first, self.last = self._day(self.tr("First day")), self._day(self.tr("Last day"))
        self.setLayout(row(self.choice, self.first, self.last))
        self.choice.currentIndexChanged.connect(self._chosen)

    def _day(self, name: str) -> QDateEdit:
        edit = QDateEdit(QDate.currentDate())
        edit.setCalendarPopup(True)
        edit.setDisplayFormat("yyyy-MM-dd")
        edit.setDateRange(QDate(2000, 1, 1), QDate(2199, 12, 31))
        edit.setToolTip(name)
        edit.setFixedHeight(self.choice.sizeHint().height())
        edit.hide()
        edit.dateChanged.connect(self.changed)
        return edit

    @property
    def period(self) -> tuple[datetime | None, datetime | None]:
        chosen, today = self.choice.value, date.today()
        if chosen == ALWAYS:
            return None, None
        if chosen == CHOSEN_DAYS:
            days = [
                date(d.year(), d.month(), d.day()) for d in (self.first.date(), self.last.date())
            ]
            return local_days(min(days), max(days))
        return local_days(today - timedelta(chosen - 1), today)

    def _chosen(self) -> None:
        for edit in (self.first, self.last):
            edit.setVisible(self.choice.value == CHOSEN_DAYS)
        self.changed.emit()
