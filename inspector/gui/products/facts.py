"""What is known of one product."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from inspector.domain.recipe import Recipe
from inspector.gui.widgets.controls import card, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said


class Facts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.units, self.levels, self.known_bad, self.synthetic, self.frame_size = figures = [
            plain_label(role="figure", wrap=False) for _ in range(5)
        ]
        titles = (
            self.tr("Good units"),
            self.tr("Levels"),
            self.tr("Known-bad caught"),
            self.tr("Synthetic caught"),
            self.tr("Frame size"),
        )
        cards = [
            (card("", column(figure, plain_label(title, "note", wrap=False), spacing=2)), share)
            for figure, title, share in zip(figures, titles, (4, 3, 5, 5, 6), strict=True)
        ]
        self.confidence, self.details = plain_label(), plain_label()
        self.warning = plain_label(role="warning")
        self._details_card = card(self.tr("Set-up"), _selectable(self.details))
        inside, scrolled = QWidget(), QScrollArea(widgetResizable=True)
        limits = card(self.tr("Limits"), _selectable(self.confidence), self.warning)
        inside.setLayout(column(limits, self._details_card, None))
        scrolled.setWidget(inside)
        self.setLayout(column(row(*cards), (scrolled, 1)))

    def show_recipe(self, recipe: Recipe) -> None:
        bad, size, sensitivity = recipe.known_bad, recipe.frame_size, recipe.sensitivity
        missed = [unit for unit, caught in bad.items() if not caught]
        self.units.setText(str(recipe.units))
        self.levels.setText(str(len(recipe.tasks)))
        caught = self.tr("{0} of {1}").format(len(bad) - len(missed), len(bad))
        self.known_bad.setText(caught if bad else "–")
        self.synthetic.setText(f"{sensitivity.now:.0%}" if sensitivity else "–")
        self.frame_size.setText(f"{size[0]}×{size[1]}" if size else self.tr("Varies"))
        self.confidence.setText(said(recipe.describe_confidence()))
        self.warning.setText(self.tr("Known-bad units that pass: {0}").format(", ".join(missed)))
        self.warning.setVisible(bool(missed))
        self.details.setText("\n".join(map(said, recipe.describe())))
        self._details_card.setVisible(bool(self.details.text()))


def _selectable(label: QLabel) -> QLabel:
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label
