"""The shots of inspected units, kept losslessly, within a budget and up to an age."""

import json
import math
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from inspector.domain.errors import InspectorError
from inspector.domain.records import Review
from inspector.domain.shots import Shot, Unit
from inspector.files import make_folder, sync_folder, write_whole
from inspector.imaging.decoding import encode_image, read_image
from inspector.workspace.connection import stamp
from inspector.workspace.workspace import Workspace

GB = 10**9
LEFT_FREE = 3 * GB
_UNITS_IN_A_FOLDER = 1000
_DESCRIPTION = "unit.json"
_DELETED_AT_ONCE = 100
_ABANDONED_AFTER = 600  # Seconds


class UnitImages:
    """A unit counts as kept once it has its row, which is added after its last file."""

    def __init__(self, workspace: Workspace) -> None:
        self._connection = connection = workspace.database.connection
        self._root, self._unfinished = workspace.unit_images, workspace.unit_images / "unfinished"
        self._kept, self._total, self._inspections = map(
            connection.table, ("kept_units", "kept_total", "inspections")
        )

    def has(self, record_id: int) -> bool:
        with self._connection.transaction() as transaction:
            found = transaction.execute(self._kept.select().filter_by(id=record_id)).first()
        return found is not None

    def bytes_used(self) -> int:
        with self._connection.transaction() as transaction:
            return int(transaction.execute(self._total.select()).scalar_one())

    def write(self, record_id: int, unit: Unit, *, is_evidence: bool) -> None:
        unfinished, folder = self._unfinished / str(record_id), self._folder(record_id)
        shots = [vars(shot) | {"pixels": shot.pixels is not None} for shot in unit.shots]
        try:
            for place, shot in enumerate(unit.shots):
                if shot.pixels is not None:
                    write_whole(unfinished / _file_name(place), encode_image(shot.pixels, ".png"))
            description = json.dumps(vars(unit) | {"shots": shots})
            write_whole(unfinished / _DESCRIPTION, description.encode())
            size = sum(path.stat().st_size for path in unfinished.iterdir())
            make_folder(folder.parent)
            shutil.rmtree(folder, ignore_errors=True)  # Left over, if a database was restored
            row = {"id": record_id, "bytes": size, "is_evidence": is_evidence}
            with self._connection.transaction(writing=True) as transaction:
                transaction.execute(self._kept.insert().values(row))
                unfinished.rename(folder)
                sync_folder(folder.parent)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)

    def listing(self, record_id: int) -> tuple[Unit, list[Path | None]]:
        """The unit without its pixels, and the file of each shot that had any."""
        if not self.has(record_id):
            raise InspectorError("The images of this unit are not kept.")
        folder = self._folder(record_id)
        try:
            stored = json.loads((folder / _DESCRIPTION).read_bytes())
            shots = tuple(Shot(**shot | {"pixels": None}) for shot in stored["shots"])
            paths = [
                folder / _file_name(place) if shot["pixels"] else None
                for place, shot in enumerate(stored["shots"])
            ]
            return Unit(stored["serial"], shots, stored["grouped"]), paths
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InspectorError(f"The kept images in {folder} are missing or damaged.") from error

    def read(self, record_id: int) -> Unit:
        unit, paths = self.listing(record_id)
        shots = (
            replace(shot, pixels=read_image(path, f"The kept image {path}")[0]) if path else shot
            for shot, path in zip(unit.shots, paths, strict=True)
        )
        return Unit(unit.serial, tuple(shots), unit.grouped)

    def prune(self, budget: int) -> None:
        """Oldest first and evidence last, but never a unit whose review is open."""
        self._root.mkdir(exist_ok=True)
        first = self._deletable().order_by(self._kept.c.is_evidence, self._kept.c.id)
        while True:
            lacking = LEFT_FREE - shutil.disk_usage(self._root).free
            excess = max(self.bytes_used() - budget, lacking)
            if excess <= 0 or not (struck := self._strike_off(first, excess)):
                return
            self._delete(struck)

    def expire(self, days: int) -> None:
        """Whatever their verdict, but never a unit whose review is open."""
        kept, cutoff = self._kept.c, stamp(datetime.now(UTC) - timedelta(days))
        is_old = self._has_record(self._inspections.c.inspected_at < cutoff)
        # Ids rise with time, so the search ends at the first unit that may stay.
        young = sa.select(kept.id).where(~is_old).order_by(kept.id).limit(1)
        with self._connection.transaction() as transaction:
            end = transaction.scalar(young) or math.inf
        old = self._deletable().where(kept.id < end, is_old).order_by(kept.id)
        while struck := self._strike_off(old, math.inf):
            self._delete(struck)

    def _has_record(self, condition: sa.ColumnElement[bool]) -> sa.Exists:
        return sa.exists().where(self._inspections.c.id == self._kept.c.id, condition)

    def _deletable(self) -> sa.Select[int, int]:
        is_open = self._has_record(self._inspections.c.review == Review.OPEN)
        return sa.select(self._kept.c.id, self._kept.c.bytes).where(~is_open)

    def _strike_off(self, first: sa.Select[int, int], excess: float) -> list[int]:
        struck: list[int] = []
        with self._connection.transaction(writing=True) as transaction:
            for record_id, size in transaction.execute(first.limit(_DELETED_AT_ONCE)).all():
                if excess > 0:
                    struck.append(record_id)
                    excess -= size
            transaction.execute(self._kept.delete().where(self._kept.c.id.in_(struck)))
        return struck

    def _delete(self, struck: list[int]) -> None:
        for folder in map(self._folder, struck):
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # Unless it is empty now
                folder.parent.rmdir()

    def remove_abandoned(self) -> None:
        """What a crash left half written or half deleted."""
        kept = set(self.folders().values())
        for folder in {*self._unfinished.glob("*"), *self._root.glob("[0-9]*/[0-9]*")} - kept:
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER:
                    shutil.rmtree(folder)

    def folders(self, *, only_reviewed: bool = False) -> dict[int, Path]:
        """By record."""
        query = sa.select(self._kept.c.id)
        if only_reviewed:
            query = query.where(self._has_record(self._inspections.c.review.is_not(None)))
        with self._connection.transaction() as transaction:
            records = transaction.scalars(query).all()
        return {record_id: self._folder(record_id) for record_id in records}

    def _folder(self, record_id: int) -> Path:
        return self._root / f"{record_id // _UNITS_IN_A_FOLDER:05}" / str(record_id)


def _file_name(place: int) -> str:
    return f"{place + 1}.png"
