"""The equipment for one unit out of turn: a shift's check, or a retest."""

import re
from dataclasses import replace

from inspector.devices.camera import Camera
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.operator import Operator
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulation.look import DEFAULT_LOOK, Look
from inspector.devices.simulator import line_unit, simulate_unit
from inspector.domain.recipe import Recipe
from inspector.domain.records import Purpose
from inspector.domain.rig import Rig, Start
from inspector.station.equipment import Equipment

_SIMULATED_CHECKS = {
    Purpose.GOLDEN: ("Golden", (0, 2, 2), None),
    Purpose.KNOWN_BAD: ("Known-bad", (0, 2, 3), Flaw("line")),
}


def for_check(equipment: Equipment, recipe: Recipe, purpose: Purpose) -> Equipment | None:
    """None for a folder, which has no nest to load, and for a stand-in, which proves nothing of
    the station's camera. The simulator brings its own two units.
    """
    if isinstance(equipment.camera, FolderCamera) or equipment.rig.is_stand_in:
        return None
    if isinstance(equipment.camera, SimulatedCamera):
        serial, seed, flaw = _SIMULATED_CHECKS[purpose]
        units = (simulate_unit(serial, seed, flaw, look=_look(recipe)) for _ in range(1))
        return _named(equipment, SimulatedCamera(units), serial)
    return replace(_by_operator(equipment), passes_units=False)


def for_retest(equipment: Equipment, recipe: Recipe, serial: str) -> Equipment | None:
    """None where the station cannot ask for that unit: a PLC or another program sends them."""
    camera = equipment.camera
    if isinstance(camera, FolderCamera):
        files = next((unit for unit in camera.listing if unit.serial == serial), None)
        return _named(equipment, FolderCamera(camera.name, [files]), serial) if files else None
    if isinstance(camera, SimulatedCamera) and (number := re.fullmatch(r"S(\d{5})", serial)):
        units = (line_unit(0, int(digits), _look(recipe)) for digits in number.groups())
        return _named(equipment, SimulatedCamera(units), serial)
    return _by_operator(equipment) if camera.is_live and not equipment.rig.plc else None


def _look(recipe: Recipe) -> Look:
    return Look(size=recipe.frame_size or DEFAULT_LOOK.size)


def _named(equipment: Equipment, camera: Camera, serial: str) -> Equipment:
    """The unit is started by name, so that its earlier records are found."""
    operator = Operator(lambda _: operator.answer(serial))
    return Equipment(
        Rig(start=Start.OPERATOR, is_stand_in=equipment.rig.is_stand_in), camera, operator
    )


def _by_operator(equipment: Equipment) -> Equipment:
    """A PLC still starts the unit, if there is one."""
    return replace(equipment, rig=equipment.rig.changed(start=Start.OPERATOR))
