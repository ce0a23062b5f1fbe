"""The unit cycle: a request, the unit's shots, its outcome stored, and only then signalled."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from threading import Event
from typing import Protocol

from inspector.devices.line_control import Request, Starter
from inspector.domain.errors import DatabaseError, InspectorError, StoppedError, report_error
from inspector.domain.recipe import Recipe
from inspector.domain.results import UnitResult, Verdict
from inspector.domain.shots import Shot, Unit
from inspector.station.acquisition import Acquisition, clock_serial
from inspector.station.cycle_states import State, StateListener, StateMachine
from inspector.station.equipment import Equipment


class Work(Protocol):
    """What a line does with its units: it inspects them, or keeps them to be taught."""

    def recipe(self, product: str) -> Recipe:
        """Also fixes the model version for the unit that comes next."""

    def judge(self, serial: str, grouped: bool, shots: Iterator[Shot]) -> UnitResult:
        """Takes every shot as it comes."""

    def store(self, result: UnitResult, unit: Unit, *, is_named: bool) -> UnitResult:
        """An ERROR if it could not be stored."""

    def withdraw(self, result: UnitResult) -> None:
        """Replace a stored result."""

    @property
    def version(self) -> int: ...


class UnitCycle:
    def __init__(
        self, work: Work, equipment: Equipment, stop: Event, listener: StateListener | None = None
    ) -> None:
        self._work, self._equipment, self._stop = work, equipment, stop
        self._states = StateMachine(listener)

    def run(self, product: str) -> Generator[tuple[UnitResult, Unit]]:
        """A unit's fault is that unit's ERROR. Only a model that cannot be loaded ends the line."""
        recipe = self._work.recipe(product)
        camera = self._equipment.camera

        def unit_is_waiting() -> bool:
            return acquisition.unit_is_waiting(recipe, self._check_running)

        with self._equipment.connected(unit_is_waiting) as (starter, driver):
            acquisition = Acquisition(self._equipment, starter, driver, self._states)
            acquisition.prepare(recipe)  # A wrong serial or setting is said at once.
            camera.arm()  # What went by while the line stood is not the first unit.
            try:
                with suppress(StoppedError):
                    while not (self._stop.is_set() or camera.is_exhausted):
                        with suppress(DatabaseError):  # Each unit is an ERROR until that clears.
                            recipe = self._work.recipe(product)
                        self._states.enter(State.WAITING)
                        self._check_between_units()
                        request = starter.next_request(self._check_between_units)
                        yield self._unit(request, request.product or product, starter, acquisition)
            finally:
                self._states.enter(State.STOPPED)

    def _check_running(self) -> None:
        if self._stop.is_set():
            raise StoppedError("the line was stopped")

    def _check_between_units(self) -> None:
        self._check_running()
        if not self._equipment.may_go_on():
            raise StoppedError("the line may take no more units")

    def _unit(
        self, request: Request, product: str, starter: Starter, acquisition: Acquisition
    ) -> tuple[UnitResult, Unit]:
        def guard() -> None:
            self._check_running()
            starter.check()

        serial, grouped = request.serial or clock_serial(), True
        shots: list[Shot] = []
        began = time.monotonic()
        self._states.enter(State.PREPARING)
        try:
            if request.fault:
                raise InspectorError(request.fault)
            recipe = self._work.recipe(product)
            serial, lineup = acquisition.begin(request, recipe, guard)
            grouped, coming = lineup.grouped, acquisition.shots(serial, lineup, recipe, guard)
            result = self._work.judge(serial, grouped, self._noting(coming, shots.append))
            if result.verdict is not Verdict.FAIL:
                starter.check()
        except Exception as fault:
            if isinstance(fault, StoppedError):
                self._stop.set()
                if not (shots or self._equipment.is_announced):
                    raise  # No unit had arrived.
            shots = shots or [Shot(serial, None)]
            result = UnitResult.error(
                serial, product, self._work.version, report_error(fault), shots
            )
        unit = Unit(serial, tuple(shots), grouped)
        self._states.enter(State.STORING)
        result = replace(result, seconds=time.monotonic() - began)
        result = self._work.store(result, unit, is_named=grouped or bool(request.serial))
        if result.record_id is not None:
            self._equipment.camera.confirm_unit()
        self._states.enter(State.SIGNALLING)
        return self._signalled(result, starter), unit

    def _noting(self, shots: Iterator[Shot], note: Callable[[Shot], None]) -> Iterator[Shot]:
        for shot in shots:
            note(shot)
            yield shot
        self._states.enter(State.JUDGING)

    def _signalled(self, result: UnitResult, starter: Starter) -> UnitResult:
        is_held = result.verdict is Verdict.PASS and not self._equipment.passes_units
        try:
            starter.signal(Verdict.REVIEW if is_held else result.verdict, result.serial)
        except InspectorError as fault:
            if result.verdict is not Verdict.ERROR:
                untaken = result.as_error(f"{result.verdict} was not taken, since {fault}")
                # A FAIL stands, or the part could pass its retest unremarked.
                is_failed = result.verdict is Verdict.FAIL
                result = replace(untaken, verdict=Verdict.FAIL) if is_failed else untaken
                self._work.withdraw(result)
        return result
