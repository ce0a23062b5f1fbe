"""Adam over some of a network's weights."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import torch
from pydantic import Field
from torch import Generator, Tensor

from inspector.domain.value import Value


class Schedule(Value):
    epochs: int = Field(ge=1)
    retraining_epochs: int = Field(ge=0)
    batch: int = Field(ge=1)
    rate: float = Field(gt=0)
    bfloat16: bool = False  # For products only; weights and losses stay in float32


@dataclass(frozen=True)
class Examples:
    inputs: Tensor
    labels: Tensor
    mirrored: Tensor | None = None  # Each stands in for its input in half of the epochs

    def where(self, chosen: Tensor) -> Examples:
        mirrored = None if self.mirrored is None else self.mirrored[chosen]
        return Examples(self.inputs[chosen], self.labels[chosen], mirrored)

    def batches(self, size: int, random: Generator) -> Iterable[tuple[Tensor, Tensor]]:
        """One shuffled epoch, in batches of nearly one size, so that none is a noisy remnant."""
        count, inputs = len(self.labels), self.inputs
        if self.mirrored is not None:
            shape = (count, *[1] * (inputs.ndim - 1))
            heads = torch.rand(shape, generator=random, device=inputs.device) < 0.5
            inputs = torch.where(heads, self.mirrored, inputs)
        order = torch.randperm(count, generator=random, device=inputs.device)
        steps = -(-count // size)
        shuffled = (values[order].tensor_split(steps) for values in (inputs, self.labels))
        return zip(*shuffled, strict=True)


def fit(
    loss: Callable[[Tensor, Tensor, Generator], Tensor],
    trainable: Mapping[Tensor, Tensor | None],
    examples: Examples,
    epochs: Iterable[object],
    schedule: Schedule,
    random: Generator,
) -> None:
    """Train each parameter where its mask is true, or all over where it has none.

    Adam starts afresh, so a weight whose gradient is always zero does not move by one bit.
    """
    parameters = list(trainable)
    optimiser = torch.optim.Adam(parameters, schedule.rate, fused=True)
    masks = {weight: mask.float() for weight, mask in trainable.items() if mask is not None}
    for _ in epochs:
        for inputs, labels in examples.batches(schedule.batch, random):
            with torch.autocast(inputs.device.type, torch.bfloat16, enabled=schedule.bfloat16):
                value = loss(inputs, labels, random)
            optimiser.zero_grad()
            value.backward(inputs=parameters)
            for weight, mask in masks.items():
                assert weight.grad is not None
                weight.grad.mul_(mask)
            optimiser.step()
