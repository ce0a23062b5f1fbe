"""Results read back from the history. Their heatmaps are not stored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from inspector.domain.defects import Defect, Measurement, UnitDefect
from inspector.domain.results import ShotResult, UnitResult, Verdict
from inspector.workspace.connection import Connection
from inspector.workspace.history_search import Record


@dataclass(frozen=True)
class _StoredDefect(UnitDefect):
    description: str = ""

    def describe(self) -> str:
        return self.description or super().describe()


def stored_results(connection: Connection, records: Sequence[Record]) -> list[UnitResult]:
    columns = connection.table("inspections").c
    # As text, so that it is parsed once the transaction has ended.
    texts = (sa.type_coerce(column, sa.Text) for column in (columns.shots, columns.defects))
    query = sa.select(columns.id, *texts).where(columns.id.in_([one.id for one in records]))
    with connection.transaction() as transaction:
        rows = {id: (shots, defects) for id, shots, defects in transaction.execute(query)}
    return [_result(record, *rows[record.id]) for record in records]


def _unmatched_defects(shots: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Format 1 did not match a unit's defects from shot to shot, so one shot stands for all."""
    return max((shot["defects"] for shot in shots), key=len, default=[])


def _result(record: Record, shots_text: str, defects_text: str | None) -> UnitResult:
    shots = json.loads(shots_text)
    defects = json.loads(defects_text) if defects_text else _unmatched_defects(shots)
    counted = tuple(
        _StoredDefect(
            _defect(one),
            tuple(one.get("levels", ())),
            excused=one.get("excused", False),
            description=one.get("reason", ""),
        )
        for one in defects
    )
    heading = (record.serial, record.product, record.version, record.verdict, record.reason)
    return UnitResult(*heading, tuple(map(_shot, shots)), counted, record_id=record.id)


def _shot(shot: dict[str, Any]) -> ShotResult:
    return ShotResult(
        *(shot["file"], shot["level"], Verdict(shot["verdict"]), shot["reason"], shot["score"]),
        defects=tuple(map(_defect, shot["defects"])),
        measures=shot["measures"],
        excused=tuple(map(_defect, shot.get("excused", ()))),
    )


def _defect(one: dict[str, Any]) -> Defect:
    box = (one["x"], one["y"], one["width"], one["height"])
    measurement = _measurement(one["measurement"]) if one.get("measurement") else None
    naming = one.get("shape"), one.get("confidence")
    return Defect(*box, one["score"], one["kind"], measurement, one.get("number", 0), *naming)


def _measurement(found: dict[str, Any]) -> Measurement:
    px, mm = found["px"], found["mm"]
    return Measurement(
        centre=tuple(found["centre"]),
        position=(px["panel_x"], px["panel_y"]),
        length=px["length"],
        width=px["width"],
        area=px["area"],
        contrast=found["contrast"],
        zones=tuple(found["zones"]),
        exact=found["exact"],
        mm_per_pixel=mm["length"] / px["length"] if mm and px["length"] else None,
        outline=tuple(map(tuple, found["outline"])),
    )
