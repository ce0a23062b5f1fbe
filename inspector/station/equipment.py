"""From a rig's settings to its devices."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from inspector.devices.auto_start import AutoStart
from inspector.devices.camera import Camera
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.genicam.camera import GenICamCamera
from inspector.devices.hot_folder import HotFolder
from inspector.devices.line_control import PatternDriver, Starter
from inspector.devices.line_protocol import LineDriver
from inspector.devices.operator import Operator, TerminalOperator
from inspector.devices.plc.link import PlcLink
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulator import line_units, teaching_units
from inspector.domain.errors import InspectorError
from inspector.domain.rig import CameraKind, DriverKind, Rig, Start, Trigger
from inspector.station.repeated_frames import LastFrame
from inspector.workspace.hot_files import HotFiles
from inspector.workspace.workspace import Workspace


def open_camera(rig: Rig, workspace: Workspace, *, teaching: bool = False) -> Camera:
    if rig.camera is None:
        raise InspectorError("No camera is named: give --camera, or store one with `setup`.")
    kind, _, where = rig.camera.partition(":")
    if kind == CameraKind.SIM:
        return SimulatedCamera((teaching_units if teaching else line_units)(seed=0))
    if kind == CameraKind.GENICAM:
        return GenICamCamera(where, rig)
    folder = Path(where).expanduser()
    if kind == CameraKind.HOT:
        inspected = HotFiles(workspace.database.connection) if workspace.exists else None
        return HotFolder(folder, rig, inspected, workspace.image_folders)
    return FolderCamera.open(folder, rig.pattern, workspace.image_folders)


@dataclass(frozen=True)
class Equipment:
    """What a line runs with. Whoever opened the camera closes it."""

    rig: Rig
    camera: Camera
    operator: Operator
    passes_units: bool = True  # Else a PLC reads REVIEW for PASS, so that the unit is not shipped
    on_plc: Callable[[PlcLink], None] | None = None  # Called with each link that is opened
    may_go_on: Callable[[], bool] = lambda: True  # Else the line ends, between two units
    # Kept here, so that neither a fault nor a restart of the line hides a frozen camera.
    last_part: LastFrame = field(default_factory=LastFrame, compare=False)

    @property
    def is_passive(self) -> bool:
        return self.rig.driver == DriverKind.PASSIVE

    @property
    def is_replay(self) -> bool:
        """Whether its units are stored or simulated, and none is a part on a line."""
        return isinstance(self.camera, FolderCamera | SimulatedCamera)

    @property
    def is_production(self) -> bool:
        return not (self.is_replay or self.rig.is_stand_in)

    @property
    def has_live_picture(self) -> bool:
        return self.camera.is_live or isinstance(self.camera, SimulatedCamera)

    @property
    def is_announced(self) -> bool:
        """Whether the PLC or the operator starts each unit."""
        rig = self.rig
        if rig.plc or rig.start:
            return rig.plc or rig.start is Start.OPERATOR
        paces_itself = self.is_passive or (rig.trigger is Trigger.HARDWARE and not rig.driver)
        return self.camera.is_live and not paces_itself

    @contextmanager
    def connected(
        self, unit_is_waiting: Callable[[], bool]
    ) -> Iterator[tuple[Starter, PatternDriver | None]]:
        rig, camera = self.rig, self.camera
        with ExitStack() as stack:
            plc = stack.enter_context(PlcLink(rig)) if rig.plc else None
            if plc and self.on_plc:
                self.on_plc(plc)
            automatic = AutoStart(
                unit_is_waiting,
                rig.rate,
                rest_after_error=camera.is_live
                and rig.trigger is Trigger.SOFTWARE
                and not self.is_passive,
            )
            starter = plc or (self.operator if self.is_announced else automatic)
            yield starter, self._driver(plc, stack)

    def _driver(self, plc: PlcLink | None, stack: ExitStack) -> PatternDriver | None:
        kind, _, url = (self.rig.driver or "").partition(":")
        simulator = self.camera if isinstance(self.camera, SimulatedCamera) else None
        if kind == DriverKind.LINE:
            return stack.enter_context(closing(LineDriver(url, self.rig)))
        if kind == DriverKind.PLC:
            return plc
        if kind == DriverKind.SIM and not simulator:
            raise InspectorError(f"The simulator cannot show patterns to {self.camera.name}.")
        if kind == DriverKind.PROMPT:
            return self.operator
        return simulator


@contextmanager
def equipped(rig: Rig, workspace: Workspace, *, teaching: bool = False) -> Iterator[Equipment]:
    """For a line without a window."""
    with closing(open_camera(rig, workspace, teaching=teaching)) as camera:
        yield Equipment(rig, camera, TerminalOperator())
