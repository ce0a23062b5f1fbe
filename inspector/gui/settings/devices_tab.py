"""The station's camera, pattern driver and PLC."""

from PySide6.QtWidgets import QWidget

from inspector.devices.line_protocol import serial_ports
from inspector.domain.errors import InspectorError
from inspector.domain.rig import CameraKind, Rig
from inspector.gui.session import Session
from inspector.gui.settings.camera_section import CameraSection
from inspector.gui.settings.cycle_section import CycleSection
from inspector.gui.settings.plc_section import PlcSection
from inspector.gui.settings.save_bar import SaveBar
from inspector.gui.settings.section import two_columns
from inspector.gui.widgets.controls import column
from inspector.gui.wording import said
from inspector.station.rig_changes import StoredRig, store_rig


class DevicesTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._stored: StoredRig | None = None
        self.camera, self.cycle, self.plc = CameraSection(), CycleSection(), PlcSection()
        self.bar = SaveBar(self._save, self._revert)
        cards = two_columns([self.camera], [self.cycle, self.plc])
        self.setLayout(column((cards, 1), self.bar))
        self.camera.kind.currentIndexChanged.connect(self._show_what_applies)
        self.cycle.start.currentIndexChanged.connect(self._show_what_applies)
        session.line.failed.connect(self._show_camera_fault)
        self._show_rig(Rig())
        self.setEnabled(False)  # Until what is stored has been read

    def refresh(self) -> None:
        session = self._session
        self.plc.offer_products(session.models.products | session.models.draft_products)
        session.fetch(lambda: StoredRig.of(session.station), self._show_if_changed)
        session.fetch(serial_ports, self.cycle.offer_ports)

    def _show_if_changed(self, stored: StoredRig) -> None:
        """Edits outlast a visit to another page."""
        if stored != self._stored:
            self._stored = stored
            self._revert()
            self.setEnabled(True)

    def _revert(self) -> None:
        assert self._stored
        self._show_rig(self._stored.rig)
        self.bar.tell("")
        if self._stored.fault:
            text = self.tr("{0} What could be read of it is shown: check every setting, and save.")
            self.bar.refuse(text.format(said(self._stored.fault)))

    def _show_rig(self, rig: Rig) -> None:
        for section in (self.camera, self.cycle, self.plc):
            section.show_rig(rig)
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        kind = self.camera.kind.value
        self.cycle.allow_driver(kind is not CameraKind.HOT)
        self.plc.setVisible(self.cycle.has_plc)
        self.plc.warn_of_stand_in(kind in (CameraKind.SIM, CameraKind.FOLDER))

    def _edited_rig(self) -> Rig:
        """What does not apply stays as it is stored."""
        assert self._stored
        settings = self.camera.settings() | self.cycle.settings()
        if self.cycle.has_plc:
            settings |= self.plc.settings()
        return self._stored.rig.with_settings(settings)

    def _save(self) -> None:
        session = self._session
        if session.line.is_busy and not session.line.is_previewing:
            self.bar.refuse(self.tr("Stop the line before you change its devices."))
            return
        try:
            rig = self._edited_rig()
        except InspectorError as error:
            self.bar.refuse(str(error))
        else:
            title = self.tr("Saving the devices")
            session.change(title, lambda _: store_rig(session.station, rig), self._saved)

    def _saved(self, rig: Rig) -> None:
        self._stored = StoredRig(rig)
        self._show_rig(rig)
        self.bar.tell(self.tr("Saved. The line uses these devices from its next start."))
        self._session.line.open(rig)

    def _show_camera_fault(self, message: str) -> None:
        if self._session.line.equipment is None:
            self.bar.refuse(self.tr("The camera cannot be opened: {0}").format(said(message)))
