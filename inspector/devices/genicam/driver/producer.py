"""One GenTL producer: its cameras, and the opening of one."""

import logging
import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from genicam import gentl
from harvesters.core import Harvester, ImageAcquirer, ParameterKey, ParameterSet

from inspector.devices.genicam.driver.faults import RefusalError, cause_of

_STATUS = gentl.DEVICE_ACCESS_STATUS_LIST
_TAKEN = (
    _STATUS.DEVICE_ACCESS_STATUS_READONLY,
    _STATUS.DEVICE_ACCESS_STATUS_BUSY,
    _STATUS.DEVICE_ACCESS_STATUS_OPEN_READWRITE,
    _STATUS.DEVICE_ACCESS_STATUS_OPEN_READONLY,
)
_HELD = (gentl.ResourceInUseException, gentl.AccessDeniedException, gentl.BusyException)
_RETRY_S = 0.2


class _LoggedErrors(logging.Handler):
    """harvesters only logs why a producer did not load."""

    def __init__(self) -> None:
        super().__init__()
        self.first = ""

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(record.msg, gentl.GenericException):
            self.first = self.first or cause_of(record.msg)


class Producer:
    """It scans once: a second scan would destroy the open camera."""

    def __init__(self, path: str) -> None:
        self._file = Path(path).name
        errors, logger = _LoggedErrors(), logging.Logger("harvesters", logging.WARNING)
        logger.addHandler(errors)
        self._harvester = Harvester(config=ParameterSet({ParameterKey.LOGGER: logger}))
        _find_libraries_on_path()
        try:
            self._harvester.add_file(path, check_existence=True, check_validity=True)
        except OSError as error:
            raise RefusalError(f"could not load {self._file}: {cause_of(error)}") from error
        self._harvester.update()
        self._devices = _each_once(self._harvester.device_info_list)
        if errors.first and not self._devices:
            raise RefusalError(f"could not load {self._file}: {errors.first}")

    def cameras(self) -> list[dict[str, Any]]:
        return [
            {
                "serial": _serial(device),
                "vendor": device.property_dict["vendor"] or "",
                "model": device.property_dict["model"] or "",
                "in_use": device.property_dict["access_status"] in _TAKEN,
            }
            for device in self._devices
        ]

    def open(self, serial: str, patience_s: float) -> ImageAcquirer:
        """Waits `patience_s` for a camera that is in use."""
        device, deadline = self._find(serial), time.monotonic() + patience_s
        config = ParameterSet({ParameterKey.ENABLE_AUTO_CHUNK_DATA_UPDATE: False})
        while True:
            try:
                return self._harvester.create(device, config=config)
            except _HELD as error:
                if time.monotonic() >= deadline:
                    raise RefusalError("is in use by another program") from error
                time.sleep(_RETRY_S)
            finally:
                # harvesters has just installed a handler that closes the camera.
                signal.signal(signal.SIGINT, signal.SIG_IGN)

    def close(self) -> None:
        self._harvester.reset()

    def _find(self, serial: str) -> Any:
        matches = [device for device in self._devices if _serial(device) == serial]
        if not matches:
            seen = ", ".join(map(_serial, self._devices)) or "no camera"
            raise RefusalError(f"was not found: {self._file} sees {seen}")
        if len(matches) > 1:
            raise RefusalError(f"is ambiguous: {self._file} sees {len(matches)} with that serial")
        return matches[0]


def _serial(device: Any) -> str:
    facts = device.property_dict
    return str(facts["serial_number"] or "").strip() or str(facts["id_"])


def _each_once(devices: list[Any]) -> list[Any]:
    """A GigE camera, whose id is unique, is listed by each network card that reaches it."""
    once: dict[object, Any] = {}
    for index, device in enumerate(devices):
        facts = device.property_dict
        key = (facts["id_"], _serial(device)) if facts["tl_type"] == "GEV" else index
        once.setdefault(key, device)
    return list(once.values())


def _find_libraries_on_path() -> None:
    """Vendors' installers put their DLLs on PATH, where Python's loader does not look."""
    if sys.platform == "win32":
        for folder in os.get_exec_path():
            with suppress(OSError):
                os.add_dll_directory(folder)
