"""Who holds the coreset, its map, and learning it again."""

from dataclasses import dataclass

from PySide6.QtWidgets import QSpinBox, QStackedWidget, QWidget

from inspector.domain.preset import LARGEST_CORESET
from inspector.domain.recipe import Kind
from inspector.domain.task import Task
from inspector.gui import colours
from inspector.gui.model.map_plot import MapPlot, Marker
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, button, card, row
from inspector.gui.widgets.dialogs import FormDialog
from inspector.gui.widgets.labels import empty_note, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.gui.widgets.styling import set_style_role
from inspector.station.coreset_use import CoresetUse

_SYMBOLS = (("o", "●"), ("s", "■"), ("t1", "▲"), ("d", "◆"))
_LONGEST_NAMES = 80


@dataclass(frozen=True)
class Holding:
    name: str
    task: Task
    use: CoresetUse
    marker: Marker
    sign: str


class EnlargeDialog(FormDialog):
    def __init__(self, parent: QWidget, size: int) -> None:
        super().__init__(parent, self.tr("Enlarge the coreset"), self.tr("Enlarge"))
        text = self.tr(
            "It has room for {0:,} entries now. Every taught image is learned again into the "
            "candidate. A larger coreset takes longer to search for each shot."
        )
        self.explain(text.format(size))
        self.entries = QSpinBox(minimum=size + 1, maximum=LARGEST_CORESET, singleStep=1000)
        self.entries.setValue(2 * size)
        self.form.addRow(self.tr("Entries"), self.entries)


class CoresetView(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._size = session, 0
        self.version, self.statement, self.map = Choice(letters=22), plain_label(), MapPlot()
        self.table = RowsTable(
            Column("", lambda one: one.sign, 34, colour=lambda one: one.marker[0]),
            Column(self.tr("Task"), lambda one: one.name),
            Column(self.tr("Entries"), lambda one: f"{one.use.held[one.task.id]:,}", 80, True),
            Column(self.tr("Share"), lambda one: f"{one.use.share([one.task]):.1%}", 80, True),
            Column(self.tr("Reserve"), lambda one: one.use.reserved.get(one.task.id, 0), 80, True),
        )
        self.enlarge = button(self.tr("Enlarge…"), self._ask_for_size)
        self.rebuild = button(self.tr("Rebuild"), lambda: self._rebuild(None))
        explanation = self.tr(
            "Each task also has a reserve that no other can take. Rebuilding learns every taught "
            "image again into the candidate, and repairs a damaged model."
        )
        shares = card(
            "",
            row(self.version, None, self.rebuild, self.enlarge),
            self.statement,
            (self.table, 1),
            plain_label(explanation, "note"),
        )
        self._empty, self._filled = empty_note(self.tr("Nothing is taught yet.")), QWidget()
        self._filled.setLayout(row((shares, 1), (card(self.tr("Map"), self.map), 1)))
        self.addWidget(self._empty)
        self.addWidget(self._filled)
        self._candidate: int | None = None
        self.version.currentIndexChanged.connect(self._fetch)
        self.table.chosen.connect(lambda one: self.map.highlight(one.task.id if one else None))
        session.busy_changed.connect(self._enable)

    def refresh(self) -> None:
        models = self._session.models
        newest = models.draft
        self._size = newest.preset.coreset_size if newest else 0
        self.setCurrentWidget(self._filled if newest else self._empty)
        versions = (
            (models.candidate_number, self.tr("Candidate")),
            (models.active_number, self.tr("Active version {0}").format(models.active_number)),
        )
        self.version.offer((number, title) for number, title in versions if number)
        if models.candidate_number != self._candidate:
            self._candidate = models.candidate_number
            self.version.choose(self._candidate)
        self._fetch()
        self._enable()

    def end(self) -> None:
        self.map.end()

    def _enable(self) -> None:
        self.rebuild.setEnabled(not self._session.is_busy)
        self.enlarge.setEnabled(not self._session.is_busy and self._size < LARGEST_CORESET)

    def _fetch(self) -> None:
        workspace = self._session.station.workspace
        if number := self.version.value:
            self._session.fetch(
                lambda: CoresetUse.read(workspace, workspace.database.version(number)), self._show
            )

    def _show(self, use: CoresetUse | None) -> None:
        holdings = _holdings(use) if use else []
        self.table.show_rows(holdings)
        self.map.highlight(None)
        self.map.show_coreset(use, {one.task.id: one.marker for one in holdings})
        role, text = self._judgement(use)
        self.statement.setText(text)
        set_style_role(self.statement, role)

    def _judgement(self, use: CoresetUse | None) -> tuple[str, str]:
        if use is None:
            return "fault", self.tr(
                "A file of this version is missing or damaged. Rebuild, then release the candidate."
            )
        if use.crowded_out:
            return "warning", self.tr(
                "Crowded: all {0:,} entries are taken, and fewer synthetic defects are caught than "
                "before on {1}. Enlarging it may bring them back."
            ).format(use.size, ", ".join(use.crowded_out)[:_LONGEST_NAMES])
        if use.filled < use.size:
            text = self.tr("Not crowded: {0:,} of its {1:,} entries are taken.")
            return "", text.format(use.filled, use.size)
        return "", self.tr(
            "Not crowded. All {0:,} entries are taken, as is usual: new ones replace the most "
            "alike. It is crowded once that makes a product catch fewer synthetic defects."
        ).format(use.size)

    def _ask_for_size(self) -> None:
        dialog = EnlargeDialog(self, self._size)
        dialog.ask(lambda: self._rebuild(dialog.entries.value()))

    def _rebuild(self, size: int | None) -> None:
        draft = self._session.station.draft
        self._session.change(
            self.tr("Rebuilding"),
            lambda progress: draft.rebuild(coreset_size=size, progress=progress),
            lambda _: self._session.tell(
                self.tr("The candidate is rebuilt. Release it for the line to use it.")
            ),
        )


def _holdings(use: CoresetUse) -> list[Holding]:
    holdings: list[Holding] = []
    for product, recipe in use.version.manifest.products.items():
        for task in recipe.tasks:
            round_, place = divmod(len(holdings), len(colours.SERIES))
            symbol, sign = _SYMBOLS[round_ % len(_SYMBOLS)]
            name = product if recipe.kind is Kind.PART else f"{product} · {task.name}"
            holdings.append(Holding(name, task, use, (colours.SERIES[place], symbol), sign))
    return holdings
