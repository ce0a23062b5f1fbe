"""A product's recipe: its tasks, its settings and whether it may pass a unit."""

import math
from enum import StrEnum
from itertools import chain, combinations

from pydantic import Field

from inspector.domain.capture import Capture
from inspector.domain.continuity import Continuity
from inspector.domain.geometry import Box, Geometry
from inspector.domain.kinds import TaughtKinds
from inspector.domain.layout import Layout
from inspector.domain.level_separation import are_confusable
from inspector.domain.names import normalize_name
from inspector.domain.size_range import SizeRange
from inspector.domain.table import DARKEST, LIGHTEST
from inspector.domain.task import Surface, Task, log_measure
from inspector.domain.value import Value

UNITS_TO_CALIBRATE = 3
UNITS_TO_PASS = 20
LEAST_SENSITIVITY = 0.2
MOST_LEVELS = 16
ALWAYS_OVER = 99.0  # Stands for the score of a shot that no threshold lets pass
MOST_SATURATED = 0.02
MOST_DULLED = 0.25
MOST_SPOT_LIMIT = 0.35
FINEST_FILTER = "blob-1"
_STATED = {"spots": FINEST_FILTER, "lines": "column-line-128", "mura": "blob-32"}
PART_LEVEL = "part"
_MARK_MARGIN_PX = 24  # A mark's box varies from one survey to the next.


class Kind(StrEnum):
    PANEL = "panel"
    PART = "part"


# A part has CADIC alone, so a stricter aim lets far more bad ones pass.
DEFAULT_FALSE_REJECT_RATES = {Kind.PANEL: 0.004, Kind.PART: 0.02}


class FalseRejects(Value):
    """Taught units that are over a limit when each is scored as if unseen."""

    units: int
    rejected: int
    at_most: float  # The true rate, at 95% confidence


class Sensitivity(Value):
    """Shares of the synthetic defects that are caught."""

    now: float
    baseline: float
    first: float = 0  # The baseline before a fall was accepted

    def measured(self, now: float) -> Sensitivity:
        """What is regained after an accepted fall is guarded again."""
        return self.changed(now=now, baseline=max(self.baseline, min(now, self.first)))


class Recipe(Value):
    name: str = Field(min_length=1)
    kind: Kind = Kind.PANEL
    false_reject_rate: float = Field(
        default_factory=lambda given: DEFAULT_FALSE_REJECT_RATES[given["kind"]], ge=1e-6, le=0.2
    )
    bit_depth: int = 8
    frame_size: tuple[int, int] | None = None  # Width and height, if all taught frames agree
    size_range: SizeRange | None = None  # Otherwise
    # The largest share of a taught frame's rows that are all zero at its top or bottom.
    blank_share: float = 0
    pattern: str | None = None  # The file naming rule that it was last taught with
    # The levels of a unit's files in natural name order, if the taught units agree on one.
    file_order: tuple[str, ...] = ()
    tasks: tuple[Task, ...] = ()
    false_rejects: FalseRejects | None = None
    sensitivity: Sensitivity | None = None
    # For each known-bad unit, whether it is caught.
    known_bad: dict[str, bool] = Field(default_factory=dict)
    # Known-bad units that are new in this version, and that the version under it passes too.
    prior_escapes: tuple[str, ...] = ()
    # The version that additions and limits are held against. None if that is this one.
    baseline_version: int | None = None
    accepted_marks: tuple[Box, ...] = ()  # Of `Surface.marks`, by the engineer
    merged_levels: tuple[tuple[str, str], ...] = ()  # Taught names of levels that are one gray
    continuity: Continuity = Continuity()
    layout: Layout = Layout()
    geometry: Geometry | None = None  # Of a panel that is inspected at full resolution
    capture: Capture = Capture()
    kinds: TaughtKinds = TaughtKinds()
    is_imported: bool = False  # While its good images are those of another station

    @property
    def has_levels(self) -> bool:
        """Whether shots are told apart by name: a panel's levels, or a part's several views."""
        return self.kind is Kind.PANEL or len(self.tasks) > 1

    @property
    def levels_in_order(self) -> tuple[str | None, ...]:
        """A unit's shots, as they are taken. A part with one view has one, of no level."""
        if not self.has_levels:
            return (None,)
        named = (*self.capture.order, *(task.level for task in self.tasks))
        tasks = ((name, self.task(name)) for name in named)
        # An order names levels that are yet to be taught, or whose images were all forgotten.
        return tuple(dict.fromkeys(t.name if t else n for n, t in tasks if t or not self.tasks))

    @property
    def surfaces(self) -> dict[str, Surface]:
        return {task.name: task.surface for task in self.tasks if task.surface}

    @property
    def levels_that_count(self) -> set[str]:
        """For the table."""
        ends = {DARKEST: self.tasks[0], LIGHTEST: self.tasks[-1]}
        names = self.layout.table and self.layout.table.levels
        tasks = [self.task(name) or ends[name] for name in names] if names else self.tasks
        return {task.name for task in tasks}

    @property
    def units(self) -> int:
        return min((task.units for task in self.tasks), default=0)

    @property
    def provisional(self) -> str:
        """Why REVIEW stands in for PASS, or nothing when it does not."""
        if self.is_imported:
            return "it was imported, and is not yet taught this station's own good units"
        if self.units < UNITS_TO_PASS:
            return f"only {self.units} of {UNITS_TO_PASS} good units are taught"
        if self.sensitivity and self.sensitivity.now < LEAST_SENSITIVITY:
            return "the taught images vary too much for the limits to catch plain defects"
        if self.kind is Kind.PANEL and self.frame_size is None:
            return "the taught frames differ in size, so the panel cannot be aligned"
        for level, surface in self.surfaces.items():
            if surface.saturated > MOST_SATURATED:
                return f"level {level} is saturated in the taught shots"
            if surface.dulled > MOST_DULLED:
                return f"{surface.dulled:.0%} of level {level} differs from one panel to the next"
        if self.surfaces and self._least_limit(FINEST_FILTER) > MOST_SPOT_LIMIT:
            return "the taught panels vary too much for a small spot to be found"
        if marks := self.unaccepted_marks:
            return (
                f"most taught panels share a sharp line or spot in the box {marks[0]}, which the "
                "engineer has neither masked nor accepted"
            )
        if pairs := self.confusable_levels:
            first, second = pairs[0]
            return f"levels {first.name} and {second.name} cannot be told apart, and are not merged"
        return ""

    @property
    def unaccepted_marks(self) -> list[Box]:
        """Each once, however many levels show it."""
        boxes = [*self.accepted_marks]
        for surface in reversed(self.surfaces.values()):
            for mark in surface.marks:
                if not any(box.contains(mark, _MARK_MARGIN_PX) for box in boxes):
                    boxes.append(mark)
        return boxes[len(self.accepted_marks) :]

    @property
    def confusable_levels(self) -> list[tuple[Task, Task]]:
        """Pairs of a panel's levels that could pass for each other and are not merged."""
        merged = [set(pair) for pair in self.merged_levels]
        return [
            (first, second)
            for first, second in combinations(self.tasks if self.kind is Kind.PANEL else (), 2)
            if {first.level, second.level} not in merged and are_confusable(first, second)
        ]

    def with_marks_accepted(self) -> Recipe:
        return self.changed(accepted_marks=[*self.accepted_marks, *self.unaccepted_marks])

    def _least_limit(self, filter_name: str) -> float:
        return min(
            task.surface.limits.get(filter_name, math.inf) * task.threshold
            for task in self.tasks
            if task.surface
        )

    def task(self, level: str) -> Task | None:
        """By its name or the one it was taught under. An exact match precedes a normalized one."""
        key = normalize_name(level)
        matches = chain(
            (task for task in self.tasks if level in (task.level, task.renamed)),
            (task for task in self.tasks if key in map(normalize_name, (task.level, task.name))),
        )
        return next(matches, None)

    def task_nearest(self, brightness: float) -> Task:
        return min(
            self.tasks,
            key=lambda task: abs(log_measure(task.brightness) - log_measure(brightness)),
        )

    def describe(self) -> list[str]:
        """Its levels, what was found of it and what the engineer set, a sentence each."""
        levels = ", ".join(f"{task.name} ({task.units} units)" for task in self.tasks)
        notes = [f"Levels: {levels}."] if self.has_levels else []
        if self.pattern and self.has_levels:
            notes.append(f"File naming rule: {self.pattern}.")
        if self.size_range:
            notes.append(f"Taught frame sizes: {self.size_range.describe()}.")
        if self.geometry and self.geometry.edges:
            notes.append(
                f"Active area: {self.geometry.active} (x, y, width, height); "
                f"its outer {self.geometry.rim} px are left to CADIC."
            )
        elif self.geometry:
            notes.append("No edges were found, so the whole frame is inspected, unaligned.")
        if self.surfaces:
            stated = {w: f for w, f in _STATED.items() if math.isfinite(self._least_limit(f))}
            limits = (f"{what} {self._least_limit(name):.1%}" for what, name in stated.items())
            notes.append(f"Limits of contrast, at the best level: {', '.join(limits)}.")
        if self.surfaces and not any(one.tells_upside_down for one in self.surfaces.values()):
            notes.append("No mark in view tells which way up the panel is.")
        if self.accepted_marks:
            notes.append(f"Accepted marks: {'; '.join(map(str, self.accepted_marks))}.")
        notes += [f"Levels {a} and {b} are merged as one gray." for a, b in self.merged_levels]
        if self.has_levels and self.capture != Capture():
            order = ", ".join(map(str, self.levels_in_order))
            notes.append(f"Shown in the order {order}, settling {self.capture.settle_s:g} s each.")
        return notes + self.layout.describe() + self.capture.describe() + self.kinds.describe()

    def describe_confidence(self) -> str:
        """What the limits aim at, and what the taught units can show."""
        if self.false_rejects is None:
            return f"Not calibrated: teach at least {UNITS_TO_PASS} good units."
        seen = self.false_rejects
        moved = [f"{task.name} ×{task.threshold:g}" for task in self.tasks if task.threshold != 1]
        text = (
            f"Limits aim at {self.false_reject_rate * 100:g}% false rejects. Scored as if unseen, "
            f"{seen.rejected} of {seen.units} taught units are rejected, which shows at most "
            f"{seen.at_most:.1%} at 95% confidence."
        )
        if moved:
            text += f" Thresholds were moved from that aim: {', '.join(moved)}."
        if self.sensitivity:
            text += f" {self.sensitivity.now:.0%} of synthetic defects are caught."
        if self.kind is Kind.PANEL and self.frame_size and not self.geometry:
            text += " Small defects are not searched for until `inspector rebuild` is run."
        if self.provisional:
            text += f" Provisional, since {self.provisional}: REVIEW stands in for PASS."
        return text
