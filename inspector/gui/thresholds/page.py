"""The Thresholds page: where a product's limits lie, and a panel's grading table."""

from typing import Any

from PySide6.QtWidgets import QTabWidget

from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Kind
from inspector.gui.page import Page
from inspector.gui.session import Session
from inspector.gui.thresholds.scores_view import ScoresView
from inspector.gui.thresholds.table_editor import TableEditor
from inspector.gui.widgets.controls import Choice, button, column, row
from inspector.gui.widgets.labels import caption, empty_note, plain_label
from inspector.station.forecast import Evidence


class ThresholdsPage(Page):
    """Edits last until they are applied or undone, whatever else changes meanwhile."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._evidence: Evidence | None = None
        self.product, self.status = Choice(letters=20), plain_label(role="note", wrap=False)
        self.scores, self.table = ScoresView(), TableEditor(session)
        self.undo = button(self.tr("Undo edits"), self._undo)
        self.review = button(
            self.tr("See the candidate"), lambda: session.page_wanted.emit("model")
        )
        self.apply = button(self.tr("Apply to the candidate"), self._apply, "primary")
        self.empty = empty_note(self.tr("There is no product yet. Teach one under Products."))
        self.tabs = QTabWidget()
        self.tabs.addTab(self.scores, self.tr("Scores"))
        self.tabs.addTab(self.table, self.tr("Grading table"))
        title = caption(self.tr("Thresholds"), "title")
        heading = row(title, self.product, (self.status, 1), self.review, self.undo, self.apply)
        self.setLayout(column(heading, (self.tabs, 1), (self.empty, 1), spacing=4))
        self.product.currentIndexChanged.connect(self._fetch)
        for changed in (self.scores.edited, self.table.edited, session.busy_changed):
            changed.connect(self._enable)

    def refresh(self) -> None:
        products = self.session.models.draft_products
        self.product.offer((name, name) for name in products)
        self.tabs.setVisible(bool(products))
        self.product.setVisible(bool(products))
        self.empty.setVisible(not products)
        self._fetch()

    def _fetch(self) -> None:
        models, product = self.session.models, self.product.value
        manifest, workspace = models.draft, self.session.station.workspace
        if manifest and product:
            self.session.fetch(lambda: Evidence.read(workspace, manifest, product), self._show)
        self._enable()

    def _show(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.scores.show_evidence(evidence)
        self.table.show_recipe(evidence.recipe)
        self.tabs.setTabVisible(1, evidence.recipe.kind is Kind.PANEL)
        self._enable()

    def _enable(self) -> None:
        is_shown = self._evidence is not None and self._evidence.recipe.name == self.product.value
        is_edited = is_shown and (self.scores.is_edited or self.table.is_edited)
        is_idle, has_candidate = not self.session.is_busy, bool(self.session.models.candidate)
        self.apply.setEnabled(is_edited and is_idle)
        self.undo.setEnabled(is_idle)
        self.undo.setVisible(is_edited)
        self.product.setEnabled(not is_edited)
        self.review.setVisible(has_candidate and not is_edited)
        if is_edited:
            self.status.setText(self.tr("These edits are not applied yet."))
        elif has_candidate:
            self.status.setText(self.tr("Shown: the unreleased candidate."))
        else:
            self.status.setText(self.tr("Shown: what the line uses.") if is_shown else "")

    def _undo(self) -> None:
        self.scores.undo()
        self.table.undo()

    def _apply(self) -> None:
        product, draft = self.product.value, self.session.station.draft
        try:
            settings: dict[str, Any] = self.scores.settings() | self.table.settings()
        except InspectorError as error:
            self.session.warn(str(error))
            return
        self.session.change(
            self.tr("Applying the thresholds"),
            lambda progress: draft.configure(product, progress=progress, **settings),
            lambda _: self.session.tell(
                self.tr("Applied to the candidate. The line uses it once it is released.")
            ),
        )
