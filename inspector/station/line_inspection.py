"""The line's usual work: inspecting each shot while the next is being taken."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor

from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Recipe
from inspector.domain.records import Context
from inspector.domain.results import UnitResult
from inspector.domain.shots import Shot, Unit
from inspector.station.active_model import ActiveModel
from inspector.station.inspection import Inspection
from inspector.station.recording import stored
from inspector.station.repeated_frames import RepeatedFrames
from inspector.station.unit_inspection import UnitInspection


class LineInspection:
    """`worker` has one thread, so a unit's shots are inspected in order."""

    def __init__(
        self, active: ActiveModel, repeats: RepeatedFrames, worker: Executor, context: Context
    ) -> None:
        self._active, self._repeats, self._worker = active, repeats, worker
        self._inspection: Inspection
        self._context = context

    @property
    def version(self) -> int:
        return self._inspection.model.version

    def recipe(self, product: str) -> Recipe:
        self._inspection = self._active.inspection(product)
        return self._inspection.recipe

    def judge(self, serial: str, grouped: bool, shots: Iterator[Shot]) -> UnitResult:
        unit = UnitInspection(self._inspection, serial, grouped, self._repeats)
        for added in [self._worker.submit(unit.add, shot) for shot in shots]:
            added.result()
        return self._worker.submit(unit.finish).result()

    def store(self, result: UnitResult, unit: Unit, *, is_named: bool) -> UnitResult:
        return stored(self._active.workspace, result, self._context, is_named=is_named)

    def withdraw(self, result: UnitResult) -> None:
        try:
            self._active.workspace.database.history.amend(result)
        except InspectorError as error:
            logging.getLogger(__name__).error("%s keeps its first record: %s", result.serial, error)
