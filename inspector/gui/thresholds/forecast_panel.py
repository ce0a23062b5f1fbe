"""What the thresholds imply for whole units, and how far the examples bear that out."""

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from inspector.gui.widgets.controls import card, column, row
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.widgets.styling import set_style_property
from inspector.gui.wording import said
from inspector.station.forecast import Evidence, Forecast, Tally, units_to_show

_USUAL_RATE = 0.01


def counted(tally: Tally) -> str:
    text = QCoreApplication.translate("ForecastPanel", "{0} of {1}")
    return text.format(tally.wrong, tally.total) if tally.total else "–"


class ForecastPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.false_rejects, self.escapes, self.synthetic = (caption("", "figure") for _ in range(3))
        self._bounds = [plain_label(role="note", wrap=False) for _ in range(3)]
        titles = (self.tr("False rejects"), self.tr("Escapes"), self.tr("Synthetic missed"))
        lines = [
            row((column(plain_label(title, wrap=False), bound, spacing=0), 1), figure)
            for title, bound, figure in zip(titles, self._bounds, self._figures, strict=True)
        ]
        self.statement = plain_label(role="note")
        self.statement.setAlignment(Qt.AlignmentFlag.AlignTop)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.statement)
        support = card(self.tr("What the sample supports"), scroller)
        self.setLayout(column(card(self.tr("Whole units"), *lines), (support, 1)))

    @property
    def _figures(self) -> tuple[QLabel, ...]:
        return self.false_rejects, self.escapes, self.synthetic

    def show_forecast(self, evidence: Evidence, forecast: Forecast) -> None:
        tallies = (forecast.false_rejects, forecast.escapes, forecast.synthetic_escapes)
        for figure, bound, tally in zip(self._figures, self._bounds, tallies, strict=True):
            figure.setText(counted(tally))
            at_most = self.tr("At most {0:.1%}").format(tally.at_most)
            bound.setText(at_most if tally.total else self.tr("Not known"))
        set_style_property(
            self.false_rejects, "tone", "warning" if forecast.false_rejects.wrong else ""
        )
        set_style_property(self.escapes, "tone", "fault" if forecast.escapes.wrong else "")
        self.statement.setText("\n\n".join(self._sentences(evidence, forecast)))

    def _sentences(self, evidence: Evidence, forecast: Forecast) -> list[str]:
        recipe, good = evidence.recipe, forecast.false_rejects
        aim, sentences = recipe.false_reject_rate, []
        if cause := evidence.provisional(forecast):
            text = self.tr("REVIEW stands in for PASS, since {0}.")
            sentences.append(text.format(said(cause)))
        sentences.append(
            self.tr(
                "Bounds hold at 95% confidence. Showing at most 1% false rejects takes {0:,} good "
                "units without a reject, and the aim of {1:g}% takes {2:,}. Here {3:,} are scored."
            ).format(units_to_show(_USUAL_RATE), aim * 100, units_to_show(aim), good.total)
        )
        if good.total < evidence.good_units:
            text = self.tr("Another {0:,} are not scored at every level, and do not count.")
            sentences.append(text.format(evidence.good_units - good.total))
        sentences.append(
            self.tr("The bound on escapes holds only for defects like the known-bad ones.")
            if recipe.known_bad
            else self.tr("With no known-bad example, nothing is known of real escapes.")
        )
        if recipe.layout.table:
            sentences.append(
                self.tr(
                    "Good units are counted without the grading table, and escapes at a moved "
                    "line are an estimate until it is applied."
                )
            )
        sentences.append(self.tr("A line fitted to these very examples may do worse on new units."))
        return sentences
