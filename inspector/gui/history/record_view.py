"""One record: its facts, images and other tests, and what a replay makes of it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from inspector.gui import colours
from inspector.gui.history.record_facts import RecordFacts
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, column, row
from inspector.gui.widgets.labels import caption, empty_note, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable, verdict_column
from inspector.gui.widgets.styling import set_style_role
from inspector.gui.widgets.unit_viewer import UnitViewer
from inspector.gui.wording import said, shortened, verdict_text
from inspector.station import recall
from inspector.station.recall import Agreement
from inspector.workspace.history_search import HistorySearch, Record

_LONGEST_REASON = 170


class RecordView(QWidget):
    def __init__(self, session: Session, search: HistorySearch) -> None:
        super().__init__()
        self._session, self._search = session, search
        self.record: Record | None = None
        self.verdict, self.serial = caption("", "serial"), plain_label(role="serial", wrap=False)
        self.reason, self.outcome, self.missing = plain_label(), plain_label(), empty_note("")
        self.facts, self.viewer = RecordFacts(), UnitViewer()
        self.replay = button(self.tr("Replay"), self._replay, "primary")
        self.review = button(self.tr("Send to review"), self._send_to_review)
        self.tests = RowsTable(
            Column(self.tr("Time"), lambda one: f"{one.inspected_at.astimezone():%m-%d %H:%M}"),
            verdict_column(self.tr("Verdict"), lambda one: one.verdict),
        )
        self.tabs, self._picture = QTabWidget(), QStackedWidget()
        self._lay_out()
        self.tests.chosen.connect(self.show_record)
        session.role_changed.connect(self._allow_review)

    def _lay_out(self) -> None:
        self.tabs.setFixedWidth(226)
        self.tabs.addTab(self.viewer.defects, "")
        self.tabs.addTab(self.tests, "")
        self.tests.horizontalHeader().hide()
        self._picture.addWidget(self.missing)
        self._picture.addWidget(self.viewer)
        heading = row(self.verdict, (self.serial, 1), self.review, self.replay)
        pictures = row((self._picture, 1), self.tabs)
        self.setLayout(column(heading, self.reason, self.facts, self.outcome, (pictures, 1)))

    def show_record(self, record: Record | None) -> None:
        """A table's selection may be cleared; the last record then stays."""
        if record is None:
            return
        is_new = self.record is None or record.id != self.record.id
        self._show_facts(record)
        self.refresh()
        if is_new:
            self._session.fetcher.drop(self._show_replay)
            self._say("")
            self._show_note(self.tr("Loading…"))
            self.viewer.show_unit(None)
            self.tabs.setTabText(0, self.tr("Defects"))
            work = partial(recall.recalled, self._session.station, record)
            self._session.fetch(work, self._show_recalled, self._show_note)

    def refresh(self) -> None:
        """Its review may have changed, and the part may have been tested again."""
        if record := self.record:
            search = self._search
            self._session.fetch(
                lambda: (search.get(record.id), search.tests_of(record.serial)), self._show_tests
            )

    def _show_facts(self, record: Record) -> None:
        self.record, reason = record, said(record.reason)
        self.verdict.setText(verdict_text(record.verdict))
        self.verdict.setStyleSheet(f"color: {colours.VERDICTS[record.verdict]}")
        self.serial.setText(record.serial)
        self.reason.setText(shortened(reason, _LONGEST_REASON))
        self.reason.setVisible(bool(reason))
        self.facts.show_record(record)
        self._allow_review()

    def _allow_review(self) -> None:
        record, is_engineer = self.record, self._session.is_engineer
        allowed = record and recall.may_send_to_review(record, by_engineer=is_engineer)
        self.review.setEnabled(bool(allowed))

    def _show_tests(self, found: tuple[Record, list[Record]]) -> None:
        record, tests = found
        self._show_facts(record)
        self.tabs.setTabText(1, self.tr("Tests ({0})").format(len(tests)))
        with QSignalBlocker(self.tests):
            self.tests.show_rows(tests)
            if record in tests:
                self.tests.selectRow(tests.index(record))

    def _show_note(self, text: str) -> None:
        self.missing.setText(said(text))
        self._picture.setCurrentWidget(self.missing)
        self.replay.setEnabled(False)

    def _show_recalled(self, recalled: recall.Recalled) -> None:
        self.viewer.show_unit(recalled.unit if recalled.unit.pictures else None)
        self.tabs.setTabText(0, self.tr("Defects ({0})").format(len(recalled.unit.result.defects)))
        if recalled.why_no_images:
            self._show_note(recalled.why_no_images)
        else:
            self._picture.setCurrentWidget(self.viewer)
            self.viewer.opacity.setEnabled(False)  # Only a replay has a heatmap.
            self.replay.setEnabled(True)

    def _replay(self) -> None:
        assert self.record
        self.replay.setEnabled(False)
        self._say(self.tr("Inspecting again with version {0}…").format(self.record.version), "note")
        work = partial(recall.replay_record, self._session.station, self.record)
        self._session.fetch(work, self._show_replay, self._show_failed_replay)

    def _show_replay(self, replay: recall.Replay) -> None:
        assert self.record
        texts = {
            Agreement.EXACT: self.tr(
                "Reproduced: version {0} gives {1} again, with the same scores."
            ),
            Agreement.VERDICT: self.tr(
                "Reproduced: version {0} gives {1} again, with other scores."
            ),
            Agreement.RETEST: self.tr(
                "The images alone give {1} with version {0}, as they did then. "
                "The record is a REVIEW because the part had failed before."
            ),
            Agreement.CYCLE: self.tr(
                "The recorded ERROR came from the cycle and not from the images, so a replay "
                "cannot reproduce it. The images alone give {1} with version {0}."
            ),
            Agreement.NONE: self.tr(
                "Not reproduced: version {0} now gives {1}. The record stands."
            ),
        }
        roles = {Agreement.EXACT: "heading", Agreement.VERDICT: "heading", Agreement.NONE: "fault"}
        text = texts[replay.agreement].format(self.record.version, said(replay.unit.result.verdict))
        self._say(text, roles.get(replay.agreement, "warning"))
        self.viewer.show_unit(replay.unit)
        self.viewer.opacity.setEnabled(True)
        self.replay.setEnabled(True)

    def _show_failed_replay(self, why: str) -> None:
        self._say(said(why), "fault")
        self.replay.setEnabled(True)

    def _say(self, text: str, role: str = "") -> None:
        self.outcome.setText(text)
        set_style_role(self.outcome, role)
        self.outcome.setVisible(bool(text))

    def _send_to_review(self) -> None:
        assert self.record
        session, number, serial = self._session, self.record.id, self.record.serial
        self.review.setEnabled(False)

        def sent(_: None) -> None:
            session.tell(self.tr("{0} is in the engineer's review queue.").format(serial))
            session.records_changed.emit()

        send = partial(recall.send_to_review, by_engineer=session.is_engineer)
        session.fetch(partial(send, session.station, number), sent)
