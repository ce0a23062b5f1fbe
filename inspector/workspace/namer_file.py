"""A product's namer, as safetensors."""

import torch
from safetensors.torch import load, save

from inspector.naming.namer import Curriculum, Namer

_CURRICULUM = "curriculum"  # Its JSON, as bytes


def encode_namer(namer: Namer) -> bytes:
    described = list(namer.curriculum.model_dump_json().encode())
    return save(namer.tensors() | {_CURRICULUM: torch.tensor(described, dtype=torch.uint8)})


def decode_namer(data: bytes) -> Namer:
    tensors = load(data)
    curriculum = Curriculum.model_validate_json(bytes(tensors.pop(_CURRICULUM).tolist()))
    return Namer.restored(curriculum, tensors)
