"""Choosing the language, which an operator may do too."""

from PySide6.QtWidgets import QWidget

from inspector.domain.preferences import Preferences
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice
from inspector.gui.widgets.dialogs import FormDialog


class LanguageChoice(Choice):
    def __init__(self) -> None:
        super().__init__()
        # Each in its own words, for a person who cannot read the present one.
        self.offer([(None, self.tr("As the desktop")), ("en", "English"), ("zh_CN", "简体中文")])
        self.when = self.tr("The language changes when Inspector is next opened.")


class LanguageDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, self.tr("Language"))
        self._session = session
        self.language = LanguageChoice()
        self.language.choose(session.preferences.language)
        self.explain(self.language.when)
        self.form.addRow(self.language)

    def submit(self) -> None:
        workspace, language = self._session.station.workspace, self.language.value
        self.await_work(
            self._session,
            lambda: workspace.database.set_preferences(workspace.who, language=language),
            self._stored,
        )

    def _stored(self, preferences: Preferences) -> None:
        self._session.use_preferences(preferences)
        self.accept()
