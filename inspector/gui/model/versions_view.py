"""Every version that was ever released."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from inspector.domain.results import Verdict
from inspector.gui import colours
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.labels import empty_note, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.gui.wording import said, shortened, time_text
from inspector.workspace.database import VersionNote

_LONGEST_NOTE = 600


class VersionsView(QWidget):
    wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._active: int | None = None
        self.table = RowsTable(
            Column(self.tr("Version"), self._number, 140, colour=self._colour),
            Column(self.tr("Released"), lambda n: time_text(n.made_at), 160),
            Column(self.tr("Changes"), _changes),
        )
        self.empty = empty_note(self.tr("No version is released yet."))
        self.details = plain_label(role="note")
        self.activate = button(
            self.tr("Make active…"), lambda: self.wanted.emit(self.table.current.number)
        )
        below = row((self.details, 1), self.activate)
        self.setLayout(column(card("", (self.table, 1), (self.empty, 1), below)))
        self.table.chosen.connect(self._show_choice)

    def show_versions(self, notes: Sequence[VersionNote], active: int | None) -> None:
        self._active = active
        self.table.show_rows(notes)
        self.table.setVisible(bool(notes))
        self.empty.setVisible(not notes)
        self._show_choice(None)

    def _show_choice(self, note: VersionNote | None) -> None:
        self.activate.setEnabled(note is not None and note.number != self._active)
        text = _changes(note) if note else ""
        self.details.setText(shortened(text, _LONGEST_NOTE))

    def _number(self, note: VersionNote) -> str:
        is_active = note.number == self._active
        return self.tr("{0} (active)").format(note.number) if is_active else str(note.number)

    def _colour(self, note: VersionNote) -> str | None:
        return colours.VERDICTS[Verdict.PASS] if note.number == self._active else None


def _changes(note: VersionNote) -> str:
    return "; ".join(map(said, note.note.split("; ")))
