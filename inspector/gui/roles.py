"""Signing the engineer in and out."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QWindow
from PySide6.QtWidgets import QLineEdit, QWidget

from inspector.domain.preferences import Preferences
from inspector.gui.session import Session
from inspector.gui.widgets.dialogs import FormDialog
from inspector.station.passwords import SHORTEST_PASSWORD, check_password, set_password

_IDLE_MS = 15 * 60 * 1000
_ACTIVITY = (
    QEvent.Type.KeyPress,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseMove,
    QEvent.Type.Wheel,
    QEvent.Type.TouchBegin,
)


def _secret_field() -> QLineEdit:
    return QLineEdit(echoMode=QLineEdit.EchoMode.Password)


class NewPasswordDialog(FormDialog):
    """Asks for the present password too, once there is one."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, self.tr("Set the engineer's password"))
        self._session = session
        self.explain(
            self.tr(
                "Only the engineer may change models, limits and devices. "
                "Choose a password of {0} characters or more."
            ).format(SHORTEST_PASSWORD)
        )
        self.present = _secret_field() if session.preferences.password_hash else None
        self.password, self.again = _secret_field(), _secret_field()
        if self.present:
            self.form.addRow(self.tr("Present password"), self.present)
        self.form.addRow(self.tr("New password"), self.password)
        self.form.addRow(self.tr("Once more"), self.again)

    def submit(self) -> None:
        workspace, password = self._session.station.workspace, self.password.text()
        present = self.present.text() if self.present else ""

        def store() -> Preferences:
            # Another window may have set the first password since this one asked for it.
            if workspace.database.preferences().password_hash:
                check_password(workspace, present)
            return set_password(workspace, password, "engineer")

        if password != self.again.text():
            self.refuse(self.tr("The two passwords differ."))
        else:
            self.await_work(self._session, store, self._stored)

    def _stored(self, preferences: Preferences) -> None:
        self._session.use_preferences(preferences)
        self.accept()


class SignInDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, self.tr("Sign in as the engineer"), self.tr("Sign in"))
        self._session = session
        self.password = _secret_field()
        self.form.addRow(self.tr("Password"), self.password)

    def submit(self) -> None:
        password, station = self.password.text(), self._session.station

        def sign_in() -> None:
            check_password(station.workspace, password)
            station.audit("signed in as the engineer")

        self.await_work(self._session, sign_in, self._signed_in)

    def refuse(self, text: str) -> None:
        self.password.clear()
        self.password.setFocus()
        super().refuse(text)

    def _signed_in(self, _: None) -> None:
        self._session.set_role(engineer=True)
        self.accept()


class Roles(QObject):
    """An engineer who leaves the screen is signed out."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        # An operator who scans serials all day must not keep the engineer signed in.
        self.is_at_the_line = False
        self.idle = QTimer(self, interval=_IDLE_MS)
        self.idle.timeout.connect(self._sign_out_unless_working)
        session.role_changed.connect(self._note_activity)
        session.busy_changed.connect(self._note_activity)
        session.line.state_changed.connect(self._note_capture)
        # Not on the application, where every paint and timer would wait for Python's lock.
        self._watch(window.windowHandle())
        cast(QGuiApplication, QGuiApplication.instance()).focusWindowChanged.connect(self._watch)

    def ask_for_first_password(self) -> None:
        """Declining closes the window, or whoever came next could choose the password."""
        if not (self._session.is_demo or self._session.preferences.password_hash):
            dialog = NewPasswordDialog(self._window, self._session)
            dialog.rejected.connect(self._window.close)
            dialog.ask(lambda: self._session.set_role(engineer=True))

    def as_engineer(self, then: Callable[[], object]) -> None:
        if self._session.is_demo and not self._session.is_engineer:
            self._session.set_role(engineer=True)
        if self._session.is_engineer:
            then()
        else:
            SignInDialog(self._window, self._session).ask(then)

    def toggle(self) -> None:
        if self._session.is_engineer:
            self._session.set_role(engineer=False)
        else:
            self.as_engineer(lambda: None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _ACTIVITY and not self.is_at_the_line:
            self._note_activity()
        return False

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _note_capture(self) -> None:
        if self._session.line.is_lent:
            self._note_activity()

    def _note_activity(self) -> None:
        if self._session.is_engineer and not self._session.is_demo:
            self.idle.start()
        else:
            self.idle.stop()

    def _sign_out_unless_working(self) -> None:
        if not self._session.is_busy:
            self._session.set_role(engineer=False)
