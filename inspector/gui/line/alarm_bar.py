"""The line's alarms, each until it is acknowledged."""

from PySide6.QtWidgets import QFrame

from inspector.domain.results import UnitResult
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.wording import said
from inspector.station.alarms import Alarm, Alarms, Cause


class AlarmBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("alarmBar")
        self._session, self._alarms = session, Alarms()
        self.raised: dict[Cause, Alarm] = {}
        self.heading, self.message = caption("", "alarm"), plain_label(role="reason")
        self.acknowledge = button(self.tr("Acknowledge"), self._acknowledge)
        self.setLayout(line := row(self.heading, (self.message, 1), self.acknowledge, spacing=16))
        line.setContentsMargins(14, 6, 8, 6)
        self.hide()

    def watch(self, result: UnitResult) -> None:
        session = self._session
        recipe = session.models.products.get(result.product)
        for alarm in self._alarms.add(result, recipe, session.preferences.rejects_to_alarm):
            is_new = alarm.cause not in self.raised
            self.raised[alarm.cause] = alarm
            self._show_first()
            if is_new and not self.isVisible():  # Another page is showing.
                session.warn(alarm.text)

    def _acknowledge(self) -> None:
        """It stays if the audit log cannot be written."""
        alarm, station = next(iter(self.raised.values())), self._session.station

        def logged(_: None) -> None:
            del self.raised[alarm.cause]
            self.acknowledge.setEnabled(True)
            self._show_first()

        def refused(cause: str) -> None:
            self.acknowledge.setEnabled(True)
            self._session.warn(cause)

        self.acknowledge.setEnabled(False)
        self._session.fetch(
            lambda: station.audit("acknowledged an alarm", alarm.text), logged, refused
        )

    def _show_first(self) -> None:
        count = len(self.raised)
        self.setVisible(bool(count))
        if count:
            several = self.tr("ALARM 1 of {0}").format(count)
            self.heading.setText(several if count > 1 else self.tr("ALARM"))
            self.message.setText(said(next(iter(self.raised.values())).text))
