"""A product's thresholds, level by level, with what they imply."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from inspector.domain.task import LEAST_THRESHOLD, MOST_THRESHOLD, Task
from inspector.gui import colours
from inspector.gui.thresholds.forecast_panel import ForecastPanel, counted
from inspector.gui.thresholds.histogram import Histogram
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.station.forecast import Evidence, Forecast, Tally, task_forecast

_MOST_ROWS_IN_VIEW = 5


@dataclass
class Level:
    task: Task
    threshold: float

    @property
    def is_moved(self) -> bool:
        return self.threshold != self.task.threshold

    @property
    def forecast(self) -> Forecast:
        return task_forecast(self.task, self.threshold)


class ScoresView(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._evidence: Evidence | None = None
        self._aim: float | None = None  # Once it is edited
        self.histogram, self.forecast = Histogram(), ForecastPanel()
        self.forecast.setFixedWidth(296)
        self.heading, self.note = plain_label(role="heading", wrap=False), plain_label(role="note")
        self.threshold = QDoubleSpinBox(
            minimum=LEAST_THRESHOLD, maximum=MOST_THRESHOLD, singleStep=0.01
        )
        self.aim = QDoubleSpinBox(decimals=2, minimum=0.01, maximum=20, singleStep=0.1, suffix="%")
        self.aim.setToolTip(self.tr("Applying another aim calibrates the limits again."))
        self.reset = button(self.tr("Reset all to 1"), self._reset)
        self.levels = RowsTable(
            Column(self.tr("Level"), lambda level: level.task.name),
            Column(self.tr("Threshold"), _factor, 110, True, _colour),
            self._tally_column(self.tr("Good rejected"), "false_rejects"),
            self._tally_column(self.tr("Known-bad passed"), "escapes"),
            self._tally_column(self.tr("Synthetic missed"), "synthetic_escapes"),
        )
        controls = row(
            (self.heading, 1),
            caption(self.tr("False-reject aim"), "note"),
            self.aim,
            caption(self.tr("Threshold"), "note"),
            self.threshold,
            self.reset,
        )
        plotted = card("", controls, (self.histogram, 1))
        listed = card("", self.levels, self.note)
        self.setLayout(row((column((plotted, 1), listed), 1), self.forecast))
        self.levels.chosen.connect(self._show_level)
        self.histogram.dragged.connect(self.threshold.setValue)
        self.threshold.valueChanged.connect(self._move)
        self.aim.valueChanged.connect(self._set_aim)

    def _tally_column(self, title: str, field: str) -> Column:
        def written(level: Level) -> str:
            tally: Tally = getattr(level.forecast, field)
            return f"{counted(tally)}  (≤ {tally.at_most:.1%})" if tally.total else "–"

        return Column(title, written, 176, True)

    @property
    def is_edited(self) -> bool:
        return bool(self.settings())

    def settings(self) -> dict[str, Any]:
        """The edits, as `configure` takes them."""
        moved = {one.task.level: one.threshold for one in self.levels.rows if one.is_moved}
        settings = {"thresholds": moved, "false_reject_rate": self._aim}
        return {name: value for name, value in settings.items() if value}

    def show_evidence(self, evidence: Evidence) -> None:
        recipe = evidence.recipe
        is_same = self._evidence is not None and self._evidence.recipe.name == recipe.name
        moved = self.settings().get("thresholds", {}) if is_same else {}
        place = self.levels.currentIndex().row() if is_same else 0
        if not is_same or self._aim == recipe.false_reject_rate:
            self._aim = None
        self._evidence = evidence
        self.levels.show_rows([Level(t, moved.get(t.level, t.threshold)) for t in recipe.tasks])
        rows = min(len(recipe.tasks), _MOST_ROWS_IN_VIEW)
        row_height = self.levels.verticalHeader().defaultSectionSize()
        header_height = self.levels.horizontalHeader().sizeHint().height()
        self.levels.setFixedHeight(header_height + rows * row_height)
        self.levels.selectRow(max(0, min(place, len(recipe.tasks) - 1)))
        self._show_aim()
        self._show_forecast()

    def undo(self) -> None:
        for level in self.levels.rows:
            level.threshold = level.task.threshold
        self._aim = None
        self._show_aim()
        self._show_level(self.levels.current)
        self._show_forecast()

    def _reset(self) -> None:
        for level in self.levels.rows:
            level.threshold = 1
        self._show_level(self.levels.current)
        self._show_forecast()

    def _show_aim(self) -> None:
        assert self._evidence
        with QSignalBlocker(self.aim):
            self.aim.setValue(100 * (self._aim or self._evidence.recipe.false_reject_rate))

    def _set_aim(self, percent: float) -> None:
        if self._evidence:
            aim = round(percent / 100, 6)
            self._aim = None if aim == self._evidence.recipe.false_reject_rate else aim
            self._show_forecast()

    def _show_level(self, level: Level | None) -> None:
        if level is None:  # A click with Ctrl took the selection away.
            self.levels.selectRow(self.levels.currentIndex().row())
            return
        self.heading.setText(
            level.task.name if len(self.levels.rows) > 1 else self.tr("Histograms")
        )
        self.histogram.show_scores(level.task.scores)
        self.histogram.show_threshold(level.threshold)
        with QSignalBlocker(self.threshold):
            self.threshold.setValue(level.threshold)

    def _move(self, threshold: float) -> None:
        if level := self.levels.current:
            level.threshold = round(threshold, 2)
            self.histogram.show_threshold(level.threshold)
            self._show_forecast()

    def _show_forecast(self) -> None:
        assert self._evidence
        thresholds = {level.task.id: level.threshold for level in self.levels.rows}
        self.forecast.show_forecast(self._evidence, self._evidence.forecast(thresholds))
        self.reset.setEnabled(any(threshold != 1 for threshold in thresholds.values()))
        self.levels.viewport().update()
        self.note.setText(self._caveat(self._evidence))
        self.edited.emit()

    def _caveat(self, evidence: Evidence) -> str:
        if not any(task.scores.good for task in evidence.recipe.tasks):
            return self.tr("This version keeps no scores. Rebuild it under Model to see them.")
        if self._aim:
            return self.tr("The figures are for the earlier aim until the new one is applied.")
        if len(evidence.recipe.tasks) > 1:
            return self.tr(
                "These count shots. A known-bad unit escapes only if every level passes it. "
                "“Always” is a shot that no threshold lets pass, such as a wrong level."
            )
        return self.tr("“Always” is a shot that no threshold lets pass, such as a wrong product.")


def _factor(level: Level) -> str:
    now = f"{level.threshold:.2f}"
    return f"{level.task.threshold:.2f} → {now}" if level.is_moved else now


def _colour(level: Level) -> str | None:
    return colours.ACCENT if level.is_moved else None
