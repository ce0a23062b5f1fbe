"""Frames are fresh and intact. TLSimu numbers its frames in their pixels."""

import time

import numpy as np
import psutil
import pytest

from inspector import InspectorError
from inspector.devices.waiting import unguarded
from tests import producers
from tests.producers import (
    TLSIMU,
    TLSIMU_COLOUR,
    VIKY,
    VIKY_SERIAL,
    InterruptedWaitError,
    frame_number,
    interrupt,
    region,
    take,
)

cameras = producers.cameras


def previewed(camera):
    return frame_number(camera.preview(unguarded).pixels)


def test_each_trigger_gives_its_own_frame_and_the_pixels_stay_as_they_were(cameras):
    camera, kept = cameras(producers=[TLSIMU]), []
    assert camera.process_id is None
    for unit in range(30):
        time.sleep(0.05 if unit % 10 == 1 else 0)
        assert camera.unit_is_waiting(1)
        camera.arm()
        kept.append(camera.grab("white", 10, unguarded))
    camera.close()
    assert [frame_number(shot.pixels) for shot in kept] == list(range(30))
    assert (kept[0].file, kept[0].level, kept[0].depth) == ("", "white", 8)
    assert kept[0].pixels.flags.writeable


def test_neither_preview_nor_a_trigger_gives_a_frame_that_queued_up_in_a_pause(cameras):
    camera = cameras()
    before = previewed(camera)
    camera.faults.await_full_queue()  # TLSimu has six buffers, and keeps the oldest
    after = previewed(camera)
    assert after > before + 6
    camera.faults.await_full_queue()
    camera.arm()
    triggered = frame_number(take(camera))
    assert triggered > after + 6
    time.sleep(0.1)
    assert frame_number(take(camera)) == triggered + 1


def test_large_previews_are_whole_never_repeat_and_take_no_more_memory(cameras):
    camera = cameras(producers=[TLSIMU])
    take(camera)  # The frame memory has to grow after this
    camera.configure(region(0, 0, 2448, 2048))
    numbers, sizes = [], []
    for index in range(60):
        pixels = camera.preview(unguarded).pixels
        numbers.append(int(pixels[0, 0]) if index % 20 else frame_number(pixels))
        sizes.append(psutil.Process(camera.process_id).memory_info().rss)
    assert pixels.shape == (2048, 2448)
    assert np.diff(numbers).all()
    assert sizes[-1] - sizes[20] < 3 * pixels.nbytes


def test_colour_arrives_as_rgb(cameras):
    camera = cameras(TLSIMU_COLOUR, [TLSIMU])
    pixels = take(camera)
    y, x = np.indices((572, 768))
    assert np.array_equal(pixels, np.dstack([y, x, 0 * x]) % 256)


def test_without_a_software_trigger_each_frame_has_an_acquisition_of_its_own(cameras):
    camera = cameras(VIKY_SERIAL, producer=VIKY)
    camera.arm()
    assert not camera.faults.events("start")
    first, second = take(camera), take(camera)
    assert first.shape == second.shape == (400, 400, 3)
    assert first.min() < first.max()
    camera.configure(region(0, 0, 200, 120, pixel_format="Mono8"))
    assert camera.preview(unguarded).pixels.shape == take(camera).shape == (120, 200)
    handling = [start["handling"] for start in camera.faults.events("start")]
    assert handling == ["OldestFirst", "OldestFirst", "NewestOnly", "OldestFirst"]


def test_frames_that_nobody_triggered_are_never_taken(cameras):
    camera = cameras()
    camera.faults.inject("free_running")
    before = frame_number(take(camera))
    camera.faults.await_full_queue()
    assert frame_number(take(camera)) > before + 5


def test_the_late_frame_of_an_interrupted_grab_is_not_the_next_one(cameras):
    camera = cameras()
    assert frame_number(take(camera)) == 0
    camera.faults.inject("stall")
    with pytest.raises(InterruptedWaitError):
        take(camera, guard=lambda: camera.faults.has_struck("stall") and interrupt())
    assert frame_number(take(camera)) == 2


def test_a_guard_may_object_at_any_point(cameras):
    camera = cameras(producers=[TLSIMU])
    with pytest.raises(InterruptedWaitError):
        take(camera, guard=interrupt)
    assert camera.process_id is None
    before = frame_number(take(camera))
    with pytest.raises(InterruptedWaitError):
        camera.preview(interrupt)  # Its answer comes late
    assert camera.configure(region(0, 0, 64, 32)).sensor_region.width == 64
    pixels = take(camera)
    assert pixels.shape == (32, 64)
    assert frame_number(pixels) > before


def test_a_buffer_is_read_as_it_describes_itself(cameras):
    camera = cameras()
    y, x = np.indices((512, 512))

    def claiming(**facts):
        camera.faults.inject("buffer", facts)
        return camera.grab(None, 10, unguarded)

    assert np.array_equal(claiming(width=500, padding_x=12).pixels, (x + y)[:, :500] % 256)
    shot = claiming(pixel_format=0x010C0047, width=2, height=1)  # Mono12p, from 01 02 03
    assert (shot.pixels.tolist(), shot.depth) == ([[0x201, 0x030]], 12)
    shot = claiming(pixel_format=0x010E0104, width=1, height=1, image_offset=4)  # Mono14p
    assert (shot.pixels.tolist(), shot.depth) == ([[0x0706]], 14)
    shot = claiming(pixel_format=0x01100007, width=1, height=1, pixel_endianness=2)  # Mono16
    assert shot.pixels.tolist() == [[0x0304]]
    silent = dict.fromkeys(["pixel_format", "width", "height", "padding_x", "size_filled"])
    assert np.array_equal(claiming(**silent).pixels, (x + y + 4) % 256)


def test_buffers_that_cannot_be_read_are_errors_and_none_leaks(cameras):
    camera = cameras()
    for facts, cause in [
        *[({"pixel_format": 0x81080001}, "0x81080001 is not supported")] * 8,
        ({"pixel_format": 0x01100005}, "sent 262144 bytes, but 512×512 in Mono12 takes 524288"),
        ({"size_filled": 1000}, "sent 1000 bytes"),
    ]:
        camera.faults.inject("buffer", facts)
        with pytest.raises(InspectorError, match=cause):
            take(camera)
    camera.faults.cure("buffer")
    assert frame_number(take(camera)) == 10
    assert len(camera.faults.events("start")) == 1
