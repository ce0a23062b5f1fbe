"""A panel's grading table, as an editor."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from inspector.domain.errors import InspectorError
from inspector.domain.layout import ACTIVE_ZONE, BORDER_ZONE
from inspector.domain.recipe import Recipe
from inspector.domain.table import SizeClass, Table
from inspector.gui.session import Session
from inspector.gui.thresholds.class_dialog import ClassDialog
from inspector.gui.thresholds.table_rules import TableRules
from inspector.gui.widgets.controls import button, card, row
from inspector.gui.widgets.labels import empty_note, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.gui.wording import said
from inspector.station.settings import SAMPLE_TABLE, read_table

# A new class excuses little until the engineer says otherwise.
_FIRST_CLASS = SizeClass(shape="spot", size=0.1, count=1)


class TableEditor(QWidget):
    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._recipe: Recipe | None = None
        self.classes = RowsTable(
            Column(self.tr("Zone"), lambda one: one.zone),
            Column(self.tr("Shape"), lambda one: said(one.shape)),
            Column(self.tr("Diameter or length"), lambda one: self._most(one.size), 160, True),
            Column(self.tr("Width"), lambda one: self._most(one.width), 130, True),
            Column(self.tr("Count"), lambda one: self._most(one.count, ""), 130, True),
        )
        self.empty = empty_note(
            self.tr("Without a table, every defect fails.\nAdd a class, or start from the sample.")
        )
        self.add = button(self.tr("Add…"), lambda: self._ask_for_class(len(self.classes.rows)))
        self.edit = button(self.tr("Edit…"), self._edit_class)
        self.remove = button(self.tr("Remove"), self._remove_class)
        self.sample = button(self.tr("Use the sample"), lambda: self._read(SAMPLE_TABLE))
        self.import_file = button(self.tr("Import…"), self._ask_for_file)
        self.remove_table = button(self.tr("Remove the table"), lambda: self._show_table(None))
        self.rules = TableRules()
        note = self.tr(
            "A defect that no class holds fails, and so do mura, ghosts, blocks and wrong levels. "
            "Zone A is the active area and B the border."
        )
        whole = (self.sample, self.import_file, self.remove_table)
        listed = card(
            "",
            row(self.add, self.edit, self.remove, None, *whole),
            (self.classes, 1),
            (self.empty, 1),
            plain_label(note, "note"),
        )
        ruled = card(self.tr("Rules"), self.rules)
        ruled.setFixedWidth(320)
        self.setLayout(row((listed, 1), ruled))
        self._unedited = self._state()
        self.classes.chosen.connect(self._enable)
        self.classes.doubleClicked.connect(self._edit_class)
        self.rules.edited.connect(self.edited)

    @property
    def is_edited(self) -> bool:
        return self._state() != self._unedited

    def settings(self) -> dict[str, Any]:
        """The edits, as `configure` takes them. A field rounds, so only what changed is given."""
        edits = {name: new for name, new in self._state().items() if new != self._unedited[name]}
        if edits.get("table") and edits["table"]["levels"] == []:
            raise InspectorError(self.tr("Tick at least one level that counts."))
        return edits

    def show_recipe(self, recipe: Recipe) -> None:
        """Edits to the same product stay, unless they are what it now has."""
        is_same = self._recipe is not None and self._recipe.name == recipe.name
        edits = {n: v for n, v in self._state().items() if is_same and v != self._unedited[n]}
        self._recipe = recipe
        self.undo()
        if "mm_per_pixel" in edits:
            self.rules.scale.setValue(edits["mm_per_pixel"] or 0)
        if "table" in edits:
            self._show_table(edits["table"] and Table.model_construct(**edits["table"]))

    def undo(self) -> None:
        assert self._recipe
        self.rules.scale.setValue(self._recipe.layout.mm_per_pixel or 0)
        self._show_table(self._recipe.layout.table)
        self._unedited = self._state()
        self.edited.emit()

    def _state(self) -> dict[str, Any]:
        classes = list(self.classes.rows)
        return {
            "mm_per_pixel": self.rules.scale.value() or None,
            "table": {"classes": classes, **self.rules.rules()} if classes else None,
        }

    def _most(self, limit: float | None, unit: str = " mm") -> str:
        return self.tr("Any") if limit is None else f"≤ {limit:g}{unit}"

    def _show_table(self, table: Table | None) -> None:
        assert self._recipe
        self.rules.show_rules(self._recipe, table)
        self._show_classes(table.classes if table else ())

    def _show_classes(self, classes: Sequence[SizeClass], chosen: int = -1) -> None:
        self.classes.show_rows(classes)
        self.classes.setVisible(bool(classes))
        self.empty.setVisible(not classes)
        self.classes.selectRow(chosen)
        self._enable()
        self.edited.emit()

    def _enable(self) -> None:
        for control in (self.edit, self.remove):
            control.setEnabled(self.classes.current is not None)
        for part in (self.remove_table, self.rules.of_table):
            part.setEnabled(bool(self.classes.rows))

    def _edit_class(self) -> None:
        self._ask_for_class(self.classes.currentIndex().row())

    def _ask_for_class(self, place: int) -> None:
        assert self._recipe
        rows, zones = self.classes.rows, (ACTIVE_ZONE, BORDER_ZONE, *self._recipe.layout.zones)
        dialog = ClassDialog(self, zones, rows[place] if place < len(rows) else _FIRST_CLASS)
        dialog.ask(
            lambda: self._show_classes(
                [*rows[:place], dialog.size_class, *rows[place + 1 :]], place
            )
        )

    def _remove_class(self) -> None:
        rows, place = self.classes.rows, self.classes.currentIndex().row()
        self._show_classes(rows[:place] + rows[place + 1 :])

    def _ask_for_file(self) -> None:
        kinds = self.tr("Grading tables (*.toml)")
        if name := QFileDialog.getOpenFileName(self, self.tr("Import a table"), "", kinds)[0]:
            self._read(name)

    def _read(self, name: str) -> None:
        self._session.fetch(lambda: read_table(name), self._show_table)
