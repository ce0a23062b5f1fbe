"""What is set once for a workspace: language, kept images, alarms, password and backup."""

from PySide6.QtWidgets import QWidget

from inspector.domain.errors import InspectorError
from inspector.domain.preferences import KeepImages, Preferences
from inspector.gui.roles import NewPasswordDialog
from inspector.gui.session import Session
from inspector.gui.settings.backup_section import BackupSection
from inspector.gui.settings.language_dialog import LanguageChoice
from inspector.gui.settings.save_bar import SaveBar
from inspector.gui.settings.section import Section, SettingField, holding, two_columns
from inspector.gui.widgets.controls import Choice, button, column, row


class PreferencesTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, blank = session, Preferences()
        self.language = LanguageChoice()
        self.keep_images = Choice(
            [
                (KeepImages.ALL, self.tr("Every unit")),
                (KeepImages.REJECTS, self.tr("Units that do not pass")),
                (KeepImages.NONE, self.tr("No unit")),
            ]
        )
        self.budget = SettingField(blank.image_budget_gb)
        self.days = SettingField(self.tr("Any age"))
        self.backup = BackupSection(session)
        self.rejects = SettingField(blank.rejects_to_alarm)
        self.shift = SettingField(blank.shift_hours)
        self.password = button(self.tr("Change the password…"), self._change_password)
        self.password.setEnabled(not session.is_demo)
        self.bar = SaveBar(self._save, self._revert)
        self.setLayout(column((self._cards(), 1), self.bar))
        session.preferences_changed.connect(self._show_language)
        self._revert()

    def _cards(self) -> QWidget:
        screen, images = Section(self.tr("Window")), Section(self.tr("Kept images"))
        line, engineer = Section(self.tr("Line")), Section(self.tr("Engineer"))
        screen.add(self.tr("Language"), self.language)
        screen.add_note(self.language.when)
        images.add(self.tr("Keep the images of"), self.keep_images)
        images.add(self.tr("Room for them, GB"), self.budget)
        images.add(self.tr("Days to keep them"), self.days)
        images.add_note(self.tr("Beyond that, old images are deleted. Their records stay."))
        images.add_note(self.tr("Taught images and known-bad examples are never deleted."))
        line.add(self.tr("Rejects to alarm"), self.rejects)
        line.add_note(self.tr("So many rejects in a row raise an alarm."))
        line.add(self.tr("Hours in a shift"), self.shift)
        line.add_note(self.tr("After so long, the check with known units is due again."))
        engineer.add_wide(holding(row(self.password, None)))
        engineer.add_note(
            self.tr("The demo needs no password.")
            if self._session.is_demo
            else self.tr("The engineer is signed out after 15 minutes away from the screen.")
        )
        return two_columns([screen, images], [line, engineer, self.backup])

    def _show_language(self) -> None:
        """It can be changed from the rail too."""
        self.language.choose(self._session.preferences.language)

    def _revert(self) -> None:
        preferences = self._session.preferences
        self._show_language()
        self.keep_images.choose(preferences.keep_images)
        self.budget.show_value(preferences.image_budget_gb)
        self.days.show_value(preferences.image_days)
        self.rejects.show_value(preferences.rejects_to_alarm)
        self.shift.show_value(preferences.shift_hours)
        self.bar.tell("")

    def _save(self) -> None:
        before, workspace = self._session.preferences, self._session.station.workspace
        settings = {
            "language": self.language.value,
            "keep_images": self.keep_images.value,
            "image_budget_gb": self.budget.value,
            "image_days": self.days.value,
            "rejects_to_alarm": self.rejects.value,
            "shift_hours": self.shift.value,
        }
        try:
            after = before.with_settings(settings)
        except InspectorError as error:
            self.bar.refuse(str(error))
            return
        if changes := {name: new for name, new in after if new != getattr(before, name)}:
            self._session.change(
                self.tr("Saving the preferences"),
                lambda _: workspace.database.set_preferences(workspace.who, **changes),
                self._saved,
            )
        else:
            self.bar.tell(self.tr("Nothing has changed."))

    def _saved(self, preferences: Preferences) -> None:
        is_new_language = preferences.language != self._session.preferences.language
        self._session.use_preferences(preferences)
        self._revert()
        self.bar.tell(self.language.when if is_new_language else self.tr("Saved."))

    def _change_password(self) -> None:
        changed = self.tr("The password is changed.")
        NewPasswordDialog(self, self._session).ask(lambda: self.bar.tell(changed))
