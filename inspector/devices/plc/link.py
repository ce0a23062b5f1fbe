"""The PLC as the unit cycle sees it."""

import math
import time
from typing import Self

from inspector.devices.line_control import Request, Starter
from inspector.devices.plc.handshake import Clock, Handshake
from inspector.devices.plc.server import RegisterServer
from inspector.devices.waiting import Guard, unguarded, wait_until
from inspector.domain.errors import InspectorError
from inspector.domain.results import Verdict
from inspector.domain.rig import Rig


class PlcLink(Starter):
    """A Starter and a PatternDriver, entered once. Any thread may ask `connected`, or close it."""

    def __init__(self, rig: Rig, clock: Clock = time.monotonic) -> None:
        self._rig = rig
        self._handshake = Handshake(rig, clock)
        self._server: RegisterServer | None = None
        self.port = rig.plc_port

    def __enter__(self) -> Self:
        self._server = RegisterServer(self._handshake, self._rig)
        self.port = self._server.port
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._handshake.close()
        server, self._server = self._server, None
        if server:
            server.close()

    @property
    def connected(self) -> bool:
        """Whether the PLC's heartbeat is alive."""
        return self._handshake.connected

    def next_request(self, guard: Guard) -> Request:
        with self._handshake.inviting():
            wait_until(self._handshake.triggered, math.inf, guard)
            return self._handshake.take()

    def check(self) -> None:
        self._handshake.check()

    def show_armed(self, armed: bool) -> None:
        self._handshake.show_armed(armed)

    def show(self, level: str, number: int, guard: Guard) -> None:
        seconds = self._rig.pattern_timeout_s
        with self._handshake.requesting_pattern(number):
            if not wait_until(self._handshake.pattern_shown, seconds, guard):
                raise InspectorError(f"the PLC did not show {level} within {seconds:g} s")

    def signal(self, verdict: Verdict, serial: str) -> None:
        try:
            self._handshake.publish(verdict, serial)
            # The handshake holds the deadline, so that it also binds what the PLC reads.
            wait_until(self._handshake.acknowledged, math.inf, unguarded)
        finally:
            self._handshake.release()
