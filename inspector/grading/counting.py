"""Counting a defect once, however many of a unit's levels show it."""

from collections.abc import Sequence
from dataclasses import replace

from inspector.domain.defects import ELONGATED, Defect, UnitDefect
from inspector.domain.results import ShotResult

_SLACK = 3  # Pixels

Sighting = tuple[int, Defect]  # With the place of its shot in the unit


def count_defects(
    shots: Sequence[ShotResult], *, one_pose: bool
) -> tuple[list[ShotResult], list[UnitDefect]]:
    """The shots with their defects numbered, and the unit's defects, worst first."""
    sightings = [
        (place, one) for place, shot in enumerate(shots) for one in (*shot.defects, *shot.excused)
    ]
    groups: list[list[Sighting]] = []
    for sighting in sorted(sightings, key=lambda s: (not s[1].measurement, -s[1].score)):
        known = next((g for g in groups if one_pose and _belongs(sighting, g)), None)
        if known is None:
            groups.append([sighting])
        else:
            known.append(sighting)
    numbers = {id(one): number for number, group in enumerate(groups, 1) for _, one in group}

    def numbered(defects: Sequence[Defect]) -> tuple[Defect, ...]:
        return tuple(replace(one, number=numbers[id(one)]) for one in defects)

    counted = [
        UnitDefect(
            replace(_most_telling([one for _, one in group]), number=number),
            tuple(dict.fromkeys(shots[place].level or "" for place in sorted(dict(group)))),
            tuple(replace(one, number=number) for _, one in group),
        )
        for number, group in enumerate(groups, 1)
    ]
    shots = [replace(s, defects=numbered(s.defects), excused=numbered(s.excused)) for s in shots]
    return shots, counted


def _belongs(sighting: Sighting, group: Sequence[Sighting]) -> bool:
    (place, defect), (_, first) = sighting, group[0]
    if place in dict(group) and defect.is_exact:
        return False
    offset = [float(a - b) for a, b in zip(defect.centre, first.centre, strict=True)]
    if defect.measurement and first.measurement:
        if defect.is_exact and (defect.kind in ELONGATED) != (first.kind in ELONGATED):
            unlike = abs(defect.width - first.width), abs(defect.height - first.height)
            return max(*map(abs, offset), *unlike) <= 2 * _SLACK
        smaller, larger = sorted((defect, first), key=_extent)
        if (
            smaller.is_exact
            and smaller.kind not in ELONGATED
            and _extent(larger) > 3 * _extent(smaller) + _SLACK
        ):
            return False
        moved = zip(defect.measurement.offset, first.measurement.offset, strict=True)
        offset = [
            apart - (mine - theirs) for apart, (mine, theirs) in zip(offset, moved, strict=True)
        ]
    # The smaller one's centre lies in the larger one's box.
    sides = (max(defect.width, first.width), max(defect.height, first.height))
    return all(abs(apart) <= side / 2 + _SLACK for apart, side in zip(offset, sides, strict=True))


def _extent(defect: Defect) -> float:
    return defect.measurement.length if defect.measurement else max(defect.width, defect.height)


def _most_telling(sightings: Sequence[Defect]) -> Defect:
    """The largest exact sighting, unless a vaguer one shows that there is more to it."""
    measured = [one for one in sightings if one.measurement] or sightings
    if not any(one.is_exact for one in measured):
        return measured[0]
    return max(measured, key=lambda one: _extent(one) - (0 if one.is_exact else 2 * _SLACK))
