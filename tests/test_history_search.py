import random
from dataclasses import replace
from datetime import timedelta

import pytest
import sqlalchemy as sa

from inspector.domain.errors import InspectorError
from inspector.domain.records import Purpose, Review
from inspector.domain.results import UnitResult, Verdict
from inspector.workspace import history_search
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_search import HistorySearch
from inspector.workspace.workspace import Workspace
from tests.histories import NOON, add
from tests.lines import sql

CHOICES = {
    "serial": ["A", "a1", "A%", "A_", "B1", "=", "片", "none"],
    "lot": ["L1", "L2"],
    "product": ["washer", "plate"],
    "verdict": list(Verdict),
    "review": [Review.OPEN, Review.GOOD],
    "purpose": list(Purpose),
    "since": [NOON + timedelta(minutes=minutes) for minutes in (0, 30, 37, 95)],
    "until": [NOON + timedelta(minutes=minutes) for minutes in (40, 105, 131)],
}


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """With clocks that were set back, amended verdicts and changed reviews."""
    workspace, dice = Workspace(tmp_path_factory.mktemp("mixed")), random.Random(1)
    history = workspace.database.history
    for n in range(120):
        serial = dice.choice(["A", "a", "A%", "A_", "B", "=1+", "片"]) + str(n)
        drawn = {name: dice.choice(CHOICES[name]) for name in ("lot", "product", "purpose")}
        at = NOON + timedelta(minutes=n + dice.randint(-20, 20))
        number = add(workspace, serial, dice.choice(list(Verdict)), at=at, **drawn)
        for review in CHOICES["review"][: dice.randint(0, 2)]:
            history.set_review(number, review)
        if n % 9 == 0:
            history.amend(replace(UnitResult.error("", "", 1, "lost", ()), record_id=number))
    return workspace


def matches(record, wanted):
    equal = ("lot", "product", "verdict", "review", "purpose")
    return (
        all(getattr(wanted, name) in (None, getattr(record, name)) for name in equal)
        and record.serial.lower().startswith((wanted.serial or "").lower())
        and (wanted.since is None or record.inspected_at >= wanted.since)
        and (wanted.until is None or record.inspected_at < wanted.until)
    )


def filters(count):
    dice = random.Random(2)
    for _ in range(count):
        names = dice.sample(list(CHOICES), dice.randint(0, 4))
        yield Filter(**{name: dice.choice(CHOICES[name]) for name in names})


def test_every_filter_finds_and_counts_what_a_plain_loop_does(mixed, monkeypatch):
    search = HistorySearch(mixed.database.connection)
    every = [search.get(number) for number in range(120, 0, -1)]
    monkeypatch.setattr(history_search, "_STRIDE", 50)
    monkeypatch.setattr(history_search, "_FEW", 20)
    for wanted in filters(150):
        expected = [record for record in every if matches(record, wanted)]
        first = search.find(wanted, most=7)
        rest = search.find(wanted, first[-1].id) if first else []
        assert (first, rest) == (expected[:7], expected[7:]), wanted
        verdicts = [record.verdict for record in expected]
        assert search.counts(wanted) == {one: verdicts.count(one) for one in Verdict}, wanted


def test_no_filter_reads_through_the_long_rows(mixed, monkeypatch):
    connection, plans = mixed.database.connection, set()
    monkeypatch.setattr(history_search, "_FEW", 20)

    def explain(_, cursor, statement, parameters, *__):
        if statement.startswith("SELECT"):
            plan = cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
            plans.update(step[-1] for step in plan.fetchall() if "inspections" in step[-1])

    sa.event.listen(sa.Engine, "before_cursor_execute", explain)
    try:
        for wanted in filters(40):
            HistorySearch(connection).find(wanted)
            HistorySearch(connection).counts(wanted)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", explain)
    assert len(plans) > 3
    for plan in plans:
        assert plan.startswith("SEARCH")
        assert "COVERING INDEX" in plan or "(rowid=?)" in plan or plan == "SEARCH inspections"


def test_a_record_holds_what_was_stored(tmp_path):
    workspace = Workspace(tmp_path)
    first = add(workspace, "A1", Verdict.FAIL)
    add(workspace, "A10", product="plate")
    number = add(workspace, "A1", at=NOON, lot="L", operator="Ann", retest_of=first)
    search = HistorySearch(workspace.database.connection)
    assert search.get(number) == history_search.Record(
        *(number, NOON, "A1", "washer", Verdict.PASS, "", 1, "L", "Ann", Purpose.PRODUCTION),
        *(1.5, first, None, False),
    )
    assert [record.id for record in search.tests_of("A1")] == [number, first]
    assert search.products() == ["plate", "washer"]
    with pytest.raises(InspectorError, match="no record 9"):
        search.get(9)
    sql(tmp_path, "DELETE FROM inspections WHERE product = 'plate'")
    assert search.counts(Filter())[Verdict.PASS] == 1
