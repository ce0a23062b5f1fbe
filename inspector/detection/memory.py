"""What has been learned: the coreset that all tasks share, and each task's small reserve."""

from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor

from inspector.detection.baselines import Baseline, KCentre, RandomSample
from inspector.detection.coreset import Coreset
from inspector.detection.entries import Entries, keys_of_image
from inspector.domain.preset import Preset, Sampler
from inspector.domain.recipe import Kind

# Learning images together is faster and gives the same bank.
IMAGES_AT_ONCE = 24
_SAMPLERS: dict[Sampler, Callable[[int], Coreset | Baseline]] = {
    Sampler.INCREMENTAL: Coreset,
    Sampler.K_CENTRE: KCentre,
    Sampler.RANDOM: RandomSample,
}


@dataclass(frozen=True)
class Memory:
    """Entries in slot order, which is all that learning needs to continue."""

    shared: Entries
    reserves: dict[int, Entries]

    def union(self) -> Entries:
        return Entries.union([self.shared, *self.reserves.values()])


class Learner:
    def __init__(self, preset: Preset, memory: Memory | None = None) -> None:
        self._preset = preset
        self._shared = self._resume(preset.coreset_size, memory.shared if memory else None)
        self._stored_reserves = memory.reserves if memory else {}
        self._reserves: dict[int, Coreset | Baseline] = {}
        self._waiting: dict[Coreset | Baseline, list[Entries]] = {}

    def learn(self, embeddings: Tensor, task: int, source: int, kind: Kind) -> None:
        """`embeddings` may be read as late as the next `memory()`, and must not change."""
        image = Entries(embeddings, keys_of_image(len(embeddings), task, source))
        self._waiting.setdefault(self._shared, []).append(image)
        # A flat task wins almost no slots in a full bank, so it also keeps a few of its own.
        if size := self._preset.reserve_for(kind):
            if task not in self._reserves:
                self._reserves[task] = self._resume(size, self._stored_reserves.get(task))
            self._waiting.setdefault(self._reserves[task], []).append(image)
        if len(self._waiting[self._shared]) == IMAGES_AT_ONCE:
            self._catch_up()

    def memory(self) -> Memory:
        self._catch_up()
        reserves = {task: _entries(reserve) for task, reserve in self._reserves.items()}
        return Memory(_entries(self._shared), self._stored_reserves | reserves)

    def _catch_up(self) -> None:
        for bank, images in self._waiting.items():
            bank.update_each([one.vectors for one in images], [one.keys for one in images])
        self._waiting.clear()

    def _resume(self, size: int, entries: Entries | None) -> Coreset | Baseline:
        bank = _SAMPLERS[self._preset.sampler](size)
        if entries:
            bank.update_each([entries.vectors], [entries.keys])
        return bank


def _entries(bank: Coreset | Baseline) -> Entries:
    return bank.entries() if isinstance(bank, Baseline) else Entries(bank.vectors, bank.labels)
