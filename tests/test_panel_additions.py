"""Adding a few units to a panel keeps its references."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from inspector import Station, Verdict
from inspector.detection.filters import Family
from inspector.devices.simulation.flaws import Flaw
from inspector.devices.simulator import PATTERN
from inspector.station import screening
from inspector.station.inspection import Inspection
from tests.panels import painted, panel, save
from tests.pictures import SHALLOW, SMALL

LOOK = replace(SMALL, levels={"gray": 0.45})


def unit(seed, flaw=None, fault=None):
    return panel(flaw, fault, seed, LOOK)


@pytest.fixture(scope="module")
def twenty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twenty")
    images = save(folder / "in", map(unit, range(20)))
    Station(folder / "ws", SHALLOW).teach("p", images, pattern=PATTERN)
    return folder / "ws"


@pytest.fixture
def station(twenty, tmp_path):
    return Station(shutil.copytree(twenty, tmp_path / "ws"))


def add(station, units, **options):
    folder = station.workspace.folder.parent / units[0].unit.serial
    return station.teach("p", save(folder, units), pattern=PATTERN, **options)


def surface(station):
    return station.products["p"].tasks[0].surface


def test_an_added_unit_is_scored_as_the_line_saw_it_and_observed_once(station, monkeypatch):
    before, new = surface(station), unit(30)
    measures = station.inspect("p", new.unit).shots[0].measures
    with monkeypatch.context() as patched:
        patched.delattr(Inspection, "observe")
        assert not add(station, [new]).set_aside
    after = surface(station)
    assert (after.sha256, after.fitted, len(after.scores)) == (before.sha256, 20, 21)
    assert after.limits != before.limits
    on_the_line = max(measures[family.value] for family in Family)
    peaks = np.divide(after.readings[-1].peaks, list(before.limits.values()))
    assert peaks.max() == pytest.approx(on_the_line, rel=1e-3)


def test_a_rebuild_measures_everything_and_finds_like_limits(station):
    add(station, [unit(seed) for seed in range(30, 34)])
    kept = surface(station)
    station.rebuild()
    assert (kept.fitted, surface(station).fitted) == (20, 24)
    assert kept.limits == pytest.approx(surface(station).limits, rel=0.25)


def test_the_reference_is_made_again_after_a_quarter_more_units(station):
    add(station, [unit(seed) for seed in range(30, 35)])
    assert surface(station).fitted == 20
    assert station.inspect("p", unit(50).unit).verdict is Verdict.PASS
    assert station.inspect("p", painted(unit(51), (90, 90, 3)).unit).verdict is Verdict.FAIL
    add(station, [unit(35)])
    assert surface(station).fitted == 26


def test_a_unit_that_does_not_fit_or_is_taught_again_brings_a_whole_survey(station):
    add(station, [unit(30, Flaw("spot", 3, 0.2))], accept=True)
    assert surface(station).fitted == 21
    again = unit(31)
    shots = tuple(replace(shot, file="S3/gray.png") for shot in again.unit.shots)
    before = surface(station)
    add(station, [replace(again, unit=replace(again.unit, shots=shots))], accept=True)
    assert surface(station).sha256 != before.sha256
    assert len(surface(station).scores) == 21


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"flaw": Flaw("spot", 3)}, "looks defective"), ({"fault": "upside_down"}, "is upside down")],
)
def test_the_survey_itself_sets_aside_a_wrong_unit(station, monkeypatch, wrong, cause):
    monkeypatch.setattr(screening, "UNITS_TO_PASS", 99)
    report = add(station, [*map(unit, range(30, 33)), unit(33, **wrong)])
    assert report.why_set_aside == {"S33/gray.png": cause}
    assert (surface(station).fitted, len(surface(station).scores)) == (20, 23)
