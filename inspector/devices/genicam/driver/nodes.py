"""A node map whose features may be missing, and whose writes are checked."""

import math
from typing import Any

from genicam import genapi, gentl

from inspector.devices.genicam.driver.faults import RefusalError, cause_of

# They share no base class.
DRIVER_ERRORS = (genapi.GenericException, gentl.GenericException)


class Nodes:
    def __init__(self, node_map: Any) -> None:
        self._map = node_map

    def has(self, name: str) -> bool:
        node = getattr(self._map, name, None)
        return node is not None and bool(genapi.is_available(node))

    def read(self, name: str) -> Any:
        """From the device, not from GenApi's cache. None if it lacks the feature."""
        node = getattr(self._map, name, None)
        if node is None or not genapi.is_readable(node):
            return None
        if isinstance(node, genapi.IEnumeration):
            return node.to_string(False, True)
        return node.get_value(False, True)

    def choices(self, name: str) -> tuple[str, ...]:
        return tuple(getattr(self._map, name).symbolics) if self.has(name) else ()

    def choose(self, name: str, choice: str) -> None:
        if choice not in (choices := self.choices(name)):
            offer = f", only {', '.join(choices)}" if choices else ""
            raise RefusalError(f"has no {name} {choice}{offer}")
        self.write(name, choice)
        if (actual := self.read(name)) != choice:
            raise RefusalError(f"kept {name} at {actual} when it was set to {choice}")

    def prefer(self, name: str, choice: str) -> None:
        """Choose it where it is on offer."""
        if choice in self.choices(name) and genapi.is_writable(getattr(self._map, name)):
            self.choose(name, choice)

    def snapped(self, name: str, value: float) -> float:
        """Integers go down to their step, so that a region still fits; floats to the nearest."""
        if not self.has(name):
            raise RefusalError(f"has no {name} to set to {value:.10g}")
        node = getattr(self._map, name)
        if value == self.read(name):
            return value
        low, high = node.min, node.max
        if not low <= value <= high:
            raise RefusalError(f"takes {name} from {low:.10g} to {high:.10g}, not {value:.10g}")
        if isinstance(node, genapi.IInteger):
            return int(value - (value - low) % node.inc)
        if not node.has_inc():
            return float(value)
        steps = min(round((value - low) / node.inc), math.floor((high - low) / node.inc + 1e-9))
        return float(min(low + steps * node.inc, high))

    def write(self, name: str, value: float | str) -> None:
        """A feature that is right already may well be read-only."""
        if self.read(name) == value:
            return
        try:
            getattr(self._map, name).value = value
        except DRIVER_ERRORS as error:
            raise RefusalError(f"refused {name} {value}: {cause_of(error)}") from error

    def execute(self, name: str) -> None:
        getattr(self._map, name).execute()
