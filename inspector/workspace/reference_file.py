"""One level's flat field and spreads, as safetensors."""

import numpy as np
from safetensors.numpy import load, save

from inspector.detection.flat_field import FlatField
from inspector.detection.surroundings import Orientation
from inspector.detection.tones import Allowance
from inspector.grading.surface import Reference

_SPREAD = "spread."


def encode_reference(reference: Reference) -> bytes:
    flat, orientation = reference.flat, reference.orientation
    # In logs, since float16 is too coarse near 1.
    planes = {"panel": flat.panel, "camera": flat.camera}
    planes |= {_SPREAD + name: spread for name, spread in reference.spreads.items()}
    return save(
        {name: np.log(plane).astype(np.float16) for name, plane in planes.items()}
        | {"tones.amplitudes": flat.tones.amplitudes, "tones.count": np.array(flat.tones.count)}
        | {f"marks.{name}": values for name, values in vars(orientation).items()}
    )


def decode_reference(data: bytes) -> Reference:
    arrays = load(data)
    planes = {n: np.exp(a, dtype=np.float32) for n, a in arrays.items() if a.dtype == np.float16}
    tones = Allowance(arrays["tones.amplitudes"], int(arrays["tones.count"]))
    return Reference(
        FlatField(planes.pop("panel"), planes.pop("camera"), tones),
        Orientation(*(arrays[f"marks.{name}"] for name in ("places", "upright", "turned"))),
        {name.removeprefix(_SPREAD): spread for name, spread in planes.items()},
    )
