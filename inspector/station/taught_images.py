"""Looking through a product's part of the teaching log."""

from collections.abc import Collection, Iterable

from inspector.domain.manifest import LogEntry
from inspector.domain.recipe import Recipe
from inspector.domain.shots import Shot
from inspector.station.pictures import FULL_SIDE, Picture
from inspector.station.taught_shots import by_unit
from inspector.workspace.workspace import Workspace


def picture_of(workspace: Workspace, entry: LogEntry, longest: int = FULL_SIDE) -> Picture | None:
    return Picture.of(Shot(entry.file, workspace.read_image(entry)), entry.bit_depth, longest)


def outliers(recipe: Recipe) -> set[int]:
    """The ids of the good shots that are over a limit when scored as if unseen."""
    return {
        entry
        for task in recipe.tasks
        for entry, score in task.scores.good.items()
        if score > task.threshold
    }


def whole_units(log: Iterable[LogEntry], chosen: Collection[LogEntry]) -> list[LogEntry]:
    ids = {entry.id for entry in chosen}
    return [entry for unit in by_unit(log) if any(e.id in ids for e in unit) for entry in unit]
