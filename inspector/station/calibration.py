"""Recalibrating every task against a candidate bank, and measuring what each product catches."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import torch
from torch import Tensor

from inspector.detection.memory import Memory
from inspector.detection.search import Bank, Matches
from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import ALWAYS_OVER, UNITS_TO_CALIBRATE, Recipe, Sensitivity
from inspector.domain.task import Measure, Scores, Task, log_measure
from inspector.grading.limits import false_rejects, fit_limits
from inspector.grading.measures import Measures, Reading, defect_score, scale_to_limits
from inspector.grading.model import Model
from inspector.grading.screening import stands_out
from inspector.station.calibration_samples import ProductSamples, choose_samples
from inspector.station.masking import masked_sources
from inspector.station.peer_check import checked_against_peers
from inspector.station.sample_search import Searched, search_samples
from inspector.station.samples import Observer, Sample


@dataclass(frozen=True)
class Candidate:
    model: Model
    samples: list[Sample]
    matches: dict[str, Matches]
    outliers: list[LogEntry]  # Taught as good, yet over a limit when scored as if unseen
    suspects: list[LogEntry]  # Of the screened shots, those that look defective


def calibrate(
    manifest: Manifest,
    memory: Memory,
    log: Sequence[LogEntry],
    screened: Sequence[Sample],
    observer: Observer,
    earlier: Searched | None,
    progress: Progress,
) -> Candidate:
    products = [choose_samples(recipe, log) for recipe in manifest.products.values()]
    samples = [sample for product in products for sample in product.all]
    queue = list(dict.fromkeys([*samples, *screened]))
    masked = masked_sources(manifest, log, observer)
    observed = track(observer.observe(queue), len(queue), "Calibrating", progress)
    readings, matches = search_samples(
        queue, observed, len(samples), Bank(memory.union()), earlier, masked, manifest.preset
    )
    for product in (product for product in products if product.recipe.geometry):
        for task, good in product.good.items():
            shots = list(dict.fromkeys([*good, *(s for s in screened if s.task == task)]))
            readings |= checked_against_peers(shots, readings, observer)
    centres = {
        task: torch.stack([readings[sample].mean_embedding for sample in good]).mean(dim=0)
        for product in products
        for task, good in product.good.items()
    }
    outliers = []
    for product in products:
        recipe, strays = _calibrate_product(product, _measure(product, readings, centres))
        manifest = manifest.with_recipe(recipe)
        outliers += strays
    typical = {
        task: [readings[sample].values for sample in good]
        for product in products
        for task, good in product.good.items()
    }
    suspects = [
        s.entry for s in screened if stands_out(readings[s].values, typical[s.task], s.kind)
    ]
    return Candidate(Model(manifest, memory, centres), samples, matches, outliers, suspects)


def _measure(
    product: ProductSamples, readings: dict[Sample, Reading], centres: dict[int, Tensor]
) -> dict[Sample, Measures]:
    measures = {sample: readings[sample].measures(centres[sample.task]) for sample in product.all}
    for good in product.good.values():
        for sample in good:
            # The distance from the mean of the others, since the centre includes this shot.
            measures[sample][Measure.IDENTITY] *= len(good) / max(len(good) - 1, 1)
    return measures


def _calibrate_product(
    product: ProductSamples, measures: dict[Sample, Measures]
) -> tuple[Recipe, list[LogEntry]]:
    recipe = _fit(product, measures)
    tasks = {task.id: task for task in recipe.tasks}
    scores = {
        sample: _score(sample, values, tasks[sample.task]) for sample, values in measures.items()
    }
    over = {sample: score > tasks[sample.task].threshold for sample, score in scores.items()}
    calibrated = any(task.limits for task in recipe.tasks)
    outliers = [sample.entry for sample in product.all_good if over[sample]] if calibrated else []

    def of(task: Task, samples: Sequence[Sample]) -> list[tuple[int, float]]:
        return [(s.entry.id, round(scores[s], 4)) for s in samples if s.task == task.id]

    scored = [
        task.changed(
            scores=Scores(
                good=dict(of(task, product.all_good)),
                bad=dict(of(task, product.bad)),
                synthetic=tuple(score for _, score in of(task, product.probes)),
            )
        )
        for task in recipe.tasks
    ]
    return _assess(recipe.changed(tasks=scored), product, over), outliers


def _score(sample: Sample, measures: Measures, task: Task) -> float:
    if not task.limits:  # Such a shot is an ERROR, so it does not pass either.
        return ALWAYS_OVER
    score = defect_score({m.value: v for m, v in scale_to_limits(measures, task).items()}, task)
    if task.surface and sample.defect_seed is None:
        # A surface of an earlier format knows only which shots were over.
        rough = ALWAYS_OVER if sample.entry.id in task.surface.outliers else 0
        score = max(score, task.surface.scores.get(sample.entry.id, rough))
    return score


def _fit(product: ProductSamples, measures: dict[Sample, Measures]) -> Recipe:
    good = {task: [measures[sample] for sample in shots] for task, shots in product.good.items()}
    brightness = {
        task: math.exp(fmean(log_measure(shot[Measure.BRIGHTNESS]) for shot in shots))
        for task, shots in good.items()
    }
    # Every level's brightness first: a level's limits depend on its neighbours.
    recipe = product.recipe.changed(
        tasks=[task.changed(brightness=brightness[task.id]) for task in product.recipe.tasks]
    )
    tasks = [
        task.changed(
            limits=fit_limits(recipe, task, good[task.id])
            if task.units >= UNITS_TO_CALIBRATE
            else {}
        )
        for task in recipe.tasks
    ]
    return recipe.changed(tasks=tasks)


def _assess(recipe: Recipe, product: ProductSamples, over: dict[Sample, bool]) -> Recipe:
    def units_over(samples: Sequence[Sample]) -> dict[str, bool]:
        units: dict[str, bool] = defaultdict(bool)
        for sample in samples:
            units[sample.entry.unit] |= over[sample]
        return dict(units)

    good = units_over(product.all_good)
    calibrated = recipe.units >= UNITS_TO_CALIBRATE
    sensitivity = None
    if product.probes:
        now = fmean(over[probe] for probe in product.probes)
        sensitivity = (recipe.sensitivity or Sensitivity(now=now, baseline=now)).measured(now)
    return recipe.changed(
        false_rejects=false_rejects(sum(good.values()), len(good)) if calibrated else None,
        sensitivity=sensitivity,
        known_bad=units_over(product.bad),
    )
