"""The state of the camera, the PLC, the model and the shift check, in words."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QWidget

from inspector.devices.simulated_camera import SimulatedCamera
from inspector.gui.line.control import LineControl
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import caption, set_plain_tip
from inspector.gui.widgets.styling import set_style_role
from inspector.gui.wording import said
from inspector.station.shift import Standing

_PLC_POLL_MS = 500

_Status = tuple[str, str]  # Its style, and its words
_SIGNS = {"good": "●", "note": "○", "warning": "▲", "fault": "✕"}


class StatusRow(QWidget):
    def __init__(self, session: Session, control: LineControl) -> None:
        super().__init__()
        self.setObjectName("statusRow")
        self._session, self._line, self._control = session, session.line, control
        self.camera, self.plc, self.model, self.shift = labels = [caption("") for _ in range(4)]
        self.check = button(
            self.tr("Check now"), lambda: control.check(control.gate.next_unit), "flat"
        )
        self.setLayout(row(*labels[:3], None, row(self.shift, self.check), spacing=28))
        poll = QTimer(self, interval=_PLC_POLL_MS)
        poll.timeout.connect(self._show_plc)
        poll.start()
        control.changed.connect(self._show_all)

    def _show_all(self) -> None:
        equipment, recipe = self._line.equipment, self._control.recipe
        about = [said(equipment.camera.name) if equipment else "", said(self._line.camera_fault)]
        _show(self.camera, self._camera(), " ".join(about).strip())
        _show(self.model, self._model(), said(recipe.describe_confidence()) if recipe else "")
        _show(self.shift, self._shift())
        self._show_plc()
        self.check.setEnabled(self._control.can_check())

    def _show_plc(self) -> None:
        _show(self.plc, self._plc())

    def _camera(self) -> _Status:
        line = self._line
        if line.is_opening:
            return "note", self.tr("Camera: opening")
        if line.camera_fault:
            return "fault", self.tr("Camera: stopped by a fault")
        if self._control.lacks_frames:
            return "fault", self.tr("Camera: no frames")
        if line.equipment is None:
            return "warning", self.tr("Camera: none")
        if line.is_busy and not self._control.is_ready:
            return "warning", self.tr("Camera: in use on another page")
        if isinstance(line.equipment.camera, SimulatedCamera):
            return "warning", self.tr("Camera: simulated")
        if line.equipment.is_replay:
            return "warning", self.tr("Camera: stored images")
        if line.is_busy:
            return "good", self.tr("Camera: running")
        return "note", self.tr("Camera: idle")

    def _plc(self) -> _Status:
        line = self._line
        if not (line.equipment and line.equipment.rig.plc):
            return "note", self.tr("PLC: not used")
        if line.is_plc_connected:
            return "good", self.tr("PLC: connected")
        if line.is_running:
            return "fault", self.tr("PLC: not connected")
        return "note", self.tr("PLC: off while stopped")

    def _model(self) -> _Status:
        recipe, version = self._control.recipe, self._session.models.active_number
        if recipe is None:
            return "warning", self.tr("Model: none")
        if recipe.provisional:
            return "warning", self.tr("Model: version {0}, provisional").format(version)
        return "good", self.tr("Model: version {0}").format(version)

    def _shift(self) -> _Status:
        gate = self._control.gate
        if gate.standing is Standing.PASSED:
            return "good", self.tr("Shift check: passed")
        if gate.standing is Standing.SKIPPED:
            return "warning", self.tr("Shift check: skipped")
        if gate.standing in (Standing.GOLDEN_REJECTED, Standing.BAD_ESCAPED):
            return "fault", self.tr("Shift check: failed")
        if gate.is_required:
            return "warning", self.tr("Shift check: due")
        return "note", self.tr("Shift check: optional")


def _show(label: QLabel, status: _Status, more: str = "") -> None:
    style, words = status
    label.setText(f"{_SIGNS[style]} {words}")
    set_plain_tip(label, more)
    set_style_role(label, style)
