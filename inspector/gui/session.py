"""What the pages share: the station, the camera, who is at the screen, and the one long job."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, Signal

from inspector.domain.errors import HarmError
from inspector.domain.manifest import Manifest
from inspector.domain.preferences import Preferences
from inspector.domain.progress import Progress
from inspector.domain.recipe import Recipe
from inspector.gui.fetcher import Fetcher
from inspector.gui.line_runner import LineRunner
from inspector.gui.worker import Worker, give_way
from inspector.station.forwarding import forwarding
from inspector.station.station import Station
from inspector.workspace.workspace import acting_as

_ENGINEER = "engineer"


@dataclass(frozen=True)
class Models:
    """The active version and the candidate, as last read."""

    active_number: int | None = None
    active: Manifest | None = field(default=None, repr=False)
    candidate_number: int | None = None
    candidate: Manifest | None = field(default=None, repr=False)

    @classmethod
    def of(cls, station: Station) -> Models:
        active, candidate = station.workspace.active_version(), station.versions.candidate()
        return cls(
            active.number if active else None,
            active.manifest if active else None,
            candidate.number if candidate else None,
            candidate.manifest if candidate else None,
        )

    @property
    def products(self) -> dict[str, Recipe]:
        """What the line inspects with."""
        return self.active.products if self.active else {}

    @property
    def draft(self) -> Manifest | None:
        """What an engineer's next change starts from."""
        return self.candidate or self.active

    @property
    def draft_products(self) -> dict[str, Recipe]:
        return self.draft.products if self.draft else {}


class Session(QObject):
    models_changed = Signal()
    records_changed = Signal()  # A unit was stored, or its review changed.
    role_changed = Signal()
    preferences_changed = Signal()
    busy_changed = Signal()
    noticed = Signal(str, bool)  # For the bar under the page; True for a fault
    page_wanted = Signal(str)
    override_offered = Signal(str, object)  # Why a change was refused, and how to go on

    def __init__(self, parent: QObject, station: Station, *, is_demo: bool = False) -> None:
        super().__init__(parent)
        self.station, self.is_demo = station, is_demo
        self.preferences = station.workspace.database.preferences()
        self.models = Models.of(station)
        self.is_engineer, self.operator = is_demo, ""
        self.line = LineRunner(self, station)
        self.fetcher = Fetcher(self)
        self.fetch = self.fetcher.fetch
        self.job = Worker(self)
        self.is_busy = self._is_closed = False
        self._outcome: Callable[[], object] | None = None
        self._on_failure: Callable[[str], object] | None = None
        self.fetcher.failed.connect(self.warn)
        self.job.failed.connect(self._job_failed)
        self.job.finished.connect(self._job_ended)
        self._name_person()
        self._background = ExitStack()
        if not is_demo:
            self._background.enter_context(forwarding(station.workspace))

    def tell(self, text: str) -> None:
        self.noticed.emit(text, False)

    def warn(self, text: str) -> None:
        self.noticed.emit(text, True)

    def set_role(self, *, engineer: bool) -> None:
        self.is_engineer = engineer
        self._name_person()
        self.role_changed.emit()

    def set_operator(self, name: str) -> None:
        self.operator = name
        self._name_person()

    def _name_person(self) -> None:
        operator = f"operator {self.operator}"
        self.station.workspace.person = _ENGINEER if self.is_engineer else operator

    def set_preferences(self, **changes: Any) -> None:
        workspace = self.station.workspace
        self.use_preferences(workspace.database.set_preferences(workspace.who, **changes))

    def use_preferences(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.preferences_changed.emit()

    def check_for_new_models(self) -> None:
        """A command may have taught the workspace in the meantime."""
        workspace, known = self.station.workspace, self.models

        def changed() -> Models | None:
            numbers = workspace.active_number(), workspace.candidate_number()
            same = numbers == (known.active_number, known.candidate_number)
            return None if same else Models.of(self.station)

        if not self.is_busy:
            self.fetch(changed, self._use_models)

    def _use_models(self, models: Models | None) -> None:
        if models and not self.is_busy:
            self.models = models
            self.models_changed.emit()

    def change[T](
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        *,
        override: Callable[[Progress], T] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> bool:
        """Run an engineer's change, with progress and cancel. False if it may not start now.

        `done` is called once `models` is up to date. If `work` is refused as harmful, the
        engineer is offered `override`.
        """
        if not self.is_engineer or self.is_busy:
            busy = self.tr("Wait for the running job, or cancel it.")
            self.warn(busy if self.is_engineer else self.tr("Only an engineer may change that."))
            return False

        def overriding(cause: str) -> Callable[[Progress], T]:
            def go_on(progress: Progress) -> T:
                assert override
                self.station.audit("overrode a refusal", cause)
                return override(progress)

            return go_on

        def refused(cause: str) -> None:
            self._job_failed(cause)
            self.override_offered.emit(
                cause, lambda: self.change(title, overriding(cause), done, failed=failed)
            )

        def finished(models: Models, result: T) -> None:
            self._use_models(models)
            if done:
                done(result)

        def job() -> None:
            give_way()
            try:
                with acting_as(_ENGINEER):
                    result = work(self.job.report)
            except HarmError as error:
                if not override:
                    raise
                cause = str(error)
                self._outcome = lambda: refused(cause)
            else:
                models = Models.of(self.station)
                self._outcome = lambda: finished(models, result)

        self.is_busy, self._on_failure = True, failed
        self.fetcher.drop(self._use_models)
        self.job.progressed.emit(title, 0, 0)
        self.job.begin(job)
        self.busy_changed.emit()
        return True

    def _job_failed(self, message: str) -> None:
        if not self._is_closed:
            self.warn(message)
            if self._on_failure:
                self._on_failure(message)

    def _job_ended(self) -> None:
        outcome, self._outcome, self.is_busy = self._outcome, None, False
        if not self._is_closed:
            self.busy_changed.emit()
            if outcome:
                outcome()

    def close(self) -> None:
        self._is_closed = True
        self.job.stop.set()
        self.line.close()
        self.job.end()
        self.fetcher.close()
        self._background.close()
