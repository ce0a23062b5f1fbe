"""Taking one unit's shots: for each level show the pattern, wait, settle, take a fresh frame."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from inspector.devices.camera import BadFrameError, Lineup
from inspector.devices.line_control import PatternDriver, Request, Starter
from inspector.devices.waiting import Guard, pause
from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Kind, Recipe
from inspector.domain.rig import Trigger
from inspector.domain.shots import Shot
from inspector.station.cycle_states import State, StateMachine
from inspector.station.equipment import Equipment
from inspector.station.passive import PassiveWatch
from inspector.station.pulsed import PulsedUnits


def clock_serial() -> str:
    """For a unit that nobody names."""
    return datetime.now().strftime("%Y%m%d-%H%M%S-%f")


class Acquisition:
    def __init__(
        self,
        equipment: Equipment,
        starter: Starter,
        driver: PatternDriver | None,
        states: StateMachine,
    ) -> None:
        self._equipment, self._starter, self._driver = equipment, starter, driver
        self._camera, self._rig, self._states = equipment.camera, equipment.rig, states
        timeout_s, announced = self._rig.pattern_timeout_s, equipment.is_announced
        # The simulator loads a panel only when a unit begins.
        self._is_watching = equipment.is_passive and self._camera.is_live and not announced
        self._watch = PassiveWatch(self._camera, timeout_s, announced=not self._is_watching)
        self._by_wire = self._rig.trigger is Trigger.HARDWARE
        is_pulsed = self._by_wire and self._camera.is_live and not (announced or self._rig.driver)
        self._pulsed = PulsedUnits(self._camera, timeout_s) if is_pulsed else None

    def prepare(self, recipe: Recipe) -> None:
        if self._equipment.is_passive and recipe.kind is Kind.PART:
            raise InspectorError(f"Passive mode is for panels, and {recipe.name} is a part.")
        self._camera.select_product(recipe)
        self._camera.configure(recipe.capture.camera)

    def unit_is_waiting(self, recipe: Recipe, guard: Guard) -> bool:
        """Whether one that nobody has announced is there."""
        if source := self._watch if self._is_watching else self._pulsed:
            return source.unit_is_waiting(recipe, guard)
        return self._camera.unit_is_waiting(len(recipe.levels_in_order))

    def begin(self, request: Request, recipe: Recipe, guard: Guard) -> tuple[str, Lineup]:
        """The unit's serial, and the shots that are to come."""
        self.prepare(recipe)
        wanted = Lineup(
            request.serial, recipe.levels_in_order, announced=self._equipment.is_announced
        )
        lineup = self._camera.begin_unit(wanted, guard)
        if (request.serial or self._rig.plc) and not lineup.grouped and len(wanted.levels) > 1:
            raise InspectorError(
                "Without {serial} in the pattern, a file is only one of its levels."
            )
        return lineup.serial or clock_serial(), lineup

    def shots(self, serial: str, lineup: Lineup, recipe: Recipe, guard: Guard) -> Iterator[Shot]:
        """A generator, so that the caller can put each shot to work during the next refresh."""
        for shot in self._taken(lineup, recipe, guard):
            if self._camera.is_live and recipe.kind is Kind.PART:  # A panel's inspection does it.
                shot = self._equipment.last_part.flagged(shot, serial)
            yield replace(shot, file=shot.file or "/".join(filter(None, [serial, shot.level])))

    def _taken(self, lineup: Lineup, recipe: Recipe, guard: Guard) -> Iterator[Shot]:
        if self._equipment.is_passive:
            self._states.enter(State.WATCHING)
            for shot in self._watch.shots(recipe, guard):
                self._states.enter(State.WATCHING, shot.level)
                yield shot
            return
        first = self._pulsed.begin(recipe) if self._pulsed else None
        for level in lineup.levels:
            shot, first = first or self._take(level, lineup, recipe, guard), None
            yield shot
        if self._pulsed:
            self._pulsed.end(shot, recipe)

    def _take(self, level: str | None, lineup: Lineup, recipe: Recipe, guard: Guard) -> Shot:
        by_wire, driver = self._by_wire, self._driver if level else None
        if not driver and self._camera.is_live and not by_wire and len(lineup.levels) > 1:
            driver = self._equipment.operator
        if driver and level:
            self._states.enter(State.SHOWING, level)
            driver.show(level, lineup.levels.index(level) + 1, guard)
            self._states.enter(State.SETTLING, level)
            pause(recipe.capture.settle_s if self._camera.is_live else 0, guard)
        self._states.enter(State.GRABBING, level)
        # Where only the wire paces the shots, a frame that is already queued is this one.
        is_first = level == lineup.levels[0]
        if driver or not by_wire or (is_first and self._equipment.is_announced):
            self._camera.arm()
        self._starter.show_armed(True)
        try:
            seconds = self._rig.pattern_timeout_s if by_wire else self._rig.frame_timeout_s
            return self._camera.grab(level, seconds, guard)
        except BadFrameError as fault:  # The unit's other frames still come, and must be taken.
            return Shot("", None, level, str(fault))
        finally:
            self._starter.show_armed(False)
