"""The unit in the picture, which may be an earlier one, and what the operator can do about it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from inspector.domain.records import Purpose
from inspector.domain.results import Verdict
from inspector.gui.line.control import LineControl
from inspector.gui.line.elided_label import ElidedLabel
from inspector.gui.line.recent_units import Recent, RecentUnits
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, column, row
from inspector.gui.widgets.labels import plain_label, set_plain_tip
from inspector.gui.widgets.unit_viewer import UnitViewer
from inspector.gui.wording import said, verdict_text
from inspector.station.pictures import Picture
from inspector.station.recall import send_to_review


class UnitPane(QWidget):
    """It follows the line, until the operator picks a unit or a defect to look at.

    A new unit that is not a PASS ends that. The page places `recent`, the defects and the two
    buttons.
    """

    earlier_shown = Signal(object)  # The Recent that is held in place of the latest, or None

    def __init__(self, session: Session, control: LineControl) -> None:
        super().__init__()
        self._session, self._control = session, control
        self.viewer, self.recent = UnitViewer(), RecentUnits()
        self.shown: Recent | None = None
        self._latest: Recent | None = None
        self._is_held = False
        self.heading = ElidedLabel("heading")
        self.defects_heading = plain_label(role="heading", wrap=False)
        self.reason = ElidedLabel("note", Qt.TextElideMode.ElideRight)
        self.back = button(self.tr("Follow the line"), self.follow)
        self.retest = button(self.tr("Retest"), self._retest)
        self.good = button(self.tr("This part is good"), self._send)
        self.held_bar = QWidget()
        words = column(self.heading, self.reason, spacing=0)
        self.held_bar.setLayout(row((words, 1), self.back))
        self.setLayout(column(self.held_bar, (self.viewer, 1), spacing=6))
        self.recent.chosen.connect(self._hold)
        self.viewer.sighting_chosen.connect(self._hold_shown)
        control.changed.connect(self._show_offers)
        self._show(None)

    def add(self, recent: Recent) -> None:
        self._latest = recent
        self.recent.add(recent)
        is_plain_pass = (recent.unit.result.verdict, recent.purpose) == (
            Verdict.PASS,
            Purpose.PRODUCTION,
        )
        self._is_held &= is_plain_pass
        self._show(self.shown if self._is_held else recent)

    def follow(self) -> None:
        self._is_held = False
        self._show(self._latest)

    def outdate(self) -> None:
        """The picture stays, marked as that of an earlier unit."""
        self._latest = None
        self._show(self.shown)

    def clear(self) -> None:
        self._latest = None
        self.follow()
        self.viewer.show_unit(None)  # The live picture too

    def show_live(self, picture: Picture) -> None:
        if self._control.is_live and not self._is_held:
            self.viewer.show_picture(picture)

    def _hold(self, recent: Recent | None) -> None:
        if recent:
            self._is_held = True
            self._show(recent)

    def _hold_shown(self) -> None:
        self._hold(self.shown)

    def _show(self, recent: Recent | None) -> None:
        if recent is not self.shown:
            self.shown = recent
            self.viewer.show_unit(recent.unit if recent else None)
        self.recent.mark(recent)
        is_earlier = recent is not self._latest
        self.held_bar.setVisible(is_earlier)
        earlier = self.tr("Defects of the earlier unit")
        self.defects_heading.setText(earlier if is_earlier else self.tr("Defects"))
        self.back.setVisible(self._is_held)
        self.earlier_shown.emit(recent if is_earlier and self._is_held else None)
        if recent:
            result = recent.unit.result
            heading = self.tr("Earlier unit: {0}  {1}")
            self.heading.setText(heading.format(verdict_text(result.verdict), result.serial))
            self.reason.setText(said(result.reason) or self.tr("Within every limit."))
            set_plain_tip(self.reason, self.reason.text())
        self._show_offers()

    def _show_offers(self) -> None:
        shown = self.shown if self.shown and self.shown.purpose is Purpose.PRODUCTION else None
        self.retest.setEnabled(bool(shown and self._control.can_retest(shown.unit)))
        result = shown.unit.result if shown and not shown.is_sent else None
        self.good.setEnabled(
            bool(result and result.record_id and result.verdict in (Verdict.FAIL, Verdict.REVIEW))
        )
        is_sent = shown and shown.is_sent
        self.good.setText(self.tr("Sent for review") if is_sent else self.tr("This part is good"))

    def _retest(self) -> None:
        assert self.shown
        self._is_held = False
        self._control.retest(self.shown.unit)

    def _send(self) -> None:
        recent, session = self.shown, self._session
        assert recent
        result = recent.unit.result

        def sent(_: None) -> None:
            text = self.tr("{0} awaits the engineer's review. Its verdict stays {1}.")
            session.tell(text.format(result.serial, said(result.verdict)))
            session.records_changed.emit()

        def refused(cause: str) -> None:
            recent.is_sent = False
            self._show_offers()
            session.warn(cause)

        recent.is_sent = True
        self._show_offers()
        assert result.record_id
        dispute = partial(send_to_review, session.station, result.record_id, by_engineer=False)
        session.fetch(dispute, sent, refused)
