"""A pattern driver that speaks the text lines of docs/pattern-protocol.md."""

import random
import re
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import quote

import serial
from serial.tools.list_ports import comports

from inspector.devices.waiting import Guard, wait_until
from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig

LONGEST_LINE = 512  # Bytes before the LF

_LAST_SEQUENCE = 65535
_WRITE_TIMEOUT_S = 2
_READ_BYTES = 4096
_MOST_STALE_READS = 256
_ANSWER = re.compile(r"DONE +(?P<done>\d+)|FAIL +(?P<failed>\d+)(?: +(?P<text>.*))?", re.ASCII)


def serial_ports() -> list[str]:
    return sorted(port.device for port in comports())


class LineDriver:
    """Connects on first use, and again after a fault. One thread uses it at a time."""

    def __init__(self, url: str, rig: Rig) -> None:
        self._url = url
        self._rig = rig
        # Random, so that a late answer to the station's previous run does not fit this one.
        self._sequence = random.randint(1, _LAST_SEQUENCE)
        # pyserial blocks while it opens or closes, and no guard could run meanwhile.
        self._porter: ThreadPoolExecutor | None = None
        self._opening: Future[serial.Serial] | None = None

    def show(self, level: str, number: int, guard: Guard) -> None:
        self._sequence = self._sequence % _LAST_SEQUENCE + 1
        request = f"SHOW {self._sequence} {number} {quote(level, safe='', errors='replace')}"
        if len(request) > LONGEST_LINE:
            raise InspectorError(f"the name of level {number} is too long for the pattern driver")
        seconds = self._rig.pattern_timeout_s
        deadline = time.monotonic() + seconds
        port = self._connection(guard)
        lines = _Lines()
        try:
            port.write(f"{request}\n".encode())
            if wait_until(
                lambda: any(self._is_done(line, level) for line in lines.add(_read(port))),
                deadline - time.monotonic(),
                guard,
            ):
                return
        except OSError as error:
            self._disconnect()
            raise InspectorError(
                f"the connection to the pattern driver at {self._url} was lost"
            ) from error
        # Silence is also how a connection looks whose other end has lost power.
        self._disconnect()
        raise InspectorError(f"the pattern driver did not show {level} within {seconds:g} s")

    def close(self) -> None:
        self._disconnect()
        if self._porter:
            self._porter.shutdown()
            self._porter = None

    def _is_done(self, line: str, level: str) -> bool:
        answer = _ANSWER.fullmatch(line)
        if not answer or int(answer["done"] or answer["failed"]) != self._sequence:
            return False
        if answer["failed"]:
            text = "".join(filter(str.isprintable, answer["text"] or "")) or "it gave no reason"
            raise InspectorError(f"the pattern driver could not show {level}: {text}")
        return True

    def _connection(self, guard: Guard) -> serial.Serial:
        if self._opening and self._opening.done() and not _still_works(self._opening):
            self._disconnect()
        if not self._opening:
            self._porter = self._porter or ThreadPoolExecutor(1, "pattern-driver")
            self._opening = self._porter.submit(
                serial.serial_for_url,
                self._url,
                baudrate=self._rig.baud,
                timeout=0,
                write_timeout=_WRITE_TIMEOUT_S,
            )
        if not wait_until(self._opening.done, self._rig.pattern_timeout_s, guard):
            raise InspectorError(f"the pattern driver at {self._url} did not connect in time")
        if error := self._opening.exception():
            # pyserial wraps the system's own words in a sentence that repeats the address.
            cause = getattr(error.__context__, "strerror", None) or error
            raise InspectorError(
                f"the pattern driver at {self._url} cannot be reached: {cause}"
            ) from error
        return self._opening.result()

    def _disconnect(self) -> None:
        if self._porter and self._opening:
            self._porter.submit(_close, self._opening)
        self._opening = None


class _Lines:
    """Cuts a stream into lines. One that is too long is dropped whole, in bounded memory."""

    def __init__(self) -> None:
        self._unfinished = b""

    def add(self, data: bytes) -> list[str]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[: LONGEST_LINE + 1]
        kept = (line for line in lines if len(line) <= LONGEST_LINE)
        return [line.strip().decode(errors="replace") for line in kept]


def _read(port: serial.Serial) -> bytes:
    return port.read(_READ_BYTES)


def _still_works(opening: Future[serial.Serial]) -> bool:
    """Reads away what came while idle, behind which the connection's end may be waiting."""
    if opening.exception():
        return False
    try:
        for _ in range(_MOST_STALE_READS):
            if not _read(opening.result()):
                break
    except OSError:
        return False
    return True


def _close(opening: Future[serial.Serial]) -> None:
    if opening.exception():
        return
    port = opening.result()
    # pyserial leaves its socket open when the other end has reset the connection.
    socket = getattr(port, "_socket", None)
    with suppress(OSError):
        port.close()
    if socket:
        socket.close()
