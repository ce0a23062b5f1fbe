"""Starting each unit as soon as the camera has it."""

import math
import time
from collections.abc import Callable

from inspector.devices.line_control import Request, Starter
from inspector.devices.waiting import Guard, pause, wait_until
from inspector.domain.errors import InspectorError
from inspector.domain.results import Verdict

RETRY_S = 1.0


class AutoStart(Starter):
    """`rest_after_error` keeps a dead camera from filling the records."""

    def __init__(
        self, unit_is_waiting: Callable[[], bool], rate: float | None, *, rest_after_error: bool
    ) -> None:
        self._unit_is_waiting, self._rest_after_error = unit_is_waiting, rest_after_error
        self._interval = 1 / rate if rate else 0
        self._due = 0.0
        self._reported = ""

    def next_request(self, guard: Guard) -> Request:
        while True:
            pause(self._due - time.monotonic(), guard)
            try:
                wait_until(self._poll, math.inf, guard)
            except InspectorError as fault:
                # Units may be going by unseen: that is an ERROR, once for each outage.
                self._due = time.monotonic() + RETRY_S
                if not self._reported:
                    self._reported = str(fault)
                    return Request(fault=self._reported)
            else:
                self._due = time.monotonic() + self._interval
                return Request()

    def _poll(self) -> bool:
        waiting = self._unit_is_waiting()
        self._reported = ""
        return waiting

    def signal(self, verdict: Verdict, serial: str) -> None:
        if verdict is Verdict.ERROR and self._rest_after_error:
            self._due = max(self._due, time.monotonic() + RETRY_S)
