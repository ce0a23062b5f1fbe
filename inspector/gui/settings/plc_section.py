"""The PLC's link, and the numbers by which it asks for products."""

import re
from collections.abc import Iterable

from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig
from inspector.gui.settings.section import Section, SettingField, holding
from inspector.gui.widgets.controls import column, row
from inspector.gui.widgets.labels import plain_label


class PlcSection(Section):
    def __init__(self) -> None:
        super().__init__(self.tr("PLC over Modbus TCP"))
        blank = Rig()
        self.address, self.port = SettingField(blank.plc_address), SettingField(blank.plc_port)
        self.timeout = SettingField(blank.plc_timeout_s)
        self.numbers: dict[str, SettingField] = {}
        self._products = column(spacing=6)
        self._stand_in = self.add_note(
            self.tr("The PLC will take the verdicts on these frames for those of real parts."),
            "warning",
        )
        self.add(self.tr("Station's address"), self.address)
        self.add_note(
            self.tr(
                "No PLC can reach 127.0.0.1. Modbus has no password, so name this computer's "
                "address on the machine's own network only."
            )
        )
        self.add(self.tr("TCP port"), self.port)
        self.add(self.tr("Heartbeat timeout, s"), self.timeout)
        self.add(self.tr("Product numbers"), holding(self._products))

    def warn_of_stand_in(self, is_stand_in: bool) -> None:
        self.show_only({self._stand_in: is_stand_in})

    def offer_products(self, products: Iterable[str]) -> None:
        for name in products:
            if name not in self.numbers:
                self.numbers[name] = field = SettingField(self.tr("None"))
                field.setFixedWidth(90)
                self._products.addLayout(row(field, (plain_label(name, wrap=False), 1)))

    def show_rig(self, rig: Rig) -> None:
        self.address.show_value(rig.plc_address)
        self.port.show_value(rig.plc_port)
        self.timeout.show_value(rig.plc_timeout_s)
        self.offer_products(rig.plc_products.values())
        for name, field in self.numbers.items():
            field.setText(", ".join(str(n) for n, of in rig.plc_products.items() if of == name))

    def settings(self) -> dict[str, object]:
        products: dict[int, str] = {}
        for name, field in self.numbers.items():
            for word in re.findall(r"[^\s,\N{FULLWIDTH COMMA}]+", field.text()):
                if not word.isdecimal():
                    raise InspectorError(self.tr("'{0}' is not a product number.").format(word))
                if products.setdefault(int(word), name) != name:
                    raise InspectorError(self.tr("Two products have the number {0}.").format(word))
        return {
            "plc_address": self.address.value,
            "plc_port": self.port.value,
            "plc_timeout_s": self.timeout.value,
            "plc_products": products,
        }
