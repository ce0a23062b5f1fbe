"""Borrowing the line's camera, and the bar that says why it cannot be had or what it asks."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from inspector.domain.errors import StoppedError
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.styling import set_style_role
from inspector.gui.wording import said
from inspector.gui.worker import explained
from inspector.station.equipment import Equipment

Job = Callable[[Equipment, Event], None]


class CameraLoan(QWidget):
    """The camera goes back when the bar is hidden, so that the line can always have it."""

    changed = Signal()
    failed = Signal(str)
    state_changed = Signal(str, object)  # For the job, as the cycle's listener

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._line = line = session.line
        self._waiting: Job | None = None
        self._is_held, self._question, self._state = False, "", ""
        self.text, self.answer = plain_label(), QLineEdit()
        self.answer.setFixedWidth(220)
        self.go = button(self.tr("Go"), self._answer)
        self.stop_line = button(self.tr("Stop the line"), line.stop)
        self.settings = button(
            self.tr("Open the settings"), lambda: session.page_wanted.emit("settings")
        )
        self.setLayout(row((self.text, 1), self.answer, self.go, self.stop_line, self.settings))
        self.setMinimumHeight(36)
        self.answer.returnPressed.connect(self._answer)
        self.state_changed.connect(self._show_state)
        line.asked.connect(self._ask)
        # Queued, so that the runner has done with its last job before it is given the next.
        line.changed.connect(self._line_changed, Qt.ConnectionType.QueuedConnection)
        self._show()

    @property
    def is_available(self) -> bool:
        return self._line.equipment is not None and not self._line.is_running

    @property
    def is_active(self) -> bool:
        return self._is_held or self._waiting is not None

    def borrow(self, job: Job) -> None:
        """A live picture gives way to it, and a running line does not."""
        if self.is_available:
            self._waiting = job
            self._line_changed()

    def give_back(self) -> None:
        self._waiting = None
        if self._is_held and self._line.is_lent:
            self._line.stop()
        self.changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # As it is when the window is minimised
            self.give_back()

    def _line_changed(self) -> None:
        if not self.is_available:
            self._waiting = None
        if not self._line.is_lent:
            self._is_held, self._question, self._state = False, "", ""
        if self._waiting and not self._line.is_lent:
            job, self._waiting, self._is_held = self._waiting, None, True
            self._line.lend(lambda equipment, stop: self._run(job, equipment, stop))
        self._show()
        self.changed.emit()

    def _run(self, job: Job, equipment: Equipment, stop: Event) -> None:
        try:
            with suppress(StoppedError):
                job(equipment, stop)
        except Exception as error:  # Or the line's page would show it as its own.
            self.failed.emit(explained(error))

    def _ask(self, question: str) -> None:
        self._question = question if self._is_held else ""
        self._show()
        if self._question:
            self.answer.setFocus()

    def _answer(self) -> None:
        self._line.operator.answer(self.answer.text())
        self.answer.clear()

    def _show_state(self, state: str, level: str | None) -> None:
        self._state = said(state).capitalize() + (f": {level}" if level else "")
        self._show()

    def _show(self) -> None:
        line = self._line
        if line.equipment is None:
            text = self.tr("This station has no camera yet.")
        elif line.is_running:
            text = self.tr("The line is running, and has the camera.")
        else:
            camera = self.tr("Camera: {0}").format(said(line.equipment.camera.name))
            text = said(self._question) or self._state or camera
        self.text.setText(text)
        role = "heading" if self._question else "note" if self.is_available else "warning"
        set_style_role(self.text, role)
        self.answer.setVisible(bool(self._question))
        self.go.setVisible(bool(self._question))
        self.stop_line.setVisible(line.is_running)
        self.settings.setVisible(line.equipment is None)
