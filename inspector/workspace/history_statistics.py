"""Yield and defects over a period of production, from the tallies and the list of defects."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from itertools import pairwise

import sqlalchemy as sa

from inspector.domain.records import Purpose
from inspector.domain.results import Verdict
from inspector.workspace.connection import Connection
from inspector.workspace.history_filter import QUARTER, Filter

MOST_POSITIONS = 3000
_MOST_STEPS = 100
_DAYS_BY_THE_HOUR = 3


@dataclass
class Output:
    """Of production. A part counts once, by the verdict of its first test."""

    first_tests: Counter[Verdict] = field(default_factory=Counter)
    retests: int = 0

    @property
    def units(self) -> int:
        return self.first_tests.total()

    @property
    def first_pass_yield(self) -> float | None:
        return self.first_tests[Verdict.PASS] / self.units if self.units else None


@dataclass(frozen=True)
class Step:
    start: datetime
    end: datetime
    output: Output


@dataclass(frozen=True)
class Statistics:
    output: Output
    trend: list[Step]  # Those in which a part had its first test
    days_a_step: int  # 0 for an hour
    kinds: Counter[str]
    positions: list[tuple[str, int, int]]  # The latest defects' kind, x and y


def statistics(connection: Connection, filter: Filter) -> Statistics:
    """For the filter's product, lot and period, which is of whole days."""
    filter = Filter(None, filter.lot, filter.product, since=filter.since, until=filter.until)
    production = replace(filter, purpose=Purpose.PRODUCTION)
    edges, days_a_step = _edges(connection, production)
    steps = _steps(connection, production, edges)
    first_tests = sum((step.output.first_tests for step in steps), Counter[Verdict]())
    output = Output(first_tests, sum(step.output.retests for step in steps))
    trend = [step for step in steps if step.output.units]
    return Statistics(output, trend, days_a_step, *_defects(connection, filter))


def _edges(connection: Connection, filter: Filter) -> tuple[list[datetime], int]:
    """Of local hours or days, from the first record's to the last one's."""
    quarter = connection.table("tallies").c.quarter
    one = sa.select(quarter).where(*filter.of_tallies(), sa.column("units") > 0).limit(1)
    with connection.transaction() as transaction:
        ends = [transaction.scalar(one.order_by(way)) for way in (quarter, quarter.desc())]
    if None in ends:
        return [], 0
    first, last = (datetime.fromtimestamp(end * QUARTER) for end in ends)
    days = (last.date() - first.date()).days + 1
    if days <= _DAYS_BY_THE_HOUR:
        start = first.replace(minute=0).astimezone()
        hours = (last.astimezone() - start) // timedelta(hours=1) + 1
        return [start + timedelta(hours=hour) for hour in range(hours + 1)], 0
    step, midnight = math.ceil(days / _MOST_STEPS), datetime.combine(first.date(), time())
    return [(midnight + timedelta(day)).astimezone() for day in range(0, days + step, step)], step


def _steps(connection: Connection, filter: Filter, edges: list[datetime]) -> list[Step]:
    tallies = connection.table("tallies").c
    units, is_retest = sa.func.sum(tallies.units), tallies.is_retest == 1
    sums = [units.filter(~is_retest, tallies.verdict == verdict.value) for verdict in Verdict]
    # The period is left out, or SQLite might search by its bounds and not by the step's.
    whenever = replace(filter, since=None, until=None).of_tallies()
    query = sa.select(units.filter(is_retest), *sums).where(
        *whenever, tallies.quarter >= sa.bindparam("start"), tallies.quarter < sa.bindparam("end")
    )
    steps = []
    with connection.transaction() as transaction:
        for start, end in pairwise(edges):
            bound = min(end, filter.until or end)
            quarters = {"start": start.timestamp() // QUARTER, "end": bound.timestamp() // QUARTER}
            retests, *firsts = (count or 0 for count in transaction.execute(query, quarters).one())
            output = Output(Counter(dict(zip(Verdict, firsts, strict=True))), retests)
            steps.append(Step(start, bound, output))
    return steps


def _defects(
    connection: Connection, filter: Filter
) -> tuple[Counter[str], list[tuple[str, int, int]]]:
    defects = connection.table("defects").c
    kinds = sa.select(defects.kind, sa.func.count()).group_by(defects.kind)
    latest = sa.select(defects.kind, defects.x, defects.y).order_by(defects.id.desc())
    with connection.transaction() as transaction:
        counts = Counter(dict(transaction.execute(kinds.where(*filter.of_rows())).all()))
    with connection.transaction() as transaction:
        rows = transaction.execute(latest.where(*filter.of_rows()).limit(MOST_POSITIONS)).all()
    return counts, [(kind, x, y) for kind, x, y in rows]


def pareto(kinds: Counter[str]) -> list[tuple[str, int, float]]:
    """The commonest first, each with the share that it and those before it make up."""
    rows, so_far = [], 0
    for kind, count in sorted(kinds.items(), key=lambda each: (-each[1], each[0])):
        so_far += count
        rows.append((kind, count, so_far / kinds.total()))
    return rows
