"""A producer's raw buffer. harvesters' own decoding is wrong for some formats and for padding."""

from typing import Any

from genicam import gentl
from harvesters.util.pfnc import dict_by_ints

from inspector.devices.genicam.driver.faults import RefusalError
from inspector.devices.genicam.driver.nodes import Nodes
from inspector.devices.genicam.frame_memory import FrameMemory
from inspector.devices.genicam.messages import FrameHeader

_PAYLOAD = gentl.PAYLOADTYPE_INFO_IDS
_PICTURES = (None, _PAYLOAD.PAYLOAD_TYPE_IMAGE, _PAYLOAD.PAYLOAD_TYPE_CHUNK_DATA)
# Standard codes that harvesters has no name for.
_NAMES = dict_by_ints | {
    0x010E0104: "Mono14p",
    0x010E0105: "BayerGR14p",
    0x010E0106: "BayerRG14p",
    0x010E0107: "BayerGB14p",
    0x010E0108: "BayerBG14p",
    0x01100109: "BayerGR14",
    0x0110010A: "BayerRG14",
    0x0110010B: "BayerGB14",
    0x0110010C: "BayerBG14",
}


def fact(module: Any, name: str) -> Any:
    """None if the producer does not tell: nearly all of GenTL's facts are optional."""
    try:
        return getattr(module, name)
    except gentl.GenericException:
        return None


def copy_out(buffer: Any, nodes: Nodes, memory: FrameMemory) -> FrameHeader:
    """The buffer's own word goes before the camera's settings."""
    if (payload := fact(buffer, "payload_type")) not in _PICTURES:
        raise RefusalError(f"sent a payload of GenTL type {payload}, which is not a plain image")
    delivered = fact(buffer, "delivered_image_height")
    height = fact(buffer, "height") or nodes.read("Height")
    if delivered and delivered < height:
        raise RefusalError(f"sent only {delivered} of a frame's {height} rows")
    code = fact(buffer, "pixel_format")
    start, end = fact(buffer, "image_offset") or 0, fact(buffer, "size_filled") or None
    data = memoryview(buffer.raw_buffer)[start:end]
    memory.write(data)
    return FrameHeader(
        size=len(data),
        pixel_format=_NAMES.get(code, f"0x{code:08X}") if code else nodes.read("PixelFormat"),
        width=fact(buffer, "width") or nodes.read("Width"),
        height=height,
        padding=fact(buffer, "padding_x") or 0,
        big_endian=fact(buffer, "pixel_endianness")
        == gentl.PIXELENDIANNESS_IDS.PIXELENDIANNESS_BIG,
    )
