"""Settings, on real GenApi nodes that tests/faulty_features.py adds to TLSimu."""

import pytest

from inspector import InspectorError
from inspector.domain.capture import CameraSettings
from tests import producers
from tests.producers import TLSIMU, frame_number, region, take

cameras = producers.cameras
AS_FOUND = region(16, 16, 512, 512, exposure_us=5000, gain_db=1, pixel_format="Mono8")


def test_settings_are_snapped_and_read_back_and_no_product_inherits_them(cameras):
    camera = cameras()
    assert camera.configure(CameraSettings()) == AS_FOUND
    wanted = region(3001, 5, 103, 64, exposure_us=333, gain_db=6.5, pixel_format="Mono12")
    snapped = region(3000, 4, 100, 64, exposure_us=340, gain_db=6.5, pixel_format="Mono12")
    assert camera.configure(wanted) == snapped
    # This width fits only once the offset is gone.
    wide = region(0, 0, 4096, 8)
    assert camera.configure(wide) == AS_FOUND.changed(sensor_region=wide.sensor_region)
    assert take(camera).shape == (8, 4096)
    camera.close()
    assert camera.faults.events("start")[0].items() >= {"ExposureAuto": "Off"}.items()
    assert camera.configure(CameraSettings()) == AS_FOUND


def test_only_a_change_stops_the_camera_and_closing_restores_it(cameras):
    camera, wanted = cameras(), CameraSettings(exposure_us=333)
    actual = camera.configure(wanted)
    for number, same in enumerate([wanted, actual, wanted.changed(gain_db=1)]):
        assert camera.configure(same) == actual
        assert frame_number(take(camera)) == number
    camera.configure(region(0, 0, 64, 32, exposure_us=100))
    assert take(camera).shape == (32, 64)
    camera.close()
    assert [start["ExposureTime"] for start in camera.faults.events("start")] == [340, 100]
    assert camera.faults.events("settings left")[-1] == {"exposure": 5000}


def test_a_setting_that_does_not_hold_is_refused_and_the_last_good_ones_return(cameras):
    camera = cameras()
    camera.configure(region(0, 0, 64, 32))
    for settings, cause in [
        (CameraSettings(exposure_us=5), "takes ExposureTime from 20 to 2000000, not 5"),
        (CameraSettings(gain_db=-1), "takes Gain from 0 to 24, not -1"),
        (CameraSettings(gain_db=23), "kept Gain at 20 when it was set to 23"),
        (region(0, 0, 5000, 64), "takes Width from 8 to 4096, not 5000"),
        (region(4000, 0, 200, 64), "takes OffsetX from 0 to 3896, not 4000"),
        (region(0, -2, 200, 64), "takes OffsetY from 0"),
        (CameraSettings(pixel_format="Mono12p"), "has no PixelFormat Mono12p, only Mono8, "),
        (CameraSettings(pixel_format="YUV422Packed"), "YUV422Packed is not supported"),
    ]:
        with pytest.raises(InspectorError, match=cause):
            camera.configure(settings)
    assert take(camera).shape == (32, 64)


def test_a_feature_that_the_camera_lacks_reads_as_none_and_cannot_be_set(cameras):
    camera = cameras(producers=[TLSIMU])
    assert camera.configure(CameraSettings()) == region(0, 0, 512, 512, pixel_format="Mono8")
    for settings, feature in [
        (CameraSettings(exposure_us=100), "ExposureTime"),
        (CameraSettings(gain_db=0), "Gain"),
        (region(8, 0, 64, 64), "OffsetX"),
    ]:
        with pytest.raises(InspectorError, match=f"has no {feature} to set"):
            camera.configure(settings)
