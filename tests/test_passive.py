from itertools import chain, repeat

import numpy as np
import pytest

from inspector import Station, Verdict
from inspector.devices.camera import Camera
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.flaws import Flaw
from inspector.domain.shots import Shot
from inspector.station import passive
from tests.drawn_panels import Scene
from tests.lines import results, scripted
from tests.panels import painted, panel
from tests.pictures import SHALLOW

FRAME_S = 0.1


class Film(Camera):
    """Plays frames on a clock of its own, and then an empty nest."""

    name, is_live, now = "film", True, 0.0

    def __init__(self, *scenes):
        empty = np.full_like(panel().unit.shots[0].pixels, 12)
        self._frames = chain(*scenes, repeat(empty, 1000))

    def monotonic(self):
        return self.now

    def grab(self, level, seconds, guard):
        raise AssertionError("Passive mode triggers nothing.")

    def preview(self, guard):
        self.now += FRAME_S
        return Shot("", next(self._frames))


def cycling(simulated, skip=()):
    """As e-paper does it: flashes of black and white, a slow fade, and only then the level."""
    shots = simulated.unit.shots
    black, white = shots[0].pixels, shots[-1].pixels
    for shot in shots:
        if shot.level not in skip:
            yield from [white] * 4 + [black] * 4 + [white] * 3
            for share in np.linspace(0.3, 0, 12, endpoint=False):
                yield (shot.pixels + share * (255 - shot.pixels)).astype(np.uint8)
            yield from [shot.pixels] * 10


@pytest.fixture
def watch(line_station, monkeypatch):
    line_station.configure("panel", settle_s=0.5)

    def watch(count, *scenes, **options):
        monkeypatch.setattr(passive, "time", film := Film(*scenes))
        return results(line_station, "panel", film, count, driver="passive", **options)

    return watch


def test_one_settled_frame_is_picked_for_each_level(watch):
    good, bad = panel(seed=1), panel(Flaw("scratch"), seed=2)
    as_loaded = [good.unit.shots[-1].pixels] * 20
    first, second = watch(2, as_loaded, cycling(good), cycling(bad))
    assert (first.verdict, second.verdict) == (Verdict.PASS, Verdict.FAIL)
    assert [shot.level for shot in first.shots] == [shot.level for shot in good.unit.shots]


def test_a_panel_that_is_swapped_at_its_first_level_lends_the_next_nothing(watch):
    spotted = painted(panel(), (100, 100, 3), levels=["black"], gray=100)
    first, second = watch(2, list(cycling(panel()))[:33], cycling(spotted))
    assert (first.verdict, second.verdict) == (Verdict.ERROR, Verdict.FAIL)


def test_a_dead_panel_between_two_empty_nests_has_a_result(watch):
    white = panel().unit.shots[-1].pixels
    empty, lifted = [np.full_like(white, 12)] * 10, [white // 2, *[white] * 10]
    scenes = (cycling(panel(seed=1)), lifted, empty, [white] * 30, empty, cycling(panel(seed=2)))
    assert [one.verdict for one in watch(3, *scenes)] == ["PASS", "ERROR", "PASS"]


def test_a_version_released_while_the_nest_is_empty_judges_the_next_panel(watch, line_station):
    def releasing():
        versions.append(line_station.configure("panel", mm_per_pixel=0.3))
        yield from cycling(panel())

    versions = []
    assert [one.version for one in watch(1, releasing())] == versions


@pytest.mark.parametrize("skipped", ["black", "gray", "white"])
def test_a_skipped_level_is_not_made_up_from_the_next_panel(watch, skipped):
    films = [cycling(panel(seed=seed), [skipped] * (seed == 1)) for seed in (1, 2, 3)]
    assert [one.verdict for one in watch(3, *films)] == ["ERROR", "PASS", "PASS"]


def test_a_last_level_is_not_taken_from_the_next_panel_as_it_is_loaded(watch):
    as_loaded = [panel(seed=2).unit.shots[-1].pixels] * 10
    first, second = watch(2, cycling(panel(seed=1), ["white"]), as_loaded, cycling(panel(seed=2)))
    assert (first.verdict, second.verdict) == (Verdict.ERROR, Verdict.PASS)
    assert first.reason == "the panel was moved or swapped after level light"


def test_a_dead_panel_is_an_error(watch):
    (result,) = watch(1, [panel().unit.shots[-1].pixels] * 200)
    assert (result.verdict, result.reason) == ("ERROR", "level black did not settle within 15 s")


def test_an_announced_unit_that_never_comes_is_an_error(watch):
    (result,) = watch(1, operator=scripted("A"), start="operator")
    assert (result.serial, result.verdict) == ("A", Verdict.ERROR)


def test_the_simulator_cycles_its_own_panel(line_station):
    line_station.configure("panel", settle_s=0.2)
    (result,) = results(
        line_station, "panel", SimulatedCamera(iter([panel()])), 1, driver="passive"
    )
    assert result.verdict is Verdict.PASS


def repeat_frame(pixels, frame_count=10):
    return [pixels] * frame_count


@pytest.mark.parametrize(
    ("grain", "shift", "shows_empty_nest"),
    [(0.015, 0, False), (0, 0.8, False), (0, 0, True)],
    ids=["by its grain", "by its position", "by the frames between"],
)
def test_a_stuck_panel_is_not_completed_by_the_next_in_the_same_position(
    tmp_path, monkeypatch, grain, shift, shows_empty_nest
):
    scene = Scene(grain=grain, max_degrees=0, lamp_deviation=0.002)
    station = Station(tmp_path / "ws", SHALLOW)
    station.teach("panel", scene.write_units(tmp_path / "in", range(20)))
    good, stuck, following = (
        [shot.pixels for shot in scene.make_unit(seed, shift=(x, 0)).shots]
        for seed, x in ((100, 0), (101, 0), (102, shift))
    )
    between = repeat_frame(np.full_like(stuck[0], scene.nest), 2 * shows_empty_nest)
    film = Film(*map(repeat_frame, (*good, stuck[0])), between, repeat_frame(following[1]))
    monkeypatch.setattr(passive, "time", film)
    first, second = results(station, "panel", film, 2, driver="passive")
    assert (first.verdict, second.verdict) == (Verdict.PASS, Verdict.ERROR)
    assert second.reason == "the panel was moved or swapped after level black"
