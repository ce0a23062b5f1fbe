"""One unit as a version sees it, or as two do, side by side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from inspector.gui import colours
from inspector.gui.widgets.controls import card, column, row
from inspector.gui.widgets.labels import caption, empty_note, plain_label, set_plain_tip
from inspector.gui.widgets.unit_viewer import UnitViewer
from inspector.gui.wording import said, verdict_text
from inspector.station.pictures import InspectedUnit


class VersionView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = plain_label(role="heading", wrap=False)
        self.verdict, self.reason = caption("", "title"), plain_label(role="note")
        self.reason.setFixedHeight(34)  # So that two images stay level
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.viewer = UnitViewer()
        self.viewer.defects.setFixedHeight(76)
        self.viewer.opacity.setFixedWidth(70)
        heading = row((self.heading, 1), self.verdict)
        self.setLayout(
            column(card("", heading, self.reason, (self.viewer, 1), self.viewer.defects))
        )

    def show_unit(self, unit: InspectedUnit) -> None:
        result = unit.result
        self.heading.setText(self.tr("Version {0} · {1}").format(result.version, result.serial))
        self.verdict.setText(verdict_text(result.verdict))
        self.verdict.setStyleSheet(f"color: {colours.VERDICTS[result.verdict]}")
        self.reason.setText(reason := said(result.reason))
        set_plain_tip(self.reason, reason)
        self.viewer.show_unit(unit)


class Comparison(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.note, self._both = empty_note(""), QWidget()
        self.sides = first, second = VersionView(), VersionView()
        self._both.setLayout(row((first, 1), (second, 1)))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.note)
        self._stack.addWidget(self._both)
        second.viewer.view.move_with(first.viewer.view)
        _follow(first.viewer, second.viewer)
        _follow(second.viewer, first.viewer)

    def say(self, text: str) -> None:
        """In place of a unit."""
        for side in self.sides:
            side.viewer.show_unit(None)
        self.note.setText(text)
        self._stack.setCurrentWidget(self.note)

    def show_units(self, units: list[InspectedUnit]) -> None:
        """Both open on the worst shot of the version that likes the unit least."""
        self.sides[1].setVisible(len(units) > 1)
        self._stack.setCurrentWidget(self._both)
        worst = max((unit.result for unit in units), key=lambda one: one.verdict.severity)
        for side, unit in zip(self.sides, units, strict=False):
            side.show_unit(unit)
            side.viewer.defects.setVisible(any(one.sightings for one in units))
            if unit.result.worst_shot != worst.worst_shot:
                side.viewer.show_shot(worst.worst_shot)


def _follow(viewer: UnitViewer, leader: UnitViewer) -> None:
    def show_shot(place: int) -> None:
        if viewer.unit:
            viewer.show_shot(place)

    leader.strip.chosen.connect(show_shot)
    leader.sighting_chosen.connect(lambda sighting: show_shot(sighting.shot))
    leader.raw.toggled.connect(viewer.raw.setChecked)
    leader.opacity.valueChanged.connect(viewer.opacity.setValue)
