"""What to replay: a product, its versions and a folder."""

from PySide6.QtWidgets import QWidget

from inspector.domain.errors import InspectorError
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, row
from inspector.gui.widgets.folder_dialog import FolderField, PatternField
from inspector.gui.widgets.labels import caption
from inspector.station.folder_replay import FolderReplay
from inspector.workspace.database import VersionNote

# Chosen by role, so that the choice follows a release.
ACTIVE, CANDIDATE = "active", "candidate"


class SourceBar(QWidget):
    """`choices` is not in its layout: the page puts it beside its title."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.product, self.version, self.second = Choice(), Choice(), Choice()
        self.folder, self.pattern = FolderField(), PatternField()
        self.pattern.setFixedWidth(310)
        self.choices = QWidget()
        against = caption(self.tr("Compare with"), "note")
        self.choices.setLayout(row((self.product, 1), (self.version, 1), against, (self.second, 1)))
        folder, pattern = (
            caption(self.tr("Folder"), "note"),
            caption(self.tr("Path pattern"), "note"),
        )
        self.setLayout(row(folder, (self.folder, 1), pattern, self.pattern))
        self._released: list[VersionNote] = []
        self.product.currentIndexChanged.connect(self._prefer_a_version_with_the_product)

    def refresh(self) -> None:
        models = self._session.models
        self._offer_versions(self._released)
        self.product.offer((name, name) for name in models.products | models.draft_products)
        self._session.fetch(self._session.station.versions.released, self._offer_versions)

    def replay(self) -> FolderReplay:
        models, folder = self._session.models, self.folder.path
        if folder is None:
            raise InspectorError(self.tr("Choose a folder first."))
        numbers = {ACTIVE: models.active_number, CANDIDATE: models.candidate_number}
        chosen = filter(None, (self.version.value, self.second.value))
        versions = [numbers.get(one) or one for one in chosen]
        if len(set(versions)) < len(versions):
            raise InspectorError(self.tr("Choose two different versions to compare."))
        station = self._session.station
        return FolderReplay(station, self.product.value, folder, self.pattern.pattern, versions)

    def _offer_versions(self, released: list[VersionNote]) -> None:
        self._released, models = released, self._session.models
        versions: list[tuple[object, str]] = []
        if models.active_number:
            versions.append((ACTIVE, self.tr("Version {0}, active").format(models.active_number)))
        if number := models.candidate_number:
            versions.append((CANDIDATE, self.tr("Version {0}, candidate").format(number)))
        for note in released:
            if note.number != models.active_number:
                day = note.made_at.astimezone().date()
                versions.append((note.number, self.tr("Version {0}, {1}").format(note.number, day)))
        self.version.offer(versions)
        self.second.offer([(None, self.tr("No other version")), *versions])

    def _prefer_a_version_with_the_product(self) -> None:
        if self.product.value not in self._session.models.products:
            self.version.choose(CANDIDATE)
