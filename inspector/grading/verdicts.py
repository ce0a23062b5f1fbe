"""The one decision path: measures to a shot's verdict, and shots to a unit's."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from natsort import natsorted

from inspector.detection.search import Matches
from inspector.domain.defects import Defect, UnitDefect
from inspector.domain.recipe import Kind, Recipe
from inspector.domain.results import THRESHOLD, ShotResult, Verdict
from inspector.domain.task import Measure, Task, log_measure
from inspector.grading.defects import PATCH_MEASURES, heatmap, joined, outline_defects
from inspector.grading.examiner import Findings
from inspector.grading.measures import LEVEL, Measures, scale_to_limits

_MOST_LISTED = 5


def over_limits(measures: Measures, task: Task) -> set[Measure]:
    scaled = scale_to_limits(measures, task)
    # Written so that NaN is over.
    return {measure for measure, value in scaled.items() if not value <= THRESHOLD}


def grade_shot(
    file: str,
    size: tuple[int, int],
    measures: Measures,
    matches: Matches,
    recipe: Recipe,
    task: Task,
    findings: Findings | None,
    resembled: str | None,
) -> ShotResult:
    scaled, over = scale_to_limits(measures, task), over_limits(measures, task)
    heat = heatmap(matches, scaled)
    defects = outline_defects(heat, *size) if over & PATCH_MEASURES.keys() else ()
    scores = {measure.value: value for measure, value in scaled.items()}
    causes = _causes(over, measures, recipe, task, resembled)
    if findings:
        scores |= findings.scores
        heat, defects = joined(heat, defects, findings.heat, findings.defects, size)
        if scores.get(LEVEL, 0) > THRESHOLD and Measure.BRIGHTNESS not in over:
            causes.append("the wrong level, to judge by the border's brightness")
        if Measure.BRIGHTNESS in over or scores.get(LEVEL, 0) > THRESHOLD:
            # Against another level's reference, every edge leaves a sliver.
            defects = tuple(one for one in defects if one.is_exact or one.kind == "block")
    score = float(np.max(list(scores.values())))
    if not score <= THRESHOLD:
        verdict, reason = Verdict.FAIL, ", and ".join([*_worst_of(defects), *causes])
    elif recipe.provisional:
        verdict, reason = Verdict.REVIEW, f"within limits, but {recipe.provisional}"
    else:
        verdict, reason = Verdict.PASS, ""
    return ShotResult(file, task.name, verdict, reason, score, defects, scores, heat, (*causes,))


def _worst_of(defects: Sequence[Defect]) -> list[str]:
    if not defects:
        return []
    worst, (x, y) = defects[0], defects[0].centre
    what = [f"{len(defects)} defects, the worst"] if len(defects) > 1 else []
    what += [f"{worst.describe()},"] if worst.measurement else [] if what else ["defect"]
    return [f"{' '.join(what)} at x {x}, y {y}, score {worst.score:.2f}"]


def _causes(
    over: set[Measure], measures: Measures, recipe: Recipe, task: Task, resembled: str | None
) -> list[str]:
    causes = []
    if Measure.IDENTITY in over and resembled:
        causes.append(f"the frame as a whole does not look like {recipe.name} but like {resembled}")
    elif Measure.IDENTITY in over:
        causes.append(f"the frame as a whole does not look like {recipe.name}")
    if Measure.BRIGHTNESS in over:
        brightness = measures[Measure.BRIGHTNESS]
        shown = recipe.task_nearest(brightness)
        way = "dark" if brightness < task.brightness else "bright"
        is_own = shown.id == task.id or recipe.kind is Kind.PART
        level = "" if is_own else f", nearer to level {shown.name}"
        causes.append(f"too {way} ({brightness:.0%} against {task.brightness:.0%}{level})")
    if Measure.CONTRAST in over:
        low = log_measure(measures[Measure.CONTRAST]) < task.limits[Measure.CONTRAST].centre
        causes.append(f"contrast too {'low' if low else 'high'}")
    return causes


def grade_unit(
    shots: Sequence[ShotResult],
    defects: Sequence[UnitDefect],
    recipe: Recipe,
    *,
    grouped: bool,
    has_named_levels: bool,
) -> tuple[Verdict, str]:
    """Return the verdict and its reason. Only a unit with one shot of each level can be PASS.

    `grouped` says that the shots were gathered as a whole unit, so that a missing one is an ERROR.
    `has_named_levels` says that every shot came with its level's name.
    """
    if not shots:
        return Verdict.ERROR, "the unit has no shots"
    verdict = max((shot.verdict for shot in shots), key=lambda verdict: verdict.severity)
    # A table judges the whole unit, and may object to a defect that no shot still shows.
    if verdict is not Verdict.ERROR and not all(one.excused for one in defects):
        verdict = Verdict.FAIL
    if recipe.kind is Kind.PART:
        faults = [
            f"{shot.level}: {shot.reason}" if recipe.has_levels and shot.level else shot.reason
            for shot in shots
            if shot.verdict in (Verdict.FAIL, Verdict.ERROR)
        ]
    else:
        faults = _causes_by_level(shots) + _listed([one for one in defects if not one.excused])
    counts = Counter(shot.level for shot in shots)
    incomplete = [
        f"level {task.name} is {'doubled' if counts[task.name] else 'missing'}"
        for task in recipe.tasks
        if recipe.has_levels and counts[task.name] != 1
    ]
    if incomplete and grouped and verdict is not Verdict.ERROR:
        return Verdict.ERROR, "; ".join(incomplete + faults)
    if verdict is Verdict.PASS and len(recipe.tasks) > 1:
        if incomplete:
            return Verdict.REVIEW, (
                "within limits, but only one level of the unit was inspected: "
                "the file naming rule must give {serial}"
            )
        if not (has_named_levels or _is_in_file_order(shots, recipe)):
            return Verdict.REVIEW, (
                "within limits, but the unnamed levels are not in a taught order, so they may be "
                "swapped: the file naming rule must give {level}"
            )
    excused = "; ".join(_listed([one for one in defects if one.excused]))
    note = max(shots, key=lambda shot: shot.verdict.severity).reason
    return verdict, "; ".join(faults) or note or (excused and f"within the table: {excused}")


def _is_in_file_order(shots: Sequence[ShotResult], recipe: Recipe) -> bool:
    tasks = [recipe.task(shot.level or "") for shot in natsorted(shots, key=lambda s: s.file)]
    return tuple(task.level for task in tasks if task) == recipe.file_order


def _causes_by_level(shots: Sequence[ShotResult]) -> list[str]:
    """Errors first, and a cause that several levels share once."""
    levels: dict[str, list[str]] = defaultdict(list)
    for shot in sorted(shots, key=lambda shot: -shot.verdict.severity):
        if shot.causes:
            levels[", and ".join(shot.causes)] += [shot.level] if shot.level else []
    return [f"{'/'.join(names)}: {cause}" if names else cause for cause, names in levels.items()]


def _listed(defects: Sequence[UnitDefect]) -> list[str]:
    more = len(defects) - _MOST_LISTED
    return [one.describe() for one in defects[:_MOST_LISTED]] + [f"and {more} more"] * (more > 0)
