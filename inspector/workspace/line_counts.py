"""The operator's counts: the output of one lot, or of today."""

from collections import Counter
from datetime import date

import sqlalchemy as sa

from inspector.domain.records import Purpose
from inspector.domain.results import Verdict
from inspector.workspace.connection import Connection
from inspector.workspace.history_filter import Filter, local_days
from inspector.workspace.history_statistics import Output


def line_counts(connection: Connection, product: str | None, lot: str) -> Output:
    """One short query, since it is asked after every unit."""
    since = None if lot else local_days(date.today(), date.today())[0]
    wanted = Filter(lot=lot, product=product, purpose=Purpose.PRODUCTION, since=since)
    tallies = connection.table("tallies").c
    groups = tallies.is_retest, tallies.verdict
    sums = sa.select(*groups, sa.func.sum(tallies.units)).where(*wanted.of_tallies())
    with connection.transaction() as transaction:
        rows = transaction.execute(sums.group_by(*groups)).all()
    first = {Verdict(verdict): units for is_retest, verdict, units in rows if not is_retest}
    return Output(Counter(first), sum(units for is_retest, _, units in rows if is_retest))
