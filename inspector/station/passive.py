"""Picking a unit's shots out of the stream of a rig that cycles the panel itself."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from inspector.devices.camera import Camera
from inspector.devices.waiting import Guard
from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Pose
from inspector.domain.recipe import Recipe
from inspector.domain.shots import Shot
from inspector.grading.station_faults import PanelShot
from inspector.imaging.canvas import corners
from inspector.imaging.grain import compare_grains
from inspector.imaging.levels import SAME_LEVEL, level_position
from inspector.imaging.pixels import Plane, bit_depth, frame_size, glance_brightness
from inspector.imaging.stillness import Stillness, alike, glance
from inspector.station.panel_continuity import Fingerprint, measure_shift

_LEVELS_OF_A_MISSED_UNIT = 2  # One may be what the panel showed when it was loaded.
_MIN_NEST_CHANGE = 0.05  # Of full scale: more than the light that a level scatters
_MAX_REFRESH_SHIFT = 0.02  # Of the panel's longer side. A half-refreshed frame aligns poorly.


def level_shown(shot: Shot, recipe: Recipe) -> str | None:
    """The taught level that a shot is as bright as, if any."""
    if shot.pixels is None or not recipe.tasks:
        return None
    depth = bit_depth(shot.pixels, recipe.bit_depth, shot.depth)
    brightness = glance_brightness(shot.pixels, depth, recipe.kind)
    task = recipe.task_nearest(brightness)
    near = abs(level_position(brightness) - level_position(task.brightness)) <= SAME_LEVEL
    return task.name if near else None


def _find_panel(shot: Shot, recipe: Recipe) -> PanelShot | None:
    """Return None if `recipe` has no geometry that fits the frame."""
    geometry, pixels = recipe.geometry, shot.pixels
    if geometry is None or pixels is None or frame_size(pixels) != recipe.frame_size:
        return None
    return PanelShot.of(pixels, bit_depth(pixels, recipe.bit_depth, shot.depth), geometry)


class _PanelTracker:
    """Follows one unit's panel from frame to frame, to notice that another takes its place."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._pose: Pose | None = None  # In the first shot that shows edges
        self._grains: dict[str, Plane] = {}  # By taught level name

    def add_shot(self, shot: Shot, level: str | None) -> bool:
        """Return whether `shot` shows the panel of the earlier shots, in the same position."""
        geometry, continuity = self._recipe.geometry, self._recipe.continuity
        panel, task = _find_panel(shot, self._recipe), self._recipe.task(level or "")
        if not (geometry and panel and task):
            return True
        own = Fingerprint.from_shot(panel, geometry, self._pose)
        self._pose = self._pose or own.pose
        shift = measure_shift(self._pose, own.pose, geometry) if self._pose and own.pose else 0
        if shift > continuity.max_shift_px:
            return False
        if geometry.edges and not self._pose:  # The grain cannot be aligned.
            return True
        limits = continuity.min_grain_similarity.get(task.level, {})
        earlier, self._grains = self._grains, self._grains | {task.level: own.grain}
        return all(
            compare_grains(grain, own.grain) >= limits.get(name, -1)
            for name, grain in earlier.items()
        )

    def has_left(self, shot: Shot, seen: Plane, settled: Plane) -> bool:
        """Whether an unsettled frame shows a change around the panel, and the panel not in place.

        A refresh changes the panel only, and other light leaves its edges where they are. `seen`
        and `settled` are the glances of that frame and of the unit's last shot.
        """
        geometry, size = self._recipe.geometry, self._recipe.frame_size
        if not (geometry and size and self._pose):
            return False
        outline = (corners(geometry.outline, geometry, self._pose) / size * len(seen)).astype(int)
        (left, top), (right, bottom) = outline.min(axis=0).clip(0), outline.max(axis=0) + 1
        change = abs(seen - settled)
        change[top:bottom, left:right] = 0
        if change.max() <= _MIN_NEST_CHANGE or not (panel := _find_panel(shot, self._recipe)):
            return False
        max_shift = _MAX_REFRESH_SHIFT * max(geometry.active.width, geometry.active.height)
        found = panel.placement
        return not found or measure_shift(self._pose, found.pose, geometry) > max_shift


@dataclass(frozen=True)
class _Frame:
    shot: Shot
    glance: Plane
    settles: bool  # True for one frame of each still picture


@dataclass
class _Approach:
    """What has settled on the way to a unit's first level."""

    deadline: float = math.inf
    levels: set[str] = field(default_factory=set)
    follows_empty_nest: bool = False


class PassiveWatch:
    """A unit begins at its first level. Each new settled picture is then the next level, whatever
    it shows: sorted by brightness, the levels of two panels could make up one unit.
    """

    def __init__(self, camera: Camera, timeout_s: float, *, announced: bool) -> None:
        self._camera, self._timeout_s, self._announced = camera, timeout_s, announced
        self._stillness, self._approach = Stillness(), _Approach()
        self._first: _Frame | None = None
        self._missed = ""  # Why a panel that came before `_first` can only be an ERROR

    def unit_is_waiting(self, recipe: Recipe, guard: Guard) -> bool:
        """Looks at one frame at most."""
        if not (self._first or self._missed):
            first = recipe.levels_in_order[0]
            if time.monotonic() >= self._approach.deadline:
                self._missed, self._approach = self._too_late(first), _Approach()
            elif (seen := self._take_frame(recipe, guard)).settles:
                self._note(seen, recipe, first)
        return bool(self._first or self._missed)

    def shots(self, recipe: Recipe, guard: Guard) -> Iterator[Shot]:
        if self._announced:
            self._stillness, self._first = Stillness(), None
            self._approach = _Approach(time.monotonic() + self._timeout_s)
        while not self.unit_is_waiting(recipe, guard):
            guard()
        if missed := self._missed:
            self._missed = ""
            raise InspectorError(missed)
        last, self._first, levels = self._first, None, recipe.levels_in_order
        assert last
        yield replace(last.shot, level=levels[0])
        tracker = _PanelTracker(recipe)
        tracker.add_shot(last.shot, levels[0])
        for before, level in pairwise(levels):
            seen, has_left = self._next_level(
                recipe, level, partial(tracker.has_left, settled=last.glance), guard
            )
            if alike(seen.glance, last.glance):  # A shadow, or else another panel.
                self._first = seen if before == levels[0] else None
                raise InspectorError(f"the picture was disturbed after level {before}")
            if has_left or not tracker.add_shot(seen.shot, level):
                self._note(seen, recipe, levels[0])  # The next unit may have begun.
                raise InspectorError(f"the panel was moved or swapped after level {before}")
            last = seen
            yield replace(seen.shot, level=level)

    def _note(self, seen: _Frame, recipe: Recipe, first: str | None) -> None:
        level, approach = level_shown(seen.shot, recipe), self._approach
        has_cycled = len(approach.levels) >= _LEVELS_OF_A_MISSED_UNIT
        missed = f"a panel came and went without showing {first} first"
        if level == first if recipe.tasks else self._stillness.has_moved:
            self._first, self._missed, self._approach = seen, missed * has_cycled, _Approach()
        elif level:
            approach.levels.add(level)
            approach.deadline = min(approach.deadline, time.monotonic() + self._timeout_s)
        else:
            if has_cycled or (approach.follows_empty_nest and approach.levels):
                self._missed = missed
            deadline = approach.deadline if self._announced else math.inf
            self._approach = _Approach(deadline, follows_empty_nest=True)

    def _next_level(
        self,
        recipe: Recipe,
        level: str | None,
        is_away: Callable[[Shot, Plane], bool],
        guard: Guard,
    ) -> tuple[_Frame, bool]:
        """Return the next settled frame, and whether `is_away` held for a frame before it."""
        deadline, has_left = time.monotonic() + self._timeout_s, False
        while time.monotonic() < deadline:
            guard()
            if (seen := self._take_frame(recipe, guard)).settles:
                return seen, has_left
            has_left = has_left or is_away(seen.shot, seen.glance)
        raise InspectorError(self._too_late(level))

    def _take_frame(self, recipe: Recipe, guard: Guard) -> _Frame:
        shot = self._camera.preview(guard)
        assert shot.pixels is not None
        seen = glance(shot.pixels, bit_depth(shot.pixels, recipe.bit_depth, shot.depth))
        settles = self._stillness.settles(seen, time.monotonic(), recipe.capture.settle_s)
        return _Frame(shot, seen, settles)

    def _too_late(self, level: str | None) -> str:
        return f"level {level} did not settle within {self._timeout_s:g} s"
