"""Checking that this computer can run a station. Nothing is changed or downloaded."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import torch

from inspector.detection.backbone import Backbone
from inspector.detection.hardware import find_cuda_fault
from inspector.detection.weights import copies_of, needs_download
from inspector.devices.camera import Camera
from inspector.devices.genicam.camera import GenICamCamera
from inspector.devices.genicam.discovery import find_cameras
from inspector.devices.waiting import Guard, unguarded
from inspector.domain.errors import InspectorError
from inspector.domain.preset import Preset
from inspector.domain.rig import CameraKind, Rig
from inspector.files import try_writing_in
from inspector.station.forwarding import outbox_state, station_name
from inspector.station.station import Station

_LEAST_FREE_GB, _COMFORTABLE_GB = 1, 20
_QT_SECONDS = 30
_MISSING_LIBRARY = re.compile(r"(lib[\w.+-]+): cannot open shared object file")


class Health(StrEnum):
    OK = "OK"
    NOTE = "NOTE"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    subject: str
    health: Health
    text: str
    advice: str = ""


_Outcome = tuple[Health, str, str]
_Checks = dict[str, Callable[[], Iterator[_Outcome]]]


def examine_station(workspace: Path | None) -> Iterator[Finding]:
    station = Station(workspace) if workspace else None
    return _findings(_checks(station, None, unguarded) | {"Qt": _qt})


def examine_in_window(station: Station, camera: Camera | None, guard: Guard) -> Iterator[Finding]:
    """Qt evidently starts there, and the window may hold `camera` open."""
    return _findings(_checks(station, camera, guard))


def _checks(station: Station | None, camera: Camera | None, guard: Guard) -> _Checks:
    return {
        "GPU": _gpu,
        "Weights": lambda: _weights(station, guard),
        "Cameras": lambda: _cameras(station.rig if station else Rig(), camera, guard),
        "Disk": lambda: _disk(station.workspace.folder if station else Path.home()),
        "Plant": lambda: _plant(station, guard),
    }


def _findings(checks: _Checks) -> Iterator[Finding]:
    for subject, check in checks.items():
        try:
            yield from (Finding(subject, *outcome) for outcome in check())
        except (InspectorError, OSError) as error:
            yield Finding(subject, Health.FAULT, str(error))


def _gpu() -> Iterator[_Outcome]:
    advice = f"Install an NVIDIA driver for CUDA {torch.version.cuda}, then restart."
    if not torch.cuda.is_available():
        if shutil.which("nvidia-smi"):
            advice = advice if torch.version.cuda else "Install PyTorch's CUDA build."
            yield Health.NOTE, "PyTorch cannot use the NVIDIA card, so the CPU is used.", advice
        else:
            yield Health.OK, f"none, so {torch.get_num_threads()} CPU threads are used.", ""
        return
    if fault := find_cuda_fault():
        text = f"the card failed its check, so the CPU is used: {fault}"
        yield Health.FAULT, text, f"Close what else uses it. {advice}"
    else:
        free, _ = torch.cuda.mem_get_info()
        yield Health.OK, f"{torch.cuda.get_device_name()}, {free / 1e9:.0f} GB free.", ""


def _weights(station: Station | None, guard: Guard) -> Iterator[_Outcome]:
    version = station.workspace.active_version() if station else None
    preset = version.manifest.preset if version else Preset()
    sha256 = version.manifest.weights_sha256 if version else ""
    if not preset.weights and needs_download(copies_of(preset.backbone), sha256):
        advice = "Run `inspector weights fetch`, or with no network `inspector weights import`."
        yield Health.FAULT, f"{preset.backbone} is not on this computer.", advice
        return
    if station and version:
        for product in version.manifest.products:
            guard()
            backbone = station.inspection(product).backbone
        yield Health.OK, f"version {version.number} loads, with {preset.backbone}.", ""
    else:
        backbone = Backbone(preset)  # Names a damaged file
        yield Health.OK, f"{preset.backbone} is on this computer.", ""
    for path, reason in backbone.rejected_paths.items():
        advice = "A slower path is used. A newer driver or PyTorch may mend this one."
        yield Health.NOTE, f"the compute path {path} failed its check: {reason}", advice
    yield Health.OK, f"the backbone runs on {backbone.path}.", ""


def _cameras(rig: Rig, held: Camera | None, guard: Guard) -> Iterator[_Outcome]:
    if isinstance(held, GenICamCamera) and held.process_id:
        # Some producers do not list a camera that is in use.
        yield Health.OK, f"{held.name} is open in this window.", ""
        return
    kind, _, serial = (rig.camera or "").partition(":")
    needed = kind == CameraKind.GENICAM
    found = find_cameras(rig.producers, guard)
    if not found.producers:
        advice = "Install the camera maker's, or add it to the station's devices."
        yield Health.FAULT if needed else Health.NOTE, "there is no GenTL producer.", advice
        return
    for producer in found.producers:
        if producer.error:
            advice = "Install its 64-bit release again, with the maker's runtime."
            yield Health.FAULT, f"{producer.path} does not load: {producer.error}", advice
    serials = [camera.serial for camera in found.cameras]
    advice = "Check its power and cable, and for GigE the address and the firewall."
    if needed and serial not in serials:
        yield Health.FAULT, f"{serial} is not among those found ({', '.join(serials)}).", advice
    elif not serials:
        yield Health.NOTE, "no camera is found.", advice
    else:
        yield Health.OK, f"found {', '.join(serials)}.", ""


def _plant(station: Station | None, guard: Guard) -> Iterator[_Outcome]:
    if not (station and (rig := station.rig).plant):
        return
    from inspector.workspace import plant_link, plant_table  # Only a plant needs psycopg.

    outbox = outbox_state(station.workspace)
    waiting = f"Units not yet forwarded: {outbox.waiting:,}."
    try:
        with plant_link.connected(rig.plant, guard) as plant:
            plant_table.check_rights(plant)
    except InspectorError as error:
        advice = "Check the server, the network and this user's password file. Nothing is lost."
        yield Health.FAULT, f"{error} {waiting}", advice
        return
    yield Health.OK, f"{rig.plant} takes the results of {station_name(rig)}. {waiting}", ""
    if outbox.fault:
        advice = "`inspector forward` tries again."
        yield Health.NOTE, f"the last attempt failed: {outbox.fault}", advice


def _qt() -> Iterator[_Outcome]:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        yield Health.NOTE, "there is no screen.", "`inspector run` needs none."
        return
    try:
        # In a child, since Qt aborts the process when it cannot start.
        started = subprocess.run(
            [sys.executable, "-P", "-m", "inspector.gui.screen_probe"],
            env=os.environ | {"QT_DEBUG_PLUGINS": "1"},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_QT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        yield Health.FAULT, "the screen does not answer.", "Log out of the desktop and in again."
        return
    if not started.returncode:
        yield Health.OK, f"starts on {started.stdout.strip()}.", ""
    elif missing := _MISSING_LIBRARY.search(started.stderr):
        yield Health.FAULT, f"{missing[1]} is missing.", "Install it, or run scripts/setup."
    else:
        advice = "Check DISPLAY and QT_QPA_PLATFORM, or start from the desktop."
        yield Health.FAULT, "cannot open the screen.", advice


def _disk(folder: Path) -> Iterator[_Outcome]:
    folder = next(path for path in (folder.absolute() / "_").parents if path.exists())
    try:
        try_writing_in(folder)
    except OSError as error:
        advice = "Give this user the right to write there."
        yield Health.FAULT, f"{folder} cannot be written: {error.strerror}.", advice
        return
    free = shutil.disk_usage(folder).free / 1e9
    text = f"{free:.1f} GB free in {folder}."
    if free >= _COMFORTABLE_GB:
        yield Health.OK, text, ""
    else:
        advice = "Free some room: a result that cannot be stored is an ERROR."
        yield Health.FAULT if free < _LEAST_FREE_GB else Health.NOTE, text, advice
