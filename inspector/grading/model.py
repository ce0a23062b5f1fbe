"""A model version: everything that a verdict depends on, but for the backbone's weights."""

from dataclasses import dataclass
from functools import cached_property

from torch import Tensor

from inspector.detection.memory import Memory
from inspector.detection.observation import Observation
from inspector.detection.search import Bank, Matches, Query
from inspector.domain.manifest import Manifest
from inspector.domain.task import Task
from inspector.grading.measures import Measures, Reading


@dataclass(frozen=True)
class Model:
    manifest: Manifest
    memory: Memory
    centres: dict[int, Tensor]  # Each task's mean embedding
    version: int = 0  # 0 until it is released

    @property
    def is_full(self) -> bool:
        return len(self.memory.shared.keys) == self.manifest.preset.coreset_size

    @cached_property
    def bank(self) -> Bank:
        return Bank(self.memory.union())

    def measure(self, seen: Observation, task: Task) -> tuple[Measures, Matches]:
        query = Query(seen.embeddings, task.id)
        matches = self.bank.match(query)
        reading = Reading.of(seen, query, matches, self.bank, self.manifest.preset)
        return reading.measures(self.centres[task.id]), matches
