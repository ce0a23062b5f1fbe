"""The verdict of the unit in the picture, large enough to read from across the room."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from inspector.domain.records import Purpose
from inspector.domain.results import UnitResult, Verdict
from inspector.gui.line.elided_label import ElidedLabel
from inspector.gui.widgets.controls import column
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.styling import set_style_property
from inspector.gui.wording import said, shortened, verdict_text
from inspector.station.shift import is_as_expected, proves_nothing

_LONGEST_REASON = 240
_BANNER_HEIGHT, _WORD_SIZE, _PHRASE_SIZE = 0.33, 0.17, 0.1  # Of the width


class _Content(NamedTuple):
    text: str
    style: str
    serial: str
    reason: str
    remark: str
    is_phrase: bool


class VerdictPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.banner = plain_label(role="verdict", wrap=False)
        self.banner.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.serial = ElidedLabel("serial")
        self.remark = plain_label(role="warning")
        self.reason = plain_label(role="reason")
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reason.setMinimumHeight(20)  # Long reasons are cut before they enlarge the window.
        self.setLayout(column(self.banner, self.serial, self.remark, (self.reason, 1), spacing=6))
        self._letter_size = _WORD_SIZE
        self._earlier: _Content | None = None
        self.clear()

    def clear(self) -> None:
        self._show(self.tr("No verdict"), "", is_phrase=True)

    def show_inspecting(self) -> None:
        self._show(self.tr("Inspecting…"), "", is_phrase=True)

    def end_inspecting(self) -> None:
        if not self._current.style:
            self.clear()

    def show_fault(self, message: str) -> None:
        heading = self.tr("The line has stopped")
        self._show(verdict_text(Verdict.ERROR), Verdict.ERROR, heading, said(message))

    def show_result(self, result: UnitResult, purpose: Purpose) -> None:
        reason = self._describe(result)
        if purpose is not Purpose.PRODUCTION:
            self._show_check(result, purpose, reason)
            return
        remark = self.tr("Retest. The earlier record is kept.") if result.retest_of else ""
        self._show(verdict_text(result.verdict), result.verdict, result.serial, reason, remark)

    def _show_check(self, result: UnitResult, purpose: Purpose, reason: str) -> None:
        """Never the green PASS, least of all for a known-bad unit."""
        golden, bad = self.tr("Golden unit: {0}"), self.tr("Known-bad unit: {0}")
        verdict = result.verdict
        heading = (golden if purpose is Purpose.GOLDEN else bad).format(said(verdict))
        if proves_nothing(result, purpose):
            remark = self.tr("This proves nothing: try again.")
            self._show(verdict_text(Verdict.ERROR), Verdict.ERROR, heading, reason, remark)
        elif is_as_expected(result, purpose):
            self._show(self.tr("As expected"), "check", heading, reason, is_phrase=True)
        else:
            self._show(self.tr("✕ Check failed"), Verdict.FAIL, heading, reason, is_phrase=True)

    def show_earlier(self, result: UnitResult | None) -> None:
        """Show the unit whose picture is held, never in green. None ends that."""
        self._earlier = None
        if result:
            text = self.tr("Earlier: {0}").format(verdict_text(result.verdict))
            style = "check" if result.verdict is Verdict.PASS else result.verdict
            remark = self.tr("This is not the unit in the nest.")
            self._earlier = _Content(
                text, style, result.serial, self._describe(result), remark, True
            )
        self._paint_content()

    def _describe(self, result: UnitResult) -> str:
        return said(result.reason.replace("; ", "\n")) or self.tr("Within every limit.")

    def _show(
        self,
        text: str,
        style: str,
        serial: str = "",
        reason: str = "",
        remark: str = "",
        *,
        is_phrase: bool = False,
    ) -> None:
        self._current = _Content(text, style, serial, reason, remark, is_phrase)
        self._paint_content()

    def _paint_content(self) -> None:
        content = self._earlier or self._current
        self.banner.setText(content.text)
        set_style_property(self.banner, "verdict", str(content.style))
        self.serial.setText(content.serial)
        self.remark.setText(content.remark)
        self.remark.setVisible(bool(content.remark))
        self.reason.setText(shortened(content.reason, _LONGEST_REASON))
        self._letter_size = _PHRASE_SIZE if content.is_phrase else _WORD_SIZE
        self._fit_banner()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_banner()

    def _fit_banner(self) -> None:
        self.banner.setFixedHeight(min(round(self.width() * _BANNER_HEIGHT), self.height() // 2))
        size = f"font-size: {max(1, round(self.width() * self._letter_size))}px"
        if self.banner.styleSheet() != size:
            self.banner.setStyleSheet(size)
