"""Keeping in step with a rig that pulses the camera for each level, and announces no unit."""

from contextlib import suppress

from inspector.devices.camera import BadFrameError, Camera
from inspector.devices.waiting import Guard
from inspector.domain.recipe import Recipe
from inspector.domain.shots import Shot
from inspector.station.passive import level_shown


class PulsedUnits:
    """After a unit that did not end on its last level, what is left of that panel is dropped."""

    def __init__(self, camera: Camera, timeout_s: float) -> None:
        self._camera, self._timeout_s = camera, timeout_s
        self._may_drop = 0
        self._first: Shot | None = None

    def unit_is_waiting(self, recipe: Recipe, guard: Guard) -> bool:
        levels = recipe.levels_in_order
        while not self._first and self._camera.unit_is_waiting(len(levels)):
            if not self._may_drop:
                return True
            self._may_drop -= 1
            with suppress(BadFrameError):
                shot = self._camera.grab(levels[0], self._timeout_s, guard)
                self._first = shot if level_shown(shot, recipe) == levels[0] else None
        return self._first is not None

    def begin(self, recipe: Recipe) -> Shot | None:
        """The unit's first shot, if it had to be looked at."""
        first, self._first = self._first, None
        self._may_drop = max(len(recipe.tasks) - 1, 0)
        return first

    def end(self, last: Shot, recipe: Recipe) -> None:
        if self._may_drop and level_shown(last, recipe) == last.level:
            self._may_drop = 0
