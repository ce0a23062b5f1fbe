"""The camera's child process with faults patched in underneath it, and a producer that chatters.

A fault is a file of that name beside the producer. These strike once, at the next frame:

    stall       it is held back, and comes out after the next software trigger
    hang        the driver blocks and holds the GIL
    crash       a segmentation fault
    lost        every call to the device fails from then on, and stopping raises half way
    incomplete  the producer marks the buffer so
    drop        it vanishes, and leaves a gap in the frame ids

These last until they are cured:

    unplugged       as `lost`, and no scan finds the camera
    bad_link        every buffer is incomplete
    buffer          {fact: value} that each buffer claims; None for a fact that it cannot tell
    devices         [{fact: value}] that the first devices claim
    held            the number of times that opening is still to be refused
    free_running    the camera ignores its trigger mode
    hang_on_scan, crash_on_scan, fail_on_scan
"""

import ctypes
import faulthandler
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from genicam import gentl
from harvesters._private.core.port import ConcretePort
from harvesters.core import Harvester, ImageAcquirer, ParameterKey

from inspector.devices.genicam.driver import service
from inspector.devices.genicam.driver.device import Device
from inspector.devices.genicam.driver.nodes import Nodes
from inspector.devices.waiting import unguarded, wait_until
from tests.faulty_features import extended

_LOGGED_FEATURES = (
    *("AcquisitionMode", "TriggerSelector", "TriggerSource", "TriggerMode", "BurstMode"),
    *("ExposureAuto", "GainAuto", "ExposureTime"),
)


class State:
    folder = None
    is_lost = False
    stalled = None  # A buffer
    is_released = False
    acquirer = None  # Of a camera with a Line1
    reader = ThreadPoolExecutor(1)


def value_of(fault):
    try:
        return json.loads((State.folder / fault).read_text())
    except FileNotFoundError:
        return None


def strikes(fault):
    if value := value_of(fault):
        (State.folder / fault).unlink()
    return value


def log(event, **facts):
    with (State.folder / "log").open("a") as file:
        file.write(json.dumps([event, facts]) + "\n")


def around(owner, name):
    """The decorated function is called in the method's place, with the method first."""

    def patch(wrapper):
        real = getattr(owner, name)
        setattr(owner, name, lambda *args, **keywords: wrapper(real, *args, **keywords))

    return patch


def hang():
    if sys.platform == "win32":
        ctypes.PyDLL("kernel32").Sleep(120_000)
    else:
        ctypes.PyDLL(None).sleep(120)


def fail_if_lost():
    if State.is_lost or value_of("unplugged"):
        raise gentl.IoException("The device does not answer")


@around(Harvester, "update")
def update(real, harvester):
    State.folder = Path(harvester.files[0]).parent
    log("scan")
    if value_of("hang_on_scan"):
        hang()
    if value_of("crash_on_scan"):
        faulthandler._sigsegv()
    real(harvester)
    for device, claims in zip(harvester.device_info_list, value_of("devices") or [], strict=False):
        device.property_dict.update(claims)
    if value_of("unplugged"):
        harvester.device_info_list.clear()


@around(gentl.System, "open")
def open_system(real, system):
    if value_of("fail_on_scan"):
        raise gentl.AccessDeniedException("No licence")
    real(system)


@around(Harvester, "create")
def create(real, harvester, device, config):
    if refusals := value_of("held"):
        (State.folder / "held").write_text(str(refusals - 1))
        raise gentl.AccessDeniedException("Access denied")
    if device.vendor != "EMVA_D":
        return real(harvester, device, config=config)
    with real(harvester, device) as plain:
        port = plain.remote_device.port
        _, address, size = port.url_info_list[0].url.split(";")
        xml = port.read(int(address, 16), int(size, 16))[1].partition(b"\0")[0].decode()
    (State.folder / "device.xml").write_text(extended(xml))
    config.add(ParameterKey.REMOTE_DEVICE_SOURCE_XML_FILE_PATH, str(State.folder / "device.xml"))
    acquirer = real(harvester, device, config=config)
    acquirer.remote_device.node_map.AcquisitionMode.value = "SingleFrame"
    State.acquirer = acquirer
    return acquirer


@around(service, "receive")
def receive(real, pipe):
    """Only the main thread touches the camera. A second one would wait for the node map's lock
    with the GIL held, while this one waits for the GIL inside a port's read.
    """
    request = State.reader.submit(real, pipe)
    while State.acquirer:
        for _ in range(pulses := value_of("pulse") or 0):
            pulse(State.acquirer)
        if pulses:
            strikes("pulse")
        if value_of("fill") and is_full(State.acquirer):
            strikes("fill")
        if wait([request], 0.005).done:
            break
    return request.result()


def is_full(acquirer):
    return acquirer.data_streams[0].num_awaiting_delivery >= acquirer.num_buffers


def pulse(acquirer):
    """Waits for its frame, since TLSimu takes two pending triggers for one."""
    if not acquirer.is_acquiring() or State.is_lost or value_of("unplugged") or is_full(acquirer):
        return
    nodes, stream = acquirer.remote_device.node_map, acquirer.data_streams[0]
    if nodes.TriggerSource.value == "Line1" and not nodes.BurstMode.value:
        queued = stream.num_awaiting_delivery
        nodes.TriggerSoftware.execute()
        assert wait_until(lambda: stream.num_awaiting_delivery > queued, 30, unguarded)


@around(Device, "close")
def close(real, device):
    faulthandler.cancel_dump_traceback_later()  # A busy machine must not cut the log short.
    real(device)


@around(ImageAcquirer, "start")
def start(real, acquirer):
    nodes = Nodes(acquirer.remote_device.node_map)
    handling = Nodes(acquirer.data_streams[0].node_map).read("StreamBufferHandlingMode")
    log("start", handling=handling, **{name: nodes.read(name) for name in _LOGGED_FEATURES})
    if value_of("free_running"):
        nodes.write("TriggerMode", "Off")
    real(acquirer)


@around(ImageAcquirer, "stop")
def stop(real, acquirer):
    State.stalled = None
    if acquirer.is_acquiring() and State.is_lost:
        acquirer._is_acquiring = False
        fail_if_lost()
    real(acquirer)


@around(gentl.DataStream, "stop_acquisition")
def stop_stream(real, stream, flags):
    log("stream stopped", is_lost=State.is_lost)
    real(stream, flags)


@around(ImageAcquirer, "destroy")
def destroy(real, acquirer):
    if acquirer.is_valid() and not State.is_lost and not value_of("unplugged"):
        log("settings left", exposure=Nodes(acquirer.remote_device.node_map).read("ExposureTime"))
    real(acquirer)
    log("released", is_lost=State.is_lost)


@around(ImageAcquirer, "try_fetch")
def try_fetch(real, acquirer, **keywords):
    if State.is_lost:
        fail_if_lost()
    if State.stalled and not State.is_released:
        return None
    if buffer := State.stalled:
        State.stalled = None
        return buffer
    if (buffer := real(acquirer, **keywords)) is None:
        return None
    os.write(1, b'{"number": 1, "result": {}} chatter without an end of line')
    if strikes("hang"):
        hang()
    if strikes("crash"):
        faulthandler._sigsegv()
    if strikes("lost"):
        State.is_lost = True
        fail_if_lost()
    if strikes("stall"):
        State.stalled, State.is_released = buffer, False
        return None
    if strikes("drop"):
        buffer.parent.queue_buffer(buffer)
        return None
    return buffer


@around(Nodes, "execute")
def execute(real, nodes, name):
    State.is_released |= name == "TriggerSoftware"
    real(nodes, name)


@around(gentl.Buffer, "is_complete")
def is_complete(real, buffer):
    return not (strikes("incomplete") or value_of("bad_link")) and real(buffer)


@around(ConcretePort, "read")
def read_register(real, *arguments):
    fail_if_lost()
    return real(*arguments)


def let_buffers_claim(fact):
    real = getattr(gentl.Buffer, fact)

    def claimed(buffer):
        claims = value_of("buffer") or {}
        if fact not in claims:
            return real.fget(buffer)
        if claims[fact] is None:
            raise gentl.NotImplementedException("Not implemented")
        return claims[fact]

    setattr(gentl.Buffer, fact, property(claimed))


if __name__ == "__main__":
    for name in (
        *("pixel_format", "width", "height", "padding_x", "frame_id", "image_offset"),
        *("size_filled", "payload_type", "delivered_image_height", "pixel_endianness"),
    ):
        let_buffers_claim(name)
    print("A banner from before the pipe is private", end="", flush=True)
    service.serve()
