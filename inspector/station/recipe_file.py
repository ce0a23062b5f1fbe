"""What an engineer sets on a product, as a file to edit or to give to another product."""

from pathlib import Path
from typing import Any

import tomli_w
from pydantic import Field

from inspector.domain.recipe import Kind, Recipe
from inspector.domain.table import Table
from inspector.domain.value import Value
from inspector.files import write_whole
from inspector.station.settings import with_settings
from inspector.workspace.toml_file import Settings, read_toml


class _PartFile(Value):
    """Only the types: the recipe checks the values. A box is "x,y,width,height"."""

    false_reject_rate: float | None = None
    exposure_us: float | None = None
    gain_db: float | None = None
    sensor_region: str | None = None
    pixel_format: str | None = None
    thresholds: dict[str, float] = Field(default_factory=dict)


class _MultiViewFile(_PartFile):
    order: tuple[str, ...] = ()
    settle_s: float | None = None


class _PanelFile(_MultiViewFile):
    mm_per_pixel: float | None = None
    region: str | None = None
    masks: tuple[str, ...] = ()
    zones: dict[str, str] = Field(default_factory=dict)
    table: Table | None = None


def _blank(recipe: Recipe) -> _PartFile:
    if recipe.kind is Kind.PANEL:
        return _PanelFile()
    return _MultiViewFile() if recipe.has_levels else _PartFile()


def save_recipe(path: Path, recipe: Recipe) -> None:
    layout, capture, blank = recipe.layout, recipe.capture, _blank(recipe)
    settings = dict(capture.camera) | dict(layout)
    settings |= {name: box and str(box) for name, box in settings.items() if "region" in name}
    settings |= {
        "false_reject_rate": recipe.false_reject_rate,
        "thresholds": {task.name: task.threshold for task in recipe.tasks},
        "order": [task.name for task in map(recipe.task, capture.order) if task],
        "settle_s": capture.settle_s,
        "masks": [*map(str, layout.masks)],
        "zones": {name: str(box) for name, box in layout.zones.items()},
    }
    file = blank.changed(**{name: settings[name] for name, _ in blank})
    write_whole(path, tomli_w.dumps(file.model_dump(mode="json", exclude_none=True)).encode())


def load_recipe(path: Path, recipe: Recipe) -> dict[str, Any]:
    """The settings for `configure`. What the file leaves out goes back to its default."""

    def checked(found: Settings) -> dict[str, Any]:
        file = _blank(recipe).changed(**found)
        unmoved = {task.name: 1.0 for task in recipe.tasks}
        settings = dict(file) | {"thresholds": unmoved | file.thresholds}
        with_settings(recipe, {}, settings)
        return settings

    return read_toml(path, checked)
