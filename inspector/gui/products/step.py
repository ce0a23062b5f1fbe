"""One step of a task that takes over the products page."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from inspector.domain.progress import Progress
from inspector.gui.session import Session

SIDE_WIDTH = 330


class Step(QWidget):
    changed = Signal()  # What it allows
    completed = Signal()
    objected = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.title = self.purpose = ""
        self.action = ""  # Names the button that goes on, where that does more than go on

    @property
    def applies(self) -> bool:
        return True

    @property
    def can_go_on(self) -> bool:
        return True

    @property
    def can_go_back(self) -> bool:
        return True

    def enter(self) -> None:
        """Called whenever it becomes the current step."""

    def refresh(self) -> None:
        """Called while it is the current step, when the models may have changed."""

    def go_on(self) -> None:
        """Emits `completed`, now or later, or raises InspectorError."""
        self.completed.emit()

    def work[T](
        self,
        title: str,
        job: Callable[[Progress], T],
        done: Callable[[T], object],
        override: Callable[[Progress], T] | None = None,
    ) -> None:
        """As `Session.change`. No step can be left while a job runs."""

        def finished(result: T) -> None:
            done(result)
            self.changed.emit()

        self.objected.emit("")
        self.session.change(title, job, finished, override=override)
