"""The `configure` command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import inspector
from inspector.cli import options
from inspector.cli.options import BOX
from inspector.cli.tables import print_limit_changes
from inspector.cli.terminal import say, showing_progress
from inspector.domain.errors import InspectorError


class Setting(StrEnum):
    REGION = "region"
    MASKS = "masks"
    ZONES = "zones"
    SCALE = "scale"
    TABLE = "table"
    THRESHOLDS = "thresholds"
    ORDER = "order"
    EXPOSURE = "exposure-us"
    GAIN = "gain-db"
    SENSOR_REGION = "sensor-region"
    PIXEL_FORMAT = "pixel-format"
    MERGE = "merge"
    ACCEPT_MARKS = "accept-marks"


def configure(
    workspace: options.Workspace,
    product: options.Product,
    mm_per_pixel: Annotated[float | None, Option(help="The scale.")] = None,
    region: Annotated[
        str | None, Option(metavar=BOX, help="Inspect this, not the active area that was found.")
    ] = None,
    mask: Annotated[
        list[str] | None, Option(metavar=BOX, help="Neither learn nor score this. Repeat for all.")
    ] = None,
    zone: Annotated[
        list[str] | None, Option(metavar=f"NAME={BOX}", help="A zone. Repeat for all.")
    ] = None,
    table: Annotated[str | None, Option(metavar="FILE", help="A TOML table, or 'sample'.")] = None,
    rename: Annotated[list[str] | None, Option(metavar="OLD=NEW", help="Rename a level.")] = None,
    merge: Annotated[
        list[str] | None, Option(metavar="A,B,...", help="State that these levels are one gray.")
    ] = None,
    accept_marks: Annotated[
        bool, Option("--accept-marks", help="Pass the lines and spots that taught panels share.")
    ] = False,
    threshold: Annotated[
        list[str] | None,
        Option(
            metavar="LEVEL=FACTOR", help="Move a level's limits for defects; a part's is 'part'."
        ),
    ] = None,
    order: options.Order = None,
    settle: options.Settle = None,
    exposure_us: options.Exposure = None,
    gain_db: options.Gain = None,
    sensor_region: options.SensorRegion = None,
    pixel_format: options.PixelFormat = None,
    clear: Annotated[list[Setting] | None, Option(help="Remove a setting.")] = None,
    load: Annotated[
        Path | None, Option(metavar="FILE", help="Take all settings from a TOML file.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Write all settings to a TOML file.")
    ] = None,
    picture: Annotated[
        Path | None, Option(metavar="FILE", help="Write the reference frame with its boxes.")
    ] = None,
    accept: options.Accept = False,
) -> None:
    """Show or set how a product's frames are taken, and a panel's layout, table and levels."""
    from inspector.grading.limit_changes import list_limit_changes
    from inspector.imaging.decoding import write_image
    from inspector.station.recipe_file import load_recipe, save_recipe

    settings: dict[str, Any] = {
        "mm_per_pixel" if setting is Setting.SCALE else setting.replace("-", "_"): None
        for setting in clear or ()
    }
    settings |= options.given(
        mm_per_pixel=mm_per_pixel,
        region=region,
        masks=mask,
        zones=zone and options.pairs(zone),
        table=table,
        thresholds=threshold and options.pairs(threshold),
        merge=merge,
        accept_marks=accept_marks or None,
        order=order,
        settle_s=settle,
        exposure_us=exposure_us,
        gain_db=gain_db,
        sensor_region=sensor_region,
        pixel_format=pixel_format,
    )
    if picture and picture.suffix.lower() not in (".png", ".jpg"):
        raise InspectorError(f"The picture must be a .png or .jpg file, not {picture}.")
    if save and save.suffix.lower() != ".toml":
        raise InspectorError(f"The settings must go to a .toml file, not {save}.")
    if load and (settings or rename):
        raise InspectorError("--load sets everything, so put the other settings in its file.")
    station = inspector.Station(workspace)
    before = station.model.manifest.recipe(product)
    if load:
        settings = load_recipe(load, before)
    with showing_progress() as progress:
        version = station.configure(
            product,
            rename=options.pairs(rename or ()),
            accept=accept,
            progress=progress,
            **settings,
        )
    print_limit_changes([*list_limit_changes(before, station.products[product])])
    say("\n".join([f"Version {version} is active.", *station.products[product].describe()]))
    if save:
        save_recipe(save, station.products[product])
    if picture:
        write_image(picture, station.reference_picture(product))
