"""Giving a graded unit's defects their taught kinds. The verdict and its reason are not touched."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

from inspector.domain.defects import UNKNOWN, Defect
from inspector.domain.results import UnitResult
from inspector.domain.shots import Pixels
from inspector.naming.features import describe
from inspector.naming.namer import Naming
from inspector.station.inspection import Inspection

MOST_NAMED = 5  # Each costs a pass of the backbone.

Frames = Mapping[int, tuple[Pixels, int]]  # Pixels and bit depth, by the shot's place


def with_kinds(result: UnitResult, inspection: Inspection, frames: Frames) -> UnitResult:
    """A defect that the table excuses keeps its geometric kind, by which the table judged it."""
    numbers = [defect.number for defect in result.counted]
    if inspection.namer is None or not numbers:
        return result
    namings: dict[int, Naming | None] = dict.fromkeys(numbers)
    try:
        for number in numbers[:MOST_NAMED]:
            if clearest := result.clearest(number):
                place, defect = clearest
                features = describe(inspection.backbone, *frames[place], defect)
                namings[number] = inspection.namer.name(features)
    except Exception:  # Whatever it is, the unit has its verdict.
        logging.getLogger(__name__).exception("The defects of %s were not named", result.serial)

    def named(defect: Defect) -> Defect:
        if defect.number not in namings:
            return defect
        naming = namings[defect.number]
        kind, confidence = (naming.kind, round(naming.confidence, 4)) if naming else (UNKNOWN, None)
        return replace(defect, kind=kind, confidence=confidence, shape=defect.kind)

    def each(defects: Sequence[Defect]) -> tuple[Defect, ...]:
        return tuple(map(named, defects))

    return replace(
        result,
        shots=tuple(
            replace(shot, defects=each(shot.defects), excused=each(shot.excused))
            for shot in result.shots
        ),
        defects=tuple(
            replace(one, defect=named(one.defect), sightings=each(one.sightings))
            for one in result.defects
        ),
    )
