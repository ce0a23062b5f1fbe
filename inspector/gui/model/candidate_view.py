"""The candidate against the active version."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QTabWidget, QWidget

from inspector.domain.results import Verdict
from inspector.gui import colours
from inspector.gui.model.examples_view import ExamplesView
from inspector.gui.model.limits_table import LimitsTable
from inspector.gui.model.standings_table import StandingsTable
from inspector.gui.session import Session
from inspector.gui.widgets.controls import card, column, row
from inspector.gui.widgets.labels import empty_note, plain_label
from inspector.gui.widgets.styling import set_style_property
from inspector.gui.wording import said
from inspector.station.comparison import Comparison

_MOST_HARMS, _LONGEST_HARM = 5, 160


def summary_of_harms(harms: Sequence[str]) -> str:
    """Short enough for a dialog."""
    lines = [f"• {said(harm)[:_LONGEST_HARM]}" for harm in harms[:_MOST_HARMS]]
    if len(harms) > _MOST_HARMS:
        more = QCoreApplication.translate("CandidateView", "The page lists {0} more.")
        lines.append(more.format(len(harms) - _MOST_HARMS))
    return "\n".join(lines)


class CandidateView(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.empty = empty_note("")
        self.banner = plain_label(role="judgement")
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.examples, self.standings = ExamplesView(session), StandingsTable()
        upper = row(
            (card(self.tr("What it contains"), self.contents), 1),
            (card(self.tr("Stored examples that change"), self.examples), 3),
        )
        self.limits, self.figures = LimitsTable(), QTabWidget()
        self.figures.addTab(self.standings, self.tr("Summary"))
        self.figures.addTab(self.limits, self.tr("All limits"))
        self._filled = QWidget()
        self._filled.setLayout(column(self.banner, (upper, 1), (self.figures, 1)))
        self.addWidget(self.empty)
        self.addWidget(self._filled)

    def show_comparison(self, comparison: Comparison | None) -> None:
        self.setCurrentWidget(self._filled if comparison else self.empty)
        if comparison is None:
            self.empty.setText(
                self.tr(
                    "There is no candidate.\nChanges made under Review, Products and Thresholds "
                    "gather here, and the line uses them only once you release them."
                )
            )
            return
        self.contents.clear()
        self.contents.addItems([f"• {said(change)}" for change in comparison.changes])
        for harm in comparison.harms:
            item = QListWidgetItem(f"✕ {said(harm)}", self.contents)
            item.setForeground(QColor(colours.VERDICTS[Verdict.FAIL]))
        self.examples.show_examples(comparison)
        self.standings.show_rows(comparison.standings)
        self.limits.show_changes(comparison.limits)
        tone, text = self._judgement(comparison)
        self.banner.setText(text)
        set_style_property(self.banner, "tone", tone)

    def _judgement(self, comparison: Comparison) -> tuple[str, str]:
        if comparison.is_stale:
            text = self.tr(
                "! Version {0} became active after this candidate was begun, and releasing it "
                "would undo that. Discard it and make its changes again."
            )
            return "warning", text.format(comparison.active_number)
        if comparison.is_damaged:
            return "fault", self.tr(
                "✕ The candidate's files are damaged: rebuild it under Coreset."
            )
        if comparison.harms:
            return "fault", self.tr("✕ Regression: {0}.").format(
                said(comparison.harms[0])[:_LONGEST_HARM]
            )
        if comparison.passing_known_bad:
            text = self.tr("! No regression. Known-bad units that still pass: {0}.")
            return "warning", text.format(comparison.passing_known_bad)
        counts = comparison.synthetic_count, comparison.known_bad_count
        if comparison.known_bad_count:
            text = self.tr(
                "✓ No regression in the limits, {0} synthetic defects and {1} known-bad units."
            )
        else:
            text = self.tr(
                "✓ No regression in the limits and {0} synthetic defects. "
                "There are no known-bad units to check."
            )
        return "good", text.format(*counts)
