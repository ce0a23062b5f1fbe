"""The audit log as a spreadsheet."""

from pathlib import Path

from inspector.station.exports import as_text, spreadsheet
from inspector.workspace.workspace import Workspace


def export_audit(workspace: Workspace, file: Path, words: str = "") -> None:
    """Every entry that holds the words, newest first."""
    entries = workspace.database.audit.latest(None, words)
    with spreadsheet(file, ("time", "who", "action", "detail")) as add_row:
        for one in entries:
            time = one.at.astimezone().isoformat(timespec="seconds")
            add_row([time, *map(as_text, (one.who, one.action, one.detail))])
