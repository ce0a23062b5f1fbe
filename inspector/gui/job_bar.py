"""Progress of the job under way, or the latest notice."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.styling import set_style_property
from inspector.gui.wording import said, shortened

_NOTICE_MS = 10_000
_LONGEST = 600


class JobBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("jobBar")
        self.message = plain_label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(280)
        self.cancel = button(self.tr("Cancel"))
        self.dismiss = button(self.tr("Dismiss"), self.hide)
        self.setLayout(line := row((self.message, 1), self.bar, self.cancel, self.dismiss))
        line.setContentsMargins(16, 6, 16, 6)
        self._stage_began = time.monotonic()
        self._fade = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._fade.timeout.connect(self.hide)
        self._is_busy, self._fault = False, ""
        self.hide()

    def show_progress(self, stage: str, done: int, total: int) -> None:
        text = said(stage)
        if done:
            left = (time.monotonic() - self._stage_began) / done * (total - done)
            text = self.tr("{0}: {1} of {2}, {3} s left").format(text, done, total, round(left))
        else:
            self._stage_began = time.monotonic()
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        if not self._is_busy:
            self._is_busy, self._fault = True, ""
        self._show(
            "\n".join(filter(None, [self._fault[: _LONGEST // 2], text])),
            is_fault=bool(self._fault),
        )

    def show_notice(self, text: str, is_fault: bool) -> None:
        """A fault stays until it is dismissed."""
        if is_fault or not self._is_busy:
            self._fault = said(text) * is_fault
        self._show(self._fault or said(text), is_fault=bool(self._fault))
        if not (self._fault or self._is_busy):
            self._fade.start()

    def end_job(self) -> None:
        self._is_busy = False
        if self._fault:
            self._show(self._fault, is_fault=True)
        else:
            self.hide()

    def _show(self, text: str, *, is_fault: bool) -> None:
        self._fade.stop()
        self.message.setText(shortened(text, _LONGEST))
        set_style_property(self, "fault", is_fault)
        self.bar.setVisible(self._is_busy)
        self.cancel.setVisible(self._is_busy)
        self.dismiss.setVisible(not self._is_busy)
        self.show()
