"""Running slow work off the window's thread."""

import logging
import os
import sys
from collections.abc import Callable
from threading import Event

from PySide6.QtCore import QObject, QThread, Signal

from inspector.domain.errors import InspectorError

_BACKGROUND_NICENESS = 10


class CancelledError(Exception):
    """Raised from a job's progress callback."""


def explained(error: Exception) -> str:
    if isinstance(error, CancelledError):
        return "Cancelled; nothing was changed."
    if isinstance(error, InspectorError | OSError):
        logging.getLogger(__name__).info("A job failed: %s", error)
        return str(error)
    logging.getLogger(__name__).error("A job failed", exc_info=error)
    return f"Unexpected fault: {error!r}"


def give_way() -> None:
    """Lower this thread's priority, and that of the threads it starts, below the line's."""
    if sys.platform == "linux":  # Where Qt's priorities have no effect.
        os.nice(_BACKGROUND_NICENESS)
    else:
        QThread.currentThread().setPriority(QThread.Priority.LowPriority)


class Worker(QThread):
    """Runs one job at a time. Only the job is called on the worker's thread."""

    progressed = Signal(str, int, int)
    produced = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stop = Event()
        self._job: Callable[[], None]

    def begin(self, job: Callable[[], None]) -> None:
        self.wait()  # `finished` is sent just before the last job's thread ends.
        self.stop.clear()
        self._job = job
        self.start()

    def report(self, stage: str, done: int, total: int) -> None:
        """The job's progress callback, and the point at which it can be cancelled."""
        self.guard()
        self.progressed.emit(stage, done, total)

    def guard(self) -> None:
        """For a job that waits on a device and has no progress to report."""
        if self.stop.is_set():
            raise CancelledError

    def end(self) -> None:
        """Cancel, wait, and deliver nothing more."""
        self.blockSignals(True)
        self.stop.set()
        self.wait()

    def run(self) -> None:
        try:
            self._job()
        except Exception as error:
            self.failed.emit(explained(error))
