from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from inspector.devices.simulation.look import LOOKS
from inspector.imaging.alignment import Sketch, locate
from inspector.imaging.canvas import corners
from inspector.imaging.panel_finder import find_geometry
from tests.panels import panel
from tests.pictures import SMALL


def found(look):
    def frames(place):
        shots = (panel(seed=seed, look=look).unit.shots[place] for seed in range(5))
        return [(shot.pixels, Sketch.of(shot.pixels, look.bit_depth)) for shot in shots]

    return find_geometry([partial(frames, place) for place in range(len(look.levels))], look.size)


@pytest.mark.parametrize(
    "look",
    [
        SMALL,
        replace(SMALL, border_reflectance=SMALL.levels["black"], nest_reflectance=0.5),
        replace(LOOKS["shelf_label"], size=(1024, 544)),
        replace(LOOKS["reader"], size=(768, 960)),
    ],
    ids=["border like light", "border like black", "dark border", "white border, 12 bits"],
)
def test_the_active_area_is_found_and_followed_at_every_level(look):
    geometry = found(look)
    for seed in range(10, 18):
        simulated = panel(seed=seed, look=look)
        for shot in simulated.unit.shots:
            placement = locate(shot.pixels, Sketch.of(shot.pixels, look.bit_depth), geometry)
            seen = corners(geometry.active, geometry, placement.pose)
            assert seen == pytest.approx(np.array(simulated.truth.corners), abs=1.5)


def test_an_empty_nest_has_no_pose():
    gray = panel(fault="empty_nest").unit.shots[0].pixels
    assert locate(gray, Sketch.of(gray, 8), found(SMALL)) is None


def test_a_frame_without_edges_is_all_active_area():
    gray = np.random.default_rng(0).normal(120, 2, (200, 300)).astype(np.uint8)
    geometry = find_geometry([lambda: [(gray, Sketch.of(gray, 8))] * 3], (300, 200))
    assert (str(geometry.active), geometry.edges) == ("0,0,300,200", ())
