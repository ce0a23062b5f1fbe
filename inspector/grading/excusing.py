"""Excusing what the table allows, without letting anything else hide behind it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from inspector.domain.defects import ELONGATED, SHARP_KINDS, Defect, UnitDefect
from inspector.domain.recipe import Kind, Recipe
from inspector.domain.results import ShotResult
from inspector.grading.acceptance import judge
from inspector.grading.counting import count_defects

_MOST_LOOKS = 3
# Pixels between two defects within which they may be one.
_JOINING_GAP, _JOINING_GAP_OF_A_LINE = 6, 32

# Inspects the unit's shot at a place again, with some defects painted out.
Look = Callable[[int, Sequence[Defect]], ShotResult]


def settle_defects(
    shots: Sequence[ShotResult], recipe: Recipe, look: Look
) -> tuple[list[ShotResult], list[UnitDefect]]:
    """A shot is graded again without its excused defects, and so must pass every measure."""
    table, one_pose = recipe.layout.table, recipe.kind is Kind.PANEL
    if table is None:
        return count_defects(shots, one_pose=one_pose)
    settled, defects = count_defects(list(map(_doubting, shots)), one_pose=one_pose)
    defects = judge(defects, table, recipe.levels_that_count)
    for _ in range(_MOST_LOOKS):
        excused = {one.defect.number for one in defects if one.excused}
        for place, shot in enumerate(settled):
            if new := [one for one in shot.defects if one.number in excused and one.measurement]:
                erased = (*shot.excused, *new)
                settled[place] = _doubting(replace(look(place, erased), excused=erased))
        settled, defects = count_defects(settled, one_pose=one_pose)
        defects = judge(defects, table, recipe.levels_that_count)
    failing = {defect.number for shot in settled for defect in shot.defects}
    return settled, [
        replace(one, excused=one.excused and one.defect.number not in failing) for one in defects
    ]


def _doubting(shot: ShotResult) -> ShotResult:
    """A scratch that is found in pieces must not be excused piece by piece."""
    sharp = [one for one in (*shot.defects, *shot.excused) if one.kind in SHARP_KINDS]
    return replace(shot, defects=tuple(_doubted(one, sharp) for one in shot.defects))


def _doubted(defect: Defect, others: Sequence[Defect]) -> Defect:
    for other in others:
        is_line = defect.kind in ELONGATED or other.kind in ELONGATED
        near = defect.gap_to(other) <= (_JOINING_GAP_OF_A_LINE if is_line else _JOINING_GAP)
        if near and other is not defect and defect.measurement:
            return replace(defect, measurement=replace(defect.measurement, exact=False))
    return defect
