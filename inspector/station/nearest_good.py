"""For each defect, the taught patch that looks most like it."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from inspector.detection.entries import patch_of, source_of
from inspector.detection.search import OWN, Matches
from inspector.domain.geometry import Pose
from inspector.domain.shots import Unit
from inspector.imaging.pixels import frame_size
from inspector.station.inspection import Inspection
from inspector.station.pictures import InspectedUnit, Sighting, box_around, crop
from inspector.workspace.workspace import Workspace


@dataclass(frozen=True)
class GoodPatch:
    file: str  # As it was taught
    crop: NDArray[np.uint8]  # At the scale of the defect's crop


def nearest_good_patches(
    workspace: Workspace, inspection: Inspection, inspected: InspectedUnit, unit: Unit
) -> list[GoodPatch | None]:
    """One for each sighting, from the entries of its own task."""
    log = {entry.id: entry for entry in workspace.database.log()}

    @cache
    def matches(place: int) -> Matches:
        shot = unit.shots[place]
        assert shot.pixels is not None
        seen = inspection.observe(shot.pixels, Pose(), inspection.depth(shot.pixels, shot.depth))
        return inspection.model.measure(seen, inspection.task(shot, seen))[1]

    def nearest(sighting: Sighting) -> GoodPatch | None:
        if (picture := inspected.pictures[sighting.shot]) is None:
            return None
        found = matches(sighting.shot)
        side = math.isqrt(found.keys.shape[1])
        patch_size = np.divide(picture.frame_size, side)
        column, row = (np.array(sighting.defect.centre) // patch_size).clip(0, side - 1).astype(int)
        key = found.keys[OWN, row * side + column]
        if key < 0:
            return None
        entry, (good_row, good_column) = log[int(source_of(key))], divmod(int(patch_of(key)), side)
        pixels = workspace.read_image(entry)
        # The defect's place within its patch is kept, so that the two crops line up.
        moved = np.array([good_column - column, good_row - row]) * patch_size
        scale = np.divide(frame_size(pixels), picture.frame_size)
        x, y = ((sighting.defect.centre + moved) * scale).astype(int).tolist()
        box = box_around((x, y), round(max(sighting.box[2:]) * scale.mean()), frame_size(pixels))
        return GoodPatch(entry.file, crop(pixels, box, entry.bit_depth))

    return [nearest(sighting) for sighting in inspected.sightings]
