"""Making sure that a workspace can be worked in, before a window relies on it."""

from pydantic import ValidationError

from inspector.domain.errors import InspectorError
from inspector.files import naming_write_faults, try_writing_in
from inspector.station.station import Station


def prepare_workspace(station: Station) -> None:
    """Creates or migrates it, which may take a while."""
    workspace = station.workspace
    with naming_write_faults(workspace.folder):
        workspace.folder.mkdir(parents=True, exist_ok=True)
        try_writing_in(workspace.folder)
    workspace.database.preferences()
    try:
        workspace.active_version()
        station.versions.candidate()
    except ValidationError as error:
        raise InspectorError(
            f"The database in {workspace.folder} holds a damaged model version."
        ) from error
