"""Units from a folder: what was found, and what cannot be used."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QListWidget

from inspector.devices.folder_camera import FolderCamera
from inspector.domain.errors import InspectorError
from inspector.domain.progress import Progress
from inspector.gui.products.gallery import Gallery
from inspector.gui.products.units_step import UnitsStep, shortage, shot_tile
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.folder_dialog import FolderField, PatternField
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said
from inspector.station.lesson import Lesson
from inspector.station.pattern_proposal import propose_pattern

_MOST_LISTED = 500


class FolderStep(UnitsStep):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session, lesson)
        self.folder, self.pattern = FolderField(), PatternField()
        self._last_read: Path | None = None
        self.read = button(self.tr("Read the folder"), self._read)
        self.summary, self.warning = plain_label(role="heading"), plain_label(role="warning")
        self.gallery, self.unusable = Gallery(session), QListWidget()
        self.unusable.setFixedHeight(66)
        self._unusable_card = card(self.tr("Left out"), self.unusable)
        form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        form.addRow(self.tr("Folder"), self.folder)
        form.addRow(self.tr("Path pattern"), row((self.pattern, 1), self.read))
        self._asking = card("", form)
        found = card("", self.summary, self.warning, (self.gallery, 1))
        self.setLayout(column(self._asking, (found, 1), self._unusable_card))
        self.folder.changed.connect(self._forget)
        self.pattern.currentTextChanged.connect(self._forget)
        self.folder.text.returnPressed.connect(self.read.click)
        session.busy_changed.connect(self._lock)

    @property
    def applies(self) -> bool:
        return not self.lesson.from_camera

    @property
    def can_go_on(self) -> bool:
        return self.lesson.found is not None

    def enter(self) -> None:
        self.folder.text.setFocus()
        self._show_found()

    def _read(self) -> None:
        lesson, folder, pattern = self.lesson, self.folder.path, self.pattern.pattern
        skip = self.session.station.workspace.image_folders
        # Once for each folder, so that the engineer can clear the proposal.
        proposes = lesson.is_new and pattern is None and folder != self._last_read
        self._last_read = folder

        def read(progress: Progress) -> str:
            assert folder
            try:
                rule = propose_pattern(folder, lesson.recipe.kind, skip) if proposes else pattern
                lesson.read(FolderCamera.open(folder, rule, skip, lesson.recipe), progress)
            except InspectorError as error:
                return str(error)
            return ""

        self._forget()
        self.work(self.tr("Reading the folder"), read, self._was_read)

    def _was_read(self, fault: str) -> None:
        self.objected.emit(fault)
        if (found := self.lesson.found) and found.pattern:
            with QSignalBlocker(self.pattern):
                self.pattern.setEditText(found.pattern)
        self._show_found()

    def _lock(self) -> None:
        self._asking.setEnabled(not self.session.is_busy)

    def _forget(self) -> None:
        self.lesson.found = None
        self._show_found()
        self.changed.emit()

    def _show_found(self) -> None:
        found = self.lesson.found
        self.read.setEnabled(self.folder.path is not None)
        self.gallery.show_tiles([*map(shot_tile, found.shots)] if found else [])
        self.unusable.clear()
        self.unusable.addItems([*map(said, found.unusable[:_MOST_LISTED])] if found else [])
        self._unusable_card.setVisible(bool(self.unusable.count()))
        warning = shortage(self.lesson, found.units) if found else ""
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        if found is None:
            self.summary.setText(self.tr("Choose a folder, then read it."))
            return
        text = self.tr("Images: {0}    Units: {1}    Repeats: {2}    Unusable: {3}")
        units = len({shot.unit for shot in found.shots})
        self.summary.setText(
            text.format(len(found.shots), units, found.duplicates, len(found.unusable))
        )
