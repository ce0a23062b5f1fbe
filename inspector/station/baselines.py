"""Each product's baseline: its first full release, or the last that the engineer accepted."""

from collections.abc import Collection

from inspector.domain.manifest import Manifest
from inspector.domain.recipe import UNITS_TO_PASS, Recipe
from inspector.grading.regressions import Regressions, find_regressions
from inspector.workspace.database import Version
from inspector.workspace.workspace import Workspace


def get_baseline_number(version: Version | None, product: str) -> int | None:
    """Return the number of the product's baseline as of `version`, or None if it has none yet."""
    recipe = version.manifest.products.get(product) if version else None
    if version and recipe and recipe.units >= UNITS_TO_PASS and not recipe.is_imported:
        return recipe.baseline_version or version.number
    return None


def carry_baselines(
    current: Version | None, planned: Manifest, dropped: Collection[str]
) -> Manifest:
    """Return `planned` with the baselines of `current` whose shots are still comparable.

    The products in `dropped` keep none.
    """
    for name, recipe in planned.products.items():
        number = None if name in dropped else get_baseline_number(current, name)
        if (
            current
            and number
            and _get_coverage(current.manifest.products[name]) != _get_coverage(recipe)
        ):
            number = None
        planned = planned.with_recipe(recipe.changed(baseline_version=number))
    return planned


def _get_coverage(recipe: Recipe) -> object:
    """Return what decides which pixels a version expects and looks at."""
    layout = recipe.layout
    return {task.level for task in recipe.tasks}, layout.masks, layout.region, recipe.frame_size


def check_against_released(workspace: Workspace, candidate: Manifest) -> Regressions:
    """Return the regressions of `candidate` against the version that the line uses."""
    active = workspace.get_released_version()
    if active is None:
        return find_regressions(None, candidate, {})
    numbers = {name: get_baseline_number(active, name) for name in active.manifest.products}
    versions = {
        number: workspace.database.version(number) for number in {*numbers.values()} if number
    }
    baselines = {name: versions[n].manifest.products[name] for name, n in numbers.items() if n}
    return find_regressions(active.manifest, candidate, baselines)
