"""The requests that a child answers. None of them waits for a frame: the parent keeps the time."""

import time
from contextlib import ExitStack, suppress
from enum import Enum, auto
from typing import Any

from inspector.devices.genicam.driver import triggers
from inspector.devices.genicam.driver.faults import RefusalError
from inspector.devices.genicam.driver.nodes import Nodes
from inspector.devices.genicam.driver.producer import Producer
from inspector.devices.genicam.driver.settings import (
    apply_settings,
    read_settings,
    take_manual_control,
)
from inspector.devices.genicam.driver.stream import Stream
from inspector.devices.genicam.frame_memory import FrameMemory
from inspector.domain.capture import CameraSettings

_PROBE_EVERY_S = 0.5


class _Mode(Enum):
    STOPPED = auto()
    PREVIEW = auto()
    LINE = auto()
    SOFTWARE = auto()
    SOFTWARE_FIRED = auto()  # Its frame has yet to come
    ONE_FRAME = auto()  # Started for a single frame, for want of a software trigger


class Device:
    def __init__(self, memory: FrameMemory) -> None:
        self._memory = memory
        self._cleanup = ExitStack()
        self._mode = _Mode.STOPPED
        self._probed_at = 0.0

    def scan(self, producer: str) -> list[dict[str, Any]]:
        return self._load(producer).cameras()

    def open(
        self,
        producer: str,
        serial: str,
        line: str | None,
        patience_s: float,
        first: dict[str, Any] | None,
    ) -> dict[str, Any]:
        """`first` is what closing restores, or else the next run would inherit these settings."""
        acquirer = self._load(producer).open(serial, patience_s)
        self._cleanup.callback(acquirer.destroy)
        self._line = line
        self._nodes = Nodes(acquirer.remote_device.node_map)
        self._stream = Stream(acquirer, self._nodes, self._memory)
        self._stream.unlock(read_settings(self._nodes).exposure_us)
        take_manual_control(self._nodes)
        self._settings = read_settings(self._nodes)
        found = self._settings.model_dump()
        self._cleanup.callback(self.configure, first or found)
        self._cleanup.callback(self._stream.kill)
        self._cleanup.callback(self._stop)
        return found

    def close(self) -> None:
        """Every step is tried, whichever fails."""
        with suppress(Exception):
            self._cleanup.close()

    def read_settings(self) -> dict[str, Any]:
        return read_settings(self._nodes).model_dump()

    def configure(self, settings: dict[str, Any]) -> dict[str, Any]:
        self._stop()
        self._settings = apply_settings(self._nodes, CameraSettings(**settings))
        return self._settings.model_dump()

    def arm(self) -> None:
        """Draining cannot reach a frame that is on its way, so any doubt means a new start."""
        if self._mode is _Mode.SOFTWARE and not self._stream.has_arrival():
            return
        self._stop()
        if self._line is not None:
            triggers.await_line(self._nodes, self._line)
            self._stream.start(long_queue=True)
            self._mode = _Mode.LINE
        elif triggers.await_software(self._nodes):
            self._stream.start()
            self._mode = _Mode.SOFTWARE

    def trigger(self) -> None:
        self.arm()
        if self._mode is _Mode.SOFTWARE:
            self._mode = _Mode.SOFTWARE_FIRED
            self._nodes.execute("TriggerSoftware")
        else:
            self._stream.start()
            self._mode = _Mode.ONE_FRAME

    def has_frame(self) -> bool:
        self._probe()
        return self._stream.has_arrival()

    def next_frame(self) -> dict[str, Any]:
        if self._mode is _Mode.LINE and self._stream.has_overflowed():
            raise RefusalError("was triggered faster than its frames were taken, so some are lost")
        answer = self._stream.oldest()
        if not answer:
            self._probe()
        elif self._mode is _Mode.ONE_FRAME:
            self._stop()
        elif self._mode is _Mode.SOFTWARE_FIRED and "frame" in answer:
            self._mode = _Mode.SOFTWARE
        return answer

    def run_freely(self) -> None:
        if self._mode is not _Mode.PREVIEW:
            self._stop()
            triggers.run_freely(self._nodes)
            self._stream.start(newest_only=True)
            self._mode = _Mode.PREVIEW

    def newest_frame(self) -> dict[str, Any]:
        return self._stream.newest()

    def incomplete_frames(self) -> int:
        return self._stream.incomplete.count

    def _load(self, path: str) -> Producer:
        producer = Producer(path)
        self._cleanup.callback(producer.close)
        return producer

    def _stop(self) -> None:
        self._mode = _Mode.STOPPED
        self._stream.stop(self._settings.exposure_us)

    def _probe(self) -> None:
        """Nothing announces a lost camera, but reading from it fails."""
        if time.monotonic() - self._probed_at > _PROBE_EVERY_S:
            self._nodes.read("Width")
            self._probed_at = time.monotonic()
