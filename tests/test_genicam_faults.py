"""A fault costs one frame, and the next call works."""

import psutil
import pytest

from inspector import InspectorError
from inspector.devices.waiting import unguarded
from inspector.domain.capture import CameraSettings
from tests import producers
from tests.producers import (
    TLSIMU,
    InterruptedWaitError,
    frame_number,
    interrupt,
    kill,
    region,
    take,
)

cameras = producers.cameras
SMALL = region(0, 0, 64, 32)


@pytest.mark.parametrize(
    ("fault", "cause", "is_reopened"),
    [
        ("stall", "sent no frame within 0.3 s", True),
        ("hang", "hung for 2 s", True),
        ("crash", "crashed: its process (got signal 11|ended with code 0xc0000005)", True),
        ("lost", "failed in its driver: The device does not answer", True),
        ("incomplete", "incomplete frame: check the cable, the packet size", False),
    ],
)
def test_a_fault_is_named_and_the_next_frame_is_fresh(cameras, fault, cause, is_reopened):
    camera = cameras()
    camera.configure(SMALL)
    camera.arm()
    first_process = camera.process_id
    camera.faults.inject(fault)
    with pytest.raises(InspectorError, match=f"^GenICam camera SN_InterfaceA_0 .*{cause}"):
        take(camera, 0.3 if fault == "stall" else 10)
    camera.faults.cure(fault)  # The frame may not have come in time to be held back.
    camera.arm()
    pixels = take(camera)
    assert pixels.shape == (32, 64)
    # A new process counts from zero again.
    assert frame_number(pixels) == (0 if is_reopened else 1)
    assert psutil.pid_exists(first_process) != is_reopened
    assert len(camera.faults.events("scan")) == 1 + is_reopened


def test_a_lost_camera_has_its_stream_killed_and_is_released(cameras):
    camera = cameras()
    camera.faults.inject("lost")
    with pytest.raises(InspectorError, match="does not answer"):
        take(camera)
    assert {"is_lost": True} in camera.faults.events("stream stopped")
    assert {"is_lost": True} in camera.faults.events("released")


def test_an_unplugged_camera_is_found_again_with_its_settings(cameras):
    camera = cameras()
    camera.configure(SMALL)
    camera.faults.inject("unplugged")
    with pytest.raises(InspectorError, match=r"was not found: TLSimu\.cti sees no camera"):
        camera.configure(SMALL)
    assert camera.process_id is None
    camera.faults.cure("unplugged")
    assert take(camera).shape == (32, 64)


def test_a_kill_spoils_only_a_frame_that_was_armed_for(cameras):
    camera = cameras(producers=[TLSIMU])
    actual = camera.configure(SMALL)
    kill(camera)
    assert camera.configure(SMALL) == actual
    kill(camera)
    camera.arm()
    kill(camera)
    with pytest.raises(InspectorError, match="crashed"):
        take(camera)
    camera.arm()
    kill(camera)
    camera.configure(SMALL)
    with pytest.raises(InspectorError, match="lost its connection while it was armed"):
        take(camera)
    camera.arm()
    assert take(camera).shape == (32, 64)


def test_a_hang_that_a_guard_walked_away_from_spoils_no_second_unit(cameras):
    camera = cameras()
    camera.faults.inject("hang")
    with pytest.raises(InterruptedWaitError):
        take(camera, guard=lambda: camera.faults.has_struck("hang") and interrupt())
    camera.arm()
    assert frame_number(take(camera)) == 0


def test_preview_skips_an_incomplete_frame_and_counts_them_if_no_other_comes(cameras):
    camera = cameras()
    camera.faults.inject("incomplete")
    assert frame_number(camera.preview(unguarded).pixels) > 0
    camera.faults.await_full_queue()
    camera.faults.inject("bad_link")
    camera._rig = camera._rig.changed(frame_timeout_s=0.2)
    with pytest.raises(InspectorError, match=r"sent \d+ incomplete frames.*packet size"):
        camera.preview(unguarded)


def test_a_camera_in_use_says_so_but_one_that_was_ours_is_waited_for(cameras):
    camera = cameras()
    camera.faults.inject("held", 1)
    with pytest.raises(InspectorError, match="is in use by another program"):
        camera.configure(CameraSettings())
    assert camera.process_id is None
    camera.configure(SMALL)
    kill(camera)
    camera.faults.inject("held", 2)
    assert camera.configure(SMALL).sensor_region == SMALL.sensor_region
