"""The records that a filter finds, as a spreadsheet or as one web page."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from inspector.domain.progress import Progress, silent
from inspector.domain.records import Purpose
from inspector.domain.results import UnitResult, Verdict
from inspector.files import appearing_whole
from inspector.station.exports import as_text, kind_cells, score_cell, spreadsheet, template
from inspector.workspace.connection import Connection
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_search import HistorySearch, Record
from inspector.workspace.history_statistics import Output, pareto
from inspector.workspace.stored_results import stored_results

MOST_PAGE_ROWS = 5000
_COLUMNS = (
    *("record", "time", "serial", "product", "lot", "operator", "purpose", "verdict", "reason"),
    *("score", "defects", "kinds", "version", "seconds", "retest_of", "review", "confidences"),
)
_FOUND_AT_ONCE, _HANDLED_AT_ONCE = 1000, 100
_PAUSE = 0.003  # Seconds in which the line and the window have the interpreter to themselves


def export_csv(
    connection: Connection, filter: Filter, path: Path, progress: Progress = silent
) -> int:
    """Returns the number of records."""
    written = 0
    with appearing_whole(path) as partial, spreadsheet(partial, _COLUMNS) as add_row:
        for records in _batches(connection, filter, progress):
            for row in map(_cells, records, stored_results(connection, records), strict=True):
                add_row(row)
            written += len(records)
    return written


def export_html(
    connection: Connection, filter: Filter, path: Path, progress: Progress = silent
) -> int:
    """The summary is of every record, however many are listed. Returns their number."""
    counts, output, kinds = dict.fromkeys(Verdict, 0), Output(), Counter[str]()
    listed: list[Record] = []
    for records in _batches(connection, filter, progress):
        listed += records[: MOST_PAGE_ROWS - len(listed)]
        rejects = []
        for record in records:
            counts[record.verdict] += 1
            if record.purpose is Purpose.PRODUCTION and record.retest_of:
                output.retests += 1
            elif record.purpose is Purpose.PRODUCTION:
                output.first_tests[record.verdict] += 1
                rejects += [record] if record.verdict is not Verdict.PASS else []
        for result in stored_results(connection, rejects) if rejects else ():
            kinds.update(defect.kind for defect in result.counted)
    total = sum(counts.values())
    page = template("history.html").stream(
        filter={name: value for name, value in asdict(filter).items() if value},
        # A yield of the units that were picked for their outcome would mislead.
        output=None if filter.verdict or filter.review else output,
        made_at=datetime.now().astimezone(),
        counts=counts,
        total=total,
        pareto=pareto(kinds),
        records=listed,
    )
    with appearing_whole(path) as partial:
        page.dump(str(partial), encoding="utf-8")
    return total


def _batches(connection: Connection, filter: Filter, progress: Progress) -> Iterator[list[Record]]:
    search = HistorySearch(connection)
    total, done, before_id = sum(search.counts(filter).values()), 0, None
    while records := search.find(filter, before_id, _FOUND_AT_ONCE):
        progress("Exporting", min(done, total), total)
        for start in range(0, len(records), _HANDLED_AT_ONCE):
            yield records[start : start + _HANDLED_AT_ONCE]
            time.sleep(_PAUSE)
        done, before_id = done + len(records), records[-1].id
    progress("Exporting", total, total)


def _cells(record: Record, result: UnitResult) -> list[object]:
    names = (record.serial, record.product, record.lot, record.operator, record.purpose)
    kinds, confidences = kind_cells(result)
    return [
        record.id,
        record.inspected_at.astimezone().isoformat(" ", "seconds"),
        *map(as_text, (*names, record.verdict, record.reason)),
        score_cell(result),
        len(result.counted),
        kinds,
        record.version,
        None if record.seconds is None else f"{record.seconds:.3f}",
        record.retest_of,
        record.review,
        confidences,
    ]
