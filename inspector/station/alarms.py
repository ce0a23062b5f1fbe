"""What a run of units shows that no single verdict does."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from inspector.domain.defects import Defect
from inspector.domain.recipe import Recipe
from inspector.domain.results import ShotResult, UnitResult, Verdict
from inspector.domain.task import Measure, Task
from inspector.grading.measures import defect_score

DRIFT_UNITS = 20
_DRIFT = 0.6  # Of the way from the taught median to the limit. Simulated good units reach 0.3.
_DUST_UNITS, _DUST_AMONG = 3, 6
_DUST_REACH = 0.03  # Of the frame's longer side, at most
_LARGEST_DUST = 0.5  # Of the same. A part's outlines are as coarse as its patches.
_LEAST_REACH_PX = 4
_DEFECTS_COMPARED = 40


class Cause(StrEnum):
    REJECTS = "rejects"
    SCORES = "scores"
    BRIGHTNESS = "brightness"
    DUST = "dust"


@dataclass(frozen=True)
class Alarm:
    cause: Cause
    text: str


class Alarms:
    """Fed with production units. An alarm uses up its evidence, and comes again on new evidence."""

    def __init__(self) -> None:
        self._watches: dict[str, _ProductWatch] = {}
        self._rejected: set[str] = set()  # Serials, so that retests of one part count once

    def add(self, result: UnitResult, recipe: Recipe | None, rejects_to_alarm: int) -> list[Alarm]:
        """`recipe` is None for a product that the workspace lacks."""
        alarms = list(self._rejects(result, rejects_to_alarm))
        if recipe and result.verdict is not Verdict.ERROR:
            watch = self._watches.get(recipe.name)
            if watch is None or watch.version != result.version:
                watch = self._watches[recipe.name] = _ProductWatch(result.version)
            alarms += [*watch.drift(result, recipe), *watch.dust(result, recipe)]
        return alarms

    def _rejects(self, result: UnitResult, enough: int) -> Iterator[Alarm]:
        if result.verdict in (Verdict.PASS, Verdict.REVIEW):
            self._rejected.clear()
            return
        self._rejected.add(result.serial)
        if (count := len(self._rejected)) >= enough:
            self._rejected.clear()
            yield Alarm(
                Cause.REJECTS,
                f"{count} units in a row were rejected: check the product, the nest and the light.",
            )


class _ProductWatch:
    def __init__(self, version: int) -> None:
        self.version = version
        self._strays: dict[tuple[Cause, int], deque[float]] = defaultdict(
            lambda: deque(maxlen=DRIFT_UNITS)
        )
        self._defects: deque[tuple[str, list[Defect]]] = deque(maxlen=_DUST_AMONG - 1)

    def drift(self, result: UnitResult, recipe: Recipe) -> Iterator[Alarm]:
        for shot in result.shots:
            if shot.measures and (task := recipe.task(shot.level or "")):
                for cause, stray in _strays(shot, task):
                    self._strays[cause, task.id].append(stray)
        if self._has_drifted(Cause.BRIGHTNESS):
            yield Alarm(
                Cause.BRIGHTNESS,
                f"Over the last {DRIFT_UNITS} units the brightness has drifted from what was "
                "taught: check the lamp and the exposure.",
            )
        if self._has_drifted(Cause.SCORES):
            yield Alarm(
                Cause.SCORES,
                f"The last {DRIFT_UNITS} good units score much nearer to the limit than the taught "
                "ones: check the focus, the light and the material.",
            )

    def _has_drifted(self, cause: Cause) -> bool:
        levels = [strays for (of, _), strays in self._strays.items() if of is cause]
        if not any(len(strays) == DRIFT_UNITS and median(strays) > _DRIFT for strays in levels):
            return False
        for strays in levels:
            strays.clear()
        return True

    def dust(self, result: UnitResult, recipe: Recipe) -> Iterator[Alarm]:
        side = max(recipe.frame_size) if recipe.frame_size else math.inf
        seen = (one for shot in result.shots for one in (*shot.defects, *shot.excused))
        small = [one for one in seen if max(one.width, one.height) <= side * _LARGEST_DUST]
        small = sorted(small, key=lambda one: -one.score)[:_DEFECTS_COMPARED]
        for defect in small:
            serials = {result.serial} | {
                serial
                for serial, others in self._defects
                if any(_is_same_place(defect, other, side) for other in others)
            }
            if len(serials) >= _DUST_UNITS:
                self._defects.clear()
                x, y = defect.centre
                yield Alarm(
                    Cause.DUST,
                    f"{len(serials)} units have a defect at x {x}, y {y} of the picture: "
                    "look for dust on the lens.",
                )
                return
        self._defects.append((result.serial, small))


def _strays(shot: ShotResult, task: Task) -> Iterator[tuple[Cause, float]]:
    """0 is as taught, and 1 is at the limit."""
    yield Cause.BRIGHTNESS, shot.measures[Measure.BRIGHTNESS]
    # A defect says nothing of drift, and a workspace of an earlier format has no taught scores.
    if shot.verdict is not Verdict.FAIL and task.scores.good:
        usual = median(task.scores.good.values())
        if usual < task.threshold:
            score = defect_score(shot.measures, task)
            yield Cause.SCORES, (score - usual) / (task.threshold - usual)


def _is_same_place(one: Defect, other: Defect, side: float) -> bool:
    radius = min(one.width, one.height, other.width, other.height) / 2
    reach = max(_LEAST_REACH_PX, min(radius, side * _DUST_REACH))
    return math.dist(one.centre, other.centre) <= reach
