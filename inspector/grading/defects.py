"""From patch distances to a heatmap, and from the heatmap to outlined defects."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from inspector.detection.scores import anomaly_map
from inspector.detection.search import OWN, SHARED, Matches
from inspector.domain.defects import Defect
from inspector.domain.results import THRESHOLD, Heat
from inspector.domain.task import Measure
from inspector.grading.measures import Measures

PATCH_MEASURES = {Measure.ANOMALY: SHARED, Measure.FOREIGN: OWN}
# An outline runs a little below the threshold, or a borderline defect would be a dot.
_OUTLINE_AT = 0.92 * THRESHOLD
_HALO = 0.3  # Of the way up to its peak: a plain defect lifts the patches around it too.
_PATCHES_ACROSS = 28
_AS_IF_SCORING = 1.1 * THRESHOLD


def heatmap(matches: Matches, scaled: Measures) -> Heat:
    """Each map is scaled to peak at its measure, so colours, outlines and verdict agree."""
    maps = []
    for measure, row in PATCH_MEASURES.items():
        distances = anomaly_map(matches.distances[row])
        maps.append(distances / max(float(distances.max()), 1e-6) * np.float32(scaled[measure]))
    return np.asarray(np.max(maps, axis=0), dtype=np.float32)


def outline_defects(heat: Heat, width: int, height: int) -> tuple[Defect, ...]:
    """The regions that reach the threshold, worst first."""
    count, regions = cv2.connectedComponents((heat > _OUTLINE_AT).view(np.uint8))
    to_x, to_y = width / heat.shape[1], height / heat.shape[0]
    defects = []
    for region in range(1, count):
        inside = regions == region
        peak = float(heat[inside].max())
        if peak >= THRESHOLD:
            core = inside & (heat > _OUTLINE_AT + _HALO * (peak - _OUTLINE_AT))
            left, top, across, down = cv2.boundingRect(core.view(np.uint8))
            x, y = int(left * to_x), int(top * to_y)
            right = min(width, math.ceil((left + across) * to_x))
            bottom = min(height, math.ceil((top + down) * to_y))
            defects.append(Defect(x, y, right - x, bottom - y, peak))
    return tuple(sorted(defects, key=lambda defect: -defect.score))


def strongest_region(heat: Heat, width: int, height: int) -> Defect:
    """Of a shot within its limits, outlined as if it were a little over them."""
    peak = float(heat.max())
    lifted = heat * (_AS_IF_SCORING / peak)
    return replace(outline_defects(lifted, width, height)[0], score=peak)


def joined(
    heat: Heat,
    defects: Sequence[Defect],
    fine_heat: Heat,
    measured: Sequence[Defect],
    size: tuple[int, int],
) -> tuple[Heat, tuple[Defect, ...]]:
    """CADIC's findings with the full-resolution ones, which stand in where both see a defect."""
    patch = max(size) // _PATCHES_ACROSS
    others = [one for one in defects if all(one.gap_to(fine) > patch for fine in measured)]
    both = np.maximum(cv2.resize(heat, fine_heat.shape[::-1]), fine_heat)
    return np.asarray(both, np.float32), tuple(sorted([*measured, *others], key=lambda d: -d.score))
