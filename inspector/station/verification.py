"""Running taught units through the real verdict path before a version is released.

Calibration scores them without the checks for station faults, so it cannot tell whether the new
model can inspect anything at all.
"""

from collections.abc import Sequence

from inspector.domain.errors import InspectorError
from inspector.domain.manifest import LogEntry
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import Kind
from inspector.domain.results import UnitResult, Verdict
from inspector.station.inspection import Inspection
from inspector.station.intake import MOST_SET_ASIDE
from inspector.station.samples import Observer, Sample
from inspector.station.unit_inspection import UnitInspection

_SAMPLED_UNITS, _MAX_UNITS = 4, 60

TaughtUnit = Sequence[LogEntry]


def inspect_taught_unit(inspection: Inspection, observer: Observer, unit: TaughtUnit) -> UnitResult:
    """Inspect a unit's stored images, with cached embeddings where there are any."""
    shots = observer.shots.unit(unit)
    observed = observer.observe([Sample.of(inspection.recipe, entry) for entry in unit])
    under_way = UnitInspection(inspection, shots.serial, shots.grouped, None)
    for shot, (_, seen) in zip(shots.shots, observed, strict=True):
        under_way.add(shot, seen)
    return under_way.finish()


def find_rejected_shots(
    inspection: Inspection,
    observer: Observer,
    units: Sequence[TaughtUnit],
    changed: Sequence[TaughtUnit],
    progress: Progress,
) -> list[LogEntry]:
    """Return the taught shots that are FAIL or ERROR.

    A few of the `changed` units are tried, and if one is rejected, up to 60 of all `units`. Raises
    InspectorError if over 40% of those cannot be inspected.
    """
    for chosen in (_take_evenly(changed, _SAMPLED_UNITS), _take_evenly(units, _MAX_UNITS)):
        rejected: list[LogEntry] = []
        errors: list[str] = []
        for unit in track(chosen, len(chosen), "Inspecting taught units", progress):
            result = inspect_taught_unit(inspection, observer, unit)
            errors += [result.reason] * (result.verdict is Verdict.ERROR)
            shots = zip(unit, result.shots, strict=True)
            rejected += [e for e, shot in shots if shot.verdict in (Verdict.FAIL, Verdict.ERROR)]
        if not rejected:
            return []
    if len(errors) > MOST_SET_ASIDE * len(chosen):
        refusal = (
            f"Nothing was changed, because {len(errors)} of {len(chosen)} taught units of "
            f"{inspection.recipe.name} could not be inspected ({errors[0]})."
        )
        if inspection.recipe.kind is Kind.PANEL:
            refusal += (
                " A panel needs a rectangular active area and one flat gray at each level: "
                "teach anything else as a part."
            )
        raise InspectorError(refusal)
    return rejected


def _take_evenly(units: Sequence[TaughtUnit], count: int) -> Sequence[TaughtUnit]:
    step = max(len(units) / count, 1)
    return [units[int(index * step)] for index in range(min(count, len(units)))]
