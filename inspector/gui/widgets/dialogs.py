"""Dialogs. None blocks the event loop, and each shows users' text as text."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from inspector.domain.errors import InspectorError
from inspector.gui.widgets.controls import GAP, button, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said

if TYPE_CHECKING:
    from inspector.gui.session import Session


class FormDialog(QDialog):
    """Add rows to `form`. `submit` accepts the dialog, or raises InspectorError to keep it open."""

    def __init__(
        self, parent: QWidget, title: str, action: str = "", role: str = "primary"
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.explanation, self.objection = plain_label(), plain_label(role="fault")
        self.explanation.hide()
        self.objection.hide()
        self.form = QFormLayout(horizontalSpacing=16, verticalSpacing=GAP)
        self.ok = button(action or self.tr("OK"), self._try_to_submit, role)
        self.cancel = button(self.tr("Cancel"), self.reject)
        self.cancel.setAutoDefault(role == "danger")
        self.ok.setAutoDefault(role != "danger")
        parts = (self.explanation, (self.form, 1), self.objection, row(None, self.cancel, self.ok))
        self.setLayout(inside := column(plain_label(title, "title"), *parts, spacing=14))
        inside.setContentsMargins(22, 18, 22, 18)

    def explain(self, text: str) -> None:
        self.explanation.setText(text)
        self.explanation.show()

    def refuse(self, text: str) -> None:
        self.ok.setEnabled(True)
        self.objection.setText(said(text))
        self.objection.show()

    def ask(self, accepted: Callable[[], object] | None = None) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if accepted:
            self.accepted.connect(accepted)
        chosen = self.focusWidget()
        self.open()
        if not chosen:  # The form's rows were added after the buttons, so they follow OK.
            self.ok.setFocus()
            self.focusNextChild()

    def submit(self) -> None:
        self.accept()

    def await_work[T](
        self, session: Session, work: Callable[[], T], done: Callable[[T], None]
    ) -> None:
        """For a `submit` that is slow. Nothing is delivered once the dialog has closed."""
        self.ok.setEnabled(False)
        key = id(self)
        self.finished.connect(lambda: session.fetcher.drop(key))
        session.fetch(work, lambda result: self._attempt(lambda: done(result)), self.refuse, key)

    def _try_to_submit(self) -> None:
        self._attempt(self.submit)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except (InspectorError, OSError) as error:
            self.refuse(str(error))


def confirm(
    parent: QWidget, title: str, text: str, action: str, confirmed: Callable[[], object]
) -> None:
    """For what is hard to undo."""
    dialog = FormDialog(parent, title, action, "danger")
    dialog.explain(text)
    dialog.ask(confirmed)
