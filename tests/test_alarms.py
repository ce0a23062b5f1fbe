from dataclasses import replace
from itertools import islice

import pytest

from inspector import Verdict
from inspector.devices.simulator import line_units, simulate_unit
from inspector.domain.defects import Defect
from inspector.station.alarms import DRIFT_UNITS, Alarms, Cause
from inspector.station.unit_inspection import inspect_unit
from tests.pictures import SMALL, part


@pytest.fixture
def good(station):
    return station.inspect("washer", part("washer", 100))


def raised(station, results, rejects=3):
    """Each alarm's cause, with the number of the unit that raised it."""
    alarms, recipes = Alarms(), station.products
    return [
        (number, alarm.cause)
        for number, result in enumerate(results, 1)
        for alarm in alarms.add(result, recipes.get(result.product), rejects)
    ]


def varied(result, serial, verdict=Verdict.PASS, defects=(), **measures):
    [shot] = result.shots
    shot = replace(shot, verdict=verdict, defects=defects, measures=shot.measures | measures)
    return replace(result, serial=str(serial), verdict=verdict, shots=(shot,))


def test_rejects_count_in_a_row_and_once_for_each_part(station, good):
    fail, error = Verdict.FAIL, Verdict.ERROR
    verdicts = [fail, fail, Verdict.PASS, fail, error, fail, fail, Verdict.REVIEW, fail]
    units = [varied(good, serial, verdict) for serial, verdict in enumerate(verdicts)]
    assert raised(station, units) == [(6, Cause.REJECTS)]
    assert raised(station, units, rejects=5) == []
    assert raised(station, [varied(good, "same", fail)] * 5) == []


def test_scores_that_creep_up_alarm_before_they_fail(station, good):
    units = [varied(good, serial, anomaly=0.95) for serial in range(DRIFT_UNITS + 5)]
    assert raised(station, units) == [(DRIFT_UNITS, Cause.SCORES)]
    released = [replace(unit, version=1 + place // 15) for place, unit in enumerate(units)]
    assert raised(station, released) == []


def test_a_fading_lamp_alarms_while_units_still_pass(station):
    dim = [(part("washer", seed) * 0.9).astype("uint8") for seed in range(100, 100 + DRIFT_UNITS)]
    results = [station.inspect("washer", pixels) for pixels in dim]
    assert sum(result.verdict is Verdict.PASS for result in results) > DRIFT_UNITS * 0.8
    assert (DRIFT_UNITS, Cause.BRIGHTNESS) in raised(station, results)


def test_a_defect_that_stays_in_the_picture_is_dust(station, good):
    def with_spots(*places, serials=range(99)):
        spots = [(Defect(*place, 8, 8, 2.0),) if place else () for place in places]
        units = [varied(good, n, defects=one) for n, one in zip(serials, spots, strict=False)]
        return raised(station, units)

    assert with_spots((50, 50), None, (51, 49), (90, 90), (50, 52)) == [(5, Cause.DUST)]
    assert with_spots((50, 50), (60, 50), (50, 60)) == []
    assert with_spots((50, 50), (50, 50), *[None] * 4, (50, 50)) == []
    assert with_spots(*[(50, 50)] * 3, serials="AAB") == []


def test_the_simulated_line_raises_nothing_until_its_lens_is_dusty(panel_station):
    inspection = panel_station.inspection("panel")
    units = [one.unit for one in islice(line_units(0, SMALL), 36)]
    for number in range(3):
        unit = simulate_unit(f"D{number}", (5, 5, number), look=SMALL).unit
        for shot in unit.shots:
            shot.pixels[250:258, 300:308] //= 2
        units.append(unit)
    results = [inspect_unit(inspection, unit) for unit in units]
    assert raised(panel_station, results, rejects=9) == [(39, Cause.DUST)]


def test_the_command_prints_alarms_apart_from_its_records(run, workspace, images):
    camera = f"folder:{images / 'test' / 'bad'}"
    code, out, err = run("run", "-w", workspace, "--product", "washer", "--camera", camera)
    assert (code, "ALARM" in out) == (0, False)
    assert "ALARM  3 units in a row were rejected" in err
    assert "dust on the lens" in err
