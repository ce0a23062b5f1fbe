"""Keeping the line's images on a thread of their own, so that no verdict waits for the disk."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Condition

from inspector.domain.errors import InspectorError
from inspector.domain.preferences import KeepImages, Preferences
from inspector.domain.results import UnitResult, Verdict
from inspector.domain.shots import Unit
from inspector.workspace.unit_images import GB, UnitImages
from inspector.workspace.workspace import Workspace

MOST_WAITING = 600_000_000  # Bytes. A PASS may take only the first half.
_LEAST_SIZE = 1_000_000  # So that the queue is bounded for tiny frames too
_AUDITED_EVERY = 3600  # Seconds
TOO_SLOW = "the disk does not keep up with the line"
NO_ROOM = "there is no room for them within the budget and the disk"


class ImageKeeper:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._waiting: dict[int, int] = {}  # The size of each record's shots
        self._changed = Condition()
        self._audited_at = -math.inf
        self.fault = ""  # Why the latest unit's images were not kept, if they should have been

    @contextmanager
    def running(self) -> Iterator[Callable[[UnitResult, Unit], None]]:
        """Gives the function that keeps a unit. Leaving waits until everything is written."""
        with ThreadPoolExecutor(1, thread_name_prefix="images") as writer:
            writer.submit(self._tidy_if_possible)

            def keep(result: UnitResult, unit: Unit) -> None:
                size = sum(shot.pixels.nbytes for shot in unit.shots if shot.pixels is not None)
                if result.record_id is None or not size:
                    return
                if self._admitted(result.record_id, result.verdict, max(size, _LEAST_SIZE)):
                    writer.submit(self._write, result.record_id, result.verdict, unit)
                else:
                    writer.submit(self._report, result.record_id, TOO_SLOW)

            yield keep

    def wait_for(self, record_id: int) -> None:
        """Returns when the unit is no longer on its way to the disk."""
        with self._changed:
            self._changed.wait_for(lambda: record_id not in self._waiting)

    def tidy(self) -> int:
        """Delete what the preferences no longer keep. Returns the bytes that are still kept."""
        images = UnitImages(self._workspace)
        images.remove_abandoned()
        _retain(images, self._workspace.database.preferences())
        return images.bytes_used()

    def _tidy_if_possible(self) -> None:
        with suppress(InspectorError, OSError):  # The first unit's images will report it.
            if self._workspace.unit_images.exists():
                self.tidy()

    def _admitted(self, record_id: int, verdict: Verdict, size: int) -> bool:
        room = MOST_WAITING // 2 if verdict is Verdict.PASS else MOST_WAITING
        with self._changed:
            if has_room := sum(self._waiting.values()) < room:
                self._waiting[record_id] = size
        return has_room

    def _write(self, record_id: int, verdict: Verdict, unit: Unit) -> None:
        try:
            self._write_if_wanted(record_id, verdict, unit)
        except Exception as error:  # Whatever it is, the line goes on.
            self._report(record_id, str(error))
        finally:
            with self._changed:
                del self._waiting[record_id]
                self._changed.notify_all()

    def _write_if_wanted(self, record_id: int, verdict: Verdict, unit: Unit) -> None:
        preferences, is_reject = self._workspace.database.preferences(), verdict is not Verdict.PASS
        wanted, images = preferences.keep_images, UnitImages(self._workspace)
        if wanted is KeepImages.NONE or (wanted is KeepImages.REJECTS and not is_reject):
            if images.bytes_used():
                _retain(images, preferences)
            return
        try:
            images.write(record_id, unit, is_evidence=is_reject)
        finally:  # A full disk needs it most.
            _retain(images, preferences)
        if not images.has(record_id):
            raise InspectorError(NO_ROOM)
        self.fault = ""

    def _report(self, record_id: int, cause: str) -> None:
        """The audit log gets only the first of a run of faults, and at most one an hour.

        Once rejects fill the budget, every PASS lacks room and every reject ends the run.
        """
        was_sound, self.fault = not self.fault, cause
        level = logging.INFO if cause == NO_ROOM else logging.ERROR
        logging.getLogger(__name__).log(
            level, "The images of record %d are not kept: %s", record_id, cause
        )
        if was_sound and time.monotonic() - self._audited_at > _AUDITED_EVERY:
            self._audited_at = time.monotonic()
            with suppress(InspectorError):
                self._workspace.database.audit.add(
                    self._workspace.who, "could not keep images", f"record {record_id}: {cause}"
                )


def _retain(images: UnitImages, preferences: Preferences) -> None:
    if preferences.image_days:
        images.expire(preferences.image_days)
    images.prune(round(preferences.image_budget_gb * GB))
