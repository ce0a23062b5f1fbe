"""The same picture, in every lossless form."""

import io
import shutil
import struct
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from benchmarks.common import in_float32
from inspector import InspectorError, Station, Verdict
from inspector.devices.simulator import PATTERN
from inspector.domain.shots import Shot, Unit
from inspector.imaging.decoding import read_image, write_image
from inspector.imaging.pixels import bit_depth, pixel_digest, thumbnail, to_gray
from inspector.station.unit_inspection import inspect_unit
from tests.panels import panel, save
from tests.pictures import QUICK, part

STAIN = (60, 96)


def by_pillow(mode, kind, **options):
    def encode(gray):
        image, file = Image.fromarray(gray).convert(mode), io.BytesIO()
        if mode.endswith("A"):
            image.putalpha(128)
        image.save(file, kind, **options)
        return file.getvalue()

    return encode


def plain_tiff(pixels, order, photometric, planar=1):
    """Pillow writes few of these."""
    (height, width), data = pixels.shape[:2], pixels.astype(f"{order}u{pixels.itemsize}").tobytes()
    tags = {256: width, 257: height, 258: 8 * pixels.itemsize, 259: 1, 262: photometric, 273: 8}
    tags |= {277: pixels.size // (width * height), 278: height, 279: len(data), 284: planar}
    head = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(data))
    entries = b"".join(struct.pack(f"{order}HHII", tag, 4, 1, value) for tag, value in tags.items())
    return head + data + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def rgb(gray):
    return np.dstack([gray] * 3)


AT_ANY_DEPTH = {
    "gray.png": lambda gray: cv2.imencode(".png", gray)[1].tobytes(),
    "图 rgb.PNG": lambda gray: cv2.imencode(".png", rgb(gray))[1].tobytes(),
    "rgba.png": lambda gray: cv2.imencode(".png", np.dstack([gray] * 4))[1].tobytes(),
    "lzw.TIFF": lambda gray: cv2.imencode(".tif", gray)[1].tobytes(),
    "big-endian.tif": lambda gray: plain_tiff(gray, ">", 1),
    "big-endian rgb.tif": lambda gray: plain_tiff(rgb(gray), ">", 2),
    "white-is-zero.tif": lambda gray: plain_tiff(~gray, "<", 0),
    "big-endian white-is-zero.tif": lambda gray: plain_tiff(~gray, ">", 0),
}
FORMS = AT_ANY_DEPTH | {
    **{f"{mode}.png": by_pillow(mode, "PNG") for mode in ("LA", "P")},
    **{f"{mode}.BMP": by_pillow(mode, "BMP") for mode in ("L", "P", "RGB", "RGBA")},
    **{f"{m}.tif": by_pillow(m, "TIFF", compression="tiff_lzw") for m in ("LA", "P", "RGBA")},
}
# Bits, and the places that they are shifted up by.
WIDE = [(10, 0), (12, 0), (16, 0), (10, 6), (12, 4)]


def widened(pixels, bits, shift=0):
    return np.rint(pixels * ((2**bits - 1) / 255)).astype(np.uint16) << shift


def gray_washer(seed, stain=None):
    return to_gray(part("washer", seed, stain))


def taught_on(folder, form):
    for seed in range(20):
        write_image(folder / "good" / f"{seed}.png", form(gray_washer(seed)))
    station = Station(folder / "line", QUICK)
    station.teach("washer", folder / "good", kind="part")
    return station


@pytest.fixture(scope="module")
def narrow(tmp_path_factory):
    with in_float32():  # Or rounding in the backbone would blur what the depth does to a score.
        return taught_on(tmp_path_factory.mktemp("narrow"), lambda gray: gray)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("forms") / "picture"


@settings(max_examples=25)
@given(arrays(st.sampled_from([np.uint8, np.uint16]), array_shapes(min_dims=2, max_dims=2)))
def test_each_form_decodes_to_the_same_pixels(file, gray):
    for name, encode in (FORMS if gray.dtype == np.uint8 else AT_ANY_DEPTH).items():
        file.write_bytes(encode(gray))
        assert pixel_digest(read_image(file, name)[0]) == pixel_digest(gray), name


@given(arrays(np.uint8, (4, 4)), st.sampled_from(WIDE))
def test_a_bright_frame_is_scaled_alike_at_any_depth(gray, form):
    gray[0, :2] = 128, 129
    wide = widened(gray, *form)
    expected = thumbnail(gray, 4, 8)
    np.testing.assert_allclose(thumbnail(wide, 4, bit_depth(wide)), expected, atol=2**-9)


def test_wide_colour_in_planes_is_refused_rather_than_misread(file):
    file.write_bytes(plain_tiff(rgb(np.ones((4, 4), np.uint16)), "<", 2, planar=2))
    with pytest.raises(InspectorError, match="a plane for each colour"):
        read_image(file, "a")


@pytest.mark.parametrize(("stain", "verdict"), [(None, Verdict.PASS), (STAIN, Verdict.FAIL)])
def test_each_form_gets_the_same_verdict_and_score(narrow, tmp_path, stain, verdict):
    gray = gray_washer(100, stain)
    score = narrow.inspect("washer", gray).score
    for name, encode in FORMS.items():
        (tmp_path / name).write_bytes(encode(gray))
        result = narrow.inspect("washer", tmp_path / name)
        assert (result.verdict, result.score) == (verdict, score), name
    for form in WIDE:
        result = narrow.inspect("washer", widened(gray, *form))
        assert (result.verdict, result.score) == (verdict, pytest.approx(score, abs=0.05)), form


def test_a_product_taught_in_twelve_bits_takes_eight_and_more_but_never_fewer(narrow, tmp_path):
    station = taught_on(tmp_path, lambda gray: widened(gray, 12))
    for gray in (gray_washer(100), gray_washer(100, STAIN)):
        expected = narrow.inspect("washer", gray).verdict
        for pixels in (gray, widened(gray, 12), widened(gray, 16), widened(gray, 10, 6)):
            assert station.inspect("washer", pixels).verdict is expected
    # In 10 bits, it is the very frame that a quarter of the light would give.
    result = station.inspect("washer", widened(gray_washer(100), 10))
    assert (result.verdict, "too dark" in result.reason) == (Verdict.FAIL, True)


@pytest.mark.parametrize("form", WIDE)
@pytest.mark.parametrize("dimmer", [4, 16])
def test_a_dark_frame_fails_in_each_form(narrow, form, dimmer):
    result = narrow.inspect("washer", widened(gray_washer(100) // dimmer, *form))
    assert (result.verdict, "too dark" in result.reason) == (Verdict.FAIL, True)


def from_a_sensor(gray, gain):
    grain = np.random.default_rng(0).integers(0, gain, gray.shape)
    return (gray.astype(np.uint16) * gain + grain).astype(np.uint16)


def test_a_deep_file_is_not_guessed_at_until_such_files_are_taught(narrow, tmp_path):
    station = Station(shutil.copytree(narrow.workspace.folder, tmp_path / "line"))
    frames = [from_a_sensor(gray_washer(100), gain) for gain in (16, 4)]
    assert all("taught in 8 bits" in station.inspect("washer", one).reason for one in frames)
    write_image(tmp_path / "deep" / "1.png", from_a_sensor(gray_washer(50), 16))
    station.teach("washer", tmp_path / "deep")
    assert [station.inspect("washer", one).verdict for one in frames] == ["PASS", "FAIL"]


def test_a_panel_can_be_taught_its_first_deep_unit(line_station, tmp_path):
    def deep(seed):
        simulated = panel(seed=seed)
        shots = (replace(s, pixels=from_a_sensor(s.pixels, 16)) for s in simulated.unit.shots)
        return replace(simulated, unit=replace(simulated.unit, shots=tuple(shots)))

    assert line_station.inspect("panel", deep(70).unit).verdict is Verdict.ERROR
    save(tmp_path / "deep", [deep(71)])
    assert line_station.teach("panel", tmp_path / "deep", pattern=PATTERN).added == 5
    assert line_station.inspect("panel", deep(70).unit).verdict is Verdict.PASS


def test_a_product_taught_in_dim_light_fails_in_four_times_as_much(tmp_path):
    station = taught_on(tmp_path, lambda gray: from_a_sensor(gray, 4))
    for stated in (None, 12):
        shots = (Shot("a", from_a_sensor(gray_washer(100), g), depth=stated) for g in (4, 16))
        verdicts = [station.inspect("washer", Unit("a", (shot,))).verdict for shot in shots]
        assert verdicts == ["PASS", "FAIL"]


def test_one_dark_shot_of_a_deeper_unit_is_not_read_at_the_taught_depth(panel_station):
    inspection, unit = panel_station.inspection("panel"), panel().unit
    in_twelve_bits = replace(inspection, recipe=inspection.recipe.changed(bit_depth=12))
    for last_bits, passes in ((16, True), (12, False)):
        bits = [*[16] * (len(unit.shots) - 1), last_bits]
        pairs = zip(unit.shots, bits, strict=True)
        shots = tuple(replace(shot, pixels=widened(shot.pixels, n)) for shot, n in pairs)
        verdict = inspect_unit(in_twelve_bits, replace(unit, shots=shots)).verdict
        assert (verdict is Verdict.PASS) == passes


def test_a_panels_shots_share_one_depth(panel_station):
    def dim_surround(shot):
        return np.minimum(shot.pixels, 60) if shot.level == "black" else shot.pixels

    def judged(form):
        shots = tuple(replace(shot, pixels=form(dim_surround(shot))) for shot in unit.shots)
        result = panel_station.inspect("panel", replace(unit, shots=shots))
        return [(shot.verdict, shot.measures.get("brightness")) for shot in result.shots]

    unit = panel().unit
    expected = [(verdict, pytest.approx(bright, abs=0.05)) for verdict, bright in judged(np.copy)]
    for bits in (12, 16):
        assert judged(lambda pixels, bits=bits: widened(pixels, bits)) == expected
