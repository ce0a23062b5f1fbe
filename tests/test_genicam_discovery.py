import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from inspector import InspectorError
from inspector.devices.genicam.child import Child
from inspector.devices.genicam.discovery import PATH_VARIABLE, Discovery, find_cameras
from inspector.domain.capture import CameraSettings
from tests import producers
from tests.producers import (
    FAULTY_DRIVER,
    TLSIMU,
    TLSIMU_SERIALS,
    VIKY,
    VIKY_SERIAL,
    VIKY_SERIALS,
    Faults,
    InterruptedWaitError,
    interrupt,
    take,
)

cameras = producers.cameras


def serials(found):
    return tuple(camera.serial for camera in found.cameras)


def test_producers_come_from_the_setting_and_the_environment_once_each(monkeypatch, tmp_path):
    folders = [str(tmp_path / "uninstalled"), "", str(Path(VIKY).parent), str(Path(TLSIMU).parent)]
    monkeypatch.setenv(PATH_VARIABLE, os.pathsep.join(folders))
    found = find_cameras([TLSIMU])
    assert [(each.path, each.error) for each in found.producers] == [(TLSIMU, ""), (VIKY, "")]
    assert serials(found) == TLSIMU_SERIALS + VIKY_SERIALS
    last = found.cameras[-1]
    assert (last.vendor, last.model) == ("Machine Vision Games Ltd.", "Viky")
    assert (last.producer, last.in_use) == (VIKY, False)


def test_each_producer_that_does_not_load_says_why(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "text.cti").write_text("Not a library")
    shutil.copy(np.fft._pocketfft_umath.__file__, tmp_path / "library.cti")
    names = ["missing.cti", "empty", "text.cti", "library.cti"]
    found = find_cameras([*(str(tmp_path / name) for name in names), VIKY])
    causes = ["cannot be read", "holds no .cti", "not load text.cti: ", "The producer "]
    for producer, cause in zip(found.producers[:-1], causes, strict=True):
        assert cause in producer.error
    assert serials(found) == VIKY_SERIALS


def test_a_producer_that_hangs_crashes_or_fails_hides_no_other(tmp_path, monkeypatch):
    def patient_with_the_others(child, action, seconds, guard, producer):
        seconds = seconds if producer == hanging.producer else 120
        request(child, action, seconds, guard, producer=producer)

    request = Child.request
    monkeypatch.setattr(Child, "request", patient_with_the_others)
    hanging, crashing, failing, sound = (Faults(tmp_path / name, VIKY) for name in "abcd")
    failing.inject("fail_on_scan")
    hanging.inject("hang_on_scan")
    crashing.inject("crash_on_scan")
    paths = [each.producer for each in (hanging, crashing, failing, sound)]
    found = find_cameras(paths, seconds=2, module=FAULTY_DRIVER)
    assert "hung for 2 s" in found.producers[0].error
    assert "crashed" in found.producers[1].error
    assert found.producers[2].error == "The producer could not load viky.cti: No licence."
    assert serials(found) == VIKY_SERIALS


def test_a_guard_ends_the_search():
    with pytest.raises(InterruptedWaitError):
        find_cameras([VIKY], interrupt)


def test_no_producer_and_no_such_serial_are_told_apart(cameras):
    assert find_cameras([]) == Discovery((), ())
    for paths, cause in [
        ([], f"No GenTL producer was found.*{PATH_VARIABLE}"),
        ([VIKY], r"was not found: viky\.cti sees 0, 1, 2\.$"),
        ([VIKY, "gone.cti"], r"No producer sees .* 99, and gone\.cti failed"),
    ]:
        with pytest.raises(InspectorError, match=cause):
            cameras("99", paths).arm()


def test_a_camera_is_opened_through_the_producer_that_sees_it(cameras, monkeypatch):
    monkeypatch.setenv(PATH_VARIABLE, str(Path(VIKY).parent))
    assert take(cameras(VIKY_SERIAL, [TLSIMU])).shape == (400, 400, 3)


def test_missing_and_shared_serials(cameras):
    twins = cameras("twin")
    claims = [{"serial_number": "twin", "access_status": 4}, {"serial_number": "twin"}]
    twins.faults.inject("devices", [*claims, {"serial_number": None, "id_": "port 3"}])
    found = find_cameras([twins.faults.producer], module=FAULTY_DRIVER)
    assert serials(found)[:3] == ("twin", "twin", "port 3")
    assert [camera.in_use for camera in found.cameras] == [True, False, False, False]
    with pytest.raises(InspectorError, match=r"ambiguous: TLSimu\.cti sees 2 with that serial"):
        twins.arm()
    # One GigE camera that two network cards reach.
    twins.faults.inject("devices", [{"serial_number": "twin", "id_": "mac", "tl_type": "GEV"}] * 2)
    assert twins.configure(CameraSettings()).pixel_format == "Mono8"


def test_different_cameras_of_two_producers_with_one_serial(cameras, monkeypatch, tmp_path):
    monkeypatch.setattr(producers.GenICamCamera, "driver_module", FAULTY_DRIVER)
    viky, tlsimu = Faults(tmp_path / "viky", VIKY), Faults(tmp_path / "tlsimu")
    tlsimu.inject("devices", [{"serial_number": VIKY_SERIAL}])
    with pytest.raises(InspectorError, match="Different cameras have the serial 0"):
        cameras(VIKY_SERIAL, [viky.producer, tlsimu.producer]).arm()
    monkeypatch.setenv(PATH_VARIABLE, str(tlsimu.folder))
    named = cameras(VIKY_SERIAL, [viky.producer])
    assert named.configure(CameraSettings()).pixel_format == "RGBa8"
