"""How the tasks share a version's coreset, and whether it is crowded."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from inspector.detection.entries import Entries, task_of
from inspector.domain.errors import InspectorError
from inspector.domain.manifest import Manifest
from inspector.domain.task import Task
from inspector.grading.regressions import has_fallen
from inspector.workspace.database import Version
from inspector.workspace.workspace import Workspace


@dataclass(frozen=True)
class CoresetUse:
    version: Version = field(repr=False)
    shared: Entries = field(repr=False)
    held: Counter[int]  # Entries, by task
    reserved: dict[int, int]

    @classmethod
    def read(cls, workspace: Workspace, version: Version) -> CoresetUse | None:
        """None if one of the version's files is missing or damaged."""
        try:
            workspace.check_files(version)
            memory = workspace.load_model(version).memory
        except InspectorError:
            return None
        held = Counter(task_of(memory.shared.keys).tolist())
        reserved = {task: len(entries.keys) for task, entries in memory.reserves.items()}
        return cls(version, memory.shared, held, reserved)

    @property
    def size(self) -> int:
        return self.version.manifest.preset.coreset_size

    @property
    def filled(self) -> int:
        return self.held.total()

    def share(self, tasks: Iterable[Task]) -> float:
        return sum(self.held[task.id] for task in tasks) / self.filled

    @property
    def crowded_out(self) -> list[str]:
        """The products that more room might help."""
        return _dulled(self.version.manifest) if self.filled == self.size else []


def _dulled(manifest: Manifest) -> list[str]:
    """Those that catch less than they did, and not because a threshold was raised."""
    return [
        name
        for name, recipe in manifest.products.items()
        if recipe.sensitivity and has_fallen(recipe.sensitivity)
        if all(task.threshold <= 1 for task in recipe.tasks)
    ]
