"""The review queue."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from inspector.domain.progress import Progress
from inspector.domain.records import Purpose, Review
from inspector.gui.page import Page
from inspector.gui.review.kind_changes import KindChanges
from inspector.gui.review.kinds_dialog import KindsDialog
from inspector.gui.review.patch_pairs import PatchPairs
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.dialogs import FormDialog
from inspector.gui.widgets.labels import caption, empty_note, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable, verdict_column
from inspector.gui.widgets.unit_viewer import UnitViewer
from inspector.gui.wording import said, time_text
from inspector.station.pictures import Sighting
from inspector.station.review import Case, Evidence, ReviewQueue, batches
from inspector.station.teaching_report import TeachingReport
from inspector.workspace.history_search import Record

_WAITING, _RULED = 0, 1


class ReviewPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._queue = ReviewQueue(session.station)
        self._cases: tuple[list[Case], list[Case]] = ([], [])
        self._shown: int | None = None
        self.tabs = QTabBar(expanding=False)
        self.tabs.addTab("")
        self.tabs.addTab("")
        self.table = RowsTable(
            Column(self.tr("Serial"), lambda case: case.record.serial),
            verdict_column(self.tr("Verdict"), lambda case: case.record.verdict),
            Column(self.tr("Ruling"), self._ruling_of, 104),
        )
        self.viewer, self.pairs = UnitViewer(), PatchPairs()
        self.serial, self.facts = plain_label(role="serial", wrap=False), plain_label(role="note")
        self.reason, self.missing, self.nothing = plain_label(), empty_note(""), empty_note("")
        self.good = button(self.tr("Good"), partial(self._rule, Review.GOOD))
        self.bad = button(self.tr("Bad"), partial(self._rule, Review.BAD))
        self.dismiss = button(self.tr("Dismiss"), partial(self._rule, Review.DISMISSED))
        self.teach = button("", self._ask_to_teach, "primary")
        self.kinds = button(self.tr("Kinds of defect…"), self._show_kinds)
        self._kind_changes = KindChanges(self, session)
        self._lay_out()
        self.tabs.currentChanged.connect(self._list)
        self.table.chosen.connect(self._show_case)
        self.pairs.chosen.connect(self.viewer.defects.setCurrentRow)
        self.pairs.named.connect(self._name)
        session.records_changed.connect(self._refresh_if_shown)
        self._show_cases(self._cases)

    def _lay_out(self) -> None:
        queue = card("", self.tabs, (self.table, 1))
        queue.setFixedWidth(360)
        side = card(self.tr("Defects"), (self.pairs, 1))
        side.setFixedWidth(308)
        self._picture, self._detail = QStackedWidget(), QStackedWidget()
        self._picture.addWidget(self.missing)
        self._picture.addWidget(self.viewer)
        heading = row((self.serial, 1), self.dismiss, self.bad, self.good)
        about = column(heading, self.facts, self.reason, spacing=4)
        case = QWidget()
        case.setLayout(column(about, (row((self._picture, 1), side), 1)))
        self._detail.addWidget(self.nothing)
        self._detail.addWidget(case)
        title = row(caption(self.tr("Review"), "title"), None, self.kinds, self.teach)
        self.setLayout(column(title, (row(queue, (self._detail, 1), spacing=14), 1)))

    def refresh(self) -> None:
        self.session.fetch(lambda: (self._queue.waiting(), self._queue.ruled()), self._show_cases)

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def _ruling_of(self, case: Case) -> str:
        return {
            (Review.GOOD, False): self.tr("Good"),
            (Review.GOOD, True): self.tr("Good, taught"),
            (Review.BAD, False): self.tr("Bad"),
            (Review.BAD, True): self.tr("Bad, kept"),
        }.get((case.record.review or Review.OPEN, case.is_taught), "–")

    @property
    def _teachable(self) -> list[Case]:
        products = self.session.models.draft_products
        return [c for c in self._cases[_RULED] if c.can_be_taught and c.record.product in products]

    def _show_cases(self, cases: tuple[list[Case], list[Case]]) -> None:
        changed, self._cases = cases != self._cases, cases
        self.tabs.setTabText(_WAITING, self.tr("Waiting ({0})").format(len(cases[_WAITING])))
        self.tabs.setTabText(_RULED, self.tr("Ruled on ({0})").format(len(cases[_RULED])))
        count = len(self._teachable)
        self.teach.setText(self.tr("Add to the candidate ({0})…").format(count))
        self.teach.setEnabled(count > 0)
        self.kinds.setEnabled(bool(self.session.models.draft_products))
        if changed or not self.table.rows:
            self._list()

    def _list(self) -> None:
        """Stays on the unit that is shown, or else moves to the one that took its place."""
        place, tab = max(self.table.currentIndex().row(), 0), self.tabs.currentIndex()
        self.table.show_rows(cases := self._cases[tab])
        self.table.setColumnHidden(2, tab == _WAITING)
        self.nothing.setText(
            self.tr("Nothing waits. Units come here when an operator says that a reject is good.")
            if tab == _WAITING
            else self.tr("No unit has been ruled good or bad yet.")
        )
        ids = [case.record.id for case in cases]
        if cases:
            kept = ids.index(self._shown) if self._shown in ids else min(place, len(ids) - 1)
            self.table.selectRow(kept)
        else:
            self._show_case(None)

    def _show_case(self, case: Case | None) -> None:
        self._detail.setCurrentIndex(case is not None)
        before, self._shown = self._shown, case.record.id if case else None
        self._allow_ruling(before == self._shown)
        if case is None or before == self._shown:
            return
        record = case.record
        self.serial.setText(record.serial)
        self.reason.setText(said(record.reason)[:240])
        facts = [time_text(record.inspected_at), record.product, record.lot]
        facts += [record.operator, self.tr("version {0}").format(record.version)]
        facts += [said(record.purpose)] * (record.purpose is not Purpose.PRODUCTION)
        self.facts.setText(" · ".join(filter(None, facts)))
        self._show_note(self.tr("Loading…"))
        work = partial(self._queue.evidence, record)
        self.session.fetch(work, self._show_evidence, self._show_no_evidence)

    def _show_evidence(self, evidence: Evidence) -> None:
        failed = evidence.record
        if failed.id != self._shown:
            text = (
                self.tr("It passed its retest. Shown is its FAIL of {0}, which was ruled bad: {1}")
                if failed.review is Review.BAD
                else self.tr("It passed its retest. Shown is its FAIL of {0}: {1}")
            )
            self.reason.setText(
                text.format(time_text(failed.inspected_at), said(failed.reason)[:200])
            )
        self._picture.setCurrentWidget(self.viewer)
        self.viewer.show_unit(evidence.unit)
        self.pairs.show_evidence(evidence)
        self._allow_ruling(True)

    def _show_no_evidence(self, why: str) -> None:
        self._show_note(why)
        self._allow_ruling(True)

    def _allow_ruling(self, is_on_screen: bool) -> None:
        """Or a double click would rule on the next unit unseen."""
        case = self.table.current
        for control in (self.good, self.bad, self.dismiss):
            control.setEnabled(is_on_screen and case is not None and not case.is_taught)

    def _show_note(self, why: str) -> None:
        self.missing.setText(said(why))
        self._picture.setCurrentWidget(self.missing)
        self.viewer.show_unit(None)
        self.pairs.show_evidence(None)

    def _rule(self, ruling: Review) -> None:
        record = self.table.current.record
        self.session.fetch(
            partial(self._queue.rule, record, ruling),
            lambda _: self.session.records_changed.emit(),
        )

    def _name(self, record: Record, sighting: Sighting, kind: str) -> None:
        self.session.fetch(
            partial(self._queue.names.give, record, sighting.shot, sighting.defect, kind),
            lambda _: self.session.records_changed.emit(),
        )

    def _show_kinds(self) -> None:
        case = self.table.current
        KindsDialog(self, self.session, self._kind_changes, case and case.record.product).ask()

    def _ask_to_teach(self) -> None:
        cases = self._teachable
        good = sum(case.record.review is Review.GOOD for case in cases)
        dialog = FormDialog(self, self.tr("Add to the candidate"), self.tr("Add"))
        dialog.explain(
            self.tr(
                "Good units to learn: {0}. Bad units to keep as known-bad examples: {1}. "
                "The line is not affected until you release the candidate."
            ).format(good, len(cases) - good)
        )
        dialog.ask(lambda: self._teach(batches(cases), []))

    def _teach(self, left: list[list[Record]], left_out: list[str]) -> None:
        """A job for each batch, so that a refusal and its override concern that one alone."""

        def teaching(*, accept: bool) -> Callable[[Progress], TeachingReport]:
            return lambda progress: self._queue.teach(left[0], accept=accept, progress=progress)

        if left:
            self.session.change(
                self.tr("Teaching the reviewed units"),
                teaching(accept=False),
                lambda done: self._teach(left[1:], [*left_out, *done.set_aside, *done.skipped]),
                override=teaching(accept=True),
            )
        elif left_out:
            text = self.tr("The candidate lacks these shots, which look wrong: {0}")
            self.session.warn(text.format(", ".join(left_out)))
        else:
            self.session.tell(self.tr("Added. Release the candidate on the Model page."))
