"""The live picture, its meters and the camera's settings."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from inspector.domain.capture import CameraSettings
from inspector.gui.products.camera_fields import CameraFields
from inspector.gui.products.camera_loan import CameraLoan
from inspector.gui.products.exposure_meters import ExposureMeters
from inspector.gui.products.picture_view import PictureView
from inspector.gui.products.step import SIDE_WIDTH
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.wording import said
from inspector.station.live_view import LiveView

_PULL_MS = 50
_SCROLL_BAR = 14


class CameraSetup(QWidget):
    changed = Signal()

    def __init__(self, session: Session, *below: QWidget) -> None:
        super().__init__()
        self.view, self.meters, self.fields = PictureView(), ExposureMeters(), CameraFields()
        self.loan, self._live = CameraLoan(session), LiveView()
        self.retry = button(self.tr("Try again"), self._apply)
        self._has_failed = self._has_read_back = False
        inside, side = QWidget(), QScrollArea(widgetResizable=True)
        cards = (card(self.tr("Camera"), self.fields, None), *below)
        inside.setLayout(column(*cards[:-1], (cards[-1], 1)))
        side.setWidget(inside)
        side.setFixedWidth(SIDE_WIDTH + _SCROLL_BAR)
        picture = column((self.view, 1), row((self.loan, 1), self.retry), self.meters, spacing=6)
        self.setLayout(row((picture, 1), side))
        self.retry.hide()
        self._pull = QTimer(self, interval=_PULL_MS)
        self._pull.timeout.connect(self._show_newest)
        self.fields.edited.connect(self._apply)
        self.loan.changed.connect(self._note_absence)
        self.loan.failed.connect(self._show_fault)
        self._note_absence()

    @property
    def is_refused(self) -> bool:
        """Whether the camera has turned down the settings as they stand."""
        return self._live.refused == self.fields.settings

    def show_settings(self, settings: CameraSettings) -> None:
        self.fields.show_settings(settings)
        self._apply()

    def showEvent(self, event: QShowEvent) -> None:
        self._pull.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pull.stop()

    def _apply(self) -> None:
        self._live.wanted, self._has_failed = self.fields.settings, False
        self._live.refused = None
        self.retry.hide()
        self.meters.reset()
        self.changed.emit()

    def _note_absence(self) -> None:
        if not self.loan.is_available:
            self._has_failed = False
            self.view.show_note(self.tr("No live picture"))

    def _show_fault(self, fault: str) -> None:
        self._has_failed = True
        self._live.take()
        self.view.show_note(said(fault))
        self.retry.show()
        self.changed.emit()

    def _show_newest(self) -> None:
        live = self._live
        if not (self.loan.is_active or self._has_failed):
            self.loan.borrow(lambda equipment, stop: live.run(equipment.camera, stop))
        if (frame := live.take()) and frame.picture:
            self.view.show_picture(frame.picture)
            self.meters.show_aids(frame.aids)
            self.fields.show_read_back(frame.read_back, frame.picture.frame_size)
            if not self._has_read_back:
                self._has_read_back = True
                self.fields.start_from(frame.read_back)
                self._apply()
