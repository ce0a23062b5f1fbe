"""What parent and child say to each other: one line of JSON for each request and each answer."""

import json
from dataclasses import dataclass
from typing import IO, Any

# Python or a site hook may print before the child has made its pipe private.
_MARK = b"\x1einspector "

PACKET_HINT = "check the cable, the packet size and the bandwidth"


@dataclass(frozen=True)
class FrameHeader:
    """Describes the bytes in the frame memory."""

    size: int
    pixel_format: str
    width: int
    height: int
    padding: int
    big_endian: bool


def send(pipe: IO[bytes], **message: Any) -> None:
    pipe.write(_MARK + json.dumps(message).encode() + b"\n")
    pipe.flush()


def receive(pipe: IO[bytes]) -> dict[str, Any] | None:
    """None once the other side has gone."""
    for line in pipe:
        if _MARK in line and line.endswith(b"\n"):
            return dict(json.loads(line.partition(_MARK)[2]))
    return None
