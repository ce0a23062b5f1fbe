"""Results as tables."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich import box
from rich.table import Column, Table

from inspector.cli.terminal import say
from inspector.domain.manifest import Manifest
from inspector.domain.rig import Rig
from inspector.domain.task import Measure, Task

if TYPE_CHECKING:
    from inspector.devices.genicam.discovery import FoundCamera
    from inspector.grading.limit_changes import LimitChange

_METRIC_TITLES = {"image_auroc": "Image AUROC", "pixel_ap": "Pixel AP"}


def _table(title: str, first: str, *numeric: str) -> Table:
    table = Table(first, title=title, title_justify="left", box=box.SIMPLE_HEAD, min_width=40)
    for heading in numeric:
        table.add_column(heading, justify="right")
    return table


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def evaluation_tables(summary: dict[str, Any]) -> Iterator[Table]:
    names = list(summary["tasks"])
    for metric, title in _METRIC_TITLES.items():
        table = _table(f"{title} by stage", "Task", *(str(n + 1) for n in range(len(names))))
        for name in names:
            cells = [_number(s[name][metric]) if name in s else "" for s in summary["stages"]]
            table.add_row(name, *cells)
        yield table
    table = _table(
        "After the last stage", "Task", *_METRIC_TITLES.values(), "Good rejected", "Bad caught"
    )
    for name, task in summary["tasks"].items():
        table.add_row(
            name,
            *(_number(task[metric]) for metric in _METRIC_TITLES),
            f"{task['good_rejected']} of {task['good']}",
            f"{task['bad_caught']} of {task['bad']}",
        )
    table.add_section()
    for row in ("mean", "forgetting"):
        table.add_row(row, *(_number(summary[row][metric]) for metric in _METRIC_TITLES))
    yield table


def camera_table(cameras: Iterable[FoundCamera]) -> Table:
    table = Table("--camera", "Maker", "Model", "Producer", "", box=box.SIMPLE_HEAD)
    table.columns[0].no_wrap = True
    for one in cameras:
        cells = (one.vendor, one.model, Path(one.producer).name, "in use" * one.in_use)
        table.add_row(f"genicam:{one.serial}", *cells)
    return table


def rig_table(rig: Rig) -> Table:
    table = Table("Setting", Column("Value", overflow="fold"), box=box.SIMPLE_HEAD)
    for name, value in rig.model_dump(mode="json").items():
        items = [f"{n}={v}" for n, v in value.items()] if isinstance(value, dict) else value
        text = "\n".join(items) if isinstance(items, list) else "" if value is None else str(value)
        table.add_row(name, text or "–")
    return table


def limits_table(changes: Sequence[LimitChange]) -> Table:
    """A row for each limit and a column for each level."""
    cells = {(change.name, change.level): change.describe() for change in changes}
    names, levels = (dict.fromkeys(key[axis] for key in cells) for axis in (0, 1))
    columns = (Column(level, justify="right", overflow="fold") for level in levels)
    table = Table(Column("Limit (before → after)", no_wrap=True), *columns, box=box.SIMPLE_HEAD)
    for name in names:
        table.add_row(name, *(cells.get((name, level), "") for level in levels))
    return table


def status_report(manifest: Manifest, entries: dict[int, int]) -> Iterator[Table | str]:
    for recipe in manifest.products.values():
        table = _table(
            f"{recipe.name} ({recipe.kind})",
            "Level",
            "Units",
            "Coreset entries",
            "Anomaly limit (95% interval)",
        )
        for task in recipe.tasks:
            table.add_row(task.name, str(task.units), f"{entries.get(task.id, 0):,}", _limit(task))
        yield table
        yield from recipe.describe()
        yield recipe.describe_confidence()
        if caught := recipe.sensitivity:
            yield f"Updates are held to a baseline of {caught.baseline:.0%}."
        if known := recipe.known_bad:
            yield f"Known-bad units caught: {sum(known.values())} of {len(known)}."
        yield ""


def _limit(task: Task) -> str:
    limit = task.limits.get(Measure.ANOMALY)
    if limit is None:
        return "–"
    low, value, high = (limit.highest * math.exp(side * limit.uncertainty) for side in (-1, 0, 1))
    return f"{value:.3g} ({low:.3g} to {high:.3g})"


def print_limit_changes(changes: Sequence[LimitChange]) -> None:
    """Print every limit, if any of them existed before and has changed."""
    if any(change.before and change.before != change.after for change in changes):
        say(limits_table(changes))
