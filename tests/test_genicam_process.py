"""The child process keeps to itself, and does not outlive its use."""

import gc
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from inspector.devices.waiting import unguarded, wait_until
from tests import producers
from tests.producers import TLSIMU, TLSIMU_MONO, Faults, frame_number, take

cameras = producers.cameras
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It looks into /proc.")

# As a user might write it: without a __main__ guard.
SCRIPT = """
import sys
from inspector.devices.genicam.camera import GenICamCamera
from inspector.domain.rig import Rig

producer, serial, *module = sys.argv[1:]
if module:
    GenICamCamera.driver_module, = module
camera = GenICamCamera(serial, Rig(producers=[producer]))
camera.grab(None, 10, lambda: None)
print(camera.process_id, *{"harvesters", "genicam", "torch"} & set(sys.modules), flush=True)
if input() == "grab":
    camera.grab(None, 60, lambda: None)
camera.close()
"""


def run_script(folder, *arguments):
    (folder / "script.py").write_text(SCRIPT)
    return subprocess.Popen(
        [sys.executable, "-W", "error", folder / "script.py", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        text=True,
    )


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_plain_script_runs_once_silently_and_never_loads_the_driver(tmp_path):
    with run_script(tmp_path, TLSIMU, TLSIMU_MONO) as script:
        output, _ = script.communicate("close\n", timeout=60)
    assert script.returncode == 0
    assert output.strip().isdigit()


@pytest.mark.parametrize("is_hung", [False, True])
def test_the_child_ends_when_its_parent_is_killed(tmp_path, is_hung):
    faults = Faults(tmp_path)
    with run_script(tmp_path, faults.producer, TLSIMU_MONO, producers.FAULTY_DRIVER) as script:
        child = psutil.Process(int(script.stdout.readline()))
        if is_hung:
            faults.inject("hang")
            print("grab", file=script.stdin, flush=True)
            assert wait_until(lambda: faults.has_struck("hang"), 30, unguarded)
        script.kill()
    assert wait_until(lambda: has_ended(child), 30, unguarded)
    # Making the extended description takes one opening of its own.
    assert len(faults.events("released")) > 1 or is_hung


def shared_files(process):
    """The nameless files that it maps, each as its device and inode."""
    maps = (line.split() for line in Path(f"/proc/{process}/maps").read_text().splitlines())
    return {(one[3], one[4]) for one in maps if one[1] == "rw-s" and one[-1] == "(deleted)"}


@on_linux
def test_the_child_is_light_ignores_ctrl_c_and_leaves_nothing_behind(cameras):
    def holdings():
        own = psutil.Process()
        frames = len(shared_files(own.pid))
        return own.num_fds(), len(own.children()), threading.active_count(), frames

    gc.collect()
    before, camera = holdings(), cameras(producers=[TLSIMU])
    take(camera)
    mapped = Path(f"/proc/{camera.process_id}/maps").read_text()
    assert len(shared_files(camera.process_id) & shared_files(os.getpid())) == 1
    assert not [name for name in ("torch", "PySide6", "cv2", "/dev/shm") if name in mapped]
    assert os.getsid(camera.process_id) != os.getsid(0)
    os.kill(camera.process_id, signal.SIGINT)
    assert frame_number(take(camera)) == 1
    camera.close()
    assert camera.process_id is None
    # What earlier tests left may be collected in the meantime.
    assert all(now <= then for now, then in zip(holdings(), before, strict=True))
