"""Logged images read back, and the pose of the panel in each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from inspector.domain.geometry import Geometry, Pose
from inspector.domain.manifest import LogEntry
from inspector.domain.shots import Pixels, Shot, Unit
from inspector.grading.station_faults import PanelShot
from inspector.imaging.alignment import shared_pose
from inspector.station.prefetch import prefetch
from inspector.workspace.workspace import Workspace


def by_unit(entries: Iterable[LogEntry]) -> list[list[LogEntry]]:
    units: dict[tuple[str, str, bool], list[LogEntry]] = defaultdict(list)
    for entry in entries:
        units[entry.product, entry.unit, entry.good].append(entry)
    return list(units.values())


def latest_good_shots(log: Iterable[LogEntry], product: str, level: str) -> list[LogEntry]:
    """One for each unit, in the order that the units were first taught."""
    own = (e for e in log if e.good and (e.product, e.level) == (product, level))
    return list({entry.unit: entry for entry in own}.values())


class TaughtShots:
    def __init__(self, workspace: Workspace, log: Sequence[LogEntry]) -> None:
        self._workspace = workspace
        self._unit_of = {entry.id: unit for unit in by_unit(log) for entry in unit}

    def pixels(self, entry: LogEntry) -> Pixels:
        return self._workspace.read_image(entry)

    def unit(self, entries: Sequence[LogEntry]) -> Unit:
        shots = prefetch(lambda entry: Shot(entry.file, self.pixels(entry), entry.level), entries)
        return Unit(entries[0].unit, tuple(shots), grouped=False)

    def panel_shot(self, entry: LogEntry, geometry: Geometry) -> PanelShot:
        return PanelShot.of(self.pixels(entry), entry.bit_depth, geometry)

    def pose(self, entry: LogEntry, shot: PanelShot, geometry: Geometry) -> Pose | None:
        """The shot's own, or else its unit's."""
        if shot.placement or not geometry.edges:
            return shared_pose([shot.placement])
        others = [e for e in self._unit_of[entry.id] if e != entry]
        return shared_pose([self.panel_shot(other, geometry).placement for other in others])
