"""Turning a folder into new entries of the teaching log, and the recipe that covers them."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from statistics import median

import numpy as np

from inspector.devices.folder_camera import FolderCamera
from inspector.devices.image_files import ShotFile, UnitFiles
from inspector.domain.errors import HarmError, InspectorError, report_error
from inspector.domain.manifest import LogEntry
from inspector.domain.names import normalize_name
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import MOST_LEVELS, PART_LEVEL, UNITS_TO_CALIBRATE, Kind, Recipe
from inspector.domain.shots import Unit
from inspector.domain.size_range import SizeRange
from inspector.domain.task import Task
from inspector.grading.screening import LEAST_SHOTS, ROBUST_SPREADS
from inspector.imaging.levels import SAME_LEVEL, group_levels, level_position
from inspector.imaging.pixels import (
    bit_depth,
    frame_size,
    glance_brightness,
    measure_blank_share,
    pixel_digest,
)
from inspector.station.prefetch import prefetch

# With a larger share of suspects, the folder is the wrong one, and the rest cannot be trusted.
MOST_SET_ASIDE = 0.4  # A third may share a defect, and a few more have their own.
# Among frames that vary in size, an odd one's side is this factor from the median, and an outlier.
_ODD_SIZE_RATIO = 2


@dataclass(frozen=True)
class Arrival:
    """An image that has been read, but not yet logged."""

    file: ShotFile
    unit: str
    digest: str
    size: tuple[int, int]
    depth: int
    brightness: float
    blank_share: float

    @property
    def suffix(self) -> str:
        return self.file.path.suffix.lower()


@dataclass(frozen=True)
class Intake:
    arrivals: list[Arrival]
    duplicates: int
    skipped: list[str]


def logged_name(unit: Unit | UnitFiles, digest: str) -> str:
    """Lone images of different folders often share a name, but are not one unit."""
    return unit.serial if unit.grouped else f"{unit.serial} [{digest[:8]}]"


def take_in(
    camera: FolderCamera,
    recipe: Recipe,
    known: set[str],
    progress: Progress,
    store: Callable[[str, str, bytes], None] | None = None,
) -> Intake:
    """The images whose digests are not `known`. `store` gets each one's digest, suffix and file."""

    def glance(item: tuple[UnitFiles, ShotFile]) -> tuple[Arrival, bytes] | str:
        unit, file = item
        try:
            pixels, data = file.read()
        except Exception as error:  # One file must not end the teaching.
            return report_error(error)
        if pixels.min() == pixels.max():
            return f"{file.name} is blank."
        depth, digest = bit_depth(pixels, recipe.bit_depth), pixel_digest(pixels)
        brightness = glance_brightness(pixels, depth, recipe.kind)
        name = logged_name(unit, digest)
        size, blank_share = frame_size(pixels), measure_blank_share(pixels)
        return Arrival(file, name, digest, size, depth, brightness, blank_share), data

    files = [(unit, file) for unit in camera.listing for file in unit.files]
    arrivals, skipped, seen = [], [], set(known)
    for outcome in track(prefetch(glance, files), len(files), "Reading images", progress):
        if isinstance(outcome, str):
            skipped.append(outcome)
            continue
        arrival, data = outcome
        if store:  # A known image too, whose stored copy may be damaged.
            store(arrival.digest, arrival.suffix, data)
        if arrival.digest not in seen:
            seen.add(arrival.digest)
            arrivals.append(arrival)
    if len(skipped) == len(files):
        raise InspectorError(f"No image in {camera.name} can be used: {skipped[0]}")
    return Intake(_at_one_depth(arrivals), len(files) - len(arrivals) - len(skipped), skipped)


def _at_one_depth(arrivals: list[Arrival]) -> list[Arrival]:
    """A dark frame alone understates the camera's bit depth."""
    deepest = max((arrival.depth for arrival in arrivals), default=8)
    return [
        replace(
            arrival, depth=deepest, brightness=arrival.brightness * 2.0 ** (arrival.depth - deepest)
        )
        if arrival.depth > 8
        else arrival
        for arrival in arrivals
    ]


def at_one_size(intake: Intake, recipe: Recipe) -> Intake:
    """Leave out frames of an odd size: learning one would end the frame-size check."""
    sizes = Counter(arrival.size for arrival in intake.arrivals)
    most_odd = MOST_SET_ASIDE * sizes.total()
    if recipe.tasks and not recipe.is_imported:
        usual = recipe.frame_size if recipe.units >= UNITS_TO_CALIBRATE else None
    else:
        usual = next((size for size in sizes if sizes.total() - sizes[size] <= most_odd), None)
    if usual is None:
        return _without_odd_sizes(intake, recipe)
    faults = [
        f"{arrival.file.name} is {arrival.size[0]}×{arrival.size[1]}, "
        f"not {usual[0]}×{usual[1]} like the other frames."
        for arrival in intake.arrivals
        if arrival.size != usual
    ]
    if len(faults) > most_odd:
        raise HarmError(f"Nothing was changed, because {faults[0]}")
    arrivals = [arrival for arrival in intake.arrivals if arrival.size == usual]
    return Intake(arrivals, intake.duplicates, intake.skipped + faults)


def _without_odd_sizes(intake: Intake, recipe: Recipe) -> Intake:
    """Leave out a stray thumbnail or overview among crops that vary in size."""
    sides = np.log([arrival.size for arrival in intake.arrivals]).reshape(-1, 2)
    if len(sides) < LEAST_SHOTS:
        return intake
    deviations = abs(sides - np.median(sides, axis=0))
    limits = np.maximum(ROBUST_SPREADS * np.median(deviations, axis=0), math.log(_ODD_SIZE_RATIO))
    odd = [
        arrival
        for arrival, deviation in zip(intake.arrivals, deviations, strict=True)
        if (deviation > limits).all()
        and not (recipe.size_range and recipe.size_range.accepts(arrival.size))
    ]
    faults = [
        f"{arrival.file.name} is {arrival.size[0]}×{arrival.size[1]}, "
        "far from the sizes of the other frames."
        for arrival in odd
    ]
    arrivals = [arrival for arrival in intake.arrivals if arrival not in odd]
    return Intake(arrivals, intake.duplicates, intake.skipped + faults)


def extend_recipe(recipe: Recipe, arrivals: Sequence[Arrival], first_task_id: int) -> Recipe:
    """Add the levels, frame size and bit depth of good shots."""
    levels = _new_levels(recipe, arrivals)
    if len(recipe.tasks) + len(levels) > MOST_LEVELS:
        raise InspectorError(
            f"These shots would give {recipe.name} {len(recipe.tasks) + len(levels)} levels and "
            f"the limit is {MOST_LEVELS}: check the pattern and the product's kind."
        )
    added = [
        Task(id=task_id, level=level, brightness=brightness)
        for task_id, (level, brightness) in zip(count(first_task_id), levels.items())
    ]
    sizes = {arrival.size for arrival in arrivals}
    sizes |= {recipe.frame_size} if recipe.tasks and recipe.frame_size else set()
    is_one_size = len(sizes) == 1 and not recipe.size_range
    depths = [arrival.depth for arrival in arrivals] if recipe.bit_depth == 8 else []
    return recipe.changed(
        tasks=sorted([*recipe.tasks, *added], key=lambda task: task.brightness),
        frame_size=min(sizes) if is_one_size else None,
        size_range=SizeRange.from_sizes(sizes, recipe.size_range)
        if sizes and not is_one_size
        else recipe.size_range,
        blank_share=max([recipe.blank_share, *(arrival.blank_share for arrival in arrivals)]),
        bit_depth=max([recipe.bit_depth, *depths]),
    )


def _new_levels(recipe: Recipe, arrivals: Sequence[Arrival]) -> dict[str, float]:
    """Return the median brightness of each level that `recipe` lacks, by its first spelling."""
    if not (recipe.has_levels or _names_several_views(recipe, arrivals)):
        is_new = arrivals and not recipe.tasks
        return {PART_LEVEL: median(arrival.brightness for arrival in arrivals)} if is_new else {}
    named: dict[str, list[Arrival]] = {}
    for arrival in arrivals:
        if (level := arrival.file.level) is not None and recipe.task(level) is None:
            named.setdefault(normalize_name(level), []).append(arrival)
    levels = {
        (shots[0].file.level or "").strip(): median(arrival.brightness for arrival in shots)
        for shots in named.values()
    }
    if recipe.kind is Kind.PART:
        return levels
    unnamed = [arrival.brightness for arrival in arrivals if arrival.file.level is None]
    taught = [level_position(task.brightness) for task in recipe.tasks]
    strangers = [
        brightness
        for brightness in unnamed
        if all(abs(level_position(brightness) - position) > SAME_LEVEL for position in taught)
    ]
    for group in group_levels(strangers):
        brightness = median(strangers[place] for place in group)
        levels[f"gray-{round(brightness * 255):03}"] = brightness
    return levels


def _names_several_views(recipe: Recipe, arrivals: Sequence[Arrival]) -> bool:
    """Whether a unit of a part that has at most one task comes with two level names."""
    views = {
        (arrival.unit, normalize_name(arrival.file.level))
        for arrival in arrivals
        if arrival.file.level
    }
    if len(views) == len({unit for unit, _ in views}):
        return False
    if recipe.task(PART_LEVEL):
        raise InspectorError(
            f"{recipe.name} was taught with one view, and these units have several: teach them as "
            "a new product, or leave {level} out of the pattern if they repeat that view."
        )
    return True


def _find_task(recipe: Recipe, arrival: Arrival) -> Task | None:
    if not recipe.has_levels:
        return recipe.tasks[0]
    if arrival.file.level is not None:
        return recipe.task(arrival.file.level)
    return recipe.task_nearest(arrival.brightness) if recipe.kind is Kind.PANEL else None


def log_entries(
    recipe: Recipe, arrivals: Sequence[Arrival], first_id: int, *, good: bool
) -> list[LogEntry]:
    entries = []
    for entry_id, arrival in enumerate(arrivals, first_id):
        if (task := _find_task(recipe, arrival)) is None:
            raise InspectorError(f"{arrival.file.name} is of none of the levels of {recipe.name}.")
        entries.append(
            LogEntry(
                id=entry_id,
                product=recipe.name,
                level=task.level,
                unit=arrival.unit,
                good=good,
                file=arrival.file.name,
                digest=arrival.digest,
                suffix=arrival.suffix,
                bit_depth=arrival.depth,
            )
        )
    return entries
