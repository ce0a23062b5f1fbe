"""A camera's bytes as pixels, by the names of the GenICam pixel format convention (PFNC)."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.domain.errors import InspectorError
from inspector.domain.shots import Pixels

Bytes = NDArray[np.uint8]


class Packing(Enum):
    NONE = auto()  # One byte or two for each value
    STREAM = auto()  # "p": values follow each other without a gap, lowest bit first
    PAIRS = auto()  # "Packed" of GigE Vision: two high bytes, with the low bits between them


@dataclass(frozen=True)
class PixelFormat:
    depth: int
    packing: Packing
    channels: int
    to_rgb: int | None  # OpenCV's code

    @property
    def stored_bits(self) -> int:
        """Of one value."""
        if self.packing is Packing.NONE:
            return 8 if self.depth == 8 else 16
        return self.depth if self.packing is Packing.STREAM else 12


# OpenCV's two-letter Bayer names start in the second row; its four-letter ones agree with PFNC.
_COLOURS = {
    "Mono": (1, None),
    "BayerRG": (1, cv2.COLOR_BayerRGGB2RGB),
    "BayerGR": (1, cv2.COLOR_BayerGRBG2RGB),
    "BayerGB": (1, cv2.COLOR_BayerGBRG2RGB),
    "BayerBG": (1, cv2.COLOR_BayerBGGR2RGB),
    "RGB": (3, None),
    "BGR": (3, cv2.COLOR_BGR2RGB),
    "RGBa": (4, cv2.COLOR_RGBA2RGB),
    "BGRa": (4, cv2.COLOR_BGRA2RGB),
}
_PACKINGS = {
    "": (Packing.NONE, (8, 10, 12, 14, 16)),
    "p": (Packing.STREAM, (10, 12, 14)),
    "Packed": (Packing.PAIRS, (10, 12)),
}
FORMATS = {
    f"{colour}{depth}{suffix}": PixelFormat(depth, packing, channels, to_rgb)
    for colour, (channels, to_rgb) in _COLOURS.items()
    for suffix, (packing, depths) in _PACKINGS.items()
    for depth in depths
    if channels == 1 or packing is not Packing.PAIRS
}
# Older cameras say "Packed" of colours that are merely interleaved.
FORMATS |= {
    f"{name}Packed": FORMATS[name.replace("A", "a")]
    for name in ("RGB8", "BGR8", "RGBA8", "BGRA8", "RGB10", "BGR10", "RGB12", "BGR12")
}


def pixel_format(name: str) -> PixelFormat:
    if name not in FORMATS:
        raise InspectorError(
            f"The pixel format {name} is not supported: choose a Mono, Bayer, RGB or BGR one "
            "of 8 to 16 bits."
        )
    return FORMATS[name]


def decode_frame(
    data: Bytes, name: str, width: int, height: int, padding: int = 0, big_endian: bool = False
) -> tuple[Pixels, int]:
    """Gray or RGB with unshifted values, and their bit depth. It may be a view of `data`.

    `padding` is the bytes after each row. Without any, packed rows may start in mid-byte.
    """
    form = pixel_format(name)
    if min(width, height) < 1:
        raise InspectorError(f"The camera sent an empty frame of {width}×{height}.")
    rows = height if padding else 1
    values = width * height * form.channels // rows
    used = math.ceil(values * form.stored_bits / 8)
    needed = rows * (used + padding) - padding
    if len(data) < needed:
        raise InspectorError(
            f"The camera sent {len(data)} bytes, but {width}×{height} in {name} takes {needed}."
        )
    lines = np.lib.stride_tricks.sliding_window_view(data[:needed], used, writeable=True)
    plane = _unpack(np.ascontiguousarray(lines[:: used + padding]), form, big_endian)[:, :values]
    # Such values would be scaled wrongly, and bright defects would vanish in the clipping.
    if form.depth < form.stored_bits and plane.max() >> form.depth:
        raise InspectorError(f"The camera sent values beyond the {form.depth} bits of {name}.")
    shape = (height, width) if form.channels == 1 else (height, width, form.channels)
    pixels = np.ascontiguousarray(plane).reshape(shape)
    if form.to_rgb is not None:
        pixels = cv2.cvtColor(pixels, form.to_rgb)
    return cast(Pixels, pixels), form.depth


def _unpack(lines: Bytes, form: PixelFormat, big_endian: bool) -> NDArray[Any]:
    """The values of each line, with some to spare where it ends inside a group."""
    if form.stored_bits == 8:
        return lines
    if form.packing is Packing.NONE:
        return lines.view(">u2" if big_endian else "<u2").astype(np.uint16, copy=False)
    group_bits = math.lcm(form.stored_bits, 8)
    if missing := -lines.shape[1] % (group_bits // 8):
        lines = np.pad(lines, ((0, 0), (0, missing)))
    groups = lines.reshape(-1, group_bits // 8)
    values = np.empty((len(groups), group_bits // form.stored_bits), np.uint16)
    read = _from_stream if form.packing is Packing.STREAM else _from_pair
    for index in range(values.shape[1]):
        values[:, index] = read(groups, index, form.depth)
    return values.reshape(len(lines), -1)


def _from_stream(groups: Bytes, index: int, depth: int) -> NDArray[Any]:
    first, skipped = divmod(index * depth, 8)
    value = groups[:, first].astype(np.uint16) >> skipped
    for byte, shift in enumerate(range(8 - skipped, depth, 8), first + 1):
        value |= groups[:, byte].astype(np.uint16) << shift
    return value & ((1 << depth) - 1)


def _from_pair(groups: Bytes, index: int, depth: int) -> NDArray[Any]:
    value = groups[:, 2 * index].astype(np.uint16) << (depth - 8)
    value |= (groups[:, 1] >> 4 * index) & (2 ** (depth - 8) - 1)
    return value
