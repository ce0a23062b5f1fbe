from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from inspector import InspectorError, Verdict
from inspector.domain.records import Purpose
from inspector.domain.results import UnitResult
from inspector.station import equipment, shift
from inspector.station.shift import ShiftCheck, Standing, note_check, skip_check
from tests.lines import records, scripted
from tests.operators import STAIN, WasherNest
from tests.pictures import part

GOLDEN, BAD = Purpose.GOLDEN, Purpose.KNOWN_BAD
PASSED = [(GOLDEN, "PASS"), (BAD, "FAIL")]


def checked(station, steps):
    for purpose, verdict in steps:
        note_check(station, UnitResult("A", "washer", 1, Verdict(verdict), "", ()), purpose)
    return ShiftCheck.of(station, "washer")


@pytest.mark.parametrize(
    ("steps", "standing", "next_unit"),
    [
        ([], Standing.DUE, GOLDEN),
        (PASSED, Standing.PASSED, GOLDEN),
        ([(GOLDEN, "ERROR"), (BAD, "FAIL")], Standing.DUE, GOLDEN),
        ([(GOLDEN, "PASS"), (BAD, "ERROR")], Standing.DUE, BAD),
        ([*PASSED, (GOLDEN, "FAIL")], Standing.GOLDEN_REJECTED, GOLDEN),
        ([*PASSED, (GOLDEN, "REVIEW"), (GOLDEN, "PASS")], Standing.DUE, BAD),
        ([*PASSED, (BAD, "REVIEW")], Standing.BAD_ESCAPED, GOLDEN),
        ([(BAD, "PASS"), (GOLDEN, "FAIL"), (GOLDEN, "PASS")], Standing.BAD_ESCAPED, BAD),
        ([(BAD, "PASS"), *PASSED], Standing.PASSED, GOLDEN),
    ],
)
def test_where_a_check_stands(station, steps, standing, next_unit):
    check = checked(station, steps)
    assert (check.standing(8), check.next_unit(8)) == (standing, next_unit)
    assert ShiftCheck.of(station, "plate").standing(8) is Standing.DUE


@pytest.mark.parametrize(("age", "standing"), [(7, "passed"), (9, "due"), (-1, "due")])
def test_a_check_holds_for_one_shift(age, standing):
    then = datetime.now(UTC) - timedelta(hours=age)
    assert ShiftCheck(then, then).standing(8) == standing


def test_an_escape_is_skipped_by_the_engineer_alone(station):
    skip_check(station, "washer", by_engineer=False)
    assert checked(station, [(BAD, "PASS")]).standing(8) is Standing.BAD_ESCAPED
    with pytest.raises(InspectorError, match="only an engineer"):
        skip_check(station, "washer", by_engineer=False)
    skip_check(station, "washer", by_engineer=True)
    assert checked(station, []).standing(8) is Standing.SKIPPED


@pytest.fixture
def nest(station, monkeypatch):
    station.setup(camera="genicam:1", start="auto")
    monkeypatch.setattr(equipment, "open_camera", lambda *_, **__: nest)
    nest = WasherNest()
    return nest


def test_without_a_window_only_a_product_that_has_had_a_check_needs_one(station, nest, monkeypatch):
    def verdicts():
        with closing(station.run("washer")) as line:
            yield next(line).verdict
            with monkeypatch.context() as later:
                later.setattr(shift, "_holds", lambda *_: False)
                yield next(line).verdict

    assert list(verdicts()) == ["PASS"] * 2
    skip_check(station, "washer", by_engineer=False)
    assert list(verdicts()) == ["PASS"] * 2
    checked(station, PASSED)
    with pytest.raises(InspectorError, match="shift check of washer is due"):
        list(verdicts())
    assert [verdict for _, verdict in records(station)] == ["PASS"] * 5


@pytest.mark.parametrize(("stain", "codes"), [(STAIN, (0, 0)), (None, (1, 2))])
def test_the_check_is_taken_on_the_terminal(run, workspace, nest, monkeypatch, stain, codes):
    def load_in_turn(*arguments):
        nest.stain = next(stains, None)
        return grab(*arguments)

    stains, grab, nest.grab = iter([None, stain]), nest.grab, load_in_turn
    monkeypatch.setattr(equipment, "TerminalOperator", lambda: scripted("golden", "bad"))
    where = ("-w", workspace, "--product", "washer")
    assert (run("check", *where)[0], run("run", *where, "--units", 1)[0]) == codes


def test_an_empty_nest_is_not_a_known_bad_unit_that_was_caught(station):
    checked(station, [(BAD, "PASS"), (GOLDEN, "PASS")])
    empty = station.inspect("washer", part("washer", 1) // 8)
    note_check(station, empty, BAD)
    assert (empty.verdict, ShiftCheck.of(station, "washer").failure) == (
        "FAIL",
        Standing.BAD_ESCAPED,
    )
