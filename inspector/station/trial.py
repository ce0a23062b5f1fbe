"""Trying a product on a unit. Nothing is stored, and a PLC reads REVIEW whatever the verdict."""

from contextlib import closing
from threading import Event

from inspector.domain.results import Verdict
from inspector.domain.shots import Unit
from inspector.station.cycle_states import StateListener
from inspector.station.equipment import Equipment
from inspector.station.inspection import Inspection
from inspector.station.live_teaching import take_units
from inspector.station.pictures import InspectedUnit
from inspector.station.unit_inspection import inspect_unit


def try_unit(inspection: Inspection, unit: Unit) -> InspectedUnit:
    return InspectedUnit.of(inspect_unit(inspection, unit), unit, inspection.recipe.bit_depth)


def try_next_unit(
    inspection: Inspection, equipment: Equipment, stop: Event, listener: StateListener | None = None
) -> InspectedUnit | None:
    """None if it is stopped before a unit comes."""
    with closing(take_units(inspection.recipe, equipment, stop, None, listener)) as line:
        taken = next(line, None)
    if taken is None:
        return None
    result, unit = taken
    if result.verdict is Verdict.ERROR:
        return InspectedUnit.of(result, unit, inspection.recipe.bit_depth)
    return try_unit(inspection, unit)
