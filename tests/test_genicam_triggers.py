"""Triggers, and the queue of frames that a hardware trigger fills."""

import pytest

from inspector import InspectorError
from inspector.devices.genicam.frame_ids import lost_between
from inspector.devices.waiting import unguarded, wait_until
from inspector.domain.capture import CameraSettings
from tests import producers
from tests.producers import VIKY, VIKY_SERIAL, frame_number, kill, region, take

cameras = producers.cameras


@pytest.fixture
def wired(cameras):
    camera = cameras(trigger="hardware")
    assert not camera.unit_is_waiting(1)
    return camera


def numbers(camera, count):
    return [frame_number(take(camera)) for _ in range(count)]


@pytest.mark.parametrize(("trigger", "source"), [("software", "Software"), ("hardware", "Line1")])
def test_whatever_another_program_left_is_set_right_at_every_opening(cameras, trigger, source):
    camera = cameras(trigger=trigger)
    for _ in range(2):
        camera.arm()
        kill(camera)
    right = {"AcquisitionMode": "Continuous", "TriggerSelector": "FrameStart", "TriggerMode": "On"}
    right |= {"TriggerSource": source, "BurstMode": 0, "ExposureAuto": "Off", "GainAuto": "Off"}
    assert [start.items() >= right.items() for start in camera.faults.events("start")] == [True] * 2


def test_a_line_that_the_camera_lacks_is_named(cameras):
    with pytest.raises(InspectorError, match="no TriggerSource Line7, only Line0, Line1, Software"):
        cameras(trigger="hardware", trigger_line="Line7").arm()
    with pytest.raises(InspectorError, match="has no hardware trigger"):
        cameras(VIKY_SERIAL, [VIKY], trigger="hardware").unit_is_waiting(1)


def test_frames_queue_in_order_until_arming_drops_them(wired):
    wired.faults.pulse(20)
    assert wait_until(lambda: wired.unit_is_waiting(3), 30, unguarded)
    wired.configure(CameraSettings())
    assert numbers(wired, 18) == list(range(18))
    wired.arm()
    assert not wired.unit_is_waiting(1)
    wired.faults.pulse()
    assert numbers(wired, 1) == [20]


def test_a_frame_that_comes_too_late_is_not_the_next_units(wired):
    wired.faults.inject("stall")
    wired.faults.pulse()
    with pytest.raises(InspectorError, match=r"got no trigger on Line1 within 0\.1 s"):
        take(wired, 0.1)
    wired.faults.cure("stall")
    assert not wired.unit_is_waiting(1)
    wired.faults.pulse()
    assert numbers(wired, 1) == [1]


def test_a_bad_frame_fails_one_grab_and_does_not_shift_those_after_it(wired):
    wired.faults.pulse(9)
    assert numbers(wired, 1) == [0]
    for good, (fault, value, cause) in zip(
        (2, 4, 6, 8),
        [
            ("drop", True, "lost a frame on the way"),
            ("incomplete", True, "sent an incomplete frame"),
            ("buffer", {"delivered_image_height": 100}, "only 100 of a frame's 512 rows"),
            ("buffer", {"payload_type": 10}, "not a plain image"),
        ],
        strict=True,
    ):
        wired.faults.inject(fault, value)
        with pytest.raises(InspectorError, match=cause):
            take(wired)
        wired.faults.cure(fault)
        assert numbers(wired, 1) == [good]


def test_a_producer_without_ids_works_and_its_overflow_is_noticed(wired):
    wired.faults.inject("buffer", {"frame_id": None})
    wired.faults.pulse(2)
    assert numbers(wired, 2) == [0, 1]
    wired.faults.pulse(70)
    assert wait_until(lambda: wired.unit_is_waiting(1), 30, unguarded)
    with pytest.raises(InspectorError, match="triggered faster than its frames were taken"):
        take(wired)
    assert not wired.unit_is_waiting(1)


def test_a_queue_that_was_dropped_after_arming_is_not_grabbed_from(wired):
    for interruption in (
        lambda: wired.configure(region(0, 0, 64, 32)),
        lambda: wired.preview(unguarded),
    ):
        wired.arm()
        interruption()
        with pytest.raises(InspectorError, match="frames may have been missed"):
            take(wired)


def test_a_loss_while_waiting_for_a_unit_is_reported_once(wired):
    kill(wired)
    wired.configure(CameraSettings())
    with pytest.raises(InspectorError, match="frames may have been missed"):
        wired.unit_is_waiting(1)
    assert not wired.unit_is_waiting(1)
    wired.faults.inject("unplugged")
    with pytest.raises(InspectorError, match="does not answer"):
        wait_until(lambda: wired.unit_is_waiting(1), 30, unguarded)
    wired.faults.cure("unplugged")
    assert not wired.unit_is_waiting(1)


@pytest.mark.parametrize(
    ("earlier", "later", "is_gige", "lost"),
    [
        (None, 7, False, 0),
        (7, None, False, 0),
        (0, 0, False, 0),
        (7, 8, False, 0),
        (7, 10, False, 2),
        (65535, 65536, True, 0),
        (65535, 1, True, 0),
        (65535, 0, True, 0),
        (65534, 2, True, 2),
        (65535, 0, False, 0),
        (65535, 1, False, 1),
        (2**32 - 1, 0, False, 0),
        (2**64 - 2, 0, False, 1),
        (500, 1, True, 65035),
    ],
)
def test_ids_tell_how_many_frames_were_lost(earlier, later, is_gige, lost):
    assert lost_between(earlier, later, skips_zero=is_gige) == lost
