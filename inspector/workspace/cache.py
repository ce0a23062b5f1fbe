"""What recalibration would otherwise compute again. Deleting it costs only time."""

from collections.abc import Collection
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor

from inspector.detection.hardware import best_device
from inspector.detection.observation import Observation
from inspector.detection.search import Matches
from inspector.files import write_whole

_SUFFIX = ".cached"


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._device = best_device()

    def observation(self, key: str) -> Observation | None:
        stored = self.tensors(key)
        if not stored:
            return None
        return Observation(stored["embeddings"].float(), *stored["exposure"].tolist())

    def keep_observation(self, key: str, seen: Observation) -> None:
        exposure = torch.tensor([seen.brightness, seen.contrast], dtype=torch.float64)
        self.keep_tensors(key, {"embeddings": seen.embeddings.half(), "exposure": exposure})

    def matches(self, key: str) -> dict[str, Matches]:
        stored = self.tensors(key)
        names = {name.partition("/")[0] for name in stored}
        return {name: Matches(stored[f"{name}/squared"], stored[f"{name}/keys"]) for name in names}

    def keep_matches(self, key: str, matches: dict[str, Matches]) -> None:
        tensors: dict[str, Tensor] = {}
        for name, found in matches.items():
            tensors |= {f"{name}/squared": found.squared, f"{name}/keys": found.keys}
        self.keep_tensors(key, tensors)

    def keep_only(self, keys: Collection[str]) -> None:
        for path in self._folder.glob(f"*{_SUFFIX}"):
            if path.stem not in keys:
                path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}{_SUFFIX}"

    def keep_tensors(self, key: str, tensors: dict[str, Tensor]) -> None:
        write_whole(self._path(key), save(tensors))

    def tensors(self, key: str) -> dict[str, Tensor]:
        try:
            stored = load(self._path(key).read_bytes())
        except FileNotFoundError, SafetensorError:
            return {}
        return {name: tensor.to(self._device) for name, tensor in stored.items()}
