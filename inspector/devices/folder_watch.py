"""Finding a folder's new and rewritten images, without going through all the old ones each time."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from inspector.devices.image_files import contents, names_in, require_folder, walk_images

_MOST_GONE = 100_000
_MOST_BUSY_FOLDERS = 32
_LEAST_SWEPT = 500  # Files in one look
_MOST_LOOKS_A_SWEEP = 50


@dataclass(frozen=True, slots=True)
class Stamp:
    size: int
    # A copy may keep its original's modification time, but not both. Either may go backwards.
    mtime_ns: int
    ctime_ns: int

    @property
    def changed_at(self) -> int:
        """For ordering only."""
        return max(self.mtime_ns, self.ctime_ns)

    def __str__(self) -> str:
        return f"{self.size}:{self.mtime_ns}:{self.ctime_ns}"

    @classmethod
    def of(cls, path: Path) -> Stamp | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return cls(status.st_size, status.st_mtime_ns, status.st_ctime_ns)


class FolderWatch:
    """A look lists the folders that were last written to, and takes a sweep through all the files
    one step further. The sweep finds what is written again, or elsewhere.
    """

    def __init__(self, root: Path, skip: Collection[Path]) -> None:
        self._root, self._skip = root, skip
        self._taken: dict[Path, Stamp] = {}
        self._new: dict[Path, Stamp] = {}
        self._busy: dict[Path, set[str]] = {}  # With their names so far; the latest comes last
        self._sweep: Iterator[Path] | None = None
        self._swept: dict[Path, bool] = {}  # Whether each has changed

    def look(self) -> dict[Path, Stamp]:
        """The images that have not been taken as they now are."""
        require_folder(self._root)
        folders = [self._root, *(folder for folder in self._busy if folder != self._root)]
        arrived = [path for folder in folders for path in self._arrivals(folder)]
        stamps = {path: self._changed(path) for path in {*self._new, *arrived, *self._sweep_on()}}
        new = {path: stamp for path, stamp in stamps.items() if stamp}
        for path in sorted(new.keys() - self._new.keys(), key=lambda path: new[path].changed_at):
            self._note_busy(path.parent)
        for folder in list(self._busy)[:-_MOST_BUSY_FOLDERS]:
            if folder != self._root:
                del self._busy[folder]
        self._new = new
        return dict(new)

    def take(self, paths: Iterable[Path]) -> None:
        self._taken |= {path: self._new.pop(path) for path in paths}

    def _changed(self, path: Path) -> Stamp | None:
        stamp = Stamp.of(path)
        return None if stamp == self._taken.get(path) else stamp

    def _arrivals(self, folder: Path) -> Iterator[Path]:
        before, self._busy[folder] = self._busy.get(folder, set()), set(names_in(folder))
        for path, is_folder in contents(folder, self._busy[folder] - before, self._skip):
            if is_folder:
                self._note_busy(path)
                yield from self._arrivals(path)
            else:
                yield path

    def _note_busy(self, folder: Path) -> None:
        self._busy[folder] = self._busy.pop(folder, set())
        if folder != self._root:
            self._note_busy(folder.parent)

    def _sweep_on(self) -> list[Path]:
        """Reports only at its end, so that a unit's files are found together."""
        sweep, self._sweep = self._sweep or walk_images(self._root, self._skip), None
        step = max(_LEAST_SWEPT, len(self._taken) // _MOST_LOOKS_A_SWEEP)
        paths = list(islice(sweep, step))
        self._swept |= {path: bool(self._changed(path)) for path in paths}
        if len(paths) == step:
            self._sweep = sweep
            return []
        swept, self._swept = self._swept, {}
        # Files that are gone stay known for a while, since a share may come back.
        for path in [path for path in self._taken if path not in swept][:-_MOST_GONE]:
            del self._taken[path]
        return [path for path, has_changed in swept.items() if has_changed]
