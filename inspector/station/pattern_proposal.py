"""Proposing a file naming rule from the first folder of a new product."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

from inspector.devices.image_files import UnitFiles, get_relative_name, group_images, list_images
from inspector.devices.path_pattern import list_fitting_patterns
from inspector.domain.errors import InspectorError
from inspector.domain.names import normalize_name
from inspector.domain.recipe import Kind
from inspector.imaging.pixels import glance_brightness

_SAMPLED_UNITS = 3
_MIN_LEVEL_RATIO = 1.2  # Of the lightest level's brightness to the darkest's


def propose_pattern(directory: Path, kind: Kind, skip: Collection[Path] = ()) -> str | None:
    """Return the common rule that sorts the images into complete units, if there is one.

    Lots and running numbers have the same shape as levels and serials. So a panel's levels must
    also differ in brightness, and a part's views must not be named by numbers alone.
    """
    images = list_images(directory, skip)
    stems = [get_relative_name(directory, path).removesuffix(path.suffix) for path in images]
    for pattern in list_fitting_patterns(stems):
        units = [unit for unit in group_images(directory, images, pattern) if unit.grouped]
        if _differ_in_brightness(units) if kind is Kind.PANEL else _have_view_names(units):
            return pattern
    return None


def _differ_in_brightness(units: Sequence[UnitFiles]) -> bool:
    brightness = defaultdict(list)
    for file in (file for unit in units[:_SAMPLED_UNITS] for file in unit.files):
        with suppress(InspectorError):  # Teaching names the files that cannot be read.
            pixels, _ = file.read()
            # At the file's full depth, since a dark frame alone understates the camera's.
            value = glance_brightness(pixels, 8 * pixels.itemsize, Kind.PANEL)
            brightness[normalize_name(file.level or "")].append(value)
    medians = [median(values) for values in brightness.values()]
    return max(medians, default=0) > _MIN_LEVEL_RATIO * min(medians, default=0)


def _have_view_names(units: Sequence[UnitFiles]) -> bool:
    return not any(map(str.isdigit, (file.level or "" for file in units[0].files)))
