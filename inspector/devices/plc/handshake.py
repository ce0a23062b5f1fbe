"""The rules of the handshake, with no socket and no waiting."""

import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from inspector.devices.line_control import Request
from inspector.devices.plc.order import Order
from inspector.devices.plc.registers import (
    PLC_BLOCK,
    RESULT_CODES,
    SERIAL_REGISTERS,
    FromPlc,
    FromStation,
    Refusal,
    pack_serial,
)
from inspector.domain.errors import InspectorError
from inspector.domain.results import Verdict
from inspector.domain.rig import Rig

Clock = Callable[[], float]

_ACKNOWLEDGE_TIMEOUTS = 5
_BEATS_A_SECOND = 10
_LARGEST = 0xFFFF
_CLOSED = "the link to the PLC is closed"
_HEARTBEAT_STOPPED = "the PLC's heartbeat stopped"


@dataclass
class _Unit:
    number: int
    order: Order
    echo: Sequence[int]
    taken: bool = False  # By the unit cycle
    verdict: Verdict | None = None
    published_at: float | None = None
    acknowledged: bool = False
    loss: str = ""  # Why it was given up

    @property
    def open(self) -> bool:
        return not (self.acknowledged or self.loss)

    @property
    def result(self) -> Verdict | None:
        return Verdict.ERROR if self.verdict and self.loss else self.verdict


class Handshake:
    """The server's thread calls `read` and `write`; the unit cycle's calls the rest."""

    def __init__(self, rig: Rig, clock: Clock = time.monotonic) -> None:
        self._rig = rig
        self._clock = clock
        self._lock = threading.Lock()
        # A register never written is absent, not 0: its first value may predate this station.
        self._written: dict[int, int] = {}
        self._last_beat: float | None = None
        self._closed = False
        self._inviting = False
        self._unit: _Unit | None = None  # From its trigger until the cycle releases it
        self._posted: _Unit | None = None  # The one that the registers speak of
        self._refusal = Refusal.NONE  # Of the trigger that stands
        self._grabs = 0
        self._armed = False
        self._pattern = 0
        self._pattern_pending = False
        # Random, so that a late answer to the station's previous run does not fit this one.
        self._pattern_request = random.randint(1, _LARGEST)

    def read(self, address: int, count: int) -> list[int]:
        with self._moment():
            registers = self._written | self._station_block()
        return [registers.get(place, 0) for place in range(address, address + count)]

    def write(self, address: int, values: Sequence[int]) -> None:
        """One request, inside the PLC's block. All of it lands before any of it is acted on."""
        new = dict(enumerate(values, address))
        with self._moment():
            obstacle = self._obstacle()
            had_beat = FromPlc.HEARTBEAT in self._written
            changed = {place for place in new if new[place] != self._written.get(place)}
            self._written.update(new)
            if FromPlc.HEARTBEAT in changed and had_beat:
                self._last_beat = self._clock()
            if new.get(FromPlc.PATTERN_SHOWN) == self._pattern_request:
                self._pattern_pending = False
            if FromPlc.ACKNOWLEDGE in changed:
                self._on_acknowledge(new[FromPlc.ACKNOWLEDGE])
            if FromPlc.TRIGGER in changed:
                self._on_trigger(new[FromPlc.TRIGGER], obstacle)
            elif FromPlc.TRIGGER in new and self._unit and self._unit.order != self._order():
                # This is how a restarted PLC looks when it reuses a number for another part.
                self._give_up("the PLC repeated its trigger with another serial or product")

    @property
    def connected(self) -> bool:
        with self._moment():
            return self._alive()

    @contextmanager
    def inviting(self) -> Iterator[None]:
        """Triggers are accepted only in here. One that is not taken by the end is refused."""
        self.release()
        with self._moment():
            self._inviting = True
        try:
            yield
        finally:
            with self._moment():
                self._inviting = False
                if self._unit and not self._unit.taken:
                    self._unit = self._posted = None
                    if self._written[FromPlc.TRIGGER]:
                        self._refusal = Refusal.NOT_RUNNING

    def triggered(self) -> bool:
        with self._moment():
            if self._closed:
                raise InspectorError(_CLOSED)
            return self._unit is not None

    def take(self) -> Request:
        with self._moment():
            unit = self._in_hand()
            unit.taken = True
            return unit.order.request(self._rig.plc_products)

    def check(self) -> None:
        with self._moment():
            self._raise_loss()

    def show_armed(self, armed: bool) -> None:
        with self._moment():
            # Counted, since a polling PLC can miss the gap between two grabs.
            if armed and not self._armed:
                self._grabs = _following(self._grabs)
            self._armed = armed

    @contextmanager
    def requesting_pattern(self, number: int) -> Iterator[None]:
        with self._moment():
            self._pattern_request = _following(self._pattern_request)
            if self._pattern_request == self._written.get(FromPlc.PATTERN_SHOWN):
                self._pattern_request = _following(self._pattern_request)
            self._pattern, self._pattern_pending = number, True
        try:
            yield
        finally:
            with self._moment():
                self._pattern_pending = False

    def pattern_shown(self) -> bool:
        """Raises InspectorError once no answer can count."""
        with self._moment():
            self._raise_loss()
            if not self._alive():
                raise InspectorError(_CLOSED if self._closed else _HEARTBEAT_STOPPED)
            return not self._pattern_pending

    def publish(self, verdict: Verdict, serial: str) -> None:
        with self._moment():
            unit = self._in_hand()
            fault = unit.order.request(self._rig.plc_products).fault
            if fault and verdict is not Verdict.ERROR:
                self._give_up(fault)
            unit.verdict, unit.echo, unit.published_at = verdict, pack_serial(serial), self._clock()

    def acknowledged(self) -> bool:
        """Raises InspectorError once the result has been withdrawn."""
        with self._moment():
            self._raise_loss()
            return self._in_hand().acknowledged

    def release(self) -> None:
        """Ends the unit in hand. Unless it was acknowledged, it stays posted as an ERROR."""
        with self._moment():
            if self._unit:
                self._give_up("the station dropped the unit")
                self._unit.verdict = self._unit.verdict or Verdict.ERROR
            self._unit = None
            self._armed, self._grabs, self._pattern = False, 0, 0

    def close(self) -> None:
        with self._moment():
            self._give_up(_CLOSED)
            self._closed = True

    @contextmanager
    def _moment(self) -> Iterator[None]:
        """Every access first applies the deadlines, so none depends on a timer being on time."""
        with self._lock:
            patience = _ACKNOWLEDGE_TIMEOUTS * self._rig.plc_timeout_s
            if not self._alive():
                self._give_up(_HEARTBEAT_STOPPED)
            elif self._unit and self._age(self._unit.published_at) > patience:
                self._give_up(f"the PLC did not acknowledge the result within {patience:g} s")
            yield

    def _age(self, instant: float | None) -> float:
        return 0 if instant is None else self._clock() - instant

    def _alive(self) -> bool:
        if self._closed or self._last_beat is None:
            return False
        return self._age(self._last_beat) <= self._rig.plc_timeout_s

    def _obstacle(self) -> Refusal:
        if self._unit:
            return Refusal.BUSY
        if not self._alive():
            return Refusal.NO_HEARTBEAT
        if self._written.get(FromPlc.TRIGGER) != 0:
            return Refusal.TRIGGER_NOT_RESET
        return Refusal.NONE if self._inviting else Refusal.NOT_RUNNING

    def _order(self) -> Order:
        block = [self._written.get(place, 0) for place in PLC_BLOCK]
        return Order(block[FromPlc.PRODUCT], tuple(block[FromPlc.SERIAL :][:SERIAL_REGISTERS]))

    def _on_trigger(self, number: int, obstacle: Refusal) -> None:
        self._give_up("the PLC sent a new trigger" if number else "the PLC withdrew its trigger")
        self._refusal = Refusal.NONE
        if not number:
            return
        if not self._unit:
            self._posted = None
        if obstacle:
            self._refusal = obstacle
        elif number == self._written.get(FromPlc.ACKNOWLEDGE):
            self._refusal = Refusal.ALREADY_ACKNOWLEDGED
        else:
            order = self._order()
            self._unit = self._posted = _Unit(number, order, order.serial)

    def _on_acknowledge(self, number: int) -> None:
        unit = self._posted
        if unit is None or unit.number != number:
            return
        if unit.verdict is None:
            self._give_up("the PLC acknowledged the unit before its result")
        else:
            unit.acknowledged = unit.open
            self._posted = None

    def _give_up(self, cause: str) -> None:
        if self._unit and self._unit.open:
            self._unit.loss = cause

    def _raise_loss(self) -> None:
        if self._unit and self._unit.taken and self._unit.loss:
            raise InspectorError(self._unit.loss)

    def _in_hand(self) -> _Unit:
        if self._unit is None:
            raise InspectorError("the PLC has triggered no unit")
        return self._unit

    def _station_block(self) -> dict[int, int]:
        lost = self._unit is not None and bool(self._unit.loss)
        block: dict[int, int] = {
            FromStation.HEARTBEAT: int(self._clock() * _BEATS_A_SECOND) & _LARGEST,
            FromStation.READY: int(not self._obstacle()),
            FromStation.ARMED: self._grabs if self._armed and not lost else 0,
            FromStation.REFUSED: self._written[FromPlc.TRIGGER] if self._refusal else 0,
            FromStation.REFUSAL: self._refusal,
            FromStation.PATTERN: self._pattern,
        }
        if self._pattern_pending and not lost:
            block[FromStation.PATTERN_REQUEST] = self._pattern_request
        if unit := self._posted:
            block[FromStation.BUSY] = int(unit.result is None)
            block[FromStation.UNIT] = unit.number
            block[FromStation.RESULT] = RESULT_CODES[unit.result]
            block[FromStation.OK] = int(unit.result is Verdict.PASS)
            block.update(enumerate(unit.echo, FromStation.SERIAL))
        return block


def _following(number: int) -> int:
    """Wraps around to 1, since 0 means none."""
    return number % _LARGEST + 1
