"""Units from the camera, taken through the line's cycle."""

from threading import Event

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QProgressBar, QSpinBox

from inspector.domain.recipe import UNITS_TO_CALIBRATE
from inspector.domain.results import Verdict
from inspector.gui.products.camera_loan import CameraLoan
from inspector.gui.products.picture_view import PictureView
from inspector.gui.products.step import SIDE_WIDTH
from inspector.gui.products.units_step import UnitsStep, shortage
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.wording import said
from inspector.station.equipment import Equipment
from inspector.station.lesson import Lesson
from inspector.station.live_teaching import describe_loss
from inspector.station.pictures import LIVE_SIDE, Picture

_USUAL_UNITS = 30


class CaptureStep(UnitsStep):
    _taken = Signal(object)
    _lost = Signal(str)

    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session, lesson)
        self.view = PictureView(self.tr("Each unit is shown here as it is taken."))
        self.loan, self.losses = CameraLoan(session), QListWidget()
        self.losses.setWordWrap(True)
        self.count, self.bar = plain_label(role="figure"), QProgressBar(textVisible=False)
        self.wanted = QSpinBox(minimum=1, maximum=999, value=_USUAL_UNITS if lesson.good else 1)
        self.take = button("", self._take_or_pause)
        self.drop_last = button(self.tr("Drop the last"), self._drop_last)
        self.drop_all = button(self.tr("Drop all"), self._ask_to_drop_all)
        self.warning = plain_label(role="warning")
        note = self.tr("A PLC reads REVIEW for each. The frames are kept if the window closes.")
        side = card(
            self.tr("Units taken"),
            *(self.count, self.bar, row(caption(self.tr("Units wanted")), (self.wanted, 1))),
            *(self.take, row(self.drop_last, self.drop_all), plain_label(note, "note")),
            *(self.warning, (self.losses, 1)),
        )
        side.setFixedWidth(SIDE_WIDTH)
        self.setLayout(row((column((self.view, 1), self.loan, spacing=6), 1), side))
        self._taken.connect(self._show_unit)
        self._lost.connect(lambda loss: self.losses.insertItem(0, said(loss)))
        self.loan.changed.connect(self._show_count)
        self.loan.failed.connect(self.objected)
        self.wanted.valueChanged.connect(self._show_count)
        session.busy_changed.connect(self._show_count)

    @property
    def applies(self) -> bool:
        return self.lesson.from_camera

    @property
    def can_go_on(self) -> bool:
        least = UNITS_TO_CALIBRATE if self.lesson.is_new else 1
        return self.lesson.units_taken >= least and not self.loan.is_active

    @property
    def can_go_back(self) -> bool:
        """Other settings would not be those that these frames were taken with."""
        return not (self.lesson.units_taken or self.loan.is_active)

    def enter(self) -> None:
        self._show_count()

    def go_on(self) -> None:
        read = self.lesson.read_captures
        self.work(self.tr("Reading the frames"), read, lambda _: self.completed.emit())

    def _take_or_pause(self) -> None:
        lesson, units, listener = self.lesson, self.wanted.value(), self.loan.state_changed.emit

        def take(equipment: Equipment, stop: Event) -> None:
            for result, unit in lesson.take(equipment, stop, units, listener):
                if result.verdict is Verdict.ERROR:
                    self._lost.emit(describe_loss(result))
                else:
                    self._taken.emit(Picture.of(unit.shots[-1], lesson.recipe.bit_depth, LIVE_SIDE))

        if self.loan.is_active:
            self.loan.give_back()
        else:
            self.objected.emit("")
            self.loan.borrow(take)

    def _drop_last(self) -> None:
        captures = self.lesson.captures
        assert captures
        self.work(self.tr("Dropping the last unit"), lambda _: captures.drop_last(), self._dropped)

    def _ask_to_drop_all(self) -> None:
        text = self.tr("The frames of all {0} units are deleted.").format(self.lesson.units_taken)
        confirm(self, self.tr("Drop all units?"), text, self.tr("Drop all"), self._drop_all)

    def _drop_all(self) -> None:
        captures = self.lesson.captures
        assert captures
        self.work(self.tr("Dropping the units"), lambda _: captures.remove(), self._dropped)

    def _dropped(self, _: None) -> None:
        self._show_unit(None)

    def _show_unit(self, picture: Picture | None) -> None:
        self.view.show_picture(picture)
        self._show_count()

    def _show_count(self) -> None:
        taken, wanted, is_taking = self.lesson.units_taken, self.wanted.value(), self.loan.is_active
        is_free = not (is_taking or self.session.is_busy)
        self.count.setText(self.tr("{0} of {1}").format(taken, wanted))
        self.bar.setRange(0, wanted)
        self.bar.setValue(min(taken, wanted))
        self.take.setText(self.tr("Pause") if is_taking else self.tr("Take units"))
        self.take.setEnabled(is_taking or (is_free and self.loan.is_available and taken < wanted))
        self.wanted.setEnabled(is_free)
        for dropping in (self.drop_last, self.drop_all):
            dropping.setEnabled(is_free and taken > 0)
        self.warning.setText(shortage(self.lesson, taken) if taken else "")
        self.changed.emit()
