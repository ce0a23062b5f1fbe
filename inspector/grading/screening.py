"""Finding defective shots among those taught as good.

One such shot is learned as normal, and widens the limits until most defects pass.
"""

import math
from collections.abc import Sequence

import numpy as np

from inspector.domain.recipe import Kind
from inspector.domain.results import ShotResult
from inspector.domain.task import Measure, Task, log_measure
from inspector.grading.measures import Measures
from inspector.grading.verdicts import over_limits

DEFECTIVE = "looks defective"
LEAST_SHOTS = 10
ROBUST_SPREADS = 3 * 1.4826  # Three standard deviations, in median absolute deviations
# Distances above the typical one. Not ratios: on a flat panel, noise alone reaches 1.5 times.
_LEAST_EXCESS = 0.2
# More, since a person adds images to teach variation that the active version rejects.
_LEAST_EXCESS_WHEN_ADDING = 0.25
_MIN_EXCESS_OF_TWINS = 0.1  # Less, since chance does not repeat itself on several units
_MIN_TWIN_LIMIT = 0.65  # On very uniform parts, a shift of a few pixels makes twins below this.
_LEAST_LEVEL_RATIO = 1.1
_PLAIN_SCORE = 1.5


def stands_out(shot: Measures, task_shots: Sequence[Measures], kind: Kind) -> bool:
    """Against the task's median, which, unlike its limits, a few bad shots cannot move."""
    if len(task_shots) < LEAST_SHOTS:
        return False
    typical, rare = {}, set()
    for measure in (Measure.FOREIGN, Measure.BRIGHTNESS):
        logs = np.array([log_measure(other[measure]) for other in task_shots])
        typical[measure] = centre = float(np.median(logs))
        if abs(log_measure(shot[measure]) - centre) > ROBUST_SPREADS * np.median(
            abs(logs - centre)
        ):
            rare.add(measure)
    return bool(rare & _far_from(typical, shot, kind, _LEAST_EXCESS))


def compute_twin_limit(distances: Sequence[float]) -> float:
    """Return the distance beyond which a feature that some shots share is taken for a defect."""
    typical = float(np.median(distances))
    spread = ROBUST_SPREADS * float(np.median(abs(np.subtract(distances, typical))))
    return max(typical + max(spread, _MIN_EXCESS_OF_TWINS), _MIN_TWIN_LIMIT)


def plainly_fails(shot: Measures, task: Task, kind: Kind) -> bool:
    """Against the active version: shots that share a defect hide each other once learned."""
    typical = {measure: limit.centre for measure, limit in task.limits.items()}
    return bool(over_limits(shot, task) & _far_from(typical, shot, kind, _LEAST_EXCESS_WHEN_ADDING))


def is_another_product(shot: Measures, task: Task) -> bool:
    """Other light alone can trip the identity check, so its patches must be foreign too."""
    return Measure.IDENTITY in over_limits(shot, task) and plainly_fails(shot, task, Kind.PART)


def shows_plain_defect(shot: ShotResult) -> bool:
    """At full resolution. One that the table excuses is still not to be learned."""
    return any(d.measurement and d.score > _PLAIN_SCORE for d in (*shot.defects, *shot.excused))


def _far_from(typical_logs: Measures, shot: Measures, kind: Kind, excess: float) -> set[Measure]:
    far = set()
    if shot[Measure.FOREIGN] - math.exp(typical_logs[Measure.FOREIGN]) > excess:
        far.add(Measure.FOREIGN)
    level_error = abs(log_measure(shot[Measure.BRIGHTNESS]) - typical_logs[Measure.BRIGHTNESS])
    if kind is Kind.PANEL and level_error > math.log(_LEAST_LEVEL_RATIO):
        far.add(Measure.BRIGHTNESS)
    return far
