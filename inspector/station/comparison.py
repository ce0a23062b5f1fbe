"""The candidate against the active version: what it holds, and whose verdict it would change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from inspector.domain.manifest import LogEntry
from inspector.domain.recipe import ALWAYS_OVER, FINEST_FILTER, Recipe
from inspector.domain.results import Verdict
from inspector.domain.task import Measure, Task
from inspector.grading.limit_changes import LimitChange, list_limit_changes
from inspector.grading.regressions import list_messages
from inspector.station.baselines import check_against_released
from inspector.station.coreset_use import CoresetUse
from inspector.station.forecast import thresholds_of
from inspector.station.stored_units import StoredUnit, stored_units
from inspector.station.versions import Versions
from inspector.workspace.database import Version, VersionNote
from inspector.workspace.workspace import Workspace


@dataclass(frozen=True)
class Figures:
    """Of a product or of one of its levels, in one version. Limits include the factor."""

    units: int
    share: float | None  # Of the coreset. None if the model cannot be read
    synthetic: float | None  # The share that is caught
    factor: float | None = None
    anomaly_limit: float | None = None
    foreign_limit: float | None = None
    spot_limit: float | None = None


@dataclass(frozen=True)
class Standing:
    product: str
    level: str | None  # None for the product as a whole
    before: Figures | None  # None if it is new
    after: Figures | None  # None if it is removed


@dataclass(frozen=True)
class Example:
    """A stored unit that is new, removed, or judged otherwise."""

    entry: LogEntry  # The shot that is nearest to rejection
    before: Verdict | None  # None if it is new
    after: Verdict | None  # None if it is removed
    score: float | None  # Where the limit is 1, in the later version; None if it has no figure

    @property
    def escapes(self) -> bool:
        return not self.entry.good and self.after in (Verdict.PASS, Verdict.REVIEW)

    @property
    def needs_a_look(self) -> bool:
        """A good unit that is rejected, or a known-bad one that is no longer checked."""
        return self.after in ((Verdict.FAIL, Verdict.ERROR) if self.entry.good else (None,))

    @property
    def urgency(self) -> tuple[bool, ...]:
        is_changed = bool(self.before and self.after)
        return self.escapes, self.needs_a_look, not self.entry.good, is_changed


@dataclass(frozen=True)
class Comparison:
    note: VersionNote
    active_number: int | None
    harms: list[str]
    standings: list[Standing]
    examples: list[Example]  # The most urgent first
    uncompared_shots: int  # Good ones, which one version or both did not score
    passing_known_bad: int  # Whether or not the active version passes them too
    is_damaged: bool
    limits: list[LimitChange]
    known_bad_count: int
    synthetic_count: int

    @property
    def is_stale(self) -> bool:
        return self.note.base != self.active_number

    @property
    def changes(self) -> list[str]:
        return self.note.note.split("; ")


def compare(workspace: Workspace) -> Comparison | None:
    """None without a candidate."""
    versions = Versions(workspace)
    active, candidate = workspace.active_version(), versions.candidate()
    if candidate is None:
        return None
    log = workspace.database.log()
    old, new = _Side(workspace, active, log), _Side(workspace, candidate, log)
    examples = sorted(_examples(old, new), key=lambda example: example.urgency, reverse=True)
    return Comparison(
        versions.note(candidate.number),
        active.number if active else None,
        list_messages(check_against_released(workspace, candidate.manifest)),
        list(_standings(old, new)),
        examples,
        sum(
            len(unit.shots) - len(_comparable(old.units.get(key), unit))
            for key, unit in new.units.items()
            if unit.is_good
        ),
        sum(not caught for one in new.products.values() for caught in one.known_bad.values()),
        is_damaged=new.use is None,
        limits=[
            change
            for name, recipe in new.products.items()
            for change in list_limit_changes(old.products.get(name), recipe)
        ],
        known_bad_count=sum(len(recipe.known_bad) for recipe in new.products.values()),
        synthetic_count=sum(
            len(t.probes) for recipe in new.products.values() for t in recipe.tasks
        ),
    )


class _Side:
    def __init__(
        self, workspace: Workspace, version: Version | None, log: Sequence[LogEntry]
    ) -> None:
        self.products = version.manifest.products if version else {}
        self.use = CoresetUse.read(workspace, version) if version else None
        self.units = {
            (product, unit.name, unit.is_good): unit
            for product in self.products
            for unit in (stored_units(version.manifest, product, log) if version else ())
        }

    def figures(self, product: str, level: str | None) -> Figures | None:
        if (recipe := self.products.get(product)) is None:
            return None
        if level is not None:
            return self._of_task(task) if (task := recipe.task(level)) else None
        if len(recipe.tasks) == 1:
            return self._of_task(recipe.tasks[0], recipe)
        return Figures(recipe.units, self._share(recipe.tasks), _sensitivity(recipe))

    def _of_task(self, task: Task, whole: Recipe | None = None) -> Figures:
        def limit(measure: Measure) -> float | None:
            bound = task.limits.get(measure)
            return bound.highest * task.threshold if bound else None

        caught = [score > task.threshold for score in task.scores.synthetic]
        spot = task.surface.limits.get(FINEST_FILTER) if task.surface else None
        return Figures(
            task.units,
            self._share([task]),
            _sensitivity(whole) if whole else fmean(caught) if caught else None,
            task.threshold,
            limit(Measure.ANOMALY),
            limit(Measure.FOREIGN),
            spot and spot * task.threshold,
        )

    def _share(self, tasks: Sequence[Task]) -> float | None:
        return self.use.share(tasks) if self.use else None

    def verdict(self, product: str, unit: StoredUnit) -> Verdict:
        recipe = self.products[product]
        tasks = {shot.task for shot in unit.shots}
        if not all(task.limits for task in recipe.tasks if task.id in tasks):
            return Verdict.ERROR
        over = unit.is_over(thresholds_of(recipe))
        if over if unit.is_good else recipe.known_bad.get(unit.name):
            return Verdict.FAIL
        return Verdict.REVIEW if recipe.provisional else Verdict.PASS


def _sensitivity(recipe: Recipe) -> float | None:
    return recipe.sensitivity.now if recipe.sensitivity else None


def _standings(old: _Side, new: _Side) -> Iterator[Standing]:
    for product in old.products | new.products:
        yield Standing(product, None, old.figures(product, None), new.figures(product, None))
        recipes = [side.products[product] for side in (old, new) if product in side.products]
        names = {task.level: task.name for recipe in recipes for task in recipe.tasks}
        for level, name in names.items() if len(names) > 1 else ():
            yield Standing(product, name, old.figures(product, level), new.figures(product, level))


def _comparable(before: StoredUnit | None, after: StoredUnit) -> set[int]:
    """The shots that the candidate scored, less those that the active version left unscored."""
    unscored = {shot.entry.id for shot in before.shots if shot.score is None} if before else set()
    return after.scored - unscored


def _examples(old: _Side, new: _Side) -> Iterator[Example]:
    for key, unit in (old.units | new.units).items():
        product, before, after = key[0], old.units.get(key), new.units.get(key)
        if after and unit.is_good:
            if not (shots := _comparable(before, after)):
                continue
            is_whole, unit = after.is_wholly_scored, after.only(shots)
            after = unit
            if before and not (before.is_wholly_scored and is_whole):
                before = before.only(shots) if before.scored & shots else None
        was = old.verdict(product, before) if before else None
        will_be = new.verdict(product, after) if after else None
        if was != will_be:
            shot, score = unit.worst(thresholds_of((new if after else old).products[product]))
            yield Example(shot.entry, was, will_be, None if shot.score == ALWAYS_OVER else score)
