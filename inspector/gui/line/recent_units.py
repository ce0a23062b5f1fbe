"""The last units, with their pictures, to be looked at again."""

from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt

from inspector.domain.records import Purpose
from inspector.gui.widgets.rows_table import Column, RowsTable, verdict_column
from inspector.station.pictures import InspectedUnit

_MOST_UNITS = 50
_MOST_BYTES = 300e6


@dataclass(eq=False)
class Recent:
    unit: InspectedUnit
    purpose: Purpose
    is_sent: bool = False  # To the review queue

    @property
    def bytes(self) -> int:
        return sum(picture.pixels.nbytes for picture in self.unit.pictures if picture)


class RecentUnits(RowsTable):
    """Newest first."""

    def __init__(self) -> None:
        super().__init__(
            verdict_column("", lambda one: one.unit.result.verdict), Column("", self._name)
        )
        self.horizontalHeader().hide()
        self.setColumnWidth(0, 92)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def add(self, recent: Recent) -> None:
        kept = [recent, *self.rows[: _MOST_UNITS - 1]]
        while len(kept) > 1 and sum(one.bytes for one in kept) > _MOST_BYTES:
            kept.pop()
        self.show_rows(kept)

    def mark(self, recent: Recent | None) -> None:
        with QSignalBlocker(self):
            if recent in self.rows:
                self.selectRow(self.rows.index(recent))
            else:
                self.clearSelection()

    def _name(self, recent: Recent) -> str:
        result = recent.unit.result
        if recent.purpose is Purpose.PRODUCTION:
            return f"↻ {result.serial}" if result.retest_of else result.serial
        return self.tr("Golden") if recent.purpose is Purpose.GOLDEN else self.tr("Known-bad")
