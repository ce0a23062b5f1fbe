"""Units that look wrong: set aside, or learned although they are over a limit."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from inspector.gui.products.gallery import Gallery, Tile
from inspector.gui.products.step import SIDE_WIDTH, Step
from inspector.gui.products.units_step import shot_tile
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.labels import empty_note, plain_label
from inspector.gui.widgets.unit_viewer import UnitViewer
from inspector.gui.wording import said
from inspector.station.lesson import Lesson, Suspect
from inspector.station.pictures import InspectedUnit
from inspector.station.trial import try_unit


class SuspectsStep(Step):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self._lesson, self.title = lesson, self.tr("Suspects")
        self.purpose = self.tr("One defective unit that is taught as good lets that defect pass.")
        self.gallery, self.viewer = Gallery(session), UnitViewer()
        self.gallery.setSelectionMode(Gallery.SelectionMode.SingleSelection)
        self.summary, self.cause = plain_label(role="note"), plain_label(role="warning")
        self.take = button(self.tr("It is good: teach it…"), self._ask_to_take)
        self.remove = button(self.tr("Remove the unit"), self._remove)
        self.viewer.defects.setFixedHeight(80)
        side = card("", (self.gallery, 1), self.cause, self.viewer.defects, self.take, self.remove)
        side.setFixedWidth(SIDE_WIDTH + 14)
        some, self._states = QWidget(), QStackedWidget()
        some.setLayout(row((self.viewer, 1), side))
        self._states.addWidget(card("", (empty_note(self.tr("No unit looks suspicious.")), 1)))
        self._states.addWidget(some)
        self.setLayout(column((self._states, 1), self.summary))
        self.gallery.chosen.connect(self._show_chosen)

    @property
    def applies(self) -> bool:
        return self._lesson.good

    @property
    def can_go_back(self) -> bool:
        return False

    @property
    def suspect(self) -> Suspect | None:
        chosen = {tile.value for tile in self.gallery.selected}
        return next((one for one in self._lesson.suspects if one in chosen), None)

    def enter(self) -> None:
        lesson = self._lesson
        assert lesson.found
        shots = {shot.digest: shot for shot in lesson.found.shots}
        aside, learned = self.tr("Set aside"), self.tr("Learned")
        self.gallery.show_tiles(
            [
                Tile(one, aside if one.cause else learned, shot_tile(shots[one.entry.digest]).load)
                for one in lesson.suspects
            ]
        )
        self._states.setCurrentIndex(bool(lesson.suspects))
        self.gallery.choose(0)
        self.refresh()

    def refresh(self) -> None:
        recipe = self.session.models.draft_products.get(self._lesson.recipe.name)
        self.summary.setText(said(recipe.describe_confidence()) if recipe else "")

    def _show_chosen(self) -> None:
        suspect, found = self.suspect, self._lesson.found
        draft, name = self.session.station.draft, self._lesson.recipe.name
        self.take.setVisible(bool(suspect and suspect.cause))
        self.remove.setVisible(bool(suspect and not suspect.cause))
        self.cause.clear()
        self._show_unit(None)
        self.session.fetcher.drop(self)
        if not (suspect and found):
            return
        if suspect.cause:
            text = self.tr("{0} {1}, so its unit was not learned.")
        else:
            text = self.tr(
                "{0} was learned, but stands out from the others. Check that it is good."
            )
        self.cause.setText(text.format(suspect.entry.file[-80:], said(suspect.cause or "")))

        def inspect() -> InspectedUnit:
            return try_unit(draft.inspection(name), found.unit(suspect.entry.unit))

        self.session.fetch(inspect, self._show_unit, self.objected.emit, key=self)

    def _show_unit(self, unit: InspectedUnit | None) -> None:
        self.viewer.show_unit(unit)
        self.viewer.defects.setVisible(bool(unit and unit.sightings))

    def _ask_to_take(self) -> None:
        assert self.suspect
        take = partial(self._lesson.take_after_all, self.suspect)
        text = self.tr(
            "Whatever it shows will pass from then on. This is recorded in the audit log."
        )
        confirm(
            self,
            self.tr("Teach this unit as good?"),
            text,
            self.tr("Teach it"),
            lambda: self.work(self.tr("Teaching the unit"), take, lambda _: self.enter()),
        )

    def _remove(self) -> None:
        assert self.suspect
        remove = partial(self._lesson.remove, self.suspect)
        self.work(self.tr("Removing the unit"), remove, lambda _: self.enter())
