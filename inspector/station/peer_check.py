"""Correcting the scores of the units that a small reserve was mostly built from.

Panels are so alike that the first one supplies most of a level's entries. Masking them leaves
holes that other units would have filled, and that unit then looks defective.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import torch

from inspector.detection.distances import squared_distances, squared_norms
from inspector.detection.scores import worst_patches
from inspector.domain.task import Measure
from inspector.grading.measures import Reading
from inspector.station.samples import Observer, Sample

_PEERS = 8
_CHECKED_FROM = 1.1  # Times the typical distance


def checked_against_peers(
    good: Sequence[Sample], readings: dict[Sample, Reading], observer: Observer
) -> dict[Sample, Reading]:
    """New readings for one task's shots whose patches are on typical shots after all."""
    foreign = {sample: readings[sample].values[Measure.FOREIGN] for sample in good}
    typical = median(foreign.values())
    doubted = [sample for sample in good if foreign[sample] > _CHECKED_FROM * typical]
    if not doubted:
        return {}
    peers = [sample for sample in good if foreign[sample] <= typical][:_PEERS]
    patches = torch.cat([seen.embeddings for _, seen in observer.observe(peers)])
    norms, checked = squared_norms(patches), {}
    for sample, seen in observer.observe(doubted):
        nearest = squared_distances(seen.embeddings, patches, norms).amin(dim=1)
        at_most = max(worst_patches(nearest.clamp(min=0).sqrt()), _CHECKED_FROM * typical)
        values = readings[sample].values | {Measure.FOREIGN: min(foreign[sample], at_most)}
        checked[sample] = replace(readings[sample], values=values)
    return checked
