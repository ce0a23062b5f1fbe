"""The fixed split of each test set by physical part. Defaults are tuned on one half only."""

import re
from pathlib import Path

from inspector.station.datasets import Dataset

_SHOT_NUMBER = re.compile(r"_num_(\d+)")  # In magnetic_tile, close numbers show one tile.
_SAME_TILE = 200
_RUN = 2000


def physical_parts(paths: list[Path]) -> dict[Path, int] | None:
    """Each file's tile, named by its first shot number. None where each file is a part."""
    found = {path: _SHOT_NUMBER.search(path.name) for path in paths}
    if not all(found.values()):
        return None
    numbers = {path: int(match[1]) for path, match in found.items() if match}
    parts, first, last = {}, 0, -2 * _SAME_TILE
    for path in sorted(paths, key=numbers.__getitem__):
        first = numbers[path] if numbers[path] - last > _SAME_TILE else first
        parts[path], last = first, numbers[path]
    return parts


def held_out(dataset: Dataset) -> set[Path]:
    """Every second file, counting on from the training images, or every second run of tiles."""
    paths = [image.path for image in dataset.test]
    if tiles := physical_parts(paths):
        return {path for path in paths if tiles[path] // _RUN % 2}
    return {path for place, path in enumerate(paths, len(dataset.train)) if place % 2}
