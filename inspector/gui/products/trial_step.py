"""Trying the candidate on units that it has not seen."""

from threading import Event

from PySide6.QtCore import Qt, Signal

from inspector.devices.folder_camera import FolderCamera
from inspector.devices.image_files import UnitFiles
from inspector.gui.products.camera_loan import CameraLoan
from inspector.gui.products.step import SIDE_WIDTH, Step
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, button, card, column, row
from inspector.gui.widgets.folder_dialog import FolderDialog
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.styling import set_style_property
from inspector.gui.widgets.unit_viewer import UnitViewer
from inspector.gui.wording import said, shortened, verdict_text
from inspector.station.equipment import Equipment
from inspector.station.lesson import Lesson
from inspector.station.pictures import InspectedUnit
from inspector.station.trial import try_next_unit, try_unit

_LONGEST_REASON = 160


class TrialStep(Step):
    _tried = Signal(object)

    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self._lesson, self.title, self.action = lesson, self.tr("Trial"), self.tr("Go to release")
        self.purpose = self.tr(
            "Try a good unit and a bad one. Nothing is stored, and a PLC reads REVIEW for each."
        )
        self.viewer, self.loan, self.units = UnitViewer(), CameraLoan(session), Choice()
        self.take = button("", self._take_or_stop)
        self.open_folder = button(self.tr("From a folder…"), self._ask_for_folder)
        self.verdict, self.reason = plain_label(role="verdict", wrap=False), plain_label()
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verdict.setProperty("small", True)
        self.verdict.setFixedHeight(64)
        sources = row(self.take, self.open_folder)
        side = card("", sources, self.units, self.verdict, self.reason, (self.viewer.defects, 1))
        side.setFixedWidth(SIDE_WIDTH + 14)
        self.setLayout(row((column((self.viewer, 1), self.loan, spacing=6), 1), side))
        self.units.hide()
        self._tried.connect(self._show_unit)
        self.units.currentIndexChanged.connect(self._try_from_folder)
        self.loan.changed.connect(self._show_camera)
        self.loan.failed.connect(self.objected)

    def enter(self) -> None:
        self._show_unit(None)
        self._show_camera()

    def _take_or_stop(self) -> None:
        draft, name = self.session.station.draft, self._lesson.recipe.name
        listener = self.loan.state_changed.emit

        def take(equipment: Equipment, stop: Event) -> None:
            self._tried.emit(try_next_unit(draft.inspection(name), equipment, stop, listener))

        if self.loan.is_active:
            self.loan.give_back()
        else:
            self._begin_trial()
            self.units.hide()
            self.loan.borrow(take)

    def _ask_for_folder(self) -> None:
        dialog = FolderDialog(self, self.tr("Try units from a folder"), self.tr("Open"))
        skip = self.session.station.workspace.image_folders

        def list_units() -> None:
            folder, pattern = dialog.folder, dialog.pattern
            recipe = self.session.models.draft_products.get(self._lesson.recipe.name)
            self.session.fetch(
                lambda: FolderCamera.open(folder, pattern, skip, recipe).listing,
                self._offer_units,
                self.objected.emit,
                key=self,
            )

        dialog.ask(list_units)

    def _offer_units(self, listing: list[UnitFiles]) -> None:
        self.units.offer(())
        self.units.offer((unit, unit.serial) for unit in listing)
        self.units.show()

    def _try_from_folder(self) -> None:
        draft, name, files = self.session.station.draft, self._lesson.recipe.name, self.units.value
        if files:
            self._begin_trial()
            self.session.fetch(
                lambda: try_unit(draft.inspection(name), files.unit()),
                self._show_unit,
                self.objected.emit,
                key=self,
            )

    def _begin_trial(self) -> None:
        """The last verdict must not be taken for the next unit's."""
        self.session.fetcher.drop(self)
        self.objected.emit("")
        self._show_unit(None)

    def _show_camera(self) -> None:
        is_taking = self.loan.is_active
        self.take.setText(self.tr("Stop") if is_taking else self.tr("From the camera"))
        self.take.setEnabled(self.loan.is_available)
        self.open_folder.setEnabled(not is_taking)

    def _show_unit(self, unit: InspectedUnit | None) -> None:
        self.viewer.show_unit(unit)
        result = unit.result if unit else None
        self.verdict.setText(verdict_text(result.verdict) if result else "–")
        set_style_property(self.verdict, "verdict", result.verdict.value if result else "")
        reason = said(result.reason) or self.tr("Within every limit.") if result else ""
        self.reason.setText(shortened(reason, _LONGEST_REASON))
