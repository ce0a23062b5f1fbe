"""A PLC that knows only docs/plc.md, on a real Modbus client."""

import struct
import threading
import time
from contextlib import suppress
from typing import NamedTuple

from pymodbus.client import ModbusTcpClient
from pymodbus.exceptions import ConnectionException, ModbusException

# Spelled out rather than imported, so that a change to the documented map fails the tests.
HEARTBEAT, TRIGGER, ACKNOWLEDGE, PRODUCT, PATTERN_SHOWN = range(5)
SERIAL = 16
STATION = 100
BLOCK_LENGTH = 48
VERDICTS = {1: "PASS", 2: "REVIEW", 3: "FAIL", 4: "ERROR"}

_BEAT_S = 0.025
_SCAN_S = 0.001


class StillClock:
    """Time passes only when a test says so."""

    now = 0.0

    def __call__(self):
        return self.now


class Status(NamedTuple):
    """The station's block."""

    heartbeat: int
    ready: int
    busy: int
    armed: int
    unit: int
    result: int
    ok: int
    refused: int
    refusal: int
    pattern_request: int
    pattern: int
    serial: str

    @classmethod
    def of(cls, registers):
        serial = struct.pack(">32H", *registers[SERIAL:]).rstrip(b"\0")
        return cls(*registers[:11], serial.decode(errors="replace"))


class Outcome(NamedTuple):
    verdict: str  # A verdict's name, REFUSED, or DROPPED if the connection ended first
    ok: bool
    unit: int
    serial: str


def trigger_registers(unit, serial="", product=0, acknowledge=0):
    """Everything from TRIGGER to the end of the serial, which may be text or bytes."""
    data = serial.encode() if isinstance(serial, str) else serial
    control = [unit, acknowledge, product]
    spare = [0] * (SERIAL - TRIGGER - len(control))
    return [*control, *spare, *struct.unpack(">32H", data.ljust(64, b"\0"))]


class SimulatedPlc:
    """The callbacks run inside `run_unit`, may call `drop`, and may be replaced between units.

    on_pattern(number): shows a pattern. Without it, or if it returns False, no answer is given.
    on_armed(): once for each grab that lasts long enough to be seen.
    on_result(outcome): before the result is acknowledged.
    """

    def __init__(self, port, on_pattern=None, on_armed=None, on_result=None, timeout_s=120):
        self.on_pattern, self.on_armed, self.on_result = on_pattern, on_armed, on_result
        self.unit = 0  # The number last used
        self._timeout_s = timeout_s
        self._client = ModbusTcpClient(
            "127.0.0.1", port=port, timeout=timeout_s, retries=0, trace_connect=self._on_connection
        )
        self._lock = threading.RLock()
        self._online = False
        self._beats = 0
        self._leaving = threading.Event()
        self._heart = threading.Thread(target=self._keep_beating, name="simulated-plc", daemon=True)

    def __enter__(self):
        self.reconnect()
        self._heart.start()
        return self

    def __exit__(self, *_):
        self._leaving.set()
        self._heart.join()
        self.drop()

    def drop(self):
        """Pulls the cable: no connection and no heartbeat until `reconnect`."""
        with self._lock:
            self._online = False
            self._client.close()

    def reconnect(self):
        with self._lock:
            self._online = True
            self.write(TRIGGER, trigger_registers(0))
            self._beat()
            self._beat()

    def status(self):
        answer = self._ask(self._client.read_holding_registers, STATION, count=BLOCK_LENGTH)
        return Status.of(answer.registers)

    def write(self, address, values):
        self._ask(self._client.write_registers, address, values)

    def wait_for(self, condition):
        """The first status that meets the condition."""
        return next(filter(condition, self._scans()))

    def run_unit(self, serial="", product=0):
        self.unit = self.unit % 65535 + 1
        try:
            self.wait_for(lambda status: status.ready)
            self.write(TRIGGER, trigger_registers(self.unit, serial, product))
            outcome = self._follow_unit()
            if self.on_result and outcome.verdict != "REFUSED":
                self.on_result(outcome)
            self.write(TRIGGER, [0, self.unit])
        except ConnectionError:
            return Outcome("DROPPED", False, self.unit, "")
        return outcome

    def _follow_unit(self):
        pattern_request = armed = 0
        scans = self._scans()
        while True:
            status = next(scans)
            if status.refused == self.unit:
                return Outcome("REFUSED", False, self.unit, "")
            if status.result and status.unit == self.unit:
                return Outcome(VERDICTS[status.result], bool(status.ok), self.unit, status.serial)
            if status.pattern_request not in (0, pattern_request):
                pattern_request = status.pattern_request
                if self.on_pattern and self.on_pattern(status.pattern) is not False:
                    self.write(PATTERN_SHOWN, [pattern_request])
            if status.armed not in (0, armed):
                armed = status.armed
                if self.on_armed:
                    self.on_armed()

    def _scans(self):
        deadline = time.monotonic() + self._timeout_s
        while time.monotonic() < deadline:
            yield self.status()
            time.sleep(_SCAN_S)
        raise TimeoutError(f"The station stayed at {self.status()}")

    def _ask(self, function, *arguments, **options):
        with self._lock:
            if not self._online:
                raise ConnectionError("The PLC is dropped")
            try:
                answer = function(*arguments, **options)
            except ModbusException as error:
                self.drop()
                raise ConnectionError("The station has gone") from error
        assert not answer.isError(), answer
        return answer

    def _on_connection(self, connected):
        # pymodbus would wait out its whole timeout for an answer that can no longer come.
        client = self._client._async_client
        if not connected and client and not (answer := client.ctx.response_future).done():
            answer.set_exception(ConnectionException("closed"))
            answer.exception()  # Or asyncio logs it, if nothing was waiting.

    def _beat(self):
        with self._lock:
            self._beats = (self._beats + 1) % 65536
            self._ask(self._client.write_register, HEARTBEAT, self._beats)

    def _keep_beating(self):
        while not self._leaving.wait(_BEAT_S):
            with suppress(ConnectionError):
                self._beat()
