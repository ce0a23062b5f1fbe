import io
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from inspector import InspectorError
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.image_files import list_images
from inspector.devices.path_pattern import PathPattern
from inspector.imaging.decoding import read_image, write_image
from inspector.imaging.pixels import bit_depth, thumbnail
from tests.pictures import part


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".tif"])
@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.97])
def test_a_truncated_file_is_named(tmp_path, suffix, kept):
    path = tmp_path / f"cut{suffix}"
    write_image(path, part("washer", 0))
    data = path.read_bytes()
    path.write_bytes(data[: int(len(data) * kept)])
    with pytest.raises(InspectorError, match=f"cut{suffix} is truncated"):
        read_image(path, path.name)


def test_colours_come_as_rgb(tmp_path):
    Image.new("RGB", (4, 3), (200, 100, 0)).save(tmp_path / "a.png")
    assert read_image(tmp_path / "a.png", "a")[0][0, 0].tolist() == [200, 100, 0]


def test_twelve_bits_in_a_wide_file_are_neither_clipped_nor_dark(tmp_path):
    values = np.array([[100, 300], [2000, 4095]], np.uint16)
    write_image(tmp_path / "a.png", values)
    pixels = read_image(tmp_path / "a.png", "a")[0]
    np.testing.assert_allclose(thumbnail(pixels, 2, bit_depth(pixels))[..., 0], values / 4095, 1e-6)


def test_a_huge_frame_is_refused_from_its_header(monkeypatch):
    data = bytearray(cv2.imencode(".png", np.zeros((1, 1), np.uint8))[1])
    data[16:24] = struct.pack(">II", 20_000, 20_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    reached = []

    class File(io.BytesIO):
        def read(self, *size):
            piece = super().read(*size)
            reached.append(self.tell())
            return piece

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda *_, **__: File(data + bytes(100_000)))
        with pytest.raises(InspectorError, match="20000×20000, over the limit of 200 megapixels"):
            read_image(Path("a.png"), "a")
    assert max(reached) <= len(data)


def test_a_tiff_of_several_pages_is_refused_rather_than_half_inspected(tmp_path):
    page = Image.new("L", (8, 8))
    page.save(tmp_path / "a.tif", save_all=True, append_images=[page])
    with pytest.raises(InspectorError, match="several pages"):
        read_image(tmp_path / "a.tif", "a")


@given(
    st.sampled_from(["{serial}/{level}", "{serial}_{level}", "{level}/{serial}"]),
    st.text("ab1_ .(=图", min_size=1),
    st.text("ab1 .+", min_size=1),
)
def test_a_pattern_reads_back_what_it_wrote(pattern, serial, level):
    fields = {"serial": serial, "level": level}
    assert PathPattern(pattern).read(pattern.format(**fields)) == fields


@given(st.lists(st.sampled_from(["{serial}", "{level}", *"{}*/\\_.([+a图"])), st.text("a/_.(图"))
def test_any_pattern_is_refused_or_reads_only_what_the_path_holds(parts, path):
    pattern = "".join(parts)
    try:
        fields = PathPattern(pattern).read(path)
    except InspectorError:
        return
    assert fields == PathPattern(pattern.replace("\\", "/")).read(path)
    assert all(value and value in path for value in (fields or {}).values())


@given(st.text("{}()[].+?|^$_a图"), st.text("ab1", min_size=1))
def test_the_rest_of_a_pattern_is_plain_text(text, serial):
    prefix = "".join(sorted(text, reverse=True))  # No brace closes after it has opened.
    pattern = PathPattern(prefix + "\\*\\{serial}")
    assert pattern.read(f"{prefix}/lot 1/{serial}") == {"serial": serial}
    assert pattern.read(f"{prefix}x/lot 1/{serial}") is None


@given(st.sets(st.integers(0, 10**6), min_size=1, max_size=6), st.sampled_from(["", "面板 ", "a-"]))
@settings(max_examples=20)
def test_numbered_files_come_in_the_order_of_their_numbers(tmp_path_factory, numbers, stem):
    folder = tmp_path_factory.mktemp("numbered")
    paths = [folder / f"{stem}{number}.TIF" for number in sorted(numbers)]
    for path in paths:
        path.touch()
    assert list_images(folder) == paths


@pytest.mark.parametrize("pattern", ["serial", "{sn}/{level}", "{level}{level}"])
def test_a_wrong_pattern_is_refused(pattern):
    with pytest.raises(InspectorError, match="must hold"):
        PathPattern(pattern)


def test_a_folder_is_read_in_natural_order_without_its_clutter(tmp_path):
    for name in ("10.png", "2.JPG", "._2.JPG", "Thumbs.db", ".DS_Store"):
        (tmp_path / name).touch()
    write_image(tmp_path / "$RECYCLE.BIN" / "deleted.png", part("plate", 0))
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [unit.serial for unit in FolderCamera.open(tmp_path).listing] == ["2.JPG", "10.png"]


def test_a_file_that_fits_no_pattern_is_a_fault_of_its_own(tmp_path):
    for name in ("A_white.png", "A_black.png", "stray.png"):
        write_image(tmp_path / name, part("plate", 0))
    grouped, stray = FolderCamera.open(tmp_path, "{serial}_{level}").units()
    assert [shot.level for shot in grouped.shots] == ["black", "white"]
    assert "stray.png does not fit" in stray.shots[0].fault
    with pytest.raises(InspectorError, match="No image"):
        FolderCamera.open(tmp_path, "{serial}/{level}")
