"""What this computer lacks, and what to do about it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from inspector.gui.session import Session
from inspector.gui.settings.section import holding
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.wording import said
from inspector.gui.worker import Worker
from inspector.station.doctor import Finding, Health, examine_in_window


class DoctorTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.findings: list[Finding] = []
        self.summary = plain_label()
        self.check = button(self.tr("Check again"), self._check, "primary")
        self._cards = QScrollArea(widgetResizable=True)
        self.setLayout(column(row((self.summary, 1), self.check), (self._cards, 1)))
        self._worker = Worker(self)
        self._worker.produced.connect(self._show)
        self._worker.failed.connect(self._conclude)

    def refresh(self) -> None:
        """Only the first time, since looking for cameras takes a while."""
        if self.check.isEnabled() and not self.findings:
            self._check()

    def end(self) -> None:
        self._worker.end()

    def _check(self) -> None:
        station, equipment, worker = (
            self._session.station,
            self._session.line.equipment,
            self._worker,
        )
        findings = examine_in_window(station, equipment.camera if equipment else None, worker.guard)
        self.check.setEnabled(False)
        self.summary.setText(self.tr("Checking…"))
        worker.begin(lambda: worker.produced.emit(list(findings)))

    def _show(self, findings: list[Finding]) -> None:
        self.findings = findings
        self._cards.setWidget(holding(column(*map(self._card, findings), None)))
        faults = sum(one.health is Health.FAULT for one in findings)
        text = self.tr("Faults to mend: {0}") if faults else self.tr("No fault was found.")
        self._conclude(text.format(faults))

    def _conclude(self, text: str) -> None:
        self.summary.setText(said(text))
        self.check.setEnabled(True)

    def _card(self, finding: Finding) -> QWidget:
        health = caption(
            *{
                Health.OK: (self.tr("✓ OK"), "good"),
                Health.NOTE: (self.tr("! Note"), "warning"),
                Health.FAULT: (self.tr("✕ Fault"), "fault"),
            }[finding.health]
        )
        subject = caption(said(finding.subject), "heading")
        for label in (health, subject):
            label.setFixedWidth(100)
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
        advice = [plain_label(said(finding.advice), "note")] if finding.advice else []
        words = column(plain_label(said(finding.text)), *advice, spacing=4)
        return card("", row(health, subject, (words, 1)))
