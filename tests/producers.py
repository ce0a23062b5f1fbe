"""Two GenTL producers that need no hardware and open no socket, and faults to inject into them."""

import json
import shutil
import sys
import tempfile
from contextlib import ExitStack, closing
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import psutil
import pytest

from inspector.devices.genicam.camera import GenICamCamera
from inspector.devices.waiting import unguarded, wait_until
from inspector.domain.capture import CameraSettings
from inspector.domain.geometry import Box
from inspector.domain.rig import Rig

VIKY = str(Path(find_spec("genicam").origin).resolve().with_name("viky.cti"))
TLSIMU = str(Path(sys.prefix).resolve() / "tlsimu/genicam/TLSimu.cti")

VIKY_SERIALS = ("0", "1", "2")
TLSIMU_SERIALS = ("SN_InterfaceA_0", "SN_InterfaceA_1", "SN_InterfaceB_0", "SN_InterfaceB_1")
VIKY_SERIAL = VIKY_SERIALS[0]
TLSIMU_MONO, TLSIMU_COLOUR = TLSIMU_SERIALS[:2]

FAULTY_DRIVER = "tests.faulty_driver"


def frame_number(pixels):
    """TLSimu's nth frame is (x + y + n) % 256. Fails unless every pixel agrees."""
    y, x = np.indices(pixels.shape, sparse=True)
    number = int(pixels[0, 0])
    assert np.array_equal(pixels, (x + y + number) % 256), "the frame is torn"
    return number


class Faults:
    """Switches for the faults that tests/faulty_driver.py lists, in any empty folder.

    They act on a camera whose `driver_module` is FAULTY_DRIVER and whose rig names `producer`, a
    copy in that folder. TLSimu also gains exposure, gain, offsets and a Line1 for `pulse`.
    """

    def __init__(self, folder, producer=TLSIMU):
        self.folder = Path(folder).resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.producer = shutil.copy(producer, self.folder)
        if producer == TLSIMU:
            for library in Path(TLSIMU).parent.glob("*VirtualFG*"):
                shutil.copy(library, self.folder)

    def inject(self, fault, value=True):
        draft = self.folder / "draft"
        draft.write_text(json.dumps(value))
        draft.replace(self.folder / fault)

    def cure(self, fault):
        (self.folder / fault).unlink(missing_ok=True)

    def has_struck(self, fault):
        return not (self.folder / fault).exists()

    def pulse(self, count=1):
        """Hardware triggers for an open camera. Returns once their frames have been sent."""
        self.inject("pulse", count)
        assert wait_until(lambda: self.has_struck("pulse"), 30, unguarded)

    def await_full_queue(self):
        """Of a camera that runs free."""
        self.inject("fill")
        assert wait_until(lambda: self.has_struck("fill"), 30, unguarded)

    def events(self, kind):
        """What the children have logged, oldest first."""
        log = self.folder / "log"
        entries = map(json.loads, log.read_text().splitlines() if log.exists() else [])
        return [facts for event, facts in entries if event == kind]


class FaultyCamera(GenICamCamera):
    """`camera.faults.inject("stall")` spoils the next frame."""

    driver_module = FAULTY_DRIVER

    def __init__(self, folder, serial=TLSIMU_MONO, producer=TLSIMU, **rig):
        self.faults = Faults(folder, producer)
        super().__init__(serial, Rig(producers=(self.faults.producer,), **rig))


def take(camera, seconds=10, guard=unguarded):
    """The pixels of the next frame."""
    return camera.grab(None, seconds, guard).pixels


def kill(camera):
    """Ends the camera's process, if it has one, and waits for that."""
    if process_id := camera.process_id:
        psutil.Process(process_id).kill()
    assert wait_until(lambda: camera.process_id is None, 30, unguarded)


def region(x, y, width, height, **others):
    return CameraSettings(sensor_region=Box(x=x, y=y, width=width, height=height), **others)


class InterruptedWaitError(Exception):
    """What `interrupt`, a guard, raises."""


def interrupt():
    raise InterruptedWaitError


@pytest.fixture
def cameras(tmp_path, monkeypatch):
    """Makes faulty cameras, or plain ones on the named producers, and closes them."""
    monkeypatch.setattr("inspector.devices.genicam.child._EXIT_S", 30)
    with ExitStack() as stack:

        def make(serial=TLSIMU_MONO, producers=None, **options):
            options.setdefault("frame_timeout_s", 30)
            if producers is None:
                camera = FaultyCamera(tempfile.mkdtemp(dir=tmp_path), serial, **options)
            else:
                camera = GenICamCamera(serial, Rig(producers=producers, **options))
            stack.enter_context(closing(camera))
            stack.callback(kill, camera)  # TLSimu takes half a second to stop
            return camera

        yield make
