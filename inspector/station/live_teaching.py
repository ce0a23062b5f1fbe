"""Taking units from the line's camera, to be taught or tried."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from threading import Event

from inspector.domain.errors import InspectorError
from inspector.domain.progress import Progress
from inspector.domain.recipe import Recipe
from inspector.domain.results import ShotResult, UnitResult, Verdict
from inspector.domain.rig import Start
from inspector.domain.shots import Shot, Unit
from inspector.station.captures import Captures
from inspector.station.cycle import UnitCycle
from inspector.station.cycle_states import StateListener
from inspector.station.equipment import Equipment
from inspector.workspace.workspace import Workspace

_MOST_FAULTS_IN_A_ROW = 3


class _Collecting:
    """The line's work while it gathers units. Each is a REVIEW, so a PLC passes none of them."""

    version = 0

    def __init__(self, recipe: Recipe, captures: Captures | None) -> None:
        self._recipe, self._captures = recipe, captures

    def recipe(self, product: str) -> Recipe:
        if product != self._recipe.name:
            raise InspectorError(f"the station is being taught {self._recipe.name}, not {product}")
        return self._recipe

    def judge(self, serial: str, grouped: bool, shots: Iterator[Shot]) -> UnitResult:
        taken = list(shots)
        if faults := [shot.fault for shot in taken if shot.fault]:
            raise InspectorError(faults[0])
        kept = tuple(ShotResult(shot.file, shot.level, Verdict.REVIEW) for shot in taken)
        return UnitResult(serial, self._recipe.name, 0, Verdict.REVIEW, "kept to be taught", kept)

    def store(self, result: UnitResult, unit: Unit, *, is_named: bool) -> UnitResult:
        if self._captures and result.verdict is not Verdict.ERROR:
            try:
                self._captures.keep(unit)
            except OSError as error:
                return result.as_error(f"not stored: {error}")
        return result

    def withdraw(self, result: UnitResult) -> None:
        if self._captures:
            self._captures.drop_last()


def take_units(
    recipe: Recipe,
    equipment: Equipment,
    stop: Event,
    captures: Captures | None = None,
    listener: StateListener | None = None,
) -> Generator[tuple[UnitResult, Unit]]:
    """Through the line's cycle, uninspected. A unit that was lost is an ERROR."""
    if not recipe.levels_in_order:
        raise InspectorError("A new panel needs its levels, in the order that they are shown.")
    if equipment.is_passive and not recipe.tasks:
        # Until a level is taught, its brightness cannot tell where a unit begins.
        equipment = replace(equipment, rig=equipment.rig.changed(start=Start.OPERATOR))
    if equipment.camera.is_exhausted:
        equipment.camera.close()
    if captures:
        captures.settings = equipment.camera.configure(recipe.capture.camera)
    cycle, in_a_row = UnitCycle(_Collecting(recipe, captures), equipment, stop, listener), 0
    with closing(cycle.run(recipe.name)) as line:
        for result, unit in line:
            in_a_row = in_a_row + 1 if result.verdict is Verdict.ERROR else 0
            if in_a_row == _MOST_FAULTS_IN_A_ROW:
                raise InspectorError(
                    f"{in_a_row} units in a row were lost, the last {describe_loss(result)}"
                )
            yield result, unit


def describe_loss(result: UnitResult) -> str:
    return f"{result.serial}: {result.reason}"


def collect(
    recipe: Recipe, equipment: Equipment, units: int, captures: Captures, progress: Progress
) -> list[str]:
    """Returns why any other units were lost."""
    stop, stage, faults = Event(), "Taking good units", []
    progress(stage, 0, units)
    with closing(take_units(recipe, equipment, stop, captures)) as line:
        for result, _ in line:
            if result.verdict is Verdict.ERROR:
                faults.append(describe_loss(result))
            progress(stage, captures.count, units)
            if captures.count >= units:
                stop.set()
    if not captures.count:
        raise InspectorError("No unit was taken, so nothing was taught.")
    return faults


@contextmanager
def keeping_captures(workspace: Workspace, recipe: Recipe) -> Iterator[Captures]:
    """The frames stay unless they were taught."""
    captures = Captures.begin(workspace, recipe, good=True)
    try:
        yield captures
    except InspectorError as error:
        if not captures.folder.exists():
            raise
        raise type(error)(f"{error} The frames are kept in {captures.folder}.") from error
    captures.remove()
