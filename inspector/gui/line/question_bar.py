"""What the line is doing, and its questions to the operator."""

from PySide6.QtWidgets import QFrame

from inspector.domain.records import Purpose
from inspector.gui.line.control import LineControl
from inspector.gui.line.serial_field import SerialField
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.styling import restyle, set_style_property
from inspector.gui.wording import said
from inspector.station.cycle_states import State


class QuestionBar(QFrame):
    def __init__(self, control: LineControl, field: SerialField) -> None:
        super().__init__()
        self.setObjectName("questionBar")
        self._control, self._field = control, field
        self.text = plain_label(role="question")
        self.go = button(self.tr("Go"), control.go)
        field.setFixedWidth(300)
        self.setLayout(line := row((self.text, 1), field, self.go))
        line.setContentsMargins(14, 0, 8, 0)
        self.setFixedHeight(56)
        control.changed.connect(self._show_state)

    def _show_state(self) -> None:
        control, field = self._control, self._field
        self.text.setText(self._question() if control.question else self._state())
        set_style_property(self, "asking", bool(control.question))
        self.go.setEnabled(bool(control.question) if control.is_running else control.is_ready)
        if field.isReadOnly() == control.takes_serials:
            field.setReadOnly(not control.takes_serials)
            field.clear()
            restyle(field)
        scan, automatic = self.tr("Scan or type a serial"), self.tr("Serials come with the units")
        field.setPlaceholderText(scan if control.takes_serials else automatic)

    def _question(self) -> str:
        control = self._control
        if control.state is not State.WAITING:
            return self.tr("Show {0} on the panel, then press Enter.").format(control.level)
        if control.purpose is Purpose.GOLDEN:
            return self.tr("Load the golden unit, then press Enter.")
        if control.purpose is Purpose.KNOWN_BAD:
            return self.tr("Load the known-bad unit, then press Enter.")
        if control.retested:
            return self.tr("Load {0} again, then press Enter.").format(control.retested)
        return self.tr("Load a unit, then scan or type its serial.")

    def _state(self) -> str:
        control = self._control
        if control.is_running and control.state is State.STOPPED:
            return self.tr("Starting…")
        if control.is_running:
            state = said(control.state).capitalize()
            return self.tr("{0}: {1}").format(state, control.level) if control.level else state
        if not (control.is_ready and control.gate.is_open):
            return self.tr("Stopped")
        if control.takes_serials:
            return self.tr("Load a unit, then scan its serial or press the pedal.")
        return self.tr("Stopped. Press Enter or the pedal to start.")
