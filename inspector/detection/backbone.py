"""A frozen timm network, cut at a block, that turns an image into patch embeddings."""

import copy
import logging
import math
from collections.abc import Callable
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import timm
import torch
from timm.models import ResNet, VisionTransformer
from timm.models.eva import Eva
from torch import Tensor
from torch.nn import functional

from inspector.detection.distances import snap_to_grid
from inspector.detection.hardware import (
    PLAIN_PATH,
    ComputePath,
    Recorded,
    best_device,
    list_compute_paths,
    summarize_error,
)
from inspector.detection.integers import use_integers
from inspector.detection.weights import locate_weights
from inspector.domain.errors import InspectorError
from inspector.domain.preset import Preset
from inspector.imaging.pixels import Thumbnail

_GRID_SIDE = 28
_AVERAGED_SHARE = 0.4  # Blocks 8 to 12 of 12
_RESNET_STAGES = 4
_RESNET_STRIDE = 8
# Mean distance from the plain path's unit-length embeddings. Rounding alone gives under 0.06.
_MAX_PATH_ERROR = 0.15

_Forward = Callable[[Tensor], Tensor]


def identity_of(preset: Preset, weights_sha256: str) -> tuple[object, ...]:
    """What embeddings depend on."""
    return weights_sha256, preset.block, preset.averaged_blocks, preset.input_size


class Backbone:
    """Threads can share it.

    It runs on the fastest compute path that agrees with float32 on the CPU. `rejected_paths`
    says why each faster one is not used.
    """

    def __init__(self, preset: Preset, dtype: torch.dtype | None = None, sha256: str = "") -> None:
        weights = locate_weights(preset, sha256)
        self.checksum = weights.sha256
        with torch.device("meta"):
            outline = timm.create_model(preset.backbone)
        self._is_resnet = isinstance(outline, ResNet)
        self.block, averaged = _blocks(outline, preset)
        self.input_size = _input_size(outline, preset)
        self.preset = preset.changed(
            block=self.block, averaged_blocks=averaged, input_size=self.input_size
        )
        self.identity = identity_of(self.preset, self.checksum)
        # The paper joins a ResNet's stage with the one before it.
        first, last = (
            (self.block - 1, self.block + 1)
            if self._is_resnet
            else (self.block - averaged, self.block)
        )
        self._taps = list(range(first, last))
        network = self._load(preset.backbone, weights.path)
        network.prune_intermediate_layers(self._taps)
        self.rejected_paths: dict[ComputePath, str] = {}
        self.path, self._run = self._select_path(network.eval().requires_grad_(False), dtype)
        self.device, self.precision = self.path.device, self.path.precision

    @property
    def arithmetic(self) -> str:
        """What rounding depends on. In a low precision, another PyTorch rounds another way."""
        return f"{self.device.type}/{self.precision}/{torch.__version__}"

    def _select_path(self, network: Any, dtype: torch.dtype | None) -> tuple[ComputePath, _Forward]:
        plain = self._build_forward(network, PLAIN_PATH)
        paths = [*takewhile(lambda path: path != PLAIN_PATH, list_compute_paths(dtype))]
        image = _make_check_image(self.input_size)
        expected = cache(lambda: plain(image))
        for path in paths:
            try:
                forward = self._build_forward(copy.deepcopy(network), path)
                error = float((forward(image).cpu() - expected()).norm(dim=1).mean())
                if error <= _MAX_PATH_ERROR:
                    return path, forward
                reason = f"its embeddings are {error:.2f} from float32's, limit {_MAX_PATH_ERROR}"
            except Exception as exception:  # Drivers and kernels share no exception type.
                reason = summarize_error(exception)
            logging.getLogger(__name__).warning("The backbone does not use %s: %s", path, reason)
            self.rejected_paths[path] = reason
        return PLAIN_PATH, plain

    def _build_forward(self, network: Any, path: ComputePath) -> _Forward:
        """Convert `network` in place. The result takes an image on the CPU."""
        device = path.device
        dtype = path.precision if path.precision.is_floating_point else torch.float32
        if device.type == "cpu" and dtype == torch.bfloat16:
            # PyTorch's fused attention gains nothing from bfloat16 on a CPU; plain products do.
            for layer in network.modules():
                if hasattr(layer, "fused_attn"):
                    layer.fused_attn = False
        network.to(device, dtype)
        if path.precision == torch.int8 and isinstance(network, VisionTransformer):
            # On a plain image, rounding in the first block alone does as much harm as in the rest.
            for block in network.blocks[1:]:
                use_integers(block)
        mean, deviation = (
            torch.tensor(network.pretrained_cfg[key], device=device) for key in ("mean", "std")
        )

        def forward(image: Tensor) -> Tensor:
            return self._forward(network, ((image.to(device) - mean) / deviation).to(dtype))

        if not path.uses_graph:
            return forward
        if rope := getattr(network, "rope", None):
            # DINOv3 works its positions out on the host, which a graph cannot record.
            rope.get_embed = cache(rope.get_embed)
        return Recorded(forward, torch.zeros(self.input_size, self.input_size, 3, device=device))

    def _load(self, name: str, weights: Path) -> Any:
        options: dict[str, Any] = {} if self._is_resnet else {"img_size": self.input_size}
        source = {"file": str(weights), "custom_load": False}
        try:
            return timm.create_model(
                name, pretrained=True, pretrained_cfg_overlay=source, num_classes=0, **options
            )
        except Exception as error:  # Each file format fails in its own way.
            raise InspectorError(f"{weights} does not hold weights for {name}.") from error

    def embed(self, thumbnail: Thumbnail) -> Tensor:
        """One unit-length row for each patch, row by row over a square grid."""
        embeddings = self._run(torch.from_numpy(thumbnail))
        if not math.isfinite(embeddings.sum()):
            raise InspectorError("The backbone gave NaN for this image.")
        return embeddings.to(best_device())  # The bank's device, also after a fallback to the CPU

    @torch.no_grad()
    def _forward(self, network: Any, normalized_image: Tensor) -> Tensor:
        maps = network.forward_intermediates(
            normalized_image.permute(2, 0, 1)[None],
            indices=self._taps,
            norm=True,
            stop_early=True,
            intermediates_only=True,
            **({} if self._is_resnet else {"output_fmt": "NLC"}),
        )
        if self._is_resnet:
            return snap_to_grid(_join_stages(maps)[0].flatten(1).T.contiguous())
        return snap_to_grid(functional.normalize(torch.cat(maps).float(), dim=2).sum(dim=0))


def _make_check_image(side: int) -> Tensor:
    """Return a fixed RGB image of smooth texture, with values from 0 to 1."""
    coarse = torch.rand(1, 3, 24, 24, generator=torch.Generator().manual_seed(0))
    return functional.interpolate(coarse, side, mode="bilinear")[0].permute(1, 2, 0).contiguous()


def _blocks(network: torch.nn.Module, preset: Preset) -> tuple[int, int]:
    """The last block, and how many are averaged."""
    depth, _ = _depth_and_stride(network, preset.backbone)
    is_resnet = isinstance(network, ResNet)
    averaged = preset.averaged_blocks or (1 if is_resnet else math.ceil(depth * _AVERAGED_SHARE))
    block = preset.block or (depth if averaged > 1 else max(1, depth * 3 // 4))
    if block > depth:
        raise InspectorError(f"{preset.backbone} has {depth} blocks, so no block {block}.")
    if averaged > (most := 1 if is_resnet else block):
        raise InspectorError(f"At most {most} of the blocks can be averaged, not {averaged}.")
    return block, averaged


def _input_size(network: torch.nn.Module, preset: Preset) -> int:
    _, stride = _depth_and_stride(network, preset.backbone)
    size = preset.input_size or _GRID_SIDE * stride
    if size % stride:
        raise InspectorError(f"The input size of {preset.backbone} must be a multiple of {stride}.")
    return size


def _depth_and_stride(network: torch.nn.Module, name: str) -> tuple[int, int]:
    if isinstance(network, ResNet):
        return _RESNET_STAGES, _RESNET_STRIDE
    if isinstance(network, VisionTransformer | Eva):
        return len(network.blocks), int(network.patch_embed.feat_ratio())  # type: ignore[arg-type]
    raise InspectorError(f"{name} is neither a ViT nor a ResNet.")


def _join_stages(maps: list[Tensor]) -> Tensor:
    fine, coarse = (functional.avg_pool2d(stage.float(), 3, 1, 1) for stage in maps)
    return torch.cat([fine, functional.interpolate(coarse, fine.shape[2:], mode="bilinear")], 1)
