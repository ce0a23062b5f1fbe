"""Whose entries are masked while a taught shot is scored as if unseen."""

from collections import defaultdict
from collections.abc import Sequence

from inspector.detection.lookalikes import lookalikes
from inspector.domain.manifest import LogEntry, Manifest
from inspector.domain.recipe import Kind
from inspector.station.samples import Observer, as_samples
from inspector.station.taught_shots import by_unit

Masked = dict[int, tuple[int, ...]]


def masked_sources(manifest: Manifest, log: Sequence[LogEntry], observer: Observer) -> Masked:
    """For each good shot: its unit, shots of the same part, and their copies in cloned products."""
    good = [entry for entry in log if entry.good]
    same_part = {shot.id: list(unit) for unit in by_unit(log) for shot in unit if shot.good}
    for recipe in manifest.products.values():
        for task in recipe.tasks if recipe.kind is Kind.PART else ():
            shots = [e for e in good if (e.product, e.level) == (recipe.name, task.level)]
            alike = lookalikes(observer.signatures(as_samples(manifest, shots)))
            for shot, others in zip(shots, alike, strict=True):
                same_part[shot.id] += [shots[other] for other in others]
    copies = defaultdict(list)
    for entry in good:
        copies[entry.digest].append(entry.id)
    return {
        shot: tuple(sorted({copy for entry in entries for copy in copies[entry.digest]}))
        for shot, entries in same_part.items()
    }
