"""The plant's database, and how the forwarding of results to it goes."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from inspector.domain.errors import InspectorError
from inspector.domain.rig import PLANT_FORM, Rig
from inspector.gui.session import Session
from inspector.gui.settings.save_bar import SaveBar
from inspector.gui.settings.section import Section, SettingField, two_columns
from inspector.gui.widgets.controls import column
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said, time_text
from inspector.station.forwarding import outbox_state, station_name
from inspector.station.rig_changes import StoredRig, store_rig
from inspector.workspace.outbox import OutboxState

_REFRESH_MS, _ADDRESS_WIDTH = 1000, 600


class PlantTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._stored: tuple[str | None, str | None] = (None, None)
        self.address, self.name = SettingField(PLANT_FORM), SettingField(station_name(Rig()))
        self.address.setMaximumWidth(_ADDRESS_WIDTH)
        self.state, self.fault = plain_label(), plain_label("", "fault")
        self.bar = SaveBar(self._save, self._revert)
        self.setLayout(column((self._cards(), 1), self.bar))
        self.setEnabled(not session.is_demo)
        self._timer = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._timer.timeout.connect(self.refresh)

    def _cards(self) -> QWidget:
        link, outbox = Section(self.tr("Plant's database")), Section(self.tr("Outbox"))
        link.add(self.tr("PostgreSQL address"), self.address)
        link.add_note(
            self.tr("The demo forwards nothing.")
            if self._session.is_demo
            else self.tr(
                "Leave it empty to forward nothing. The password belongs in PostgreSQL's own "
                "password file, not here."
            )
        )
        link.add(self.tr("This station's name"), self.name)
        link.add_note(self.tr("The history so far is sent too. An outage never stops the line."))
        outbox.add_wide(self.state)
        outbox.add_wide(self.fault)
        return two_columns([link], [outbox])

    def refresh(self) -> None:
        station = self._session.station
        if self.isVisible():
            self._session.fetch(
                lambda: (StoredRig.of(station).rig, outbox_state(station.workspace)), self._show
            )

    def end(self) -> None:
        self._timer.stop()

    def _show(self, found: tuple[Rig, OutboxState]) -> None:
        rig, outbox = found
        if (rig.plant, rig.station_name) != self._stored:
            self._use(rig)
        waiting = self.tr("Units not yet forwarded: {0}").format(f"{outbox.waiting:,}")
        self.state.setText(waiting if rig.plant else self.tr("Forwarding is off."))
        self.fault.clear()
        if rig.plant and outbox.since:
            since = self.tr("Since {0}: {1}")
            self.fault.setText(since.format(time_text(outbox.since), said(outbox.fault)))
        self._timer.start()

    def _use(self, rig: Rig) -> None:
        self._stored = (rig.plant, rig.station_name)
        self._revert()

    def _revert(self) -> None:
        for field, value in zip((self.address, self.name), self._stored, strict=True):
            field.show_value(value)
        self.bar.tell("")

    def _save(self) -> None:
        station = self._session.station
        settings = {"plant": self.address.value, "station_name": self.name.value}
        try:
            Rig().changed(**settings)
        except InspectorError as error:
            self.bar.refuse(str(error))
            return
        self._session.change(
            self.tr("Saving the plant's database"),
            lambda _: store_rig(station, station.rig.changed(**settings)),
            self._saved,
        )

    def _saved(self, rig: Rig) -> None:
        self._use(rig)
        self.bar.tell(self.tr("Saved."))
        self.refresh()
