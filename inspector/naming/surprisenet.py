"""SurpriseNet (CIKM 2023): each task keeps a frozen subset of one auto-encoder.

Train, prune, retrain, freeze. An input belongs to the task whose subset rebuilds it best.
On the features of a frozen backbone this is SurpriseNetE.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import torch
from pydantic import Field
from torch import Generator, Tensor

from inspector.domain.errors import InspectorError
from inspector.domain.progress import Progress, silent, track
from inspector.domain.value import Value
from inspector.naming.networks import Architecture, Network
from inspector.naming.training import Examples, Schedule, fit

STAGE = "Learning kinds"
_FREE = 255  # The owner of a weight that no task has kept. Such a weight is above every task.
_LEAST_SHARE = 0.005  # Of the network, for one task
_OWNER = "owner."
_INPUTS_AT_ONCE = 1000


class CapacityError(InspectorError):
    """Nothing was learned, and nothing was lost."""


class FixedShare(Value):
    """Each task gives this share of its weights back."""

    share: float = Field(ge=0, le=0.99)

    def pruned(self, task: int) -> float:
        return self.share


class EqPrune(Value):
    """Each of so many tasks keeps the same share of the network."""

    tasks: int = Field(ge=1, le=100)

    def pruned(self, task: int) -> float:
        return 1 - 1 / max(self.tasks - task, 1)


class Plan(Value):
    """All of a SurpriseNet but its tensors."""

    architecture: Architecture
    pruning: FixedShare | EqPrune
    seed: int = 0
    tasks: tuple[tuple[int, ...], ...] = ()  # The classes of each finished task


@dataclass(frozen=True, eq=False)
class SurpriseNet:
    """Immutable, so threads can share it and cancelled learning leaves it as it was."""

    plan: Plan
    weights: Mapping[str, Tensor]
    owners: Mapping[str, Tensor]  # For each matrix and kernel, the task that froze each weight

    @classmethod
    def untrained(cls, plan: Plan, device: torch.device | str = "cpu") -> SurpriseNet:
        weights = Network.untrained(plan.architecture, plan.seed).to(device).state_dict()
        owners = {
            name: torch.full_like(weight, _FREE, dtype=torch.uint8)
            for name, weight in weights.items()
            if weight.ndim > 1
        }
        return cls(plan, weights, owners)

    @classmethod
    def restored(cls, plan: Plan, tensors: Mapping[str, Tensor]) -> SurpriseNet:
        weights = {name: one for name, one in tensors.items() if not name.startswith(_OWNER)}
        owners = {name: tensors[_OWNER + name] for name, one in weights.items() if one.ndim > 1}
        return cls(plan, weights, owners)

    def tensors(self) -> dict[str, Tensor]:
        return {**self.weights, **{_OWNER + name: owner for name, owner in self.owners.items()}}

    @property
    def free_share(self) -> float:
        free = sum(int((owner == _FREE).sum()) for owner in self.owners.values())
        return free / sum(owner.numel() for owner in self.owners.values())

    def learned(
        self, examples: Examples, schedule: Schedule, progress: Progress = silent
    ) -> SurpriseNet:
        """With one more task. A class may come again in a later one."""
        task, classes = len(self.plan.tasks), tuple(examples.labels.unique().tolist())
        pruned = self.plan.pruning.pruned(task)
        if self.free_share * (1 - pruned) < _LEAST_SHARE:
            raise CapacityError(
                f"The network is full after {task} batches of kinds, and keeps what it has learned."
            )
        self._check(examples.inputs, classes)
        weights = {name: weight.clone() for name, weight in self.weights.items()}
        network = Network.holding(self.plan.architecture, weights)
        parameters: dict[str, Tensor] = dict(network.named_parameters())
        random = Generator(examples.inputs.device).manual_seed(self.plan.seed * _FREE + task + 1)
        total = schedule.epochs + schedule.retraining_epochs
        epochs = track(range(total), total, STAGE, progress)

        # Train. All tasks share biases and batch norm, so only the first may set them.
        free = {name: owner == _FREE for name, owner in self.owners.items()}
        trainable = {one: free.get(n) for n, one in parameters.items() if n in free or not task}
        network.train(not task)
        fit(network.loss, trainable, examples, islice(epochs, schedule.epochs), schedule, random)

        # Prune. What is pruned is hidden, not lost: the next task starts from it.
        kept = {name: _largest(weights[name], free[name], 1 - pruned) for name in free}
        owners = {name: owner.masked_fill(kept[name], task) for name, owner in self.owners.items()}
        before = {name: weights[name].clone() for name in owners}
        for name, owner in owners.items():
            weights[name].masked_fill_(owner == _FREE, 0)

        # Retrain, with batch norm frozen.
        trainable = {
            one: kept.get(name)
            for name, one in parameters.items()
            if name in kept or (not task and name.replace("bias", "weight") in kept)
        }
        network.eval()
        fit(network.loss, trainable, examples, epochs, schedule, random)

        # Freeze.
        for name, owner in owners.items():
            weights[name] = torch.where(owner == _FREE, before[name], weights[name])
        if not all(weight.isfinite().all() for weight in weights.values()):
            raise InspectorError("Learning diverged, so the network stays as it was.")
        return SurpriseNet(self.plan.changed(tasks=(*self.plan.tasks, classes)), weights, owners)

    @torch.no_grad()
    def outputs(self, inputs: Tensor, task: int) -> tuple[Tensor, Tensor]:
        """Through one task's subset: each input's reconstruction error, and its class logits."""
        parts = map(self._subsets[task], inputs.split(_INPUTS_AT_ONCE))
        errors, logits = zip(*parts, strict=True)
        return torch.cat(errors), torch.cat(logits)

    def infer(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Errors as (task, input), and each task's odds for its classes as (task, input, class)."""
        errors, odds = [], []
        for task, classes in enumerate(self.plan.tasks):
            error, logits = self.outputs(inputs, task)
            foreign = torch.full_like(logits[0], -torch.inf)
            foreign[list(classes)] = 0
            errors.append(error)
            odds.append((logits + foreign).softmax(1))
        return torch.stack(errors), torch.stack(odds)

    def predict(self, inputs: Tensor) -> Tensor:
        """The least surprised task names the class."""
        errors, odds = self.infer(inputs)
        return odds.argmax(2).gather(0, errors.argmin(0, keepdim=True))[0]

    @cached_property
    def _subsets(self) -> list[Network]:
        """A task sees its own weights and those of the tasks before it."""

        def visible(task: int) -> dict[str, Tensor]:
            return {n: self.weights[n].masked_fill(o > task, 0) for n, o in self.owners.items()}

        return [
            Network.holding(self.plan.architecture, {**self.weights, **visible(task)})
            for task in range(len(self.plan.tasks))
        ]

    def _check(self, inputs: Tensor, classes: tuple[int, ...]) -> None:
        architecture = self.plan.architecture
        if not classes or inputs.shape[1:] != architecture.input_shape:
            raise ValueError(f"A task needs inputs of shape {architecture.input_shape}.")
        if classes[-1] >= architecture.classes:
            raise CapacityError(
                f"The network has room for {architecture.classes} kinds, "
                "and keeps what it has learned."
            )


def _largest(weight: Tensor, among: Tensor, share: float) -> Tensor:
    sizes = weight.abs().masked_fill(~among, -1).flatten()
    chosen = sizes.topk(round(share * int(among.sum())), sorted=False).indices
    return torch.zeros_like(among).flatten().index_fill(0, chosen, True).view_as(among)
