"""Files that a teaching has stored and may never release, listed so that a kill forgets none."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from inspector.files import PARTIAL, naming_write_faults


class UnreleasedFiles:
    """Under the workspace's lock.

    Only what is listed is removed: sweeping all that the database lacks would empty the folders
    of a workspace whose database was lost.
    """

    def __init__(self, listing: Path, folders: Sequence[Path]) -> None:
        self._listing, self._folders = listing, folders

    def note(self, path: Path) -> None:
        """Before it is written."""
        if not path.exists():
            with naming_write_faults(self._listing), self._listing.open("ab") as listing:
                listing.write(f"{path.name}\n".encode())

    def remove(self, in_use: Callable[[], Collection[Path]]) -> None:
        """Also the files that were left half written."""
        listed = self._listing.read_bytes().splitlines() if self._listing.exists() else []
        unused = set(listed) - {path.name.encode() for path in (in_use() if listed else ())}
        for path in (path for folder in self._folders for path in folder.glob("*")):
            if path.suffix == PARTIAL or bytes(Path(path.name)) in unused:
                with suppress(OSError):
                    path.unlink()
        self._listing.unlink(missing_ok=True)
