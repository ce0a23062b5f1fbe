"""The workspace folder: its lock, its images and its model versions."""

import getpass
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from inspector.detection.hardware import best_device, within_gpu_memory
from inspector.domain.errors import DamagedModelError, InspectorError
from inspector.domain.kinds import Example
from inspector.domain.manifest import LogEntry
from inspector.domain.preset import Preset
from inspector.domain.shots import Pixels
from inspector.files import make_folder, naming_write_faults, write_whole
from inspector.grading.model import Model
from inspector.grading.surface import Reference
from inspector.imaging.decoding import read_image
from inspector.imaging.pixels import pixel_digest
from inspector.naming.namer import Namer
from inspector.workspace.cache import Cache
from inspector.workspace.database import Database, Version
from inspector.workspace.model_file import decode_model, encode_model
from inspector.workspace.namer_file import decode_namer, encode_namer
from inspector.workspace.reference_file import decode_reference, encode_reference
from inspector.workspace.unreleased import UnreleasedFiles

_ACTING = ContextVar("acting", default="")


@contextmanager
def acting_as(person: str) -> Iterator[None]:
    """This thread's changes are that person's, whoever takes the screen in the meantime."""
    token = _ACTING.set(person)
    try:
        yield
    finally:
        _ACTING.reset(token)


class Workspace:
    """Nothing is created before the first write. Readers need no lock.

    To a draft, the candidate is the active version, and each release makes a new candidate.
    """

    def __init__(self, folder: Path, draft_of: Workspace | None = None) -> None:
        self.folder = folder.absolute()
        self._draft_of = draft_of
        self.person: str | None = None  # For the audit log, in place of the login's name
        self.images = self.folder / "teaching-images"
        self.captures = self.folder / "captures"
        self.unit_images = self.folder / "unit-images"
        self.image_folders = (self.images, self.captures, self.unit_images)
        self.cache = Cache(self.folder / "cache")
        self.models = self.folder / "models"
        self.database_file = self.folder / "workspace.sqlite"
        self._unreleased = UnreleasedFiles(
            self.folder / "unreleased.txt", (self.images, self.models, self.folder / "cache")
        )

    @cached_property
    def database(self) -> Database:
        if self._draft_of:
            return self._draft_of.database
        make_folder(self.folder)
        return Database(self.database_file)

    @property
    def exists(self) -> bool:
        return self.database_file.exists()

    @property
    def is_draft(self) -> bool:
        return self._draft_of is not None

    @property
    def who(self) -> str:
        return _ACTING.get() or (self._draft_of or self).person or _login()

    def candidate_number(self) -> int | None:
        return self.database.candidate_number() if self.exists else None

    def active_number(self) -> int | None:
        candidate = self.candidate_number() if self.is_draft else None
        return candidate or (self.database.active_number() if self.exists else None)

    def active_version(self) -> Version | None:
        number = self.active_number()
        return None if number is None else self.database.version(number)

    def get_released_version(self) -> Version | None:
        """Return the version that the line uses, also to a draft."""
        return (self._draft_of or self).active_version()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock. Files that were never released are removed, also a killed run's."""
        with naming_write_faults(self.folder):
            make_folder(self.folder)
            try:
                held = FileLock(self.folder / "workspace.lock", blocking=False).acquire()
            except Timeout as error:
                raise InspectorError(
                    f"The workspace {self.folder} is in use by another teaching run: "
                    "try again when it has finished."
                ) from error
        with held, within_gpu_memory():
            self._unreleased.remove(self._files_in_use)
            try:
                yield
            finally:
                with suppress(InspectorError, OSError):  # Else the next writer removes them.
                    self._unreleased.remove(self._files_in_use)

    def _files_in_use(self) -> set[Path]:
        # Asks the database, since an interrupt can fall just after the commit.
        database = self.database
        numbers = filter(None, (database.active_number(), database.candidate_number()))
        used = set(map(self.image_path, database.log()))
        for version in map(database.version, numbers):
            used |= set(map(self._model_path, version.checksums))
            used |= set(map(self.image_path, version.manifest.kind_examples))
        return used

    def remove_abandoned_models(self) -> None:
        """Those of earlier candidates. Only while there is no candidate, and under the lock."""
        checksums: dict[bool, set[str]] = {True: set(), False: set()}
        baselines: set[int | None] = set()
        for note in self.database.version_notes():
            version = self.database.version(note.number)
            checksums[note.released] |= version.checksums
            baselines |= {
                r.baseline_version for r in version.manifest.products.values() if note.released
            }
        for number in filter(None, baselines):  # A baseline may be a step of a candidate.
            checksums[True] |= self.database.version(number).checksums
        for sha256 in checksums[False] - checksums[True]:
            with suppress(OSError):
                self._model_path(sha256).unlink()

    def check_files(self, version: Version) -> None:
        """So that a version that cannot be loaded does not stop the line."""
        for sha256 in version.checksums:
            self._read_model_file(sha256)

    def image_path(self, entry: LogEntry | Example) -> Path:
        return self.images / f"{entry.digest}{entry.suffix}"

    def store_image(self, digest: str, suffix: str, data: bytes) -> None:
        path = self.images / f"{digest}{suffix}"
        if not path.exists() or path.read_bytes() != data:
            self._unreleased.note(path)
            write_whole(path, data)

    def read_image(self, entry: LogEntry | Example) -> Pixels:
        return read_image(self.image_path(entry), self._image_name(entry), is_stored=True)[0]

    def checked_image_file(self, entry: LogEntry | Example) -> bytes:
        return checked_file(self.image_path(entry), entry.digest, self._image_name(entry))

    def _image_name(self, entry: LogEntry | Example) -> str:
        return f"The teaching image {self.image_path(entry)} (taught as {entry.file})"

    def adopt_weights(self, preset: Preset) -> Preset:
        """Copy a local weights file in, so that the workspace does not depend on where it was."""
        if preset.weights is None:
            return preset
        inside = Path("weights" + preset.weights.suffix)
        write_whole(self.models / inside, preset.weights.read_bytes())
        return preset.changed(weights=inside)

    def with_weights_located(self, preset: Preset) -> Preset:
        return preset.changed(weights=preset.weights and self.models / preset.weights)

    def _model_path(self, sha256: str) -> Path:
        return self.models / f"{sha256}.safetensors"

    def load_model(self, version: Version) -> Model:
        return decode_model(self._read_model_file(version.sha256), version, best_device())

    def load_reference(self, sha256: str) -> Reference:
        return decode_reference(self._read_model_file(sha256))

    def store_reference(self, reference: Reference) -> str:
        """In a file of its own, which versions share until its product is taught again."""
        return self._store_model_file(encode_reference(reference))

    def load_namer(self, sha256: str) -> Namer:
        return decode_namer(self._read_model_file(sha256))

    def store_namer(self, namer: Namer) -> str:
        return self._store_model_file(encode_namer(namer))

    def _store_model_file(self, data: bytes) -> str:
        sha256 = hashlib.sha256(data).hexdigest()
        self._unreleased.note(path := self._model_path(sha256))
        write_whole(path, data)
        return sha256

    def _read_model_file(self, sha256: str) -> bytes:
        path, data = self._model_path(sha256), b""
        with suppress(OSError):
            data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() != sha256:
            raise DamagedModelError(
                f"The model file {path} is missing or damaged: "
                "`inspector rebuild` makes it again from the teaching log."
            )
        return data

    def release(self, model: Model, added: Sequence[LogEntry], note: str) -> Model:
        """The file is on disk before the one transaction that makes it active."""
        sha256 = self._store_model_file(encode_model(model))
        number = self.database.add_version(
            model.manifest, sha256, added, note, self.who, as_candidate=self.is_draft
        )
        return replace(model, version=number)


def checked_file(path: Path, digest: str, name: str) -> bytes:
    pixels, data = read_image(path, name, is_stored=True)
    if pixel_digest(pixels) != digest:
        raise InspectorError(f"{name} is not the image that was taught.")
    return data


def _login() -> str:
    try:
        return getpass.getuser()
    except OSError:  # A service may have no account name.
        return "unknown"
