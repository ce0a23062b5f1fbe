"""Defects of known kinds, in the boxes that `inspector teach-kinds` chooses."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from inspector import Preset, Station
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.simulation.flaws import DEFECTS, Flaw
from inspector.devices.simulator import PATTERN, simulate_unit, write_panels
from inspector.domain.defects import Defect
from inspector.domain.errors import InspectorError
from inspector.domain.shots import Pixels, Shot, Unit
from inspector.imaging.decoding import read_image
from inspector.station.datasets import find_datasets
from inspector.station.inspection import Inspection
from inspector.station.kind_folders import defect_to_learn

ONE_TILE = 1000  # Shot numbers closer than this show the same tile.
GOOD_PANELS = 20
# A panel that did not refresh shows a wrong level, which has no box.
PANEL_KINDS = [kind for kind in DEFECTS if kind != "no_refresh"]


@dataclass(frozen=True)
class Sighting:
    kind: str
    part: int  # The same for all shots of one physical part
    pixels: Pixels
    defect: Defect | None  # None if it was left out


def found(inspection: Inspection, shot: Shot) -> Defect | None:
    """No mask helps, so a box may lie on something else."""
    try:
        return defect_to_learn(inspection, Unit("", (shot,), grouped=False))[1]
    except InspectorError:
        return None


def tile_sightings(folder: Path, scratch: Path) -> Iterator[Sighting]:
    (dataset,), station = find_datasets([folder]), Station(scratch / "tiles")
    station.teach("tile", FolderCamera.of_files("good", dataset.train), kind="part")
    inspection = station.inspection("tile")
    bad = [(int(one.path.stem.split("_")[-1]), one) for one in dataset.test if one.bad]
    bad.sort(key=lambda numbered: numbered[0])
    tiles = np.cumsum(np.diff([number for number, _ in bad], prepend=0) > ONE_TILE)
    for tile, (_, image) in zip(tiles.tolist(), bad, strict=True):
        pixels = read_image(image.path, image.path.name)[0]
        defect = found(inspection, Shot(image.path.name, pixels))
        yield Sighting(image.path.parent.name, tile, pixels, defect)


def panel_sightings(each: int, seed: int, scratch: Path) -> Iterator[Sighting]:
    """Each flaw on one of the levels that show it, drawn at random."""
    write_panels(scratch / "good", GOOD_PANELS, 0, seed)
    # A panel's boxes come from its native pixels, so a small backbone input only saves time.
    station = Station(scratch / "panels", Preset(input_size=140, coreset_size=2000))
    station.teach("panel", scratch / "good" / "train", pattern=PATTERN)
    inspection, random = station.inspection("panel"), np.random.default_rng(seed)
    for number, (_, kind) in enumerate(product(range(each), PANEL_KINDS)):
        panel = simulate_unit("", (seed, 5, number), Flaw(kind))
        level = random.choice(list(panel.masks))
        shot = next(shot for shot in panel.unit.shots if shot.level == level)
        assert shot.pixels is not None
        yield Sighting(kind, number, shot.pixels, found(inspection, shot))
