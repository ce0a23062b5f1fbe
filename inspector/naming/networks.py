"""The auto-encoder with a classifier on its latent, as an MLP or a CNN, plain or variational."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal, Self

import torch
from pydantic import Field
from torch import Generator, Tensor, nn
from torch.nn import functional

from inspector.domain.value import Value

IMAGE_SIDE = 32
_HIDDEN_LAYERS = 4
_DROPOUT = 0.1
_KL_WEIGHT = 0.001


class Architecture(Value):
    """An MLP takes rows of `inputs` numbers; a CNN, 32×32 images of as many channels, 0 to 1."""

    inputs: int = Field(ge=1)
    classes: int = Field(ge=1)
    body: Literal["mlp", "cnn"] = "mlp"
    variational: bool = False
    width: int = Field(default=512, ge=1)  # Of the hidden layers, or of the first convolution
    latent: int = Field(default=128, ge=1)

    @property
    def input_shape(self) -> tuple[int, ...]:
        return (self.inputs, IMAGE_SIDE, IMAGE_SIDE) if self.body == "cnn" else (self.inputs,)


class Network(nn.Module):
    """It draws random numbers only from the generator that it is handed, and none without one."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        inputs, width, latent = architecture.inputs, architecture.width, architecture.latent
        code = 2 * latent if architecture.variational else latent
        with torch.device("meta"):  # Elsewhere, layers would draw from the global generator.
            if architecture.body == "mlp":
                self.encoder, self.decoder = _mlp(inputs, width, code), _mlp(latent, width, inputs)
            else:
                self.encoder = _image_encoder(inputs, width, code)
                self.decoder = _image_decoder(latent, width, inputs)
            self.classifier = nn.Linear(latent, architecture.classes)

    @classmethod
    def untrained(cls, architecture: Architecture, seed: int) -> Self:
        network, random = cls(architecture).to_empty(device="cpu"), Generator().manual_seed(seed)
        for layer in network.modules():
            if isinstance(layer, nn.BatchNorm2d):
                layer.reset_parameters()
            elif isinstance(layer, nn.Linear | nn.Conv2d):
                bound = 1 / math.sqrt(layer.weight[0].numel())
                for parameter in layer.parameters():
                    nn.init.uniform_(parameter, -bound, bound, random)
        return network

    @classmethod
    def holding(cls, architecture: Architecture, weights: Mapping[str, Tensor]) -> Self:
        """Around these very tensors, not copies."""
        network = cls(architecture)
        network.load_state_dict(weights, assign=True)
        return network.eval()

    def encode(self, inputs: Tensor, random: Generator | None = None) -> tuple[Tensor, Tensor]:
        """The latent, and its weighted divergence from the prior."""
        code = _through(self.encoder, inputs, random).float()
        if not self.architecture.variational:
            return code, code.new_zeros(())
        mean, log_variance = code.chunk(2, dim=1)
        divergence = (mean.square() + log_variance.exp() - 1 - log_variance).sum(1).mean() / 2
        if random:
            noise = torch.randn(mean.shape, generator=random, device=mean.device)
            mean = mean + noise * (log_variance / 2).exp()
        return mean, _KL_WEIGHT * divergence

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Each input's mean squared reconstruction error, and its class logits."""
        latent, _ = self.encode(inputs)
        rebuilt = self.decoder(latent)
        rebuilt = rebuilt.sigmoid() if self.architecture.body == "cnn" else rebuilt
        return (rebuilt - inputs).square().flatten(1).mean(1), self.classifier(latent)

    def loss(self, inputs: Tensor, labels: Tensor, random: Generator) -> Tensor:
        latent, divergence = self.encode(inputs, random)
        rebuilt = _through(self.decoder, latent, random).float()
        if self.architecture.body == "cnn":
            error = functional.binary_cross_entropy_with_logits(rebuilt, inputs)
        else:
            error = functional.mse_loss(rebuilt, inputs)
        return functional.cross_entropy(self.classifier(latent), labels) + error + divergence


class _Hidden(nn.Linear):
    """A layer that dropout follows."""


class _DoubledConvolution(nn.Conv2d):
    """Nearest-neighbour doubling and then the 3×3 convolution, with no doubled map in between.

    Taps that would read the same pixel are summed first, which leaves 4 products in 9.
    """

    def forward(self, maps: Tensor) -> Tensor:
        taps = functional.pad(self.weight.transpose(0, 1).flip(2, 3), (1, 1, 1, 1))
        taps = taps[:, :, 1:] + taps[:, :, :-1]
        taps = taps[..., 1:] + taps[..., :-1]
        return functional.conv_transpose2d(maps, taps, stride=2, padding=1)


def _through(layers: nn.Sequential, values: Tensor, random: Generator | None) -> Tensor:
    for layer in layers:
        values = layer(values)
        if random and isinstance(layer, _Hidden):
            kept = torch.rand(values.shape, generator=random, device=values.device) >= _DROPOUT
            values = values * kept / (1 - _DROPOUT)
    return values


def _mlp(inputs: int, width: int, outputs: int) -> nn.Sequential:
    sizes = pairwise([inputs, *[width] * _HIDDEN_LAYERS])
    hidden = (layer for size in sizes for layer in (_Hidden(*size), nn.ReLU()))
    return nn.Sequential(*hidden, nn.Linear(width, outputs))


def _convolution(kind: type[nn.Conv2d], inputs: int, outputs: int, stride: int) -> list[nn.Module]:
    convolution = kind(inputs, outputs, 3, stride, padding=1, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]


def _image_encoder(channels: int, width: int, outputs: int) -> nn.Sequential:
    sizes = pairwise([channels, width, 2 * width, 4 * width, 8 * width])
    stages = (layer for size in sizes for layer in _convolution(nn.Conv2d, *size, stride=2))
    return nn.Sequential(*stages, nn.Flatten(), nn.Linear(8 * width * 2 * 2, outputs))


def _image_decoder(latent: int, width: int, channels: int) -> nn.Sequential:
    sizes = pairwise([8 * width, 4 * width, 2 * width, width, width])
    return nn.Sequential(
        nn.Linear(latent, 8 * width * 2 * 2),
        nn.Unflatten(1, (8 * width, 2, 2)),
        *(layer for size in sizes for layer in _convolution(_DoubledConvolution, *size, stride=1)),
        nn.Conv2d(width, channels, 3, padding=1),
    )
