import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from inspector import InspectorError
from inspector.imaging.pixel_formats import FORMATS, decode_frame

MONO = ["Mono8", "Mono10", "Mono12", "Mono14", "Mono16", "Mono10p", "Mono12p", "Mono14p"]
MONO += ["Mono10Packed", "Mono12Packed"]
COLOUR = [name for name in FORMATS if name.startswith(("RGB", "BGR"))]
BAYER = [f"Bayer{order}{name[4:]}" for order in ("RG", "GR", "GB", "BG") for name in MONO]


def parts(name):
    colours, depth, suffix = re.fullmatch(r"(\D+)(\d+)(\D*)", name).groups()
    return colours, int(depth), suffix


def bits(value, first, count):
    return [int(value) >> place & 1 for place in range(first, first + count)]


def pack_line(values, name):
    """Bit by bit, lowest first, as the standards draw it."""
    colours, depth, suffix = parts(name)
    stream = []
    for index, value in enumerate(values):
        if suffix == "p":
            stream += bits(value, 0, depth)
        elif suffix == "Packed" and colours.startswith(("Mono", "Bayer")):
            high, low = bits(value, depth - 8, 8), bits(value, 0, depth - 8) + [0] * (12 - depth)
            stream += low + high if index % 2 else high + low
        else:
            stream += bits(value, 0, 8 if depth == 8 else 16)
    return [
        sum(bit << place for place, bit in enumerate(stream[start : start + 8]))
        for start in range(0, len(stream), 8)
    ]


def pack(picture, name, padding=0):
    lines = picture.reshape(len(picture) if padding else 1, -1)
    return np.array(
        [byte for line in lines for byte in pack_line(line, name) + [0xEE] * padding], "B"
    )


def pictures(name, *channels):
    shapes = st.tuples(st.integers(1, 5), st.integers(1, 9), *map(st.just, channels))
    depth = parts(name)[1]
    return arrays("B" if depth == 8 else "H", shapes, elements=st.integers(0, 2**depth - 1))


def decoded(picture, name, padding=0):
    pixels, depth = decode_frame(pack(picture, name, padding), name, *picture.shape[1::-1], padding)
    assert (depth, pixels.dtype) == (parts(name)[1], np.uint8 if depth == 8 else np.uint16)
    assert pixels.flags.c_contiguous
    assert pixels.flags.writeable
    return pixels


@pytest.mark.parametrize("name", MONO)
@settings(max_examples=40, deadline=None)
@given(data=st.data(), padding=st.integers(0, 3))
def test_gray_comes_back_as_it_was_packed(name, data, padding):
    picture = data.draw(pictures(name))
    assert np.array_equal(decoded(picture, name, padding), picture)


@pytest.mark.parametrize("name", COLOUR)
@settings(max_examples=6, deadline=None)
@given(data=st.data(), padding=st.integers(0, 3))
def test_colour_comes_back_as_rgb(name, data, padding):
    channels = parts(name)[0]
    picture = data.draw(pictures(name, len(channels)))
    rgb = picture[..., [channels.index(channel) for channel in "RGB"]]
    assert np.array_equal(decoded(picture, name, padding), rgb)


@pytest.mark.parametrize("name", BAYER)
def test_bayer_keeps_red_and_blue_in_their_places(name):
    colours, depth, _ = parts(name)
    colour = {"R": 2**depth - 3, "G": 2 ** (depth - 1) + 1, "B": 7}
    cell = {"RG": "RGGB", "GR": "GRBG", "GB": "GBRG", "BG": "BGGR"}[colours[-2:]]
    mosaic = np.tile(np.reshape([colour[each] for each in cell], (2, 2)), (3, 4))
    assert np.array_equal(decoded(mosaic, name, 1), np.tile(list(colour.values()), (6, 8, 1)))


@pytest.mark.parametrize(
    ("name", "sent", "values"),
    [
        ("Mono12", "bc0a 2301", [0xABC, 0x123]),
        ("Mono12p", "bc3a12", [0xABC, 0x123]),
        ("Mono12Packed", "ab3c12", [0xABC, 0x123]),
        ("Mono10Packed", "ff1280", [0x3FE, 0x201]),
        ("Mono10p", "ff03100080", [0x3FF, 0, 1, 0x200]),
        ("Mono14p", "ff3f0010000080", [0x3FFF, 0, 1, 0x2000]),
    ],
)
def test_known_bytes(name, sent, values):
    data = np.array(list(bytes.fromhex(sent)), np.uint8)
    assert decode_frame(data, name, len(values), 1)[0].tolist() == [values]


def test_big_endian_values_are_swapped():
    pixels, _ = decode_frame(np.array([0x0A, 0xBC], np.uint8), "Mono12", 1, 1, big_endian=True)
    assert (pixels.tolist(), pixels.dtype) == ([[0xABC]], np.uint16)


def test_what_follows_the_picture_is_ignored_and_the_last_padding_may_be_missing():
    data = np.arange(9, dtype=np.uint8)
    assert decode_frame(data, "Mono8", 2, 2)[0].tolist() == [[0, 1], [2, 3]]
    assert decode_frame(data[:5], "Mono8", 2, 2, padding=1)[0].tolist() == [[0, 1], [3, 4]]


@pytest.mark.parametrize("name", [*MONO, "RGB8", "BayerRG12p"])
def test_a_frame_that_lacks_a_byte_is_refused(name):
    data = pack(np.zeros((4, 4, 3) if name == "RGB8" else (4, 4), int), name)
    with pytest.raises(InspectorError, match=f"{len(data) - 1} bytes.*takes {len(data)}"):
        decode_frame(data[:-1], name, 4, 4)


@pytest.mark.parametrize("name", ["YUV422_8", "Mono8s", "Mono4p", "RGB8_Planar", "RGB10p32"])
def test_other_formats_are_refused_by_name(name):
    with pytest.raises(InspectorError, match=f"{name} is not supported"):
        decode_frame(np.zeros(64, np.uint8), name, 2, 2)


def test_values_beyond_the_depth_are_refused():
    with pytest.raises(InspectorError, match="beyond the 12 bits"):
        decode_frame(np.array([0, 0x10], np.uint8), "Mono12", 1, 1)


def test_an_empty_frame_is_refused():
    with pytest.raises(InspectorError, match="empty frame"):
        decode_frame(np.zeros(4, np.uint8), "Mono8", 4, 0)
