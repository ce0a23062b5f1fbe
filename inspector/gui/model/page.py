"""The Model page: the candidate, the coreset and the released versions."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTabWidget

from inspector.domain.progress import Progress
from inspector.gui.model.candidate_view import CandidateView, summary_of_harms
from inspector.gui.model.coreset_view import CoresetView
from inspector.gui.model.damage_banner import DamageBanner
from inspector.gui.model.versions_view import VersionsView
from inspector.gui.page import Page
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, column, row
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.widgets.styling import set_style_role
from inspector.station.comparison import Comparison, compare
from inspector.workspace.database import VersionNote

_Released = tuple[list[VersionNote], int | None, int | None]  # With the active and the previous
_DOUBLE_CLICK_MS = 1000


class ModelPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.comparison: Comparison | None = None
        self._previous: int | None = None
        self.candidate, self.coreset = CandidateView(session), CoresetView(session)
        self.versions, self.damage = VersionsView(), DamageBanner(session)
        self.status = plain_label(role="note", wrap=False)
        self.roll_back = button(self.tr("Roll back"), self._roll_back)
        self.discard = button(self.tr("Discard…"), self._ask_to_discard)
        self.release = button(self.tr("Release"), self._ask_to_release, "primary")
        self._just_rolled_back = QTimer(self, singleShot=True, interval=_DOUBLE_CLICK_MS)
        self._just_rolled_back.timeout.connect(self._enable)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.candidate, self.tr("Candidate"))
        self.tabs.addTab(self.coreset, self.tr("Coreset"))
        self.tabs.addTab(self.versions, self.tr("Released versions"))
        title = caption(self.tr("Model"), "title")
        heading = row(title, (self.status, 1), self.roll_back, self.discard, self.release)
        self.setLayout(column(heading, self.damage, (self.tabs, 1), spacing=4))
        self.versions.wanted.connect(self._ask_to_activate)
        self.damage.wanted.connect(self._activate)
        self.tabs.currentChanged.connect(self._show_tab)
        session.busy_changed.connect(self._enable)

    def refresh(self) -> None:
        station = self.session.station

        def read_versions() -> _Released:
            versions = station.versions
            return versions.released(), station.workspace.active_number(), versions.previous()

        self.comparison = self._previous = None  # Nothing is released before it is on screen.
        self.session.fetch(read_versions, self._show_versions)
        self.session.fetch(lambda: compare(station.workspace), self._show_comparison)
        self.damage.refresh()
        self._show_tab()

    def end(self) -> None:
        self.coreset.end()

    def _show_tab(self) -> None:
        if self.tabs.currentWidget() is self.coreset:
            self.coreset.refresh()
        self._enable()

    def _show_versions(self, read: _Released) -> None:
        notes, active, self._previous = read
        self.versions.show_versions(notes, active)
        self.status.setText(
            self.tr("The line uses version {0}.").format(active)
            if active
            else self.tr("No version is released yet.")
        )
        self.roll_back.setText(
            self.tr("Roll back to version {0}").format(self._previous)
            if self._previous
            else self.tr("Roll back")
        )
        self._enable()

    def _show_comparison(self, comparison: Comparison | None) -> None:
        self.comparison = comparison
        self.candidate.show_comparison(comparison)
        is_harmful = comparison and comparison.harms
        self.release.setText(self.tr("Release anyway…") if is_harmful else self.tr("Release"))
        set_style_role(self.release, "danger" if is_harmful else "primary")
        self._enable()

    def _enable(self) -> None:
        shown, is_idle = self.comparison, not self.session.is_busy
        is_sound = shown is not None and not (shown.is_stale or shown.is_damaged)
        self.release.setEnabled(is_idle and is_sound)
        self.discard.setEnabled(is_idle and shown is not None)
        may_go_back = self._previous is not None and not self._just_rolled_back.isActive()
        self.roll_back.setEnabled(is_idle and may_go_back)
        for control in (self.release, self.discard):
            control.setVisible(self.tabs.currentWidget() is self.candidate)

    def _ask_to_release(self) -> None:
        shown = self.comparison
        assert shown
        if not shown.harms:
            self._release(shown)
            return
        warning = self.tr("More bad parts may pass. Releasing it is recorded in the audit log.")
        confirm(
            self,
            self.tr("Release a candidate with a regression?"),
            f"{summary_of_harms(shown.harms)}\n\n{warning}",
            self.tr("Release anyway"),
            lambda: self._release(shown),
        )

    def _release(self, shown: Comparison) -> None:
        station = self.session.station

        def release(_: Progress) -> int:
            number = station.versions.release(shown.note.number, accept=bool(shown.harms))
            if shown.harms:
                station.audit("overrode a refusal", "; ".join(shown.harms))
            return number

        self.session.change(self.tr("Releasing"), release, self._announce)

    def _ask_to_discard(self) -> None:
        assert self.comparison
        number, versions = self.comparison.note.number, self.session.station.versions
        confirm(
            self,
            self.tr("Discard the candidate?"),
            self.tr("Every change in it is lost. The line goes on with the active version."),
            self.tr("Discard"),
            lambda: self.session.change(self.tr("Discarding"), lambda _: versions.discard(number)),
        )

    def _roll_back(self) -> None:
        assert self._previous
        self._just_rolled_back.start()
        self._activate(self._previous)

    def _ask_to_activate(self, number: int) -> None:
        confirm(
            self,
            self.tr("Make version {0} active?").format(number),
            self.tr("The line then inspects with that version's products and limits."),
            self.tr("Make active"),
            lambda: self._activate(number),
        )

    def _activate(self, number: int) -> None:
        self.session.change(
            self.tr("Changing the active version"),
            lambda _: self.session.station.versions.activate(number),
            lambda _: self._announce(number),
            override=lambda _: self.session.station.versions.activate(number, accept=True),
        )

    def _announce(self, number: int) -> None:
        text = self.tr("Version {0} is active. The line takes it up with the next unit.")
        self.session.tell(text.format(number))
