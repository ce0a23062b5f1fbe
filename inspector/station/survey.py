"""Teaching a panel at full resolution: its geometry, then each level's flat field and limits."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

from inspector.detection.flat_field_fit import PASSES
from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Geometry
from inspector.domain.manifest import LogEntry, find_file_order
from inspector.domain.progress import Progress
from inspector.domain.recipe import UNITS_TO_CALIBRATE, Kind, Recipe
from inspector.domain.shots import Pixels
from inspector.domain.size_range import SizeRange
from inspector.domain.task import Surface, Task
from inspector.grading.level_readings import level_brightness
from inspector.grading.limits import level_limits, surface_rate
from inspector.grading.screening import LEAST_SHOTS
from inspector.imaging.alignment import Sketch
from inspector.imaging.canvas import Canvas
from inspector.imaging.panel_finder import find_geometry
from inspector.imaging.pixels import Plane, frame_size, to_gray
from inspector.station.level_survey import LevelSurvey
from inspector.station.panel_continuity import learn_continuity
from inspector.station.prefetch import prefetch
from inspector.station.taught_shots import TaughtShots, latest_good_shots
from inspector.workspace.workspace import Workspace

MOST_SURVEYED_UNITS = 60
_SHOTS_FOR_GEOMETRY = 24  # Enough for a majority, if a third of the units are defective in a row
_MOST_GROWTH = 0.25  # Of the shots that a flat field was made of, before it is made again


@dataclass(frozen=True)
class Survey:
    recipe: Recipe
    suspects: dict[LogEntry, str]  # Of the screened shots, those that look wrong, and how


def survey(
    workspace: Workspace,
    recipe: Recipe,
    log: Sequence[LogEntry],
    screened: Collection[LogEntry],
    progress: Progress,
) -> Survey:
    good = {task.level: latest_good_shots(log, recipe.name, task.level) for task in recipe.tasks}
    shots = TaughtShots(workspace, log)
    recipe = recipe.changed(file_order=find_file_order(log, recipe.name))
    if not (recipe.frame_size or recipe.size_range):  # Images were forgotten or imported.
        own = (entry for entry in log if entry.good and entry.product == recipe.name)
        if len(sizes := {*prefetch(lambda entry: frame_size(shots.pixels(entry)), own)}) > 1:
            recipe = recipe.changed(size_range=SizeRange.from_sizes(sizes))
        else:
            recipe = recipe.changed(frame_size=min(sizes, default=None))
    tasks = [task for task in recipe.tasks if len(good[task.level]) >= UNITS_TO_CALIBRATE]
    if recipe.kind is not Kind.PANEL or recipe.frame_size is None or not tasks:
        bare = [task.changed(surface=None) for task in recipe.tasks]
        return Survey(recipe.changed(tasks=bare, geometry=None), {})
    stage = f"Measuring {recipe.name} at full resolution"
    if added := _few_added(workspace, recipe, tasks, good, screened):
        progress(stage, 0, 1)
        extended = _extended(workspace, shots, recipe, added)
        progress(stage, 1, 1)
        if extended:
            return Survey(extended, {})
    chosen = {task.level: _spread_over(good[task.level], MOST_SURVEYED_UNITS) for task in tasks}
    extra = {
        level: [entry for entry in screened if entry.level == level and entry not in entries]
        for level, entries in chosen.items()
    }
    total = sum(map(len, chosen.values())) * (PASSES + 3) + sum(map(len, extra.values()))
    progress(stage, 0, total)
    geometry, steps = _geometry(recipe, tasks, good, shots), count(1)
    canvas = Canvas.of(geometry, recipe.layout)
    if not canvas.zones.any():
        raise InspectorError(f"The masks leave nothing of {recipe.name} to inspect.")
    level = LevelSurvey(
        workspace,
        shots,
        canvas,
        surface_rate(recipe),
        lambda: progress(stage, min(next(steps), total), total),
    )
    surfaces = {}
    suspects: dict[LogEntry, str] = {}
    for task in tasks:
        surfaces[task.id], wrong = level.fit(
            chosen[task.level], extra[task.level], recipe.frame_size
        )
        suspects |= {entry: cause for entry, cause in wrong.items() if entry in screened}
    continuity = learn_continuity(shots, [good[task.level] for task in tasks], geometry)
    recipe = recipe.changed(geometry=geometry, continuity=continuity)
    return Survey(_with_surfaces(recipe, surfaces), suspects)


def _few_added(
    workspace: Workspace,
    recipe: Recipe,
    tasks: Sequence[Task],
    good: dict[str, list[LogEntry]],
    screened: Collection[LogEntry],
) -> dict[str, list[LogEntry]]:
    """By level, the shots that the active version lacks, if its references can stay.

    Nothing for any other change, such as a rebuild, which measures everything again.
    """
    version = workspace.active_version()
    active = version.manifest.products.get(recipe.name) if version else None
    if not (version and active) or _basis(active) != _basis(recipe):
        return {}
    logged, added = set(version.manifest.log_ids), {}
    if any(entry.id in logged for entry in screened):
        return {}
    for task in tasks:
        surface, entries = task.surface, good[task.level]
        if not surface or surface.fitted < LEAST_SHOTS:
            return {}
        new = [entry for entry in entries if entry.id not in logged]
        grown = (len(surface.readings) + len(new)) / surface.fitted - 1
        if grown > _MOST_GROWTH or surface.scores.keys() - {entry.id for entry in entries}:
            return {}
        if new:
            added[task.level] = new
    return added


def _basis(recipe: Recipe) -> object:
    """What a product's full-resolution limits depend on, besides its shots."""
    return recipe.layout, recipe.geometry, surface_rate(recipe), recipe.surfaces


def _extended(
    workspace: Workspace, shots: TaughtShots, recipe: Recipe, added: dict[str, list[LogEntry]]
) -> Recipe | None:
    """None if a new shot does not fit: a whole survey may learn it, or else sets it aside."""
    assert recipe.geometry
    canvas, rate = Canvas.of(recipe.geometry, recipe.layout), surface_rate(recipe)

    def extend(task: Task) -> Surface | None:
        assert task.surface
        if task.level not in added:
            return task.surface
        level = LevelSurvey(workspace, shots, canvas, rate, lambda: None)
        return level.extend(task.surface, added[task.level])

    tasks = [task for task in recipe.tasks if task.surface]
    surfaces = {t.id: s for t, s in zip(tasks, prefetch(extend, tasks), strict=True) if s}
    return _with_surfaces(recipe, surfaces) if len(surfaces) == len(tasks) else None


def _with_surfaces(recipe: Recipe, surfaces: dict[int, Surface]) -> Recipe:
    limits = level_limits(recipe, {task: level_brightness(s) for task, s in surfaces.items()})
    surfaces = {task: found.changed(level=limits.get(task)) for task, found in surfaces.items()}
    return recipe.changed(tasks=[t.changed(surface=surfaces.get(t.id)) for t in recipe.tasks])


def _spread_over(entries: Sequence[LogEntry], most: int) -> list[LogEntry]:
    """Evenly over the log, so that every lot has its part."""
    taken = min(most, len(entries))
    return [entries[place * (len(entries) - 1) // (taken - 1)] for place in range(taken)]


def _geometry(
    recipe: Recipe, tasks: Sequence[Task], good: dict[str, list[LogEntry]], shots: TaughtShots
) -> Geometry:
    if recipe.geometry and recipe.layout.is_drawn_on:
        return recipe.geometry  # The engineer's boxes are in its coordinates.
    assert recipe.frame_size
    levels = [good[task.level] for task in tasks]
    return first_geometry(levels, lambda e: (shots.pixels(e), e.bit_depth), recipe.frame_size)


def first_geometry[T](
    levels: Sequence[Sequence[T]], read: Callable[[T], tuple[Pixels, int]], size: tuple[int, int]
) -> Geometry:
    """From each level's first shots, so that later teaching does not move the reference frame.

    `read` gives a shot's pixels and their depth.
    """

    def sketched(shot: T) -> tuple[Plane, Sketch]:
        pixels, depth = read(shot)
        gray = to_gray(pixels)
        return gray, Sketch.of(gray, depth)

    frames = [partial(prefetch, sketched, shots[:_SHOTS_FOR_GEOMETRY]) for shots in levels]
    return find_geometry(frames, size)
