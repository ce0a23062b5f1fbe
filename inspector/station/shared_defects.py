"""Finding a defect that several taught parts share.

Each such part has a twin for its defective patches, so it scores as typical even with its own
entries masked. Here a patch is scored with its twins masked too.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

import torch
from torch import Tensor

from inspector.detection.distances import squared_distances, squared_norms
from inspector.detection.scores import WORST_PATCHES, worst_patches
from inspector.domain.progress import Progress, track
from inspector.grading.screening import LEAST_SHOTS, compute_twin_limit
from inspector.station.samples import Observer, Sample

_MAX_PEERS = 24
# Every patch is compared with a few peers, and only the farthest patches with all of them.
_FIRST_PEERS, _CANDIDATE_PATCHES = 4, 32
_MIN_TWIN_GAP = 0.2  # In distance, between the peers that have a patch and those that lack it
_MAX_TWIN_SHARE = 0.55  # Of the peers
_MIN_GROUP_EXCESS = 0.1  # In distance to the majority, over that of the other shots
_MAX_TWINNED_SHARE = 0.4  # Of the other shots, in a product without poses or variants
_MAX_TEMPLATES = 24

_Peer = tuple[Tensor, Tensor]  # Embeddings and their squared norms


@dataclass(frozen=True)
class _TwinScores:
    """The distances of one shot's worst patches."""

    nearest: float  # To any peer
    beyond_twins: float  # To the peers that are not twins. A patch without twins counts 0
    majority: float  # Within which most peers have a match
    patch_indices: list[int]  # Of the patches that give `beyond_twins`
    twin_radius: float  # Half way from their twins to the other peers


def find_minority_shots(
    samples: Sequence[Sample], observer: Observer, progress: Progress
) -> list[Sample]:
    """Return those of one task's `samples` that share something which the others lack."""
    shuffled = sorted(samples, key=lambda sample: sample.entry.digest)
    chosen = list({sample.entry.unit: sample for sample in shuffled}.values())[:_MAX_PEERS]
    if len(chosen) < LEAST_SHOTS:
        return []

    def observe(some: Sequence[Sample]) -> Iterator[tuple[Sample, Tensor]]:
        observed = track(observer.observe(some), len(some), "Screening", progress)
        return ((sample, seen.embeddings) for sample, seen in observed)

    peers = {s.entry.unit: (patches, squared_norms(patches)) for s, patches in observe(chosen)}
    scores = {
        sample: _score_twins(patches, [p for unit, p in peers.items() if unit != sample.entry.unit])
        for sample, patches in observe(samples)
    }
    if not (group := _select_group(scores)):
        return []
    # One member that stayed in would teach the defect, so the group's twins join it.
    templates = [
        (patches[scores[sample].patch_indices], scores[sample].twin_radius)
        for sample, patches in observe(group[:_MAX_TEMPLATES])
    ]
    return [
        sample
        for sample, patches in observe(samples)
        for peer in [(patches, squared_norms(patches))]
        if sample in group
        or any(_find_nearest(template, [peer]).mean() < radius for template, radius in templates)
    ]


def _select_group(scores: Mapping[Sample, _TwinScores]) -> list[Sample]:
    """Return the shots that are far from all but their twins, unless that is usual here.

    Poses and variants give most shots twins, and leave all about as far from the majority.
    """
    limit = compute_twin_limit([own.nearest for own in scores.values()])
    group = [sample for sample, own in scores.items() if own.beyond_twins > limit]
    others = [own for own in scores.values() if own.beyond_twins <= limit]
    if not (group and others):
        return []
    min_majority = median(own.majority for own in others) + _MIN_GROUP_EXCESS
    if median(scores[sample].majority for sample in group) >= min_majority:
        return [sample for sample in group if scores[sample].majority >= min_majority]
    has_few_twins = fmean(own.beyond_twins > 0 for own in others) < _MAX_TWINNED_SHARE
    return group if has_few_twins and len(group) > 1 else []


def _score_twins(patches: Tensor, peers: Sequence[_Peer]) -> _TwinScores:
    farthest = _find_nearest(patches, peers[:_FIRST_PEERS]).amax(dim=0).argsort(descending=True)
    candidates = farthest[:_CANDIDATE_PATCHES]
    ranked = _find_nearest(patches[candidates], peers).sort(dim=0).values
    ranked = ranked[: int(_MAX_TWIN_SHARE * len(peers)) + 1]
    gaps, last_twins = ranked.diff(dim=0).max(dim=0)
    beyond = ranked.gather(0, last_twins[None] + 1)[0] * (gaps > _MIN_TWIN_GAP)
    worst = beyond.argsort(descending=True)[:WORST_PATCHES]
    return _TwinScores(
        nearest=worst_patches(ranked[0]),
        beyond_twins=worst_patches(beyond),
        majority=worst_patches(ranked[-1]),
        patch_indices=candidates[worst].tolist(),
        twin_radius=float((beyond - gaps / 2)[worst].mean()),
    )


def _find_nearest(patches: Tensor, peers: Sequence[_Peer]) -> Tensor:
    """Return each patch's distance to the nearest one of each peer, as [peer, patch]."""
    squared = [squared_distances(patches, *peer).amin(dim=1) for peer in peers]
    return torch.stack(squared).clamp(min=0).sqrt()
