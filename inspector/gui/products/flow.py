"""Steps in order, with their list and Back, Next and Cancel."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from inspector.domain.errors import InspectorError
from inspector.gui.products.step import Step
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.styling import set_style_property
from inspector.gui.wording import said

_LIST_WIDTH = 190


class Flow(QWidget):
    finished = Signal()
    cancelled = Signal()

    def __init__(self, session: Session, title: str, steps: Sequence[Step], first: int = 0) -> None:
        super().__init__()
        self.session, self.steps, self._stack = session, steps, QStackedWidget()
        self.purpose, self.objection = plain_label(role="note"), plain_label(role="fault")
        self.back = button(self.tr("Back"), self._go_back)
        self.next = button("", self._go_on, "primary")
        self.next.setMinimumWidth(110)
        self.cancel = button(self.tr("Cancel"), self.give_up)
        self.marks = [plain_label(role="step") for _ in steps]
        listed = card("", *self.marks, None)
        listed.setFixedWidth(_LIST_WIDTH)
        for step in steps:
            self._stack.addWidget(step)
            step.changed.connect(self._show_state)
            step.completed.connect(self._advance)
            step.objected.connect(self._object)
        heading = column(plain_label(title, "title", wrap=False), self.purpose, spacing=2)
        footer = row(self.cancel, (self.objection, 1), self.back, self.next)
        self.setLayout(column(heading, (row(listed, (self._stack, 1)), 1), footer))
        for only_for_several in (listed, self.back):
            only_for_several.setVisible(len(steps) > 1)
        session.busy_changed.connect(self._show_state)
        self.step = steps[first]
        self.show_step(self.step)

    def show_step(self, step: Step) -> None:
        self.step = step
        self._object("")
        self._stack.setCurrentWidget(step)
        step.enter()
        self._show_state()

    def refresh(self) -> None:
        self.step.refresh()
        self._show_state()

    def give_up(self) -> None:
        self.cancelled.emit()

    def finish(self) -> None:
        self.finished.emit()

    def _around(self) -> tuple[list[Step], list[Step]]:
        """The steps that apply, before and after this one."""
        place = self.steps.index(self.step)
        before, after = self.steps[:place], self.steps[place + 1 :]
        return [s for s in before if s.applies], [s for s in after if s.applies]

    def _go_back(self) -> None:
        self.show_step(self._around()[0][-1])

    def _go_on(self) -> None:
        self._object("")
        try:
            self.step.go_on()
        except InspectorError as error:
            self._object(str(error))

    def _advance(self) -> None:
        if after := self._around()[1]:
            self.show_step(after[0])
        else:
            self.finish()

    def _object(self, text: str) -> None:
        self.objection.setText(said(text)[:240])

    def _show_state(self) -> None:
        (before, after), step, is_free = self._around(), self.step, not self.session.is_busy
        self.purpose.setText(step.purpose)
        self.next.setText(step.action or (self.tr("Next") if after else self.tr("Finish")))
        self.next.setEnabled(is_free and step.can_go_on)
        self.back.setEnabled(is_free and step.can_go_back and bool(before))
        self.cancel.setEnabled(is_free)
        shown = [*before, step, *after]
        for one, mark in zip(self.steps, self.marks, strict=True):
            mark.setVisible(one in shown)
            if one in shown:
                mark.setText(f"{'✓' if one in before else shown.index(one) + 1}  {one.title}")
                set_style_property(mark, "current", one is step)
