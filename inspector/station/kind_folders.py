"""From folders of defective units, one for each kind, to the defect that each unit stands for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from inspector.devices.image_files import (
    ShotFile,
    UnitFiles,
    contents,
    group_images,
    list_images,
    names_in,
    printable,
    require_folder,
)
from inspector.domain.defects import UNKNOWN, Defect
from inspector.domain.errors import InspectorError
from inspector.domain.kinds import Example
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import Recipe
from inspector.domain.results import UnitResult, Verdict
from inspector.domain.shots import Unit
from inspector.grading.defects import strongest_region
from inspector.imaging.pixels import bit_depth, frame_size, pixel_digest
from inspector.station.inspection import Inspection
from inspector.station.intake import logged_name
from inspector.station.prefetch import prefetch
from inspector.station.settings import check_name
from inspector.station.unit_inspection import inspect_unit

_NO_KINDS = (UNKNOWN, "good")
# Under the limit, a region must outscore this share of the good shots to be taken for the defect.
_STANDS_OUT = 0.5


@dataclass(frozen=True)
class Gathered:
    examples: list[tuple[Example, ShotFile]] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def check_kind(kind: str) -> None:
    check_name(kind, "kind")
    if kind.strip().casefold() in _NO_KINDS:
        raise InspectorError(f"A kind cannot be called '{kind}'.")


def gather(
    inspection: Inspection,
    folder: Path,
    pattern: str | None,
    skip: Collection[Path],
    progress: Progress,
) -> Gathered:
    gathered = Gathered()
    units = [*_units(folder, pattern, inspection.recipe, skip, gathered.left_out)]
    if not units:
        raise InspectorError(f"{folder} needs a folder of defective units for each kind.")
    read = zip(units, prefetch(lambda named: named[1].unit(), units), strict=True)
    for (kind, files), unit in track(read, len(units), "Finding the defects", progress):
        try:
            place, defect = defect_to_learn(inspection, unit)
        except InspectorError as error:
            gathered.left_out.append(f"{kind}/{unit.serial}: {error}")
        else:
            file = replace(files.files[place], name=f"{kind}/{files.files[place].name}")
            example = example_of(kind, unit, place, defect, file, inspection.recipe.bit_depth)
            gathered.examples.append((example, file))
    return gathered


def _units(
    folder: Path, pattern: str | None, recipe: Recipe, skip: Collection[Path], left_out: list[str]
) -> Iterator[tuple[str, UnitFiles]]:
    require_folder(folder)
    for path, is_folder in contents(folder, sorted(names_in(folder)), skip):
        kind = printable(path.name)
        try:
            if not is_folder:
                raise InspectorError("It is in no kind's folder.")
            check_kind(kind)
            images = list_images(path, skip)
        except InspectorError as error:
            left_out.append(f"{kind}: {error}")
        else:
            yield from ((kind, unit) for unit in group_images(path, images, pattern, recipe))


def defect_to_learn(inspection: Inspection, unit: Unit) -> tuple[int, Defect]:
    """Of a unit that is known to be defective: its worst defect, and the place of its shot."""
    result = inspect_unit(replace(inspection, namer=None), replace(unit, grouped=False))
    if any(shot.pixels is not None and np.ptp(shot.pixels) == 0 for shot in unit.shots):
        raise InspectorError("A frame is blank.")
    if result.defects:
        worst = min(result.defects, key=lambda one: one.excused)
        if clearest := result.clearest(worst.defect.number):
            return clearest
    if result.verdict is Verdict.ERROR:
        raise InspectorError(result.reason)
    return _under_the_limit(inspection, unit, result)


def _under_the_limit(inspection: Inspection, unit: Unit, result: UnitResult) -> tuple[int, Defect]:
    """Not on a surveyed panel, where the strongest region of a clean level is only noise."""
    regions = []
    for place, (shot, graded) in enumerate(zip(unit.shots, result.shots, strict=True)):
        task = inspection.recipe.task(graded.level or "")
        assert task
        assert shot.pixels is not None
        if graded.heat is not None and task.scores.good and not task.surface:
            usual = np.quantile([*task.scores.good.values()], _STANDS_OUT)
            if graded.heat.max() * task.threshold > usual:
                region = strongest_region(graded.heat, *frame_size(shot.pixels))
                regions.append((place, replace(region, number=1)))
    if not regions:
        raise InspectorError("Nothing in it stands out from the good units.")
    return max(regions, key=lambda found: found[1].score)


def example_of(
    kind: str, unit: Unit, place: int, defect: Defect, file: ShotFile, taught_depth: int
) -> Example:
    shot = unit.shots[place]
    assert shot.pixels is not None
    digest = pixel_digest(shot.pixels)
    measurement = defect.measurement and replace(defect.measurement, outline=())
    return Example(
        kind=kind,
        unit=logged_name(unit, digest),
        file=file.name,
        digest=digest,
        suffix=file.path.suffix.lower(),
        bit_depth=bit_depth(shot.pixels, taught_depth, shot.depth),
        defect=replace(defect, measurement=measurement),
    )
