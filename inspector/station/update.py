"""From the teaching log to a released model version, unless it would do harm."""

import hashlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from inspector.detection.memory import Learner
from inspector.domain.errors import HarmError, InspectorError
from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.preset import LARGEST_CORESET
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import Recipe
from inspector.grading.limits import false_rejects
from inspector.grading.model import Model
from inspector.grading.regressions import (
    find_missed_defects,
    list_messages,
    settle_baselines,
)
from inspector.station.baselines import check_against_released
from inspector.station.calibration import Candidate, calibrate
from inspector.station.inspection import Inspection
from inspector.station.known_bad import find_prior_escapes, rescore_known_bad
from inspector.station.sample_search import Searched
from inspector.station.samples import Observer, as_samples, signatures_key
from inspector.station.taught_shots import by_unit
from inspector.station.verification import find_rejected_shots
from inspector.workspace.workspace import Workspace

_GROWTH = (2, 4)


@dataclass(frozen=True)
class Update:
    """One change to a workspace whose lock is held."""

    workspace: Workspace
    observer: Observer
    active: Manifest
    planned: Manifest
    log: Sequence[LogEntry]  # The entries of `planned`
    progress: Progress

    def build(self, base: Model | None, screen: Collection[LogEntry] = ()) -> Candidate:
        """Continue from `base`, or with None learn the whole log again."""
        manifest, learned = self.planned, set(base.manifest.log_ids if base else ())
        lessons = as_samples(manifest, (e for e in self.log if e.good and e.id not in learned))
        learner = Learner(manifest.preset, base.memory if base else None)
        stage = f"Learning into {manifest.preset.coreset_size:,} entries"
        for lesson, seen in track(
            self.observer.observe(lessons), len(lessons), stage, self.progress
        ):
            learner.learn(seen.embeddings, lesson.task, lesson.entry.id, lesson.kind)
        cache, earlier = self.workspace.cache, None
        if base:
            earlier = Searched(base.bank, cache.matches(self._matches_key(base.manifest)))
        candidate = calibrate(
            manifest,
            learner.memory(),
            self.log,
            as_samples(manifest, screen),
            self.observer,
            earlier,
            self.progress,
        )
        return replace(candidate, model=self._with_known_bad_checked(candidate.model))

    def _with_known_bad_checked(self, model: Model) -> Model:
        backbone = self.observer.backbone
        manifest = model.manifest.changed(arithmetic=backbone.arithmetic)
        for name, recipe in manifest.products.items():
            if recipe.geometry and recipe.known_bad:  # Calibration knows only CADIC's measures.
                inspection = Inspection.of(self.workspace, model, backbone, name)
                recipe = rescore_known_bad(inspection, self.observer.shots, self.log, self.progress)
            escapes = find_prior_escapes(self.workspace, backbone, recipe, self.log)
            manifest = manifest.with_recipe(recipe.changed(prior_escapes=escapes))
        return replace(model, manifest=manifest)

    def _verify(self, candidate: Candidate) -> Candidate:
        """Return `candidate` with the taught units counted that the real verdict path rejects."""
        model, outliers, logged = candidate.model, candidate.outliers, set(self.active.log_ids)
        for name, recipe in model.manifest.products.items():
            units = by_unit(entry for entry in self.log if entry.good and entry.product == name)
            before = self.active.products.get(name)
            is_remeasured = not before or _get_references(before) != _get_references(recipe)
            changed = [u for u in units if is_remeasured or any(e.id not in logged for e in u)]
            if not (changed and recipe.false_rejects):
                continue
            inspection = Inspection.of(self.workspace, model, self.observer.backbone, name)
            rejected = find_rejected_shots(inspection, self.observer, units, changed, self.progress)
            if rejected:
                outliers = list(dict.fromkeys([*outliers, *rejected]))
                count = len({entry.unit for entry in outliers if entry.product == name})
                total = max(recipe.false_rejects.units, count)
                recipe = recipe.changed(false_rejects=false_rejects(count, total))
                model = replace(model, manifest=model.manifest.with_recipe(recipe))
        return replace(candidate, model=model, outliers=outliers)

    def grown_if_harmful(self, candidate: Candidate) -> Candidate:
        """Retrain at 2×, then 4× `coreset_size` until no defect is missed, or give up."""
        preset, tried = self.planned.preset, candidate
        for size in (preset.coreset_size * factor for factor in _GROWTH):
            if not (
                self._misses_defects(tried) and tried.model.is_full and size <= LARGEST_CORESET
            ):
                break
            larger = self.planned.changed(preset=preset.changed(coreset_size=size))
            tried = replace(self, planned=larger).build(None)
        return candidate if self._misses_defects(tried) else tried

    def release(
        self, candidate: Candidate, note: str, *, accept: bool
    ) -> tuple[Candidate, list[str]]:
        """Return `candidate` as it was stored, and the regressions that were accepted.

        A draft's candidate may have regressions: it is checked when it is released.
        """
        candidate = self._verify(candidate)
        manifest, harms = candidate.model.manifest, []
        if not self.workspace.is_draft:
            regressions = check_against_released(self.workspace, manifest)
            harms = list_messages(regressions)
            manifest = settle_baselines(self.active, manifest, regressions)
        if harms and not accept:
            raise HarmError(f"Nothing was changed, because {' and '.join(harms)}.")
        logged = set(self.active.log_ids)
        model = self.workspace.release(
            replace(candidate.model, manifest=manifest),
            [entry for entry in self.log if entry.id not in logged],
            "; accepted that ".join([note, *harms]),
        )
        # The version is active now, whatever happens to the cache.
        with suppress(OSError, InspectorError):
            cache, database = self.workspace.cache, self.workspace.database
            cache.keep_matches(self._matches_key(model.manifest), candidate.matches)
            # If a candidate is discarded, the next update starts from the active version again.
            active = database.version(database.active_number() or model.version).manifest
            matches = map(self._matches_key, (model.manifest, active))
            observed = map(self.observer.cache_key, candidate.samples)
            cache.keep_only({*matches, *observed, *map(signatures_key, model.centres)})
        return replace(candidate, model=model), harms

    def _misses_defects(self, candidate: Candidate) -> bool:
        products = candidate.model.manifest.products.items()
        return any(any(find_missed_defects(self.active.products.get(n), r)) for n, r in products)

    def _matches_key(self, manifest: Manifest) -> str:
        """From the manifest, not the number, so that a restored database meets no stale cache."""
        described = manifest.model_dump_json(exclude={"products": {"__all__": {"kinds"}}})
        described += self.observer.backbone.arithmetic
        return f"matches-{hashlib.sha256(described.encode()).hexdigest()}"


def _get_references(recipe: Recipe) -> list[str]:
    return [surface.sha256 for surface in recipe.surfaces.values()]
