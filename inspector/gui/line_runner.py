"""The camera, as the window uses it: for the line or for a live picture, on one worker."""

import math
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from queue import SimpleQueue
from threading import Event, Semaphore

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from inspector.devices.camera import Camera
from inspector.devices.operator import Operator
from inspector.devices.plc.link import PlcLink
from inspector.devices.waiting import wait_until
from inspector.domain.capture import CameraSettings
from inspector.domain.errors import StoppedError
from inspector.domain.records import NO_CONTEXT, Context, Purpose
from inspector.domain.rig import Rig
from inspector.gui.worker import Worker
from inspector.station.equipment import Equipment, open_camera
from inspector.station.pictures import LIVE_SIDE, InspectedUnit, Picture
from inspector.station.shift import note_check
from inspector.station.station import Station

_LIVE_POLL_MS = 5
_REPLAY_RATE = 1 / 1.5  # Slow enough to follow
UNITS_AHEAD = 4  # Of the screen. The line then waits for it.


class _Use(Enum):
    OPENING = auto()
    CLOSING = auto()
    LINE = auto()
    PREVIEW = auto()
    LOAN = auto()


@dataclass(frozen=True)
class _Job:
    use: _Use
    run: Callable[[], None]


class LineRunner(QObject):
    """No call but `close` waits: a new job stops the one under way, and begins when that ends."""

    inspected = Signal(InspectedUnit, Context)
    previewed = Signal(Picture)
    state_changed = Signal(str, object)
    asked = Signal(str)
    failed = Signal(str)
    changed = Signal()  # It has started or stopped, or has another camera.

    def __init__(self, parent: QObject, station: Station) -> None:
        super().__init__(parent)
        self._station = station
        self.equipment: Equipment | None = None
        self.camera_fault = ""  # Why the last job on this camera, or its opening, failed
        self.operator = Operator(self.asked.emit)
        self.worker = Worker(self)
        self.worker.produced.connect(self._deliver)
        self.worker.failed.connect(self._job_failed)
        self.worker.finished.connect(self._ended)
        self._current: _Job | None = None
        self._next: _Job | None = None
        self._opened: tuple[Rig, Camera] | None = None
        self._retired: SimpleQueue[Camera] = SimpleQueue()  # Closed before the next job
        self._plc: PlcLink | None = None
        self._room = Semaphore(UNITS_AHEAD)
        # The timer pulls the newest frame, so that a slow screen lets no queue grow.
        self._newest: Picture | None = None
        self._pull = QTimer(self, interval=_LIVE_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._pull.timeout.connect(self._show_newest)

    def _is(self, *uses: _Use) -> bool:
        return any(job and job.use in uses for job in (self._current, self._next))

    @property
    def is_opening(self) -> bool:
        return self.equipment is None and self._is(_Use.OPENING)

    @property
    def is_running(self) -> bool:
        return self._is(_Use.LINE)

    @property
    def is_previewing(self) -> bool:
        return self._is(_Use.PREVIEW)

    @property
    def is_lent(self) -> bool:
        return self._is(_Use.LOAN)

    @property
    def is_busy(self) -> bool:
        return self.is_running or self.is_previewing or self.is_lent

    @property
    def is_plc_connected(self) -> bool:
        return bool(self.is_running and self._plc and self._plc.connected)

    def open(self, rig: Rig) -> None:
        """Use the rig's camera. If it cannot be opened, `failed` says why."""

        def job() -> None:
            self._opened = rig, open_camera(rig, self._station.workspace)

        self._retire()
        self._submit(_Use.OPENING, job)

    def use(self, rig: Rig, camera: Camera) -> None:
        if not (self.equipment and self.equipment.camera is camera):
            self._retire()
        self.equipment = Equipment(rig, camera, self.operator)
        self._submit(_Use.CLOSING, lambda: None)

    def start(
        self,
        product: str,
        context: Context = NO_CONTEXT,
        one_unit_on: Equipment | None = None,
        may_go_on: Callable[[], bool] = lambda: True,
    ) -> None:
        chosen, station = one_unit_on or self.equipment, self._station
        assert chosen
        equipment = replace(chosen, on_plc=self._note_plc, may_go_on=may_go_on)
        if equipment.is_replay and not (equipment.rig.rate or equipment.rig.plc):
            equipment = replace(equipment, rig=equipment.rig.changed(rate=_REPLAY_RATE))

        def job() -> None:
            if equipment.camera.is_exhausted:
                equipment.camera.close()
            depth = station.inspection(product).recipe.bit_depth
            stop, listener = self.worker.stop, self.state_changed.emit
            with closing(station.cycle(product, equipment, stop, listener, context)) as line:
                for result, unit in islice(line, 1 if one_unit_on else None):
                    if context.purpose is not Purpose.PRODUCTION:
                        note_check(station, result, context.purpose)
                    has_room = self._await_room()
                    shown = InspectedUnit.of(result, unit, depth)
                    self.worker.produced.emit((shown, context, has_room))

        self._submit(_Use.LINE, job)

    def preview(self, settings: CameraSettings) -> None:
        assert self.equipment
        camera = self.equipment.camera

        def job() -> None:
            camera.configure(settings)
            with suppress(StoppedError):
                while True:
                    self._check_running()
                    self._newest = Picture.of(camera.preview(self._check_running), 0, LIVE_SIDE)

        self._submit(_Use.PREVIEW, job)

    def lend(self, job: Callable[[Equipment, Event], None]) -> None:
        """Give the camera to a job of another page, which ends when the event is set."""
        equipment = self.equipment
        assert equipment
        self._submit(_Use.LOAN, lambda: job(equipment, self.worker.stop))

    def stop(self) -> None:
        self.worker.stop.set()
        if self._next and self._next.use is not _Use.OPENING:
            self._next = _Job(_Use.CLOSING, lambda: None)

    def close(self) -> None:
        self.blockSignals(True)
        self._pull.stop()
        self.worker.end()
        self._current = self._next = None
        self._retire()
        self._settle_opened(is_wanted=False)
        self._close_retired()

    def _submit(self, use: _Use, run: Callable[[], None]) -> None:
        self._next, self.camera_fault = _Job(use, run), ""
        if self._current:
            self.worker.stop.set()
        else:
            self._begin_next()
        self.changed.emit()

    def _begin_next(self) -> None:
        job, self._current, self._next = self._next, self._next, None
        if job is None:
            return

        def run() -> None:
            self._close_retired()
            job.run()

        self.worker.begin(run)
        if job.use is _Use.PREVIEW:
            self._pull.start()

    def _retire(self) -> None:
        if self.equipment:
            self._retired.put(self.equipment.camera)
        self.equipment = None

    def _close_retired(self) -> None:
        while not self._retired.empty():
            self._retired.get().close()

    def _settle_opened(self, *, is_wanted: bool) -> None:
        opened, self._opened = self._opened, None
        if opened and is_wanted:
            self.equipment = Equipment(*opened, self.operator)
        elif opened:
            self._retired.put(opened[1])

    def _note_plc(self, link: PlcLink) -> None:
        self._plc = link

    def _check_running(self) -> None:
        if self.worker.stop.is_set():
            raise StoppedError

    def _await_room(self) -> bool:
        """False once the line is stopped: its last unit is shown all the same."""
        with suppress(StoppedError):
            return wait_until(lambda: self._room.acquire(False), math.inf, self._check_running)
        return False

    def _deliver(self, produced: tuple[InspectedUnit, Context, bool]) -> None:
        unit, context, took_room = produced
        if took_room:
            self._room.release()
        self.inspected.emit(unit, context)

    def _show_newest(self) -> None:
        picture, self._newest = self._newest, None
        if picture:
            self.previewed.emit(picture)

    def _job_failed(self, message: str) -> None:
        use = self._current and self._current.use
        if not (self._next and use is _Use.OPENING):
            self.camera_fault = "" if self._next or use is _Use.LOAN else message
            self.failed.emit(message)

    def _ended(self) -> None:
        self._pull.stop()
        self._newest = self._plc = None
        self._settle_opened(is_wanted=self._next is None)
        self._begin_next()
        self.changed.emit()
