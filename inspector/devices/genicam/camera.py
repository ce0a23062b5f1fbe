"""A GenICam camera as the station sees it: found by serial, and opened anew after any fault."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from inspector.devices.camera import BadFrameError, Camera
from inspector.devices.genicam.child import DRIVER, HungError, LostError
from inspector.devices.genicam.connection import Connection
from inspector.devices.genicam.messages import PACKET_HINT, FrameHeader
from inspector.devices.waiting import Guard, unguarded, wait_until
from inspector.domain.capture import CameraSettings
from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig, Trigger
from inspector.domain.shots import Shot
from inspector.imaging.pixel_formats import decode_frame, pixel_format


class _Queue(Enum):
    """What has become of the frames since `arm`. A text is why they cannot be trusted."""

    UNARMED = 0
    ARMED = 1
    DROPPED = "was stopped while it waited for a trigger, so frames may have been missed"
    LOST = "lost its connection while it was armed, so frames may have been missed"


class GenICamCamera(Camera):
    is_live = True
    driver_module = DRIVER

    def __init__(self, serial: str, rig: Rig) -> None:
        self.name = f"GenICam camera {serial}"
        self._rig = rig
        self._is_wired = rig.trigger is Trigger.HARDWARE
        self._connection = Connection(self.name, serial, rig, self.driver_module)
        self._queue = _Queue.UNARMED

    @property
    def process_id(self) -> int | None:
        return self._connection.process_id

    def configure(self, settings: CameraSettings) -> CameraSettings:
        if settings.pixel_format is not None:
            pixel_format(settings.pixel_format)
        return self._despite_an_old_loss(lambda: self._configure(settings))

    def unit_is_waiting(self, shots: int) -> bool:
        if not self._is_wired:
            return True
        if self._queue is _Queue.DROPPED:
            self._queue = _Queue.UNARMED
        self._stay_armed(unguarded)
        self._queue = _Queue.UNARMED  # A loss now is reported now, and not again
        is_waiting = bool(self._connection.ask("has_frame"))
        self._queue = _Queue.ARMED
        return is_waiting

    def arm(self) -> None:
        self._despite_an_old_loss(lambda: self._arm(unguarded))

    def grab(self, level: str | None, seconds: float, guard: Guard) -> Shot:
        self._stay_armed(guard)
        # Unless this frame is accounted for, it may come late: the next call must start afresh.
        self._queue = _Queue.UNARMED
        if not self._is_wired:
            self._connection.order("trigger", guard)
        answer = self._await("next_frame", seconds, guard)
        if not answer and self._is_wired:
            raise InspectorError(
                f"{self.name} got no trigger on {self._rig.trigger_line} within {seconds:g} s."
            )
        if not answer:
            raise self._stalled(seconds)
        self._queue = _Queue.ARMED
        if "missing" in answer:
            raise BadFrameError(f"{self.name} {answer['missing']}.")
        try:
            return self._shot(answer["frame"], level)
        except InspectorError as error:
            raise BadFrameError(str(error)) from error

    def preview(self, guard: Guard) -> Shot:
        self._leave_queue()
        self._connection.open(guard)
        self._connection.order("run_freely", guard)
        answer = self._await("newest_frame", self._rig.frame_timeout_s, guard)
        if answer:
            return self._shot(answer["frame"], None)
        if incomplete := self._connection.ask("incomplete_frames", guard):
            raise InspectorError(f"{self.name} sent {incomplete} incomplete frames: {PACKET_HINT}.")
        raise self._stalled(self._rig.frame_timeout_s)

    def close(self) -> None:
        self._leave_queue()
        self._connection.close()

    def _configure(self, settings: CameraSettings) -> CameraSettings:
        if not self._connection.holds(settings):
            self._leave_queue()
            self._connection.apply(settings, unguarded)
        return self._connection.actual

    def _arm(self, guard: Guard) -> None:
        self._queue = _Queue.UNARMED
        self._connection.open(guard)
        self._connection.order("arm", guard)
        self._queue = _Queue.ARMED

    def _stay_armed(self, guard: Guard) -> None:
        if self._queue in (_Queue.DROPPED, _Queue.LOST):
            doubt, self._queue = self._queue, _Queue.UNARMED
            raise InspectorError(f"{self.name} {doubt.value}.")
        if self._queue is _Queue.UNARMED:
            self._arm(guard)

    def _leave_queue(self) -> None:
        """A software trigger has no frames to miss."""
        if self._queue is _Queue.ARMED:
            self._queue = _Queue.DROPPED if self._is_wired else _Queue.UNARMED

    def _despite_an_old_loss[T](self, call: Callable[[], T]) -> T:
        """A camera that was lost while nobody needed it spoils no unit."""
        was_open, before = self._connection.is_open, self._queue
        try:
            return call()
        except LostError as error:
            if not was_open or isinstance(error, HungError):
                self._queue = _Queue.UNARMED
                raise
        self._queue = _Queue.LOST if before is _Queue.ARMED else before
        return call()

    def _await(self, action: str, seconds: float, guard: Guard) -> dict[str, Any]:
        answer: dict[str, Any] = {}

        def has_come() -> bool:
            answer.update(self._connection.ask(action, guard))
            return bool(answer)

        wait_until(has_come, seconds + self._connection.exposure_s, guard)
        return answer

    def _stalled(self, seconds: float) -> InspectorError:
        """An unplugged camera often shows as nothing more than this."""
        self._connection.dismiss()
        return InspectorError(f"{self.name} sent no frame within {seconds:g} s.")

    def _shot(self, frame: dict[str, Any], level: str | None) -> Shot:
        header = FrameHeader(**frame)
        pixels, depth = decode_frame(
            self._connection.frame_bytes(header.size),
            header.pixel_format,
            header.width,
            header.height,
            header.padding,
            header.big_endian,
        )
        return Shot("", pixels, level, depth=depth)
