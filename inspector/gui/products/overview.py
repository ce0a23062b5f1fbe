"""The list of products, and the chosen one with what can be done to it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from inspector.domain.progress import Progress
from inspector.domain.recipe import Kind, Recipe
from inspector.domain.results import Verdict
from inspector.gui import colours
from inspector.gui.products.banners import CandidateBanner, CapturesBanner
from inspector.gui.products.facts import Facts
from inspector.gui.products.levels_dialog import LevelsDialog
from inspector.gui.products.moving import Moving
from inspector.gui.products.name_dialog import NameDialog
from inspector.gui.products.taught_images import TaughtImages
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.labels import caption, empty_note, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.station.settings import check_new_product

_LIST_WIDTH = 310
_MAX_LISTED = 8


class Overview(QWidget):
    changed_candidate = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._name = session, ""
        self.new = button(self.tr("New product"), role="primary")
        self.add_good = button(self.tr("Add good units"))
        self.keep_bad = button(self.tr("Keep bad units"))
        self.camera = button(self.tr("Camera"))
        self.draw = button(self.tr("Masks and scale"))
        self.levels = button(self.tr("Levels…"), self._ask_for_levels)
        self.accept_marks = button(self.tr("Accept marks…"), self._ask_to_accept_marks)
        self.merge_levels = button(self.tr("Merge levels…"), self._ask_to_merge_levels)
        self.clone = button(self.tr("Clone…"), self._ask_to_clone)
        self.retire = button(self.tr("Retire…"), self._ask_to_retire)
        moving = Moving(self, session)
        self.import_ = button(self.tr("Import…"), moving.ask_to_import)
        self.export = button(self.tr("Export…"), lambda: moving.ask_to_export(self._name))
        self.candidate, self.captures = CandidateBanner(session), CapturesBanner(session)
        self.products = RowsTable(
            Column(self.tr("Product"), lambda recipe: recipe.name),
            Column(self.tr("State"), self._state, 116, colour=self._state_colour),
        )
        self.title, self.about = plain_label(role="title", wrap=False), plain_label(role="note")
        self.facts, self.images, self.tabs = Facts(), TaughtImages(session), QTabWidget()
        self.tabs.addTab(self.facts, self.tr("Facts"))
        self.tabs.addTab(self.images, self.tr("Taught images"))
        self._states = QStackedWidget()
        nothing = self.tr("No product yet.\nA new one takes about 30 good units.")
        self._states.addWidget(card("", (empty_note(nothing), 1)))
        self._states.addWidget(self._filled())
        heading = row(caption(self.tr("Products"), "title"), None, self.import_, self.new)
        self.setLayout(column(heading, self.candidate, self.captures, (self._states, 1)))
        self.products.chosen.connect(self._show_chosen)
        self.tabs.currentChanged.connect(self._show_chosen)
        self.images.removed.connect(self.changed_candidate)
        moving.imported.connect(self.refresh)
        moving.imported.connect(self.changed_candidate)

    @property
    def recipe(self) -> Recipe:
        return self._session.models.draft_products[self._name]

    def refresh(self, chosen: str = "") -> None:
        models = self._session.models
        names, chosen = list(models.draft_products), chosen or self._name
        self.candidate.setVisible(models.candidate is not None)
        self.captures.refresh()
        self._states.setCurrentIndex(bool(names))
        self.products.show_rows(list(models.draft_products.values()))
        self.products.selectRow(names.index(chosen) if chosen in names else 0)

    def _filled(self) -> QWidget:
        listed = card("", (self.products, 1))
        listed.setFixedWidth(_LIST_WIDTH)
        name = column(self.title, self.about, spacing=2)
        heading = row((name, 1), self.clone, self.export, self.retire)
        actions = row(self.add_good, self.keep_bad, self.camera, self.levels, self.draw, None)
        decisions = row(self.accept_marks, self.merge_levels, None)
        details = column(heading, actions, decisions, (self.tabs, 1))
        filled = QWidget()
        filled.setLayout(row(listed, (details, 1), spacing=16))
        return filled

    def _state(self, recipe: Recipe) -> str:
        if recipe.name not in self._session.models.products:
            return self.tr("Candidate")
        return self.tr("Provisional") if recipe.provisional else self.tr("Released")

    def _state_colour(self, recipe: Recipe) -> str:
        if recipe.provisional:
            return colours.VERDICTS[Verdict.REVIEW]
        return colours.MUTED if recipe.name in self._session.models.products else colours.ACCENT

    def _show_chosen(self) -> None:
        recipe = self.products.current
        if recipe is None:
            return
        self._name, is_panel = recipe.name, recipe.kind is Kind.PANEL
        about = [self.tr("E-paper panel") if is_panel else self.tr("Part")]
        if recipe.name not in self._session.models.products:
            about.append(self.tr("Only in the candidate"))
        if recipe.is_imported:
            about.append(self.tr("Imported: add this station's own good units"))
        elif recipe.provisional:
            about.append(self.tr("Provisional: REVIEW stands in for PASS"))
        self.title.setText(recipe.name)
        self.about.setText("  ·  ".join(about))
        self.accept_marks.setVisible(bool(recipe.unaccepted_marks))
        self.merge_levels.setVisible(bool(recipe.confusable_levels))
        self.levels.setVisible(recipe.has_levels)
        self.draw.setVisible(is_panel)
        self.retire.setEnabled(len(self.products.rows) > 1)
        self.facts.show_recipe(recipe)
        if self.tabs.currentWidget() is self.images:
            self.images.show_product(recipe.name)

    def _change(self, title: str, work: Callable[[Progress], int], then_chosen: str = "") -> None:
        def done(_: int) -> None:
            self.refresh(then_chosen)
            self.changed_candidate.emit()

        self._session.change(title, work, done)

    def _ask_for_levels(self) -> None:
        dialog = LevelsDialog(self, self.recipe)
        dialog.ask(lambda: self._configure(rename=dialog.rename, **dialog.settings))

    def _ask_to_accept_marks(self) -> None:
        text = self.tr(
            "Most taught panels show a sharp line or spot in these boxes: {0}. Look at them under "
            "Masks and scale. If they are accepted, a panel with such a mark passes."
        )
        boxes = "; ".join(map(str, self.recipe.unaccepted_marks[:_MAX_LISTED]))
        title, action = self.tr("Do good panels have these marks?"), self.tr("Accept")
        confirm(self, title, text.format(boxes), action, lambda: self._configure(accept_marks=True))

    def _ask_to_merge_levels(self) -> None:
        names = [task.name for task in self.recipe.confusable_levels[0]]
        text = self.tr(
            "{0} and {1} cannot be told apart. If they are merged, a unit still needs a shot of "
            "each, and a panel that shows one in place of the other passes."
        )
        title, action = self.tr("Are these levels one gray?"), self.tr("Merge")
        confirm(self, title, text.format(*names), action, lambda: self._configure(merge=[names]))

    def _configure(self, **settings: Any) -> None:
        draft, name = self._session.station.draft, self._name
        self._change(
            self.tr("Saving the settings"),
            lambda progress: draft.configure(name, progress=progress, **settings),
        )

    def _ask_to_clone(self) -> None:
        session, source = self._session, self._name

        def clone(name: str) -> None:
            check_new_product(name, session.models.draft_products)
            self._change(
                self.tr("Cloning {0}").format(source),
                lambda progress: session.station.draft.clone(source, name, progress=progress),
                name,
            )

        suggestion = self.tr("{0} copy").format(source)
        dialog = NameDialog(self, self.tr("Clone the product"), self.tr("Clone"), suggestion, clone)
        dialog.explain(self.tr("The clone starts with the same settings and images."))
        dialog.ask()

    def _ask_to_retire(self) -> None:
        draft, name = self._session.station.draft, self._name
        text = self.tr(
            "Once the candidate is released, the line no longer offers {0}. "
            "Its records, images and earlier versions stay."
        )

        def retire() -> None:
            title = self.tr("Retiring {0}").format(name)
            self._change(title, lambda progress: draft.retire(name, progress=progress))

        confirm(self, self.tr("Retire the product?"), text.format(name), self.tr("Retire"), retire)
