"""One camera's child process, and the settings that outlive it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from inspector.devices.genicam.child import Child, LostError
from inspector.devices.genicam.discovery import producer_of
from inspector.devices.waiting import Guard, unguarded
from inspector.domain.capture import CameraSettings
from inspector.domain.rig import Rig, Trigger

_OPEN_S = 20
_ORDER_S = 5
_ANSWER_S = 2
# A GigE camera stays reserved for a killed process until its heartbeat runs out.
_HEARTBEAT_S = 4


class Connection:
    """Each opening gets a new process, since a fault can lock a producer for the life of one."""

    def __init__(self, name: str, serial: str, rig: Rig, module: str) -> None:
        self._name, self._serial, self._rig, self._module = name, serial, rig, module
        self._child: Child | None = None
        self._producer = ""
        self._first: CameraSettings | None = None  # As the camera had them when first opened
        self._wanted = CameraSettings()  # The last that it accepted
        self._is_applied = False
        self.actual = CameraSettings()

    @property
    def process_id(self) -> int | None:
        return self._child.process_id if self._child else None

    @property
    def is_open(self) -> bool:
        return self._child is not None and not self._child.is_dismissed

    @property
    def exposure_s(self) -> float:
        return (self.actual.exposure_us or 0) / 1e6

    def open(self, guard: Guard) -> None:
        """Leaves it open and with the last settings."""
        if not (self.is_open and self._is_applied):
            self.apply(self._wanted, guard)

    def holds(self, settings: CameraSettings) -> bool:
        """Asks the camera itself, which also proves that it is still there."""
        return (
            self.is_open
            and self._is_applied
            and self._filled(settings) in (self._filled(self._wanted), self.actual)
            and CameraSettings(**self.ask("read_settings")) == self.actual
        )

    def apply(self, settings: CameraSettings, guard: Guard) -> None:
        self._is_applied = False
        if not self.is_open:
            self._connect(guard)
        answer = self.order("configure", guard, settings=self._filled(settings).model_dump())
        self._wanted, self.actual, self._is_applied = settings, CameraSettings(**answer), True

    def ask(self, action: str, guard: Guard = unguarded) -> Any:
        """For what a driver does at once."""
        return self._call(action, _ANSWER_S, guard)

    def order(self, action: str, guard: Guard, **arguments: Any) -> Any:
        """For what may stop and start the acquisition, and wait out an exposure."""
        return self._call(action, _ORDER_S + self.exposure_s, guard, **arguments)

    def frame_bytes(self, size: int) -> NDArray[np.uint8]:
        return self._open_child().memory.read(size)

    def dismiss(self) -> None:
        """Like `close`, but the waiting is left to the next opening."""
        if self._child:
            self._child.dismiss()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _connect(self, guard: Guard) -> None:
        self.close()
        rig = self._rig
        self._producer = self._producer or producer_of(
            self._serial, rig.producers, guard, self._module
        )
        self._child = Child(self._name, self._module)
        try:
            found = self._call(
                "open",
                _OPEN_S,
                guard,
                producer=self._producer,
                serial=self._serial,
                line=rig.trigger_line if rig.trigger is Trigger.HARDWARE else None,
                patience_s=_HEARTBEAT_S if self._first else 0,
                first=self._first.model_dump() if self._first else None,
            )
        except BaseException:
            self.close()
            raise
        self.actual = CameraSettings(**found)
        self._first = self._first or self.actual

    def _filled(self, settings: CameraSettings) -> CameraSettings:
        given = {field: value for field, value in settings if value is not None}
        return (self._first or settings).model_copy(update=given)

    def _call(self, action: str, seconds: float, guard: Guard, **arguments: Any) -> Any:
        try:
            return self._open_child().ask(action, seconds, guard, **arguments)
        except LostError:
            self.close()
            raise

    def _open_child(self) -> Child:
        if self._child is None or self._child.is_dismissed:
            raise LostError(f"{self._name} lost its connection.")
        return self._child
