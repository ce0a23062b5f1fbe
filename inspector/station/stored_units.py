"""A product's taught and known-bad units, with the scores that one version gave their shots."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from inspector.domain.manifest import LogEntry, Manifest
from inspector.station.taught_shots import by_unit, latest_good_shots


@dataclass(frozen=True)
class StoredShot:
    entry: LogEntry
    task: int
    score: float | None  # At a threshold of 1. None if calibration left it out


@dataclass(frozen=True)
class StoredUnit:
    shots: tuple[StoredShot, ...]

    @property
    def name(self) -> str:
        return self.shots[0].entry.unit

    @property
    def is_good(self) -> bool:
        return self.shots[0].entry.good

    @property
    def scored(self) -> set[int]:
        return {shot.entry.id for shot in self.shots if shot.score is not None}

    @property
    def is_wholly_scored(self) -> bool:
        return len(self.scored) == len(self.shots)

    def only(self, entries: Collection[int]) -> StoredUnit:
        return StoredUnit(tuple(shot for shot in self.shots if shot.entry.id in entries))

    def worst(self, thresholds: Mapping[int, float]) -> tuple[StoredShot, float | None]:
        """The shot that is nearest to rejection, and its score where the limit is 1."""
        shot = max(self.shots, key=lambda shot: (shot.score or 0) / thresholds[shot.task])
        return shot, None if shot.score is None else shot.score / thresholds[shot.task]

    def is_over(self, thresholds: Mapping[int, float]) -> bool:
        return (self.worst(thresholds)[1] or 0) > 1


def stored_units(manifest: Manifest, product: str, log: Sequence[LogEntry]) -> list[StoredUnit]:
    recipe = manifest.recipe(product)
    own = [entry for entry in manifest.in_use(log) if entry.product == product]
    shots = {}
    for task in recipe.tasks:
        bad = [entry for entry in own if not entry.good and entry.level == task.level]
        scores = task.scores.good | task.scores.bad
        for entry in latest_good_shots(own, product, task.level) + bad:
            shots[entry.id] = StoredShot(entry, task.id, scores.get(entry.id))
    units = by_unit(entry for entry in own if entry.id in shots)
    return [StoredUnit(tuple(shots[entry.id] for entry in unit)) for unit in units]
