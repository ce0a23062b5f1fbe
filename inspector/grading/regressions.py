"""The regression check: whether a model version would pass bad parts that the active one fails.

Commands, the candidate's release and going back to an earlier version all use `find_regressions`.
"""

from collections.abc import Collection, Iterator, Mapping
from statistics import fmean

from inspector.domain.manifest import Manifest
from inspector.domain.recipe import UNITS_TO_PASS, Recipe, Sensitivity
from inspector.grading.limit_changes import list_limit_changes
from inspector.grading.table_comparison import excuses_more

_TOLERATED_FALL = 0.02 + 1e-9

Regressions = dict[str, list[str]]  # By product


def has_fallen(sensitivity: Sensitivity) -> bool:
    return sensitivity.baseline - sensitivity.now > _TOLERATED_FALL


def find_regressions(
    active: Manifest | None, candidate: Manifest, baselines: Mapping[str, Recipe]
) -> Regressions:
    """Return the regressions of `candidate`.

    `baselines` holds products as they were at their baseline version, so that limits cannot widen
    in many small steps.
    """
    regressions = {}
    for name, recipe in candidate.products.items():
        before = active.products.get(name) if active else None
        found = [
            *find_missed_defects(before, recipe),
            *_find_widened_limits(recipe, [before, baselines.get(name)]),
        ]
        if before and excuses_more(before, recipe):
            found.append(f"{name} would excuse defects by its table that fail now")
        if found:
            regressions[name] = found
    return regressions


def find_missed_defects(before: Recipe | None, after: Recipe) -> Iterator[str]:
    """Yield the regressions on known-bad and synthetic defects, which a larger coreset may mend."""
    was_caught = before.known_bad if before else {}
    for unit, is_caught in after.known_bad.items():
        if not is_caught and was_caught.get(unit, unit not in after.prior_escapes):
            yield f"{after.name} would pass its known-bad example {unit}"
    sensitivity = _hold_sensitivity(before, after)
    if sensitivity and has_fallen(sensitivity):
        yield (
            f"{after.name} would catch {sensitivity.now:.0%} of its synthetic defects, "
            f"down from {sensitivity.baseline:.0%}"
        )


def _find_widened_limits(after: Recipe, references: list[Recipe | None]) -> Iterator[str]:
    """Yield the most widened limit of each level that can pass a unit.

    A level that no reference has calibrated is compared with itself at a threshold of 1.
    """
    for task in (task for task in after.tasks if task.units >= UNITS_TO_PASS):
        calibrated = [
            recipe
            for recipe in references
            if recipe and not recipe.is_imported
            if (earlier := recipe.task(task.level)) and earlier.units >= UNITS_TO_PASS
        ]
        changes = [
            change
            for recipe in calibrated or [after.changed(tasks=[task.changed(threshold=1)])]
            for change in list_limit_changes(recipe, after.changed(tasks=[task]))
            if change.widening > 1
        ]
        if worst := max(changes, key=lambda change: change.widening, default=None):
            yield (
                f"{after.name} would widen the {worst.name} limit of level {worst.level} "
                f"from {worst.before} to {worst.after}"
            )


def _hold_sensitivity(before: Recipe | None, after: Recipe) -> Sensitivity | None:
    """Return the sensitivity of `after` with a baseline that repainted defects have not lowered."""
    if not after.sensitivity:
        return None
    baseline = after.sensitivity.baseline
    if before and before.sensitivity and not before.is_imported:
        baseline = max(baseline, before.sensitivity.baseline)
    elif any(task.threshold > 1 for task in after.tasks):
        scores = (score for task in after.tasks for score in task.scores.synthetic)
        baseline = max(baseline, fmean(score > 1 for score in scores))
    return after.sensitivity.changed(baseline=baseline)


def find_rollback_regressions(active: Manifest, earlier: Manifest) -> Regressions:
    """An earlier version has its own baselines, and never saw the known-bad units kept since."""
    unchecked = {}
    for name in earlier.products.keys() & active.products.keys():
        now, then = active.products[name], earlier.products[name]
        if count := len(now.known_bad.keys() - then.known_bad.keys()):
            unchecked[name] = [
                f"{name} was never checked against {count} of its known-bad examples"
            ]
        held = now.sensitivity and now.sensitivity.changed(baseline=now.sensitivity.now)
        active = active.with_recipe(now.changed(sensitivity=held))
    for then in earlier.products.values():
        sensitivity = then.sensitivity and then.sensitivity.changed(baseline=0)
        as_it_was = then.changed(sensitivity=sensitivity, prior_escapes=tuple(then.known_bad))
        earlier = earlier.with_recipe(as_it_was)
    found = find_regressions(active, earlier, {})
    return {name: unchecked.get(name, []) + found.get(name, []) for name in unchecked | found}


def list_messages(regressions: Regressions) -> list[str]:
    return [message for messages in regressions.values() for message in messages]


def settle_baselines(
    active: Manifest | None, candidate: Manifest, accepted: Collection[str]
) -> Manifest:
    """Return `candidate` as it is released.

    For the products in `accepted`, it becomes the baseline, or it would block every later update.
    """
    for name, recipe in candidate.products.items():
        sensitivity = _hold_sensitivity(active.products.get(name) if active else None, recipe)
        if sensitivity and has_fallen(sensitivity):
            first = sensitivity.first or sensitivity.baseline
            sensitivity = sensitivity.changed(baseline=sensitivity.now, first=first)
        baseline_version = None if name in accepted else recipe.baseline_version
        candidate = candidate.with_recipe(
            recipe.changed(sensitivity=sensitivity, baseline_version=baseline_version)
        )
    return candidate
