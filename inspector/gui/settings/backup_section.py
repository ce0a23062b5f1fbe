"""Writing the workspace to one file."""

from datetime import date

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QCheckBox

from inspector.gui.session import Session
from inspector.gui.settings.section import Section, holding
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.zip_dialogs import zip_to_write


class BackupSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(QCoreApplication.translate("BackupSection", "Backup"))
        self._session = session
        self.back_up = button(self.tr("Back up…"), self._back_up)
        self.unit_images = QCheckBox(self.tr("With every kept image"))
        self.add_wide(holding(row(self.back_up, self.unit_images, None, spacing=16)))
        self.add_note(
            self.tr("The line may run meanwhile. The command inspector restore reads the file.")
        )

    def _back_up(self) -> None:
        session, unit_images = self._session, self.unit_images.isChecked()
        title, station = self.tr("Backing up"), session.station
        if file := zip_to_write(self, title, f"{station.workspace.folder.name} {date.today()}"):
            session.change(
                title,
                lambda progress: station.backup(file, unit_images=unit_images, progress=progress),
                lambda _: session.tell(self.tr("The backup is saved as {0}.").format(file)),
            )
