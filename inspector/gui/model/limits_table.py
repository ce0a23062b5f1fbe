"""Every limit, as the active version has it and as the candidate would."""

from PySide6.QtCore import QCoreApplication

from inspector.domain.results import Verdict
from inspector.grading.limit_changes import LimitChange
from inspector.gui import colours
from inspector.gui.widgets.rows_table import Column, RowsTable


class LimitsTable(RowsTable):
    def __init__(self) -> None:
        translate = QCoreApplication.translate
        super().__init__(
            Column(translate("LimitsTable", "Product"), lambda change: change.product),
            Column(translate("LimitsTable", "Level"), lambda change: change.level),
            Column(translate("LimitsTable", "Limit"), lambda change: change.name),
            Column(translate("LimitsTable", "Active"), lambda c: c.before or "–", 170, True),
            Column(
                translate("LimitsTable", "Candidate"),
                lambda c: c.after or "–",
                170,
                True,
                _get_color,
            ),
            Column("", _describe_widening, 150, colour=_get_color),
        )
        self.setSelectionMode(self.SelectionMode.NoSelection)

    def show_changes(self, changes: list[LimitChange]) -> None:
        """Show the most widened limits first, and unchanged ones last."""
        self.show_rows(sorted(changes, key=lambda c: (c.before == c.after, -c.widening)))


def _describe_widening(change: LimitChange) -> str:
    return QCoreApplication.translate("LimitsTable", "✕ Clearly wider") * (change.widening > 1)


def _get_color(change: LimitChange) -> str:
    if change.widening > 1:
        return colours.VERDICTS[Verdict.FAIL]
    return colours.MUTED if str(change.before) == str(change.after) else colours.ACCENT
