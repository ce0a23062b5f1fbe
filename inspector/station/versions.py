"""Releasing the candidate, and going back to an earlier version."""

from inspector.domain.errors import DamagedModelError, HarmError, InspectorError
from inspector.domain.manifest import Manifest
from inspector.grading.regressions import (
    find_rollback_regressions,
    list_messages,
    settle_baselines,
)
from inspector.station.baselines import check_against_released
from inspector.workspace.database import Version, VersionNote
from inspector.workspace.workspace import Workspace


class Versions:
    """The line takes up each change between two units."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def released(self) -> list[VersionNote]:
        """Newest first."""
        return [note for note in reversed(self._notes().values()) if note.released]

    def candidate(self) -> Version | None:
        number = self._workspace.candidate_number()
        return None if number is None else self._workspace.database.version(number)

    def note(self, number: int) -> VersionNote:
        if (note := self._notes().get(number)) is None:
            raise InspectorError(f"There is no version {number}.")
        return note

    def harms(self) -> list[str]:
        """How the candidate would let more bad parts pass than the active version."""
        candidate = self.candidate()
        regressions = (
            check_against_released(self._workspace, candidate.manifest) if candidate else {}
        )
        return list_messages(regressions)

    def release(self, number: int | None = None, *, accept: bool = False) -> int:
        """`number` is the candidate that a person looked at, and no other is released."""
        workspace = self._workspace
        with workspace.writing():
            candidate = self._candidate(number)
            note, active = self.note(candidate.number), workspace.active_number()
            if note.base != active:
                raise InspectorError(
                    f"Version {active} became active after the candidate was begun, and releasing "
                    "it would undo that: discard the candidate."
                )
            regressions = check_against_released(workspace, candidate.manifest)
            harms = list_messages(regressions)
            if harms and not accept:
                raise HarmError(f"Nothing was released, because {' and '.join(harms)}.")
            workspace.check_files(candidate)
            detail = "; accepted that ".join([f"version {note.number}: {note.note}", *harms])
            manifest = settle_baselines(self._active(), candidate.manifest, regressions)
            workspace.database.release_candidate(note.number, manifest, workspace.who, detail)
            workspace.remove_abandoned_models()
        return note.number

    def discard(self, number: int | None = None) -> None:
        workspace = self._workspace
        with workspace.writing():
            note = self.note(self._candidate(number).number)
            workspace.database.discard_candidate(workspace.who, note.note)
            workspace.remove_abandoned_models()

    def previous(self) -> int | None:
        """What `roll_back` goes to."""
        active = self._workspace.active_number()
        return self.note(active).base if active else None

    def damage(self, number: int) -> str:
        """Names a file of the version that cannot be used, if there is one."""
        try:
            self._workspace.check_files(self._workspace.database.version(number))
        except DamagedModelError as error:
            return str(error)
        return ""

    def last_good(self) -> int | None:
        """Before the active one, passing over any that somebody went back from."""
        number = self.previous()
        while number and self.damage(number):
            number = self.note(number).base
        return number

    def roll_back(self, *, accept: bool = False) -> int:
        if (number := self.previous()) is None:
            raise InspectorError("There is no earlier version to go back to.")
        self.activate(number, accept=accept)
        return number

    def activate(self, number: int, *, accept: bool = False) -> None:
        workspace = self._workspace
        with workspace.writing():
            if not self.note(number).released:
                raise InspectorError(f"Version {number} was never released.")
            workspace.check_files(earlier := workspace.database.version(number))
            active = self._active() or earlier.manifest
            harms = list_messages(find_rollback_regressions(active, earlier.manifest))
            if harms and not accept:
                raise HarmError(f"Nothing was changed, because {' and '.join(harms)}.")
            detail = "; accepted that ".join(
                [f"from {workspace.active_number()} to {number}", *harms]
            )
            workspace.database.activate(number, workspace.who, detail)

    def _active(self) -> Manifest | None:
        version = self._workspace.active_version()
        return version.manifest if version else None

    def _candidate(self, expected: int | None) -> Version:
        if (candidate := self.candidate()) is None:
            raise InspectorError("There is no candidate version.")
        if expected not in (None, candidate.number):
            raise InspectorError("The candidate was changed in the meantime: look at it again.")
        return candidate

    def _notes(self) -> dict[int, VersionNote]:
        notes = self._workspace.database.version_notes() if self._workspace.exists else []
        return {note.number: note for note in notes}
