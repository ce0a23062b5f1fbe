"""The shift check, while it needs the operator."""

from PySide6.QtWidgets import QFrame

from inspector.domain.records import Purpose
from inspector.gui.line.control import LineControl
from inspector.gui.roles import Roles
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.labels import plain_label
from inspector.station.shift import Standing


class CheckBar(QFrame):
    def __init__(self, session: Session, control: LineControl) -> None:
        super().__init__()
        self.setObjectName("checkBar")
        self._session, self._control, self._gate = session, control, control.gate
        self.message = plain_label()
        self.begin = button(self.tr("Begin the check"), lambda: control.check(self._gate.next_unit))
        self.skip = button(self.tr("Skip…"), self._ask_to_skip)
        self.setLayout(line := row((self.message, 1), self.begin, self.skip))
        line.setContentsMargins(14, 6, 8, 6)
        control.changed.connect(self._show_state)
        self.hide()

    def _show_state(self) -> None:
        control, gate = self._control, self._gate
        is_checking = control.is_running and control.purpose is not Purpose.PRODUCTION
        is_in_the_way = bool(gate.standing and control.recipe) and not gate.is_open
        self.setVisible(is_checking or is_in_the_way)
        self.message.setText(self._step() if is_checking else self._objection())
        self.begin.setEnabled(control.can_check())
        for offer in (self.begin, self.skip):
            offer.setVisible(not (is_checking or gate.failed_elsewhere))

    def _step(self) -> str:
        if self._control.purpose is Purpose.GOLDEN:
            return self.tr("Shift check, step 1 of 2: the golden unit must pass.")
        return self.tr("Shift check, step 2 of 2: the known-bad unit must fail.")

    def _objection(self) -> str:
        if other := self._gate.failed_elsewhere:
            text = self.tr("The PLC may order {0}, whose shift check failed. Choose it first.")
            return text.format(other)
        if self._gate.standing is Standing.BAD_ESCAPED:
            return self.tr(
                "The shift check failed: the known-bad unit was not caught. Call an engineer."
            )
        if self._gate.standing is Standing.GOLDEN_REJECTED:
            return self.tr("The shift check failed: the golden unit did not pass.")
        return self.tr("The shift check is due. Have the golden and the known-bad unit at hand.")

    def _ask_to_skip(self) -> None:
        text = self.tr(
            "The line will run for a shift without proof that it passes good units and catches "
            "bad ones. Skipping is recorded in the audit log."
        )
        confirm(self, self.tr("Skip the shift check?"), text, self.tr("Skip"), self._skip)

    def _skip(self) -> None:
        session = self._session
        if self._gate.standing is not Standing.BAD_ESCAPED or session.is_engineer:
            self._gate.skip(lambda: None)
        elif roles := self.window().findChild(Roles):
            # An engineer who signs in only for this hands the screen back.
            roles.as_engineer(lambda: self._gate.skip(lambda: session.set_role(engineer=False)))
