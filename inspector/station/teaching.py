"""The changes that an engineer makes to a workspace."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from inspector.detection.backbone import Backbone
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.errors import HarmError, InspectorError
from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.progress import Progress
from inspector.domain.recipe import UNITS_TO_PASS, Kind, Recipe
from inspector.domain.task import Task
from inspector.grading.limit_changes import list_limit_changes
from inspector.grading.model import Model
from inspector.grading.screening import DEFECTIVE
from inspector.station.baselines import carry_baselines, get_baseline_number
from inspector.station.intake import (
    MOST_SET_ASIDE,
    Arrival,
    at_one_size,
    extend_recipe,
    log_entries,
    take_in,
)
from inspector.station.kind_teaching import KindTeacher
from inspector.station.samples import Observer, Sample
from inspector.station.screening import failing_shots, strangers
from inspector.station.settings import (
    check_name,
    check_new_product,
    check_table,
    describe_changes,
    with_settings,
)
from inspector.station.settling import settled
from inspector.station.shared_defects import find_minority_shots
from inspector.station.survey import Survey, survey
from inspector.station.taught_shots import latest_good_shots
from inspector.station.teaching_report import TeachingReport
from inspector.station.update import Update
from inspector.station.versions import Versions
from inspector.workspace.workspace import Workspace

_SCREENING_ROUNDS = 2
_MOST_STRANGERS = 0.5  # In another station's light, some of a product's own units look strange


def plan_recipe(
    manifest: Manifest, product: str, kind: Kind | str | None, false_reject_rate: float | None
) -> Recipe:
    """The product's recipe, or a new one."""
    if kind not in (None, *Kind):
        raise InspectorError(f"A product is a panel or a part, not a {kind}.")
    recipe = manifest.products.get(product)
    if recipe is None:
        check_name(product, "product")
        recipe = Recipe(name=product, kind=Kind(kind or Kind.PANEL))
    elif kind not in (None, recipe.kind):
        raise InspectorError(f"{product} is a {recipe.kind}, so it cannot be taught as a {kind}.")
    if false_reject_rate is None:
        return recipe
    return recipe.changed(false_reject_rate=false_reject_rate)


class Teacher:
    """Works on a workspace whose lock is held."""

    def __init__(
        self, workspace: Workspace, backbone: Backbone, manifest: Manifest, progress: Progress
    ) -> None:
        self._workspace, self._manifest, self._progress = workspace, manifest, progress
        self._backbone = backbone
        whole_log = workspace.database.log()
        self._log = manifest.in_use(whole_log)
        self._next_id = whole_log[-1].id + 1 if whole_log else 1

    def add(
        self,
        base: Model | None,
        recipe: Recipe,
        camera: FolderCamera,
        *,
        good: bool,
        accept: bool = False,
        grow: bool = True,
        rename: Mapping[str, str] | None = None,
    ) -> TeachingReport:
        """Learn good shots, or keep bad ones to check every later update against."""
        known = {e.digest for e in self._log if e.product == recipe.name and e.good == good}
        intake = take_in(camera, recipe, known, self._progress, self._workspace.store_image)
        screening = good and not accept
        if screening:
            intake = at_one_size(intake, recipe)
        if good and recipe.is_imported:
            own = settled(self._workspace, recipe, intake.arrivals)
            if screening and base:
                others = self._strangers(base, recipe, intake.arrivals)
                _require_few(intake.arrivals, others, _MOST_STRANGERS)
            recipe, base = own, None
            self._log = [e for e in self._log if not (e.good and e.product == recipe.name)]
        if good and camera.pattern:
            recipe = recipe.changed(pattern=camera.pattern)
        accepts_marks = accept and not self._workspace.is_draft  # The window asks for them apart.
        recipe = recipe.with_marks_accepted() if accepts_marks else recipe
        if base and not intake.arrivals and recipe == base.manifest.products[recipe.name]:
            return TeachingReport(base.version, recipe, 0, intake.duplicates, intake.skipped)
        arrivals = intake.arrivals
        suspects: dict[LogEntry, str] = {}

        def set_aside(found: Mapping[LogEntry, str]) -> list[Arrival]:
            _require_new(found, self._next_id)
            suspects.update(found)
            return _without_units(intake.arrivals, list(suspects))

        if screening and base and recipe.tasks:
            arrivals = set_aside(self._plainly_failing(base, recipe, arrivals))
        # A gross suspect can hide a slight one, so what is left is screened again.
        for round_ in count(1):
            screens = screening and round_ <= _SCREENING_ROUNDS
            planned, added = self._plan_addition(recipe, arrivals, good, rename or {})
            log = self._log + added
            screened = self._list_screened(planned, added) if screens else []
            surveyed = self._survey(planned, log, screened) if good else Survey(planned, {})
            planned = surveyed.recipe.with_marks_accepted() if accepts_marks else surveyed.recipe
            new_baselines = [recipe.name] if accept and added else []
            update = self._update(self._manifest.with_recipe(planned), log, new_baselines)
            found = surveyed.suspects or self._find_shared_defects(update, planned, screened)
            if not found:
                candidate = update.build(base, screen=screened)
                found = dict.fromkeys(candidate.suspects, DEFECTIVE)
            if not found:
                break
            arrivals = set_aside(found)
        if grow:
            candidate = update.grown_if_harmful(candidate)
        note = (
            f"{len(added)} {'good' if good else 'bad'} images of {recipe.name} from {camera.name}"
        )
        try:
            candidate, harms = update.release(candidate, note, accept=accept)
        except HarmError as error:
            if not suspects:
                raise
            raise HarmError(
                f"{error} Going on would also learn the images that were set aside, "
                f"{next(iter(suspects)).file} among them."
            ) from error
        manifest = candidate.model.manifest
        size, before = manifest.preset.coreset_size, self._manifest.products.get(recipe.name)
        return TeachingReport(
            candidate.model.version,
            manifest.products[recipe.name],
            len(added),
            intake.duplicates,
            intake.skipped,
            suspects=suspects,
            learned_outliers=[entry for entry in candidate.outliers if entry.id >= self._next_id],
            accepted_harm=harms,
            grown_to=size if size != self._manifest.preset.coreset_size else None,
            limits=[*list_limit_changes(before, manifest.products[recipe.name])],
        )

    def rebuild(self, coreset_size: int | None, *, accept: bool) -> Model:
        planned = self._manifest
        if coreset_size is not None:
            planned = planned.changed(preset=planned.preset.changed(coreset_size=coreset_size))
        kind_teacher = KindTeacher(self._workspace, self._backbone, self._progress)
        for recipe in planned.products.values():
            surveyed = self._survey(recipe, self._log).recipe
            kinds = kind_teacher.relearned(recipe.kinds)
            planned = planned.with_recipe(surveyed.changed(kinds=kinds))
        current, versions = self._workspace.active_version(), Versions(self._workspace)
        baselines = {name: get_baseline_number(current, name) for name in planned.products}
        damaged = [name for name, number in baselines.items() if number and versions.damage(number)]
        update = self._update(planned, self._log, new_baselines=damaged)
        return _build_and_release(update, None, "rebuilt from the log", accept)

    def named(self, product: str, files: Collection[str]) -> list[LogEntry]:
        """Every image of those names, from whichever folder."""
        self._manifest.recipe(product)
        entries = [e for e in self._log if e.product == product and e.file in files]
        if unknown := set(files) - {entry.file for entry in entries}:
            raise InspectorError(f"{product} was taught no image named {min(unknown)}.")
        return entries

    def forget(self, product: str, entries: Collection[LogEntry], *, accept: bool) -> Model:
        """Rebuild without some of a product's images. The log keeps them."""
        recipe = self._manifest.recipe(product)
        if gone := set(entries) - {entry for entry in self._log if entry.product == product}:
            raise InspectorError(f"{gone.pop().file} is no longer among the images of {product}.")
        unwanted = {entry.id for entry in entries}
        log = [entry for entry in self._log if entry.id not in unwanted]
        levels = {entry.level for entry in log if entry.product == product and entry.good}
        if not levels:
            raise InspectorError(f"That would leave {product} without a good image.")
        tasks = [task for task in recipe.tasks if task.level in levels]
        if any(source in unwanted for task in recipe.tasks for source in task.probes):
            # The synthetic defects are painted afresh, and so is their baseline measured.
            tasks = [task.changed(probes=()) for task in tasks]
            recipe = recipe.changed(sensitivity=None)
        check_table(recipe := recipe.changed(tasks=tasks, size_range=None))
        planned = self._manifest.with_recipe(self._survey(recipe, log).recipe)
        return self._relearn(planned, log, f"forgot {len(unwanted)} images of {product}", accept)

    def configure(self, base: Model, recipe: Recipe, *, accept: bool) -> Model:
        """Release a product's changed settings or level names."""
        before = self._manifest.recipe(recipe.name)
        note = f"settings of {recipe.name}: {describe_changes(before, recipe)}"
        geometry, layouts = before.geometry, (before.layout, recipe.layout)
        masked = layouts[0].masks != layouts[1].masks
        rezoned = not geometry or len({(*one.zone_boxes(geometry),) for one in layouts}) > 1
        if masked or rezoned or recipe.false_reject_rate != before.false_reject_rate:
            recipe = self._survey(recipe, self._log).recipe
        update = self._update(self._manifest.with_recipe(recipe), self._log)
        return _build_and_release(update, None if masked else base, note, accept)

    def clone(self, base: Model, product: str, name: str, *, accept: bool) -> Model:
        """A new product with the same settings and images, which then goes its own way."""
        recipe = self._manifest.recipe(product)
        check_new_product(name, self._manifest.products)
        own = [entry for entry in self._log if entry.product == product]
        ids = dict(zip((entry.id for entry in own), count(self._next_id)))

        def copied(task: Task, task_id: int) -> Task:
            surface = task.surface and task.surface.changed(
                outliers=[ids[entry] for entry in task.surface.outliers],
                scores={ids[entry]: score for entry, score in task.surface.scores.items()},
            )
            return task.changed(id=task_id, probes=(), surface=surface)

        tasks = list(map(copied, recipe.tasks, count(self._manifest.next_task_id)))
        planned = self._manifest.with_recipe(
            recipe.changed(name=name, tasks=tasks, sensitivity=None)
        )
        log = self._log + [entry.changed(id=ids[entry.id], product=name) for entry in own]
        update = self._update(planned, log)
        return _build_and_release(update, base, f"{name} cloned from {product}", accept)

    def retire(self, product: str, *, accept: bool) -> Model:
        """Rebuild without a product. Its images, versions and records stay."""
        self._manifest.recipe(product)
        others = {name: one for name, one in self._manifest.products.items() if name != product}
        if not others:
            raise InspectorError(f"{product} is the only product, so it cannot be retired.")
        log = [entry for entry in self._log if entry.product != product]
        planned = self._manifest.changed(products=others)
        return self._relearn(planned, log, f"retired {product}", accept)

    def _plainly_failing(
        self, active: Model, recipe: Recipe, arrivals: Sequence[Arrival]
    ) -> dict[LogEntry, str]:
        observer, added = self._as_if_added(recipe, arrivals)
        workspace, references = self._workspace, [active]
        # Against the previous version alone, a defect could be taught in many small steps.
        number = get_baseline_number(workspace.active_version(), recipe.name)
        if number and number != active.version:
            references.append(workspace.load_model(workspace.database.version(number)))
        failing: dict[LogEntry, str] = {}
        for model in references:
            failing |= failing_shots(workspace, observer, model, recipe.name, added, self._progress)
        return failing

    def _strangers(
        self, active: Model, recipe: Recipe, arrivals: Sequence[Arrival]
    ) -> list[LogEntry]:
        observer, added = self._as_if_added(recipe, arrivals)
        return strangers(observer, active, recipe, added, self._progress)

    def _as_if_added(
        self, recipe: Recipe, arrivals: Sequence[Arrival]
    ) -> tuple[Observer, list[LogEntry]]:
        extended = extend_recipe(recipe, arrivals, self._manifest.next_task_id)
        added = log_entries(extended, arrivals, self._next_id, good=True)
        return Observer(self._workspace, self._backbone, added), added

    def _plan_addition(
        self, recipe: Recipe, arrivals: Sequence[Arrival], good: bool, rename: Mapping[str, str]
    ) -> tuple[Recipe, list[LogEntry]]:
        """Return the recipe that covers `arrivals`, and their log entries."""
        if good:
            recipe = extend_recipe(recipe, arrivals, self._manifest.next_task_id)
        if names := {level: name for level, name in rename.items() if recipe.task(level)}:
            recipe = with_settings(recipe, names, {})
        return recipe, log_entries(recipe, arrivals, self._next_id, good=good)

    def _list_screened(self, recipe: Recipe, added: list[LogEntry]) -> list[LogEntry]:
        """Return `added`, and the earlier shots of each level that they bring to 20 units.

        Those were taught in batches too small to screen.
        """
        screened = [*added]
        for task in (task for task in recipe.tasks if task.units < UNITS_TO_PASS):
            shots = latest_good_shots(self._log + added, recipe.name, task.level)
            if len(shots) >= UNITS_TO_PASS:
                screened += [entry for entry in shots if entry.id < self._next_id]
        return screened

    def _find_shared_defects(
        self, update: Update, recipe: Recipe, screened: Collection[LogEntry]
    ) -> dict[LogEntry, str]:
        """For the tasks that have no earlier version to be screened against, and no survey."""
        found: list[LogEntry] = []
        for task in recipe.tasks if screened else ():
            if task.units < UNITS_TO_PASS and not task.surface:
                key = (True, recipe.name, task.level)
                shots = [e for e in update.log if (e.good, e.product, e.level) == key]
                samples = [Sample.of(recipe, entry) for entry in shots]
                minority = find_minority_shots(samples, update.observer, self._progress)
                found += [sample.entry for sample in minority if sample.entry in screened]
        return dict.fromkeys(found, DEFECTIVE)

    def _survey(
        self, recipe: Recipe, log: Sequence[LogEntry], screened: Sequence[LogEntry] = ()
    ) -> Survey:
        return survey(self._workspace, recipe, log, set(screened), self._progress)

    def _relearn(self, planned: Manifest, log: list[LogEntry], note: str, accept: bool) -> Model:
        return _build_and_release(self._update(planned, log), None, note, accept)

    def _update(
        self, planned: Manifest, log: list[LogEntry], new_baselines: Collection[str] = ()
    ) -> Update:
        """The result of the update becomes the baseline of the products in `new_baselines`."""
        planned = carry_baselines(self._workspace.active_version(), planned, new_baselines)
        planned = planned.changed(log_ids=[entry.id for entry in log])
        observer = Observer(self._workspace, self._backbone, log)
        return Update(self._workspace, observer, self._manifest, planned, log, self._progress)


def _build_and_release(update: Update, base: Model | None, note: str, accept: bool) -> Model:
    candidate, _ = update.release(update.build(base), note, accept=accept)
    return candidate.model


def _require_new(suspects: Collection[LogEntry], first_new_id: int) -> None:
    """An image that is already in the log is removed only by the engineer."""
    if files := [entry.file for entry in suspects if entry.id < first_new_id]:
        raise HarmError(
            "Nothing was changed, because images that were taught earlier look defective beside "
            f"these: remove them first ({', '.join(files)})."
        )


def _without_units(arrivals: Sequence[Arrival], suspects: Sequence[LogEntry]) -> list[Arrival]:
    _require_few(arrivals, suspects, MOST_SET_ASIDE)
    units = {entry.unit for entry in suspects}
    return [arrival for arrival in arrivals if arrival.unit not in units]


def _require_few(arrivals: Sequence[Arrival], suspects: Sequence[LogEntry], share: float) -> None:
    units, total = {entry.unit for entry in suspects}, len({one.unit for one in arrivals})
    if len(units) > share * total:
        raise HarmError(
            f"Nothing was changed, because {len(units)} of {total} units look defective or like "
            f"another product, {suspects[0].file} among them."
        )
