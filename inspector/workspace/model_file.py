"""A model version's tensors, as safetensors."""

import torch
from safetensors.torch import load, save

from inspector.detection.entries import Entries
from inspector.detection.memory import Memory
from inspector.grading.model import Model
from inspector.workspace.database import Version


def encode_model(model: Model) -> bytes:
    banks = {"coreset": model.memory.shared}
    banks |= {f"reserve.{task}": entries for task, entries in model.memory.reserves.items()}
    tensors = {f"centre.{task}": centre for task, centre in model.centres.items()}
    for name, entries in banks.items():
        tensors |= {f"{name}.vectors": entries.vectors.half(), f"{name}.keys": entries.keys}
    return save(tensors)


def decode_model(data: bytes, version: Version, device: torch.device) -> Model:
    tensors = {name: tensor.to(device) for name, tensor in load(data).items()}

    def entries(name: str) -> Entries:
        return Entries(tensors[f"{name}.vectors"].float(), tensors[f"{name}.keys"])

    manifest = version.manifest
    tasks = [task.id for recipe in manifest.products.values() for task in recipe.tasks]
    reserves = {task: entries(f"reserve.{task}") for task in tasks if manifest.preset.reserve_size}
    centres = {task: tensors[f"centre.{task}"] for task in tasks}
    return Model(manifest, Memory(entries("coreset"), reserves), centres, version.number)
