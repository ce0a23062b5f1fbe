"""Who starts each unit, and what shows a panel's patterns."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from inspector.domain.errors import InspectorError
from inspector.domain.rig import DriverKind, Rig, Start
from inspector.gui.settings.section import Section, SettingField
from inspector.gui.widgets.controls import Choice

PLC = "plc"


class CycleSection(Section):
    def __init__(self) -> None:
        super().__init__(self.tr("Unit cycle"))
        self._takes_driver = True
        usual = (None, self.tr("As suits the camera"))
        self.start = Choice(
            [
                usual,
                (Start.OPERATOR, self.tr("The operator")),
                (Start.AUTO, self.tr("The camera, once it has a unit")),
                (PLC, self.tr("The PLC")),
            ]
        )
        self.driver = Choice(
            [
                usual,
                (DriverKind.PROMPT, self.tr("The operator")),
                (DriverKind.LINE, self.tr("A board on a serial port or TCP")),
                (DriverKind.PLC, self.tr("The PLC")),
                (DriverKind.PASSIVE, self.tr("The rig on its own, watched by the camera")),
                (DriverKind.SIM, self.tr("The simulator")),
            ]
        )
        self.rate, self.baud = SettingField(self.tr("No limit")), SettingField(Rig().baud)
        self.timeout = SettingField(Rig().pattern_timeout_s)
        self.port = QComboBox()
        self.port.setLineEdit(QLineEdit(placeholderText=self.tr("A port, or socket://HOST:PORT")))
        self.port.setCompleter(None)  # type: ignore[arg-type]
        self.add(self.tr("Units are started by"), self.start)
        self.add(self.tr("Most units a second"), self.rate)
        self.add(self.tr("Patterns are shown by"), self.driver)
        self.add(self.tr("Board's port"), self.port)
        self.add(self.tr("Baud rate"), self.baud)
        self.add(self.tr("Pattern timeout, s"), self.timeout)
        self.start.currentIndexChanged.connect(self._show_what_applies)
        self.driver.currentIndexChanged.connect(self._show_what_applies)
        self.port.currentTextChanged.connect(self._show_what_applies)

    @property
    def has_plc(self) -> bool:
        return bool(self.start.value == PLC)

    @property
    def _chosen_driver(self) -> DriverKind | None:
        return self.driver.value if self._takes_driver else None

    def allow_driver(self, is_allowed: bool) -> None:
        self._takes_driver = is_allowed
        self._show_what_applies()

    def offer_ports(self, ports: list[str]) -> None:
        typed = self.port.currentText()
        self.port.clear()
        self.port.addItems(ports)
        self.port.setEditText(typed)

    def show_rig(self, rig: Rig) -> None:
        kind, _, port = (rig.driver or "").partition(":")
        self.start.choose(PLC if rig.plc else rig.start)
        self.rate.show_value(rig.rate)
        self.driver.choose(kind or None)
        self.port.setEditText(port)
        self.baud.show_value(rig.baud)
        self.timeout.show_value(rig.pattern_timeout_s)
        self._show_what_applies()

    def settings(self) -> dict[str, object]:
        settings: dict[str, object] = {
            "plc": self.has_plc,
            "driver": self._chosen_driver,
            "pattern_timeout_s": self.timeout.value,
        }
        if not self.has_plc:
            settings["start"] = self.start.value
        if self.rate.isVisibleTo(self):
            settings["rate"] = self.rate.value
        if self.baud.isVisibleTo(self):
            settings["baud"] = self.baud.value
        if self._chosen_driver is DriverKind.LINE:
            if not (port := self.port.currentText().strip()):
                raise InspectorError(self.tr("Name the board's port."))
            settings["driver"] = f"{DriverKind.LINE}:{port}"
        return settings

    def _show_what_applies(self) -> None:
        has_board = self._chosen_driver is DriverKind.LINE
        self.show_only(
            {
                self.rate: self.start.value in (None, Start.AUTO),
                self.driver: self._takes_driver,
                self.port: has_board,
                self.baud: has_board and not self.port.currentText().startswith("socket://"),
            }
        )
