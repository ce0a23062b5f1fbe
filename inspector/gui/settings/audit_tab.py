"""Who changed or overrode what."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.gui.wording import said, time_text
from inspector.station.audit_export import export_audit
from inspector.workspace.audit import AuditEntry

_MOST_SHOWN = 2000


def _detail(entry: AuditEntry) -> str:
    """A single word is a name."""
    return said(entry.detail) if " " in entry.detail else entry.detail


class AuditTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.search = QLineEdit(placeholderText=self.tr("Search"), clearButtonEnabled=True)
        self.search.setFixedWidth(320)
        self.count = plain_label(role="note")
        self.export = button(self.tr("Export CSV…"), self._export)
        self.table = RowsTable(
            Column(self.tr("Time"), lambda one: time_text(one.at, seconds=True), 175),
            Column(self.tr("Who"), lambda one: said(one.who), 170),
            Column(self.tr("Action"), lambda one: said(one.action), 290),
            Column(self.tr("Detail"), _detail),
        )
        self.detail = QPlainTextEdit(readOnly=True)
        self.detail.setObjectName("detail")
        self.detail.setFixedHeight(84)
        self.detail.hide()
        top = row(self.search, (self.count, 1), self.export)
        self.setLayout(column(top, (card("", (self.table, 1), self.detail), 1)))
        self.search.textChanged.connect(self.refresh)
        self.table.chosen.connect(self._show_detail)

    def refresh(self) -> None:
        workspace, words = self._session.station.workspace, self.search.text()
        self._session.fetch(lambda: workspace.database.audit.latest(_MOST_SHOWN, words), self._show)

    def _show(self, entries: list[AuditEntry]) -> None:
        self.table.show_rows(entries)
        self._show_detail(None)
        self.export.setEnabled(bool(entries))
        if len(entries) == _MOST_SHOWN:
            text = self.tr("The newest {0} entries are shown. The export has all that match.")
        else:
            text = self.tr("Entries: {0}") if entries else self.tr("No entry matches.")
        self.count.setText(text.format(len(entries)))

    def _show_detail(self, entry: AuditEntry | None) -> None:
        self.detail.setPlainText(_detail(entry) if entry else "")
        self.detail.setVisible(bool(entry and entry.detail))

    def _export(self) -> None:
        session, words = self._session, self.search.text()
        file, _ = QFileDialog.getSaveFileName(self, self.export.text(), "audit.csv", "CSV (*.csv)")
        if file:
            done = self.tr("The audit log is saved as {0}.").format(file)
            session.fetch(
                lambda: export_audit(session.station.workspace, Path(file), words),
                lambda _: session.tell(done),
            )
