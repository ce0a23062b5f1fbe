"""Checking what an engineer sets on a product."""

from collections.abc import Container, Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Any

from inspector.domain.capture import CameraSettings
from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Box
from inspector.domain.layout import ACTIVE_ZONE, BORDER_ZONE, Layout
from inspector.domain.names import normalize_name
from inspector.domain.recipe import DEFAULT_FALSE_REJECT_RATES, MOST_LEVELS, Kind, Recipe
from inspector.domain.table import DARKEST, LIGHTEST, Table
from inspector.domain.task import Task
from inspector.domain.value import Value
from inspector.workspace.toml_file import read_toml

SAMPLE_TABLE = "sample"


def with_settings(recipe: Recipe, rename: Mapping[str, str], settings: Mapping[str, Any]) -> Recipe:
    """None clears a setting."""
    left = dict(settings)
    camera = _changed(recipe.capture.camera, _split_off(left, CameraSettings.model_fields))
    recipe = _with_thresholds(recipe, left.pop("thresholds", {}))
    if "false_reject_rate" in left:
        rate = left.pop("false_reject_rate")
        recipe = recipe.changed(
            false_reject_rate=DEFAULT_FALSE_REJECT_RATES[recipe.kind] if rate is None else rate
        )
    shot_settings = {"order", "settle_s"} if recipe.has_levels else set()
    if recipe.kind is Kind.PART and (left.keys() - shot_settings or (rename and not shot_settings)):
        raise InspectorError(f"{recipe.name} is a part, and only a panel has these settings.")
    recipe = _renamed(recipe, rename)
    if "merge" in left:
        recipe = _with_merged_levels(recipe, left.pop("merge"))
    if "accept_marks" in left:
        accepts = left.pop("accept_marks")
        recipe = recipe.with_marks_accepted() if accepts else recipe.changed(accepted_marks=())
    capture = _changed(recipe.capture, _split_off(left, ("order", "settle_s")))
    if "order" in settings:
        capture = capture.changed(order=_taught_names(recipe, capture.order))
    recipe = recipe.changed(
        layout=_changed(recipe.layout, left), capture=capture.changed(camera=camera)
    )
    _check_boxes(recipe)
    check_table(recipe)
    return recipe


def _with_thresholds(recipe: Recipe, thresholds: Mapping[str, float] | None) -> Recipe:
    if thresholds is None:
        thresholds = {task.name: 1 for task in recipe.tasks}
    moved = {_task(recipe, level).id: value for level, value in thresholds.items()}
    return recipe.changed(
        tasks=[task.changed(threshold=moved.get(task.id, task.threshold)) for task in recipe.tasks]
    )


def _with_merged_levels(recipe: Recipe, groups: Iterable[Sequence[str] | str] | None) -> Recipe:
    """Add `groups` of levels that are one gray, each as names or as "A,B". None clears them."""
    pairs = [] if groups is None else [*recipe.merged_levels]
    for group in groups or ():
        levels = sorted({_task(recipe, name).level for name in _read("order", group)})
        if len(levels) < 2:
            raise InspectorError(f"A merge needs two different levels or more, not {group}.")
        pairs += combinations(levels, 2)
    return recipe.changed(merged_levels=sorted(set(pairs)))


def _split_off(settings: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: settings.pop(name) for name in names if name in settings}


def _changed[V: Value](value: V, settings: Mapping[str, Any]) -> V:
    return value.with_settings(
        {name: None if given is None else _read(name, given) for name, given in settings.items()}
    )


def _taught_names(recipe: Recipe, order: Sequence[str]) -> list[str]:
    """Those stay the same when a level is renamed. A new product's order names its levels."""
    for level in order:
        check_name(level, "level")
    names = [_task(recipe, level).level if recipe.tasks else level for level in order]
    if len(set(map(normalize_name, names))) < len(names) or len(names) > MOST_LEVELS:
        raise InspectorError(f"An order names each of at most {MOST_LEVELS} levels once.")
    return names


def _task(recipe: Recipe, level: str) -> Task:
    if (task := recipe.task(level)) is None:
        levels = ", ".join(task.name for task in recipe.tasks)
        raise InspectorError(f"{recipe.name} has no level '{level}', only {levels}.")
    return task


def _read(name: str, value: Any) -> Any:
    if name == "order" and isinstance(value, str):
        return [level.strip() for level in value.split(",")]
    if name in ("region", "sensor_region"):
        return _box(value)
    if name == "masks":
        return [_box(box) for box in value]
    if name == "zones":
        return {zone: _box(box) for zone, box in value.items()}
    if name == "table" and isinstance(value, str | PathLike):
        return read_table(value)
    return value


def _box(value: Any) -> Any:
    if isinstance(value, Box):
        return value
    numbers = value.split(",") if isinstance(value, str) else value
    if len(numbers) != len(Box.model_fields):
        raise InspectorError(f"A box is x,y,width,height in pixels, not {value}.")
    return dict(zip(Box.model_fields, numbers, strict=True))


def read_table(name: str | PathLike[str]) -> Table | None:
    sample = files("inspector.resources").joinpath("epd-7.5-table.toml")
    file = sample if name == SAMPLE_TABLE else Path(name)
    return read_toml(file, lambda settings: Layout().changed(table=settings).table)


def _renamed(recipe: Recipe, rename: Mapping[str, str]) -> Recipe:
    names = {}
    for old, new in rename.items():
        names[_task(recipe, old).id] = new
        check_name(new, "level")
    tasks = [task.changed(renamed=names.get(task.id, task.renamed)) for task in recipe.tasks]
    for task in tasks:
        # Files named as at teaching still go to their level, so those names stay taken.
        taken = (name for other in tasks if other is not task for name in (other.name, other.level))
        if task.id in names and normalize_name(task.name) in map(normalize_name, taken):
            raise InspectorError(f"'{task.name}' is, or was, the name of another level.")
    layout = recipe.layout
    if layout.table and layout.table.levels:
        now = {task.name: names[task.id] for task in recipe.tasks if task.id in names}
        levels_now = [now.get(level, level) for level in layout.table.levels]
        layout = layout.changed(table=layout.table.changed(levels=levels_now))
    return recipe.changed(tasks=tasks, layout=layout)


def check_name(name: str, what: str) -> None:
    if not name.strip() or not name.isprintable():
        raise InspectorError(f"A {what} needs a name of printable characters.")


def check_new_product(name: str, products: Container[str]) -> None:
    check_name(name, "product")
    if name in products:
        raise InspectorError(f"There is already a product '{name}'.")


def describe_changes(before: Recipe, after: Recipe) -> str:
    """For the version's note and the audit log."""
    changes = [
        _stated(name, value)
        for old, new in (
            (before.layout, after.layout),
            (before.capture.camera, after.capture.camera),
            (before.capture.changed(camera=after.capture.camera), after.capture),
        )
        for name, value in new
        if value != getattr(old, name)
    ]
    if after.false_reject_rate != before.false_reject_rate:
        changes.append(f"false-reject aim {after.false_reject_rate * 100:g}%")
    if after.merged_levels != before.merged_levels:
        changes.append("merged levels")
    if after.accepted_marks != before.accepted_marks:
        changes.append("accepted marks")
    for old_task, task in zip(before.tasks, after.tasks, strict=True):
        changes += [f"{old_task.name} renamed {task.name}"] * (old_task.name != task.name)
        if task.threshold != old_task.threshold:
            changes.append(f"{task.name} threshold {old_task.threshold:g} to {task.threshold:g}")
    return ", ".join(changes)


def _stated(name: str, value: object) -> str:
    shown = f"{value:g}" if isinstance(value, float) else value
    return f"{name.replace('_', ' ')} {shown}" if isinstance(shown, str) else name


def _check_boxes(recipe: Recipe) -> None:
    layout = recipe.layout
    if not (layout.is_drawn_on or layout.table):
        return
    if recipe.geometry is None or recipe.frame_size is None:
        raise InspectorError(
            f"{recipe.name} has no reference frame yet: teach three units of one frame size, "
            "or run `inspector rebuild`."
        )
    for zone in layout.zones:
        check_name(zone, "zone")
    for box in (*filter(None, [layout.region]), *layout.masks, *layout.zones.values()):
        if not all(
            0 <= end <= recipe.frame_size[axis] for axis in (0, 1) for end in box.span(axis)
        ):
            width, height = recipe.frame_size
            raise InspectorError(f"The box {box} does not lie within the {width}×{height} frame.")


def check_table(recipe: Recipe) -> None:
    layout = recipe.layout
    if layout.table is None:
        return
    if layout.mm_per_pixel is None:
        raise InspectorError("A table is in millimetres, so it needs the mm per pixel.")
    zones = {ACTIVE_ZONE, BORDER_ZONE, *layout.zones}
    if unknown := {row.zone for row in layout.table.classes} - zones:
        raise InspectorError(f"The table names zone {min(unknown)}, which {recipe.name} lacks.")
    for level in layout.table.levels or ():
        if level not in (DARKEST, LIGHTEST) and recipe.task(level) is None:
            raise InspectorError(f"The table names level '{level}', which {recipe.name} lacks.")
