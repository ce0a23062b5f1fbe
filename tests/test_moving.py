"""A product on its way to another station."""

import json
from dataclasses import replace

import numpy as np
import pytest

from inspector import InspectorError, Preset, Station, Verdict
from inspector.devices.simulator import PATTERN
from inspector.domain.geometry import Box, Geometry
from inspector.domain.layout import Layout
from inspector.imaging.decoding import write_image
from inspector.station import settling
from tests.panels import painted, panel, save
from tests.pictures import TWO_LEVELS, part, write_parts
from tests.test_backup import repack

TINY = Preset(input_size=70, coreset_size=300, reserve_size=128)


@pytest.fixture
def exported(station, tmp_path):
    station.export_product("washer", file := tmp_path / "washer.zip")
    return file


def in_dim_light(seed, stain=None):
    return (part("washer", seed, stain) * 0.6).astype(np.uint8)


def test_a_part_passes_only_once_it_is_taught_here(run, station, images, tmp_path):
    station.keep_bad("washer", write_parts(tmp_path / "bad", "washer", [200], (60, 96)))
    write_parts(tmp_path / "kinds" / "stain", "washer", range(201, 204), (60, 96))
    station.teach_kinds("washer", tmp_path / "kinds")
    station.configure("washer", thresholds={"part": 0.95}, exposure_us=900)
    file, workspace = tmp_path / "washer.zip", station.workspace.folder
    assert run("export", file, "-w", workspace, "--product", "washer")[0] == 0
    assert "already a product" in run("import", file, "-w", workspace)[2]

    other = Station(tmp_path / "other", TINY)
    assert "imported" in other.import_product(file, name="ring").recipe.provisional
    assert other.inspect("ring", part("washer", 100)).verdict is Verdict.REVIEW
    with pytest.raises(InspectorError, match="give 0 for"):
        other.teach("ring", images / "washers", accept=True)
    with pytest.raises(InspectorError, match=r"24 of 24 units .* another product"):
        other.teach("ring", images / "plates")
    assert all(entry.file.startswith("imported/") for entry in other.taught_images("ring"))
    for seed in range(400, 422):
        write_image(tmp_path / "own" / f"{seed}.png", in_dim_light(seed))
    ring = other.teach("ring", tmp_path / "own").recipe
    assert (ring.units, ring.tasks[0].threshold, ring.capture.camera.exposure_us) == (22, 0.95, 900)
    assert (list(ring.known_bad.values()), ring.kinds.counts) == ([True], {"stain": 3})
    frames = in_dim_light(100), in_dim_light(100, (60, 96)), part("washer", 100)
    assert [other.inspect("ring", frame).verdict for frame in frames] == ["PASS", "FAIL", "FAIL"]


def test_a_panel_gets_its_own_flat_field_and_its_mask_follows_it(tmp_path):
    look = replace(TWO_LEVELS, size=(306, 256))

    def seen_here(simulated):
        shots = (replace(s, pixels=np.roll(s.pixels, 8, axis=0)) for s in simulated.unit.shots)
        return replace(simulated, unit=replace(simulated.unit, shots=tuple(shots)))

    first, other = Station(tmp_path / "first", TINY), Station(tmp_path / "other", TINY)
    save(tmp_path / "there", [panel(seed=seed, look=look) for seed in range(5)])
    active = first.teach("panel", tmp_path / "there", pattern=PATTERN).recipe.geometry.active
    first.configure("panel", masks=[(active.x + 40, active.y + 40, 20, 20)], mm_per_pixel=0.64)
    first.export_product("panel", tmp_path / "panel.zip")
    imported = other.import_product(tmp_path / "panel.zip").recipe
    save(tmp_path / "here", [seen_here(panel(seed=seed, look=look)) for seed in range(10, 34)])
    own = other.teach("panel", tmp_path / "here", pattern=PATTERN).recipe
    assert own.surfaces["white"].sha256 != imported.surfaces["white"].sha256
    assert own.layout.masks[0].y - own.geometry.active.y == pytest.approx(40, abs=1)
    assert own.layout.masks[0].y > imported.layout.masks[0].y + 3
    for x, verdict in ((50, Verdict.PASS), (120, Verdict.FAIL)):
        unit = seen_here(painted(panel(seed=50, look=look), (x, 50, 6))).unit
        assert other.inspect("panel", unit).verdict is verdict


def test_a_scale_is_not_carried_to_another_magnification():
    boxes = Box(x=0, y=0, width=500, height=300), Box(x=0, y=0, width=450, height=270)
    there, here = (Geometry(active=box, outline=box) for box in boxes)
    with pytest.raises(InspectorError, match="450×270 px here and was 500×300: clear its scale"):
        settling._moved("panel", Layout(mm_per_pixel=0.3), there, here)


def swap_images(members):
    first, second, *_ = (name for name in members if name.startswith("images/"))
    members[second] = members[first]


def change_an_entry(**fields):
    def change(members):
        product = json.loads(members["product.json"])
        product["log"][-1] |= fields
        members["product.json"] = json.dumps(product).encode()

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (swap_images, "not the image that was taught"),
        (change_an_entry(suffix="/../../out.png"), "does not describe"),
        (change_an_entry(level="other"), "does not describe"),
        (change_an_entry(digest="../out"), "damaged"),
    ],
)
def test_a_spoilt_file_changes_nothing(station, exported, change, cause):
    repack(exported, change)
    with pytest.raises(InspectorError, match=cause):
        station.import_product(exported, name="ring")
    assert (list(station.products), len(list(station.workspace.images.iterdir()))) == (
        ["washer"],
        24,
    )


def test_a_product_is_not_taken_for_a_backup(exported, tmp_path):
    with pytest.raises(InspectorError, match="is an exported product, not a backup"):
        Station.restore(exported, tmp_path / "new")
