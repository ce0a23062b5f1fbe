"""The holding registers and their codes, as docs/plc.md lists them."""

import struct
from collections.abc import Sequence
from enum import IntEnum

from inspector.domain.results import Verdict

SERIAL_REGISTERS = 32
_SERIAL_BYTES = 2 * SERIAL_REGISTERS
_SERIAL_LAYOUT = struct.Struct(f">{SERIAL_REGISTERS}H")


class FromPlc(IntEnum):
    HEARTBEAT = 0
    TRIGGER = 1
    ACKNOWLEDGE = 2
    PRODUCT = 3
    PATTERN_SHOWN = 4
    SERIAL = 16


class FromStation(IntEnum):
    HEARTBEAT = 100
    READY = 101
    BUSY = 102
    ARMED = 103
    UNIT = 104
    RESULT = 105
    OK = 106
    REFUSED = 107
    REFUSAL = 108
    PATTERN_REQUEST = 109
    PATTERN = 110
    SERIAL = 116


PLC_BLOCK = range(FromPlc.HEARTBEAT, FromPlc.SERIAL + SERIAL_REGISTERS)
STATION_BLOCK = range(FromStation.HEARTBEAT, FromStation.SERIAL + SERIAL_REGISTERS)

RESULT_CODES = {None: 0, Verdict.PASS: 1, Verdict.REVIEW: 2, Verdict.FAIL: 3, Verdict.ERROR: 4}


class Refusal(IntEnum):
    """Why a trigger started no unit."""

    NONE = 0
    BUSY = 1
    NO_HEARTBEAT = 2
    TRIGGER_NOT_RESET = 3
    NOT_RUNNING = 4
    ALREADY_ACKNOWLEDGED = 5


def pack_serial(serial: str) -> list[int]:
    """What does not fit is cut off, between characters."""
    fitting = serial.encode(errors="replace")[:_SERIAL_BYTES].decode(errors="ignore")
    return list(_SERIAL_LAYOUT.unpack(fitting.encode().ljust(_SERIAL_BYTES, b"\0")))


def unpack_serial(registers: Sequence[int]) -> str | None:
    """None if it is empty. Raises ValueError unless it is printable UTF-8."""
    # A zero amid the text is no terminator: it shows swapped bytes, or an older serial's tail.
    serial = _SERIAL_LAYOUT.pack(*registers).rstrip(b"\0 ").decode()
    if not serial.isprintable():
        raise ValueError(f"{serial!r} is not printable")
    return serial or None
