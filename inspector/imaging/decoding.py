"""Image files to pixels."""

import io
import math
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageSequence
from PIL import TiffImagePlugin as tiff  # noqa: N813
from PIL.MpoImagePlugin import MpoImageFile

from inspector.domain.errors import InspectorError
from inspector.domain.shots import Pixels
from inspector.imaging.pixels import Plane, checked

# Listed with the images, so that such a unit is an ERROR instead of being skipped.
_UNSUPPORTED_SUFFIXES = {
    *(".arw", ".cr2", ".cr3", ".dcm", ".dng", ".exr", ".hdr", ".heic", ".heif", ".jpf", ".jpx"),
    *(".jxl", ".jxr", ".nef", ".pcx", ".pfm", ".psd", ".qoi", ".raw", ".tga"),
}
IMAGE_SUFFIXES = _UNSUPPORTED_SUFFIXES | {
    *(".apng", ".avif", ".bmp", ".dib", ".gif", ".j2k", ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg"),
    *(".mpo", ".pbm", ".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp"),
}
MOST_PIXELS = 200_000_000
_WHITE_IS_ZERO, _SEPARATE_PLANES = 0, 2

# MOST_PIXELS replaces Pillow's lower limit.
Image.MAX_IMAGE_PIXELS = None
# It knows the header of 16-bit white-is-zero only when that is little-endian.
tiff.OPEN_INFO[tiff.MM, _WHITE_IS_ZERO, (1,), 1, (16,), ()] = ("I;16B", "I;16B")
# Both libraries grumble about a damaged file, which gets one clear error below.
warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def read_image(path: Path, name: str, *, is_stored: bool = False) -> tuple[Pixels, bytes]:
    """The pixels, and the bytes they came from. Errors call the file `name`.

    A file with several frames is refused, unless it `is_stored` as a taught image, which is then
    its first frame.
    """
    if path.suffix.lower() in _UNSUPPORTED_SUFFIXES:
        raise InspectorError(f"{name} is in an unsupported format: save it as PNG or TIFF.")
    try:
        with path.open("rb") as file:
            header = _header(file, name)
            if not is_stored and _has_several_frames(header, name):
                raise InspectorError(
                    f"{name} holds several pages or frames: save each shot as a file of its own."
                )
            file.seek(0)
            data = file.read()
    except OSError as error:
        raise InspectorError(f"{name} cannot be read: {error.strerror}.") from error
    try:
        pixels = _decoded(data, header)
    except (cv2.error, OSError, ValueError) as error:
        raise _damaged(name) from error
    if pixels is None:
        raise _damaged(name)
    return checked(pixels, name), data


def _damaged(name: str) -> InspectorError:
    return InspectorError(f"{name} is truncated, damaged or not an image.")


def _header(file: BinaryIO, name: str) -> Image.Image:
    """Refuses what is too large before the rest of the file is read."""
    try:
        header = Image.open(file)
    except (OSError, ValueError) as error:
        raise _damaged(name) from error
    width, height = header.size
    if width * height > MOST_PIXELS:
        raise InspectorError(
            f"{name} is {width}×{height}, over the limit of {MOST_PIXELS // 10**6} megapixels."
        )
    if isinstance(header, tiff.TiffImageFile):
        is_planar = header.tag_v2.get(tiff.PLANAR_CONFIGURATION) == _SEPARATE_PLANES
        if is_planar and _is_wide(header) and len(header.getbands()) > 1:  # OpenCV misreads it.
            raise InspectorError(f"{name} has a plane for each colour: save it interleaved.")
    return header


def _has_several_frames(header: Image.Image, name: str) -> bool:
    """The smaller previews and gain maps that cameras append to a JPEG do not count."""
    try:
        if not isinstance(header, MpoImageFile):
            return bool(getattr(header, "is_animated", False))
        first, *others = (frame.size for frame in ImageSequence.Iterator(header))
    except (OSError, SyntaxError, ValueError) as error:
        raise _damaged(name) from error
    return any(math.prod(size) >= math.prod(first) for size in others)


def _is_wide(header: tiff.TiffImageFile) -> bool:
    return bool(max(header.tag_v2.get(tiff.BITSPERSAMPLE, (1,))) > 8)


def _decoded(data: bytes, header: Image.Image) -> Plane | None:
    """Gray or RGB. Alpha is ignored."""
    is_inverted = False
    if isinstance(header, tiff.TiffImageFile):
        if _is_wide(header):  # OpenCV heeds white-is-zero only up to 8 bits.
            is_inverted = header.tag_v2.get(tiff.PHOTOMETRIC_INTERPRETATION) == _WHITE_IS_ZERO
        elif header.mode == "RGBA":  # OpenCV would multiply by alpha.
            return np.array(Image.open(io.BytesIO(data)).convert("RGB"))
    # OpenCV keeps 16-bit colour, which Pillow does not, and refuses a truncated buffer.
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR)
    if pixels is None:
        return None
    if pixels.ndim == 3:
        return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, dst=pixels)
    return cv2.bitwise_not(pixels) if is_inverted else pixels


def encode_image(pixels: Pixels, suffix: str) -> bytes:
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if pixels.ndim == 3 else pixels
    return cv2.imencode(suffix, bgr)[1].tobytes()


def write_image(path: Path, pixels: Pixels) -> None:
    """In the format that the suffix names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not cv2.imwrite, which hides the cause of a failure.
    path.write_bytes(encode_image(pixels, path.suffix))
