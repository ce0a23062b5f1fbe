"""A whole workspace in one file, and back."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from inspector.domain.errors import InspectorError
from inspector.domain.progress import Progress, track
from inspector.files import (
    PARTIAL,
    make_folder,
    naming_write_faults,
    partial_beside,
    sync_folder,
)
from inspector.workspace.archive import Content, Packer, is_plain, packing, unpacking
from inspector.workspace.database import Database
from inspector.workspace.rig_file import RIG_FILE, read_rig
from inspector.workspace.unit_images import UnitImages
from inspector.workspace.workspace import Workspace


def back_up(workspace: Workspace, file: Path, progress: Progress, *, unit_images: bool) -> None:
    """Needs no lock: the database is copied first, and the files that it names never change."""
    if not workspace.exists:
        raise InspectorError(f"There is no workspace in {workspace.folder}.")
    with TemporaryDirectory() as scratch, packing(file, Content.BACKUP) as packer:
        snapshot = Workspace(Path(scratch))
        workspace.database.connection.copy_to(snapshot.database_file)
        _check(workspace, snapshot.database)
        if not snapshot.database.version_notes() and any(workspace.models.glob("*.safetensors")):
            raise InspectorError(f"The database {workspace.database_file} is damaged.")
        read_rig(workspace.folder)  # A file that is refused may hold a password.
        files = list(_files(workspace))
        for path in track(files, len(files), "Backing up the workspace", progress):
            _pack(packer, workspace, path)
        units = UnitImages(snapshot).folders(only_reviewed=not unit_images)
        packed = []
        for record_id in track(units, len(units), "Backing up the kept images", progress):
            folder = workspace.folder / units[record_id].relative_to(snapshot.folder)
            for path in sorted(folder.glob("*")):
                _pack(packer, workspace, path)
            # The line strikes a unit off before it deletes the files.
            if folder.exists() and UnitImages(workspace).has(record_id):
                packed.append(record_id)
        _keep_only_units(snapshot.database, packed)
        _pack(packer, snapshot, snapshot.database_file)


def _files(workspace: Workspace) -> Iterator[Path]:
    yield workspace.folder / RIG_FILE
    for folder in (workspace.models, workspace.images, workspace.captures):
        yield from sorted(path for path in folder.rglob("*") if path.suffix != PARTIAL)


def _pack(packer: Packer, workspace: Workspace, path: Path) -> None:
    name = path.relative_to(workspace.folder).as_posix()
    if is_plain(name) and path.is_file():
        try:
            source = path.open("rb")
        except FileNotFoundError:  # Nothing that is needed is ever removed.
            return
        except OSError as error:
            raise InspectorError(f"{path} cannot be read: {error.strerror}.") from error
        with source:
            packer.add(name, source)


def _keep_only_units(database: Database, packed: list[int]) -> None:
    kept = database.connection.table("kept_units")
    with database.connection.transaction(writing=True) as transaction:
        left_out = set(transaction.scalars(sa.select(kept.c.id))).difference(packed)
        if left_out:
            one = kept.delete().where(kept.c.id == sa.bindparam("record"))
            transaction.execute(one, [{"record": record_id} for record_id in left_out])


def _check(workspace: Workspace, database: Database) -> None:
    """That the active version can be used and rebuilt, so that no sound backup is replaced."""
    with database.connection.transaction() as transaction:
        if transaction.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise InspectorError(f"The database {workspace.database_file} is damaged.")
    if number := database.active_number():
        workspace.check_files(version := database.version(number))
        for image in version.manifest.in_use(database.log()) + version.manifest.kind_examples:
            workspace.checked_image_file(image)


def restore(file: Path, folder: Path, progress: Progress) -> None:
    """Unpacked and checked beside `folder`, which then appears whole."""
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InspectorError(f"{folder} is not empty: restore into a new folder.")
    staged = Workspace(partial_beside(folder))
    with unpacking(file, Content.BACKUP) as archive, naming_write_faults(folder):
        try:
            make_folder(staged.folder)
            archive.check_room(folder.parent)
            for name in track(archive.names, len(archive.names), "Restoring", progress):
                archive.extract(name, staged.folder)
            if not staged.exists:
                raise InspectorError(f"{file} holds no database.")
            _check(staged, staged.database)
            staged.database.audit.add(staged.who, "restored a backup", str(file))
            with suppress(FileNotFoundError):
                folder.rmdir()
            staged.folder.rename(folder)
            sync_folder(folder.parent)
        finally:
            shutil.rmtree(staged.folder, ignore_errors=True)
