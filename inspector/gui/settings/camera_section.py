"""Where the station's frames come from."""

from PySide6.QtWidgets import QLineEdit

from inspector.domain.errors import InspectorError
from inspector.domain.rig import CameraKind, Rig, Trigger
from inspector.gui.settings.camera_finder import CameraFinder
from inspector.gui.settings.section import Section, SettingField
from inspector.gui.widgets.controls import Choice
from inspector.gui.widgets.folder_dialog import FolderField, PatternField


class CameraSection(Section):
    def __init__(self) -> None:
        super().__init__(self.tr("Camera"))
        self.kind = Choice(
            [
                (None, self.tr("None yet")),
                (CameraKind.GENICAM, self.tr("GenICam camera")),
                (CameraKind.HOT, self.tr("Hot folder")),
                (CameraKind.FOLDER, self.tr("Folder of stored images")),
                (CameraKind.SIM, self.tr("Simulator")),
            ]
        )
        self.trigger = Choice(
            [(Trigger.SOFTWARE, self.tr("Software")), (Trigger.HARDWARE, self.tr("Hardware"))]
        )
        self.folder, self.pattern = FolderField(), PatternField()
        self.finder, self.serial = CameraFinder(), QLineEdit()
        self.trigger_line = SettingField(Rig().trigger_line)
        self.timeout = SettingField(Rig().frame_timeout_s)
        self.add(self.tr("Frames from"), self.kind)
        self.add(self.tr("Folder"), self.folder)
        self.add(self.tr("Path pattern"), self.pattern)
        self.add_wide(self.finder)
        self.add(self.tr("Camera's serial"), self.serial)
        self.add(self.tr("Trigger"), self.trigger)
        self.add(self.tr("Trigger input"), self.trigger_line)
        self.add(self.tr("Frame timeout, s"), self.timeout)
        self.finder.chosen.connect(self.serial.setText)
        self.kind.currentIndexChanged.connect(self._show_what_applies)
        self.trigger.currentIndexChanged.connect(self._show_what_applies)

    @property
    def reads_files(self) -> bool:
        return self.kind.value in (CameraKind.FOLDER, CameraKind.HOT)

    def show_rig(self, rig: Rig) -> None:
        kind, _, where = (rig.camera or "").partition(":")
        self.kind.choose(kind or None)
        self.folder.text.setText(where if rig.reads_files else "")
        self.serial.setText("" if rig.reads_files else where)
        self.pattern.setEditText(rig.pattern or "")
        self.finder.show_producers(rig.producers)
        self.trigger.choose(rig.trigger)
        self.trigger_line.show_value(rig.trigger_line)
        self.timeout.show_value(rig.frame_timeout_s)
        self._show_what_applies()

    def settings(self) -> dict[str, object]:
        kind, serial = self.kind.value, self.serial.text().strip()
        settings = {"trigger": self.trigger.value, "trigger_line": self.trigger_line.value}
        if kind is CameraKind.SIM:
            return settings | {"camera": kind.value}
        if kind is CameraKind.GENICAM and serial:
            return settings | {
                "camera": f"{kind}:{serial}",
                "producers": self.finder.producers,
                "frame_timeout_s": self.timeout.value,
            }
        if self.reads_files and (folder := self.folder.path):
            return settings | {"camera": f"{kind}:{folder}", "pattern": self.pattern.pattern}
        if self.reads_files:
            raise InspectorError(self.tr("Choose the camera's folder."))
        if kind:
            raise InspectorError(self.tr("Find the camera and choose it, or type its serial."))
        raise InspectorError(self.tr("Choose where the frames come from."))

    def _show_what_applies(self) -> None:
        is_genicam = self.kind.value is CameraKind.GENICAM
        is_wired = self.trigger.value is Trigger.HARDWARE
        self.show_only(
            {
                self.folder: self.reads_files,
                self.pattern: self.reads_files,
                self.finder: is_genicam,
                self.serial: is_genicam,
                self.trigger: is_genicam or is_wired,  # It changes the cycle with any camera.
                self.trigger_line: is_genicam and is_wired,
                self.timeout: is_genicam,
            }
        )
