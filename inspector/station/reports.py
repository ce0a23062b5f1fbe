"""A replay's `units.jsonl`, `units.csv` and `report.html`."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from inspector.domain.recipe import Recipe
from inspector.domain.results import UnitResult, Verdict
from inspector.station.exports import as_text, kind_cells, score_cell, spreadsheet, template

_COLUMNS = (
    *("serial", "product", "verdict", "reason", "score", "defects", "version"),
    *("kinds", "confidences"),
)
_SHOWN = ("file", "level", "verdict", "score", "overlay")  # Of a shot, on the page


class Reports:
    """Written unit by unit, so that an interrupted replay leaves valid files that say so."""

    def __init__(self, out: Path, recipe: Recipe, version: int, source: str, total: int) -> None:
        self.counts = dict.fromkeys(Verdict, 0)
        self._out = out
        self._heading = {"recipe": recipe, "version": version, "source": source, "total": total}
        self._units: list[dict[str, Any]] = []

    def __enter__(self) -> Self:
        self._out.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            self._lines = stack.enter_context(
                (self._out / "units.jsonl").open("w", encoding="utf-8")
            )
            self._add_row = stack.enter_context(spreadsheet(self._out / "units.csv", _COLUMNS))
            self._files = stack.pop_all()
        return self

    def add(self, result: UnitResult, overlays: Sequence[str | None]) -> None:
        record = result.record()
        for shot, overlay in zip(record["shots"], overlays, strict=True):
            shot["overlay"] = overlay
        self._lines.write(json.dumps(record, ensure_ascii=False) + "\n")
        texts = (result.serial, result.product, result.verdict, result.reason)
        figures = (score_cell(result), len(result.counted), result.version)
        self._add_row([*map(as_text, texts), *figures, *kind_cells(result)])
        self.counts[result.verdict] += 1
        shots = [{key: shot[key] for key in _SHOWN} for shot in record["shots"]]
        rank = (result.verdict.severity, result.score or 0)
        self._units.append(
            record | {"rank": rank, "shots": shots, "defects": None, "kinds": result.kinds}
        )

    def __exit__(self, *exception: object) -> None:
        self._files.close()
        page = template("report.html").stream(
            units=self._units, counts=self.counts, **self._heading
        )
        page.dump(str(self._out / "report.html"), encoding="utf-8")
