"""Options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from inspector.domain.errors import InspectorError
from inspector.domain.preset import PRESETS, Preset, Sampler
from inspector.domain.recipe import Kind
from inspector.domain.rig import CAMERAS, DRIVERS, Start

BOX = "X,Y,WIDTH,HEIGHT"


def _model_option(flag: str, text: str) -> Any:
    return Option(flag, help=text, rich_help_panel="Model")


def _capture_option(text: str, metavar: str | None = None) -> Any:
    return Option(help=text, metavar=metavar, rich_help_panel="Taking frames")


Workspace = Annotated[Path, Option("--workspace", "-w", help="The workspace folder.")]
Product = Annotated[str, Option("--product", help="The product's name.")]
Folder = Annotated[Path, Argument(help="A folder of images, at any depth.")]
Pattern = Annotated[
    str | None,
    Option(
        "--pattern",
        help="Reads serial and level from each path, such as '{serial}/{level}'. "
        "By default, the product's own rule.",
    ),
]
Accept = Annotated[
    bool,
    Option("--accept", help="Go on even if images look defective or a product would catch less."),
]
ProductKind = Annotated[Kind | None, Option(help="A new product is a panel by default.")]
CameraName = Annotated[str | None, Option(help=f"{', '.join(CAMERAS)}.")]
Driver = Annotated[str | None, Option(help=f"What shows the patterns: {', '.join(DRIVERS)}.")]
StartedBy = Annotated[Start | None, Option(help="Who starts each unit, when no PLC does.")]
Rate = Annotated[float | None, Option(help="Units a second at most, when they start on their own.")]
Order = Annotated[str | None, _capture_option("A panel's levels, as they are shown.", "A,B,...")]
Settle = Annotated[float | None, _capture_option("Seconds from a refresh to its frame.")]
Exposure = Annotated[float | None, _capture_option("In microseconds.")]
Gain = Annotated[float | None, _capture_option("In decibels.")]
SensorRegion = Annotated[str | None, _capture_option("The part of the sensor to read.", BOX)]
PixelFormat = Annotated[str | None, _capture_option("Such as Mono12p.")]
PresetName = Annotated[str | None, _model_option("--preset", f"One of {', '.join(PRESETS)}.")]
BackboneName = Annotated[str | None, _model_option("--backbone", "Any timm ViT or ResNet.")]
Weights = Annotated[Path | None, _model_option("--weights", "A local weights file.")]
Block = Annotated[int | None, _model_option("--block", "The ViT block or ResNet stage, from 1.")]
AveragedBlocks = Annotated[
    int | None,
    _model_option("--averaged-blocks", "How many ViT blocks, up to that one, to average."),
]
SamplerName = Annotated[Sampler | None, _model_option("--sampler", "How entries are chosen.")]
InputSize = Annotated[int | None, _model_option("--input-size", "The backbone's input, in pixels.")]
CoresetSize = Annotated[int | None, _model_option("--coreset-size", "Entries in the coreset.")]


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def pairs(texts: Sequence[str]) -> dict[str, str]:
    if wrong := [text for text in texts if "=" not in text]:
        raise InspectorError(f"'{wrong[0]}' lacks its equals sign.")
    return dict(text.rsplit("=", 1) for text in texts)


def chosen_preset(name: str | None, **overrides: object) -> Preset | None:
    """None when no model option was given."""
    if name is None and all(value is None for value in overrides.values()):
        return None
    return Preset.named(name or "default", **overrides)
