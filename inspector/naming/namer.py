"""From a defect's features to its kind, for kinds that are taught a batch at a time."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, fields

import torch
from torch import Tensor

from inspector.domain.defects import UNKNOWN
from inspector.domain.errors import InspectorError
from inspector.domain.kinds import NETWORK_BATCHES, NETWORK_KINDS, Method
from inspector.domain.progress import Progress, silent
from inspector.domain.value import Value
from inspector.naming.class_means import ClassMeans
from inspector.naming.networks import Architecture
from inspector.naming.surprisenet import EqPrune, Plan, SurpriseNet
from inspector.naming.training import Examples, Schedule

UNITS_FOR_A_KIND = 2
_NETWORK = "network."
_WIDTH, _LATENT = 256, 64
_SCHEDULE = Schedule(epochs=60, retraining_epochs=30, batch=16, rate=8e-4)
_TASK_SHARPNESS, _LIMIT_SHARPNESS = 10, 3


class Curriculum(Value):
    """All of a namer but its tensors."""

    method: Method = Method.SHARED_COVARIANCE
    kinds: tuple[str, ...] = ()
    seed: int = 0
    network: Plan | None = None


@dataclass(frozen=True, eq=False)
class Crop:
    """One named defect."""

    kind: str
    features: Tensor
    unit: Hashable  # Equal for crops of one physical part


@dataclass(frozen=True)
class Naming:
    kind: str  # UNKNOWN for a defect that is unlike the nearest kind's crops
    nearest: str
    confidence: float  # That it is of the nearest kind; under 0.5 if it is unknown


@dataclass(frozen=True, eq=False)
class Namer:
    """Immutable, so threads can share it, and teaching that fails or is cancelled loses nothing."""

    curriculum: Curriculum
    means: ClassMeans | None = None
    network: SurpriseNet | None = None

    @classmethod
    def restored(cls, curriculum: Curriculum, tensors: Mapping[str, Tensor]) -> Namer:
        if not curriculum.kinds:
            return cls(curriculum)
        means = ClassMeans(*(tensors[field.name] for field in fields(ClassMeans)))
        own = {n.removeprefix(_NETWORK): t for n, t in tensors.items() if n.startswith(_NETWORK)}
        plan = curriculum.network
        return cls(curriculum, means, SurpriseNet.restored(plan, own) if plan else None)

    def tensors(self) -> dict[str, Tensor]:
        """With the curriculum, all that `restored` needs."""
        if self.means is None:
            return {}
        network = self.network.tensors() if self.network else {}
        means = {field.name: getattr(self.means, field.name) for field in fields(ClassMeans)}
        return means | {_NETWORK + name: tensor for name, tensor in network.items()}

    @property
    def crops_taught(self) -> dict[str, int]:
        counts = self.means.counts.int().tolist() if self.means else []
        return dict(zip(self.curriculum.kinds, counts, strict=True))

    def taught(self, crops: Sequence[Crop], progress: Progress = silent) -> Namer:
        """With one more batch, of new kinds, known ones or both."""
        _check(crops, self.curriculum.kinds)
        kinds = tuple(dict.fromkeys([*self.curriculum.kinds, *(crop.kind for crop in crops)]))
        rows = self._rows([crop.features for crop in crops])
        labels = torch.tensor([kinds.index(crop.kind) for crop in crops])
        numbers = {crop.unit: number for number, crop in enumerate(crops)}
        units = torch.tensor([numbers[crop.unit] for crop in crops])
        means = (self.means or ClassMeans.empty(rows.shape[1])).learned(rows, labels, units)
        if self.curriculum.method is not Method.SURPRISENET:
            return Namer(self.curriculum.changed(kinds=kinds), means)
        network = self.network or self._untrained_network(rows.shape[1])
        network = network.learned(Examples(_scaled(rows), labels), _SCHEDULE, progress)
        return Namer(self.curriculum.changed(kinds=kinds, network=network.plan), means, network)

    def name(self, features: Tensor) -> Naming:
        if self.means is None:
            return Naming(UNKNOWN, UNKNOWN, 0)
        rows = self._rows([features])
        if self.network:
            errors, within = self.network.infer(_scaled(rows))
            belief, task = (-_TASK_SHARPNESS * errors[:, 0].log()).softmax(0).max(0)
            odds = belief * within[task]
        else:
            whitened = self.curriculum.method is Method.SHARED_COVARIANCE
            odds = self.means.odds(rows, whitened=whitened)
        best, label = odds.max(1)
        headroom = self.means.headroom(rows, label)
        nearest = self.curriculum.kinds[int(label)]
        confidence = float(best * (_LIMIT_SHARPNESS * headroom).sigmoid())
        return Naming(nearest if headroom >= 0 else UNKNOWN, nearest, confidence)

    def _rows(self, features: Sequence[Tensor]) -> Tensor:
        shape = self.means.means.shape[1:] if self.means else features[0].shape
        if any(row.shape != shape for row in features):
            raise InspectorError("The kinds were taught with another backbone.")
        rows = torch.stack(list(features)).float()
        if not rows.isfinite().all():
            raise InspectorError("The backbone gave NaN for this image.")
        return rows

    def _untrained_network(self, inputs: int) -> SurpriseNet:
        shape = Architecture(inputs=inputs, classes=NETWORK_KINDS, width=_WIDTH, latent=_LATENT)
        pruning = EqPrune(tasks=NETWORK_BATCHES)
        plan = Plan(architecture=shape, pruning=pruning, seed=self.curriculum.seed)
        return SurpriseNet.untrained(plan)


def _scaled(rows: Tensor) -> Tensor:
    """To a few units for each feature, or cross-entropy would drown the reconstruction error."""
    return rows * 3 * math.sqrt(rows.shape[1])


def _check(crops: Sequence[Crop], known: Sequence[str]) -> None:
    if not crops:
        raise InspectorError("There are no named defects to teach.")
    for kind in dict.fromkeys(crop.kind for crop in crops if crop.kind not in known):
        if kind.strip().casefold() in ("", UNKNOWN):
            raise InspectorError(f"A kind cannot be called '{kind}'.")
        if len({crop.unit for crop in crops if crop.kind == kind}) < UNITS_FOR_A_KIND:
            raise InspectorError(
                f"The new kind '{kind}' needs defects from at least {UNITS_FOR_A_KIND} units."
            )
