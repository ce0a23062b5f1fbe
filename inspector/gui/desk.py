"""What fills the window once the station has loaded: the rail, the pages and the job bar."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from inspector.gui.history.page import HistoryPage
from inspector.gui.history.statistics_page import StatisticsPage
from inspector.gui.job_bar import JobBar
from inspector.gui.line.page import LinePage
from inspector.gui.model.page import ModelPage
from inspector.gui.navigation import PAGES, Navigation
from inspector.gui.page import Page
from inspector.gui.products.page import ProductsPage
from inspector.gui.replay.page import ReplayPage
from inspector.gui.review.page import ReviewPage
from inspector.gui.roles import Roles
from inspector.gui.session import Session
from inspector.gui.settings.language_dialog import LanguageDialog
from inspector.gui.settings.page import SettingsPage
from inspector.gui.thresholds.page import ThresholdsPage
from inspector.gui.widgets.controls import column, row
from inspector.gui.widgets.dialogs import FormDialog
from inspector.gui.wording import said

_MODEL_CHECK_MS = 3000
_PAGE_CLASSES: dict[str, type[Page]] = {
    "line": LinePage,
    "history": HistoryPage,
    "statistics": StatisticsPage,
    "replay": ReplayPage,
    "review": ReviewPage,
    "products": ProductsPage,
    "thresholds": ThresholdsPage,
    "model": ModelPage,
    "settings": SettingsPage,
}


class Desk(QWidget):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.session, self.roles = session, Roles(window, session)
        self.navigation, self.job_bar, self._stack = Navigation(), JobBar(), QStackedWidget()
        self._stack.setContentsMargins(16, 14, 16, 14)
        self._pages: dict[str, Page] = {}
        self.current = ""
        main = column((self._stack, 1), self.job_bar, spacing=0)
        self.setLayout(row(self.navigation, (main, 1), spacing=0))
        self.navigation.chosen.connect(self.go_to)
        self.navigation.role_button.clicked.connect(self.roles.toggle)
        self.navigation.language_button.clicked.connect(lambda: LanguageDialog(self, session).ask())
        self.job_bar.cancel.clicked.connect(session.job.stop.set)
        session.page_wanted.connect(self.go_to)
        session.role_changed.connect(self._show_role)
        session.models_changed.connect(self._show_models)
        session.noticed.connect(self.job_bar.show_notice)
        session.job.progressed.connect(self.job_bar.show_progress)
        session.busy_changed.connect(self._show_busy)
        session.override_offered.connect(self._offer_override)
        self._model_check = QTimer(self, interval=_MODEL_CHECK_MS)
        self._model_check.timeout.connect(session.check_for_new_models)
        self._model_check.start()
        self._show_role()
        self._show_models()

    def page(self, name: str) -> Page:
        if name not in self._pages:
            self._pages[name] = _PAGE_CLASSES[name](self.session)
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def build_pages(self) -> None:
        """Now, so that a first visit does not hold the window up while the line runs."""
        for name in PAGES:
            page = self.page(name)
            page.ensurePolished()
            page.grab()

    def go_to(self, name: str) -> None:
        self.navigation.show_current(self.current)
        if PAGES[name].for_engineers:
            self.roles.as_engineer(lambda: self._show_page(name))
        else:
            self._show_page(name)

    def end(self) -> None:
        self._model_check.stop()
        self.roles.idle.stop()
        self.session.job.stop.set()
        for page in self._pages.values():
            page.end()
        self.session.close()

    def _show_page(self, name: str) -> None:
        self.current = name
        self.roles.is_at_the_line = name == "line"
        self.navigation.show_current(name)
        self._stack.setCurrentWidget(page := self.page(name))
        page.refresh()

    def _show_role(self) -> None:
        self.navigation.show_role(engineer=self.session.is_engineer)
        if self.current and PAGES[self.current].for_engineers and not self.session.is_engineer:
            for dialog in self.window().findChildren(QDialog):
                dialog.reject()
            self._show_page("line")

    def _show_models(self) -> None:
        self.navigation.show_candidate(waiting=bool(self.session.models.candidate))
        if self.current:
            self._pages[self.current].refresh()

    def _show_busy(self) -> None:
        if not self.session.is_busy:
            self.job_bar.end_job()

    def _offer_override(self, cause: str, go_on: Callable[[], object]) -> None:
        """To the engineer alone, and only until they sign out."""
        if self.session.is_engineer:
            note = self.tr("Going on is recorded in the audit log.")
            dialog = FormDialog(self, self.tr("Refused"), self.tr("Go on anyway"), "danger")
            dialog.explain(f"{said(cause)}\n\n{note}")
            self.session.role_changed.connect(dialog.reject)
            dialog.ask(go_on)
