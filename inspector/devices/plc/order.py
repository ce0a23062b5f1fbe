"""What the PLC asks for with a trigger."""

from collections.abc import Mapping
from dataclasses import dataclass

from inspector.devices.line_control import Request
from inspector.devices.plc.registers import unpack_serial


@dataclass(frozen=True)
class Order:
    """The product and serial registers, as they were written."""

    product: int
    serial: tuple[int, ...]

    def request(self, products: Mapping[int, str]) -> Request:
        product = products.get(self.product)
        try:
            serial = unpack_serial(self.serial)
        except ValueError:
            return Request(None, product, "the PLC's serial is not printable UTF-8 text")
        if self.product and product is None:
            return Request(serial, None, f"the PLC's product number {self.product} is not set up")
        return Request(serial, product)
