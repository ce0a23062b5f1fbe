import json
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest

from inspector.devices.simulation.faults import FAULTS
from inspector.devices.simulation.flaws import DEFECTS, Flaw
from inspector.devices.simulation.look import LEVELS, LOOKS, Look
from inspector.devices.simulator import line_units, simulate_unit, write_panels
from inspector.domain.errors import InspectorError

SMALL = Look(size=(306, 256))
FINE = Look(size=(612, 512), bit_depth=16)  # Rounding does not hide faint changes


def frames(simulated):
    return {shot.level: shot.pixels.astype(float) for shot in simulated.unit.shots}


def with_fault(fault):
    return frames(simulate_unit("A", (1,), fault=fault, look=SMALL))


def changed_by(fault):
    good = with_fault(None)
    return [level for level, frame in with_fault(fault).items() if (frame != good[level]).any()]


def relative_change(flaw, seed, look=FINE):
    flawed, twin = (simulate_unit("A", (seed,), one, look=look) for one in (flaw, None))
    good = frames(twin)
    return flawed, {level: frame / good[level] - 1 for level, frame in frames(flawed).items()}


def test_seeds_reproduce():
    first, again, other = (
        simulate_unit("A", (seed,), Flaw("scratch"), look=SMALL) for seed in (1, 1, 2)
    )
    assert first.truth == again.truth != other.truth
    assert all(np.array_equal(frames(first)[level], frames(again)[level]) for level in LEVELS)


@pytest.mark.parametrize("kind", DEFECTS)
@pytest.mark.parametrize("seed", range(3))
def test_mask_is_where_the_pixels_differ_from_the_twin(kind, seed):
    flawed = simulate_unit("A", (seed,), Flaw(kind), look=FINE)
    twin = frames(simulate_unit("A", (seed,), look=FINE))
    changes = {level: frame - twin[level] for level, frame in frames(flawed).items()}
    assert flawed.masks.keys() == {level for level, change in changes.items() if change.any()}
    for level, mask in flawed.masks.items():
        change = np.abs(changes[level])
        assert change[mask > 0].min() > 0.1 * change.max()
        assert change[cv2.dilate(mask, np.ones((3, 3))) == 0].max() < 0.6 * change.max()


@pytest.mark.parametrize("kind", DEFECTS)
@pytest.mark.parametrize("count", [1, 2, 16])
def test_flaw_shows_with_any_number_of_levels(kind, count):
    look = replace(SMALL, levels={f"g{n}": 0.12 + 0.045 * n for n in range(count)})
    masks = simulate_unit("A", (count,), Flaw(kind), look=look).masks
    assert masks
    assert all(mask.any() for mask in masks.values())


@pytest.mark.parametrize("size", [1, 3, 10])
def test_spot_has_its_size_contrast_and_place(size):
    flawed, changes = relative_change(Flaw("spot", size, 0.1), size)
    cover, truth = changes["white"] / flawed.truth.contrast, flawed.truth
    assert abs(truth.contrast) == 0.1
    assert cover.sum() == pytest.approx(np.pi * size**2 / 4, rel=0.05)
    centre = [(axis * cover).sum() / cover.sum() for axis in np.indices(cover.shape)]
    assert centre == pytest.approx([truth.y, truth.x], abs=0.2)


@pytest.mark.parametrize("seed", range(3))
def test_thin_line_keeps_its_integrated_contrast(seed):
    flawed, changes = relative_change(Flaw("line", 1, -0.2), seed)
    change, truth = changes[next(iter(flawed.masks))], flawed.truth
    across = change[round(truth.y)].sum(), change[:, round(truth.x)].sum()
    assert max(across) == pytest.approx(-0.2, rel=0.05)


def test_corners_outline_the_ink():
    simulated = simulate_unit("A", (4,), look=FINE)
    ink = frames(simulated)["white"] - frames(simulated)["black"] > 0.3 * FINE.full_scale
    corners = (np.array(simulated.truth.corners) * 16).round().astype(np.int32)
    outlined = cv2.fillConvexPoly(np.zeros(ink.shape, np.uint8), corners, 1, shift=4)
    assert (ink != outlined).sum() < 0.01 * ink.sum()


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_products_use_their_sensor(look):
    small = replace(look, size=(look.size[0] // 4, look.size[1] // 4))
    white = simulate_unit("A", (1,), fault="saturation", look=small).unit.shots[-1].pixels
    assert white.shape == small.size[::-1]
    assert white.max() == 2**look.bit_depth - 1


def test_faults_of_lamp_and_lens():
    good = with_fault(None)
    assert with_fault("lamp_off")["white"].max() < 12
    assert (with_fault("saturation")["white"] == 255).mean() > 0.4
    assert np.diff(with_fault("blur")["white"]).max() < np.diff(good["white"]).max() / 2
    dusty = with_fault("lens_dust")
    place = np.unravel_index((good["white"] - dusty["white"]).argmax(), good["white"].shape)
    assert all(dusty[level][place] < 0.92 * good[level][place] for level in LEVELS)
    assert (dusty["white"] != good["white"]).mean() < 0.01


def test_faults_of_placement():
    assert np.median(with_fault("empty_nest")["white"][100:150]) < 20
    good, turned = with_fault(None)["white"], with_fault("upside_down")["white"]
    assert good[225:].mean() > 1.2 * good[:31].mean()
    assert turned[:31].mean() > 1.2 * turned[225:].mean()


def test_faults_of_sequence():
    good, names = with_fault(None), list(LEVELS)
    (stale,) = changed_by("stale_frame")
    assert np.array_equal(with_fault("stale_frame")[stale], good[names[names.index(stale) - 1]])
    first, second = changed_by("swapped_frames")
    assert np.array_equal(with_fault("swapped_frames")[first], good[second])
    assert np.array_equal(with_fault("swapped_frames")[second], good[first])
    assert len(with_fault("missing_frame")) == len(LEVELS) - 1
    assert len(changed_by("mid_refresh")) == 1


def test_line_takes_flaws_and_faults_in_turn():
    truths = [one.truth for one in islice(line_units(0, Look(size=(102, 86))), 200)]
    flaws = [truth.flaw for truth in truths[3::4]]
    assert flaws[:3] == ["spot", "line", "scratch"]
    assert set(flaws) == set(DEFECTS)
    assert tuple(truth.fault for truth in truths[9::20]) == FAULTS
    assert sum(bool(truth.flaw or truth.fault) for truth in truths) == 60


def test_written_panels_come_with_masks_and_truth(tmp_path):
    write_panels(tmp_path, 1, 4, look=SMALL)
    truth = json.loads((tmp_path / "truth.json").read_text())
    assert [one["flaw"] for one in truth.values()] == [None] * 4 + ["spot"]
    assert [folder.name for folder in (tmp_path / "masks").iterdir()] == ["S00004"]
    assert len(list(tmp_path.glob("t*/*/*.png"))) == 25


def test_unknown_names_are_refused():
    with pytest.raises(InspectorError, match="no flaw"):
        Flaw("dent")
    with pytest.raises(InspectorError, match="no fault"):
        with_fault("fire")
