"""Sharing a frame's work between threads changes no result."""

import threading

import cv2
import numpy as np
import pytest

from inspector import Verdict
from inspector.devices.simulation.flaws import Flaw
from inspector.imaging import crew as crew_module
from inspector.imaging.crew import both, crew, side_by_side
from inspector.station import unit_inspection
from inspector.station.unit_inspection import inspect_unit
from tests.panels import panel

PATIENCE = 60


@pytest.fixture(autouse=True)
def four_cores(monkeypatch):
    monkeypatch.setattr(cv2, "getNumThreads", lambda: 4)


def test_jobs_run_at_once_and_leave_no_thread():
    before, meeting = set(threading.enumerate()), threading.Barrier(2, timeout=PATIENCE)

    def meet():
        meeting.wait()
        return threading.current_thread()

    with crew():
        first, second = both(meet, meet)
    assert first is threading.current_thread() is not second
    assert set(threading.enumerate()) <= before


def test_more_nested_jobs_than_helpers_finish_in_order():
    with crew():
        table = side_by_side(lambda a: side_by_side(lambda b: a * b, range(9)), range(9))
    assert table == np.outer(range(9), range(9)).tolist()


@pytest.mark.parametrize("failing", [0, 1, 8])
def test_an_error_in_any_job_reaches_the_caller(failing):
    with pytest.raises(ZeroDivisionError), crew():
        side_by_side(lambda n: 1 / (n - failing), range(9))


@pytest.mark.parametrize("flaw", [None, Flaw("spot", 4), Flaw("scratch"), Flaw("mura")])
def test_narrow_bands_beside_the_backbone_give_the_same_result(panel_station, monkeypatch, flaw):
    inspection, unit = panel_station.inspection("panel"), panel(flaw, seed=41).unit
    whole = inspect_unit(inspection, unit)
    monkeypatch.setattr(crew_module, "_BAND_PIXELS", 1)
    monkeypatch.setattr(unit_inspection, "_OVERLAPPING_DEVICES", ("cpu", "cuda"))
    shared = inspect_unit(inspection, unit)
    assert shared.verdict is whole.verdict is (Verdict.FAIL if flaw else Verdict.PASS)
    for one, other in zip(shared.shots, whole.shots, strict=True):
        assert one.measures == pytest.approx(other.measures, rel=1e-3)
        assert [d.kind for d in one.defects] == [d.kind for d in other.defects]


def test_a_fault_found_beside_the_backbone_is_an_error(panel_station, monkeypatch):
    monkeypatch.setattr(unit_inspection, "_OVERLAPPING_DEVICES", ("cpu", "cuda"))
    result = inspect_unit(panel_station.inspection("panel"), panel(None, "blur", 42).unit)
    assert result.verdict is Verdict.ERROR
    assert "blurred" in result.reason
