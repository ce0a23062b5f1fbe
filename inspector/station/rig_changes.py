"""Storing a whole set of devices, also over a file that was damaged by hand."""

from dataclasses import dataclass

from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig
from inspector.station.station import Station
from inspector.workspace.rig_file import salvage_rig, set_rig_aside


@dataclass(frozen=True)
class StoredRig:
    rig: Rig
    fault: str = ""  # If the file is damaged, and `rig` is what could be read of it

    @classmethod
    def of(cls, station: Station) -> StoredRig:
        try:
            return cls(station.rig)
        except InspectorError as error:
            return cls(salvage_rig(station.workspace.folder), str(error))


def store_rig(station: Station, rig: Rig) -> Rig:
    """The audit log is told only what differs."""
    if StoredRig.of(station).fault:
        kept = set_rig_aside(station.workspace.folder)
        station.audit("set the damaged devices file aside", kept.name)
    before, after = station.rig.model_dump(mode="json"), rig.model_dump(mode="json")
    return station.setup(**{name: new for name, new in after.items() if new != before[name]})
