"""The table's rules, on defects of known size. A pixel is 0.01 mm."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.domain.defects import Defect, Measurement, UnitDefect
from inspector.domain.recipe import Recipe
from inspector.domain.results import ShotResult, Verdict
from inspector.grading.acceptance import judge
from inspector.grading.verdicts import grade_unit
from inspector.station.settings import read_table

SAMPLE = read_table("sample")


def defect(kind, length, width=None, *, zones="A", levels=("white",), x=0, exact=True, sign=-1):
    sizes = (100 * length, 100 * (width or length), 1)
    found = Measurement((x, 0), (100 * x, 0), *sizes, sign * 0.8, tuple(zones), exact, 0.01, ())
    return UnitDefect(Defect(0, 0, 1, 1, 5, kind, found), levels)


def objections(*defects, table=SAMPLE):
    judged = judge(defects, table, {"black", "white"})
    assert [one.excused for one in judged] == [not one.objection for one in judged]
    return {one.objection for one in judged} - {""}


@pytest.mark.parametrize(
    ("defects", "expected"),
    [
        ([defect("spot", 0.25)] * 9, None),
        ([defect("spot", 0.3)] * 4 + [defect("spot", 0.5)], None),
        ([defect("spot", 0.3)] * 5, "5 up to 0.4 mm, limit 4"),
        ([defect("spot", 0.45)] * 2, "2 up to 0.5 mm, limit 1"),
        ([defect("spot", 0.56)], "limit 0.5 mm"),
        ([defect("bubble", 0.45)], "limit 0.4 mm"),
        ([defect("scratch", 2, 0.2)] * 5, None),
        ([defect("scratch", 1.9, 0.3)] * 3, "3 up to 8 mm, limit 2"),
        ([defect("line", 8.1, 0.1)], "limit 8 mm"),
        ([defect("line", 5, 0.6)], "limit 0.5 mm wide"),
        # At the bound between a line and a spot, it must pass as both.
        ([defect("line", 0.8, 0.2)], "limit 0.5 mm"),
        ([defect("spot", 2, zones="B")], None),
        ([defect("spot", 2, zones="AB")], "limit 0.5 mm"),
        ([defect("spot", 2, levels=("gray",))], None),
        ([defect("spot", 2, levels=("gray", "white"))], "limit 0.5 mm"),
        ([defect("spot", 0.1, zones="C")], "not covered by the table"),
        ([defect("spot", 0.1, exact=False)], "not covered by the table"),
        ([defect("mura", 9, levels=("gray",), exact=False)], "not covered by the table"),
        ([UnitDefect(Defect(0, 0, 9, 9, 2), ("gray",))], "not covered by the table"),
    ],
)
def test_the_sample_table(defects, expected):
    assert objections(*defects) == ({expected} if expected else set())


def test_the_reason_is_one_an_operator_can_read():
    (judged,) = judge([defect("spot", 0.56)], SAMPLE, {"white"})
    assert judged.describe() == "spot 0.56 mm, zone A, white, limit 0.5 mm"


def test_an_objection_fails_the_unit_though_every_shot_passes():
    shots = [ShotResult("white.png", "white", Verdict.PASS)]
    for count, verdict in ((4, Verdict.PASS), (5, Verdict.FAIL)):
        judged = judge([defect("spot", 0.3)] * count, SAMPLE, {"white"})
        assert (
            grade_unit(shots, judged, Recipe(name="p"), grouped=False, has_named_levels=True)[0]
            is verdict
        )


def test_spacing_holds_between_counted_defects():
    table = SAMPLE.changed(least_spacing=5)
    near, far, ignored = defect("spot", 0.3, x=3), defect("spot", 0.3, x=6), defect("spot", 0.1)
    assert objections(defect("spot", 0.3), far, ignored, table=table) == set()
    assert objections(near, far, table=table) == {"2.7 mm from another, limit 5 mm"}


def test_a_diameter_can_be_the_mean_of_the_axes():
    oval = defect("spot", 0.6, 0.3)
    assert objections(oval)
    assert not objections(oval, table=SAMPLE.changed(diameter="mean_of_axes"))


@given(st.lists(st.floats(0.05, 0.7), max_size=8), st.floats(0.05, 0.7))
def test_one_more_spot_never_mends_a_unit(sizes, another):
    spots = [defect("spot", size) for size in sizes]
    assert objections(*spots, defect("spot", another)) or not objections(*spots)


DEFECTS = st.builds(
    lambda kind, length, share, zones, x: defect(kind, length, length * share, zones=zones, x=x),
    st.sampled_from(["spot", "bubble", "line", "scratch"]),
    st.floats(0.05, 0.7) | st.floats(0.7, 12),
    st.floats(0.02, 1),
    st.sampled_from(["A", "B", "AB"]),
    st.integers(0, 20),
)
SPACED = SAMPLE.changed(least_spacing=3)


@given(st.lists(DEFECTS, max_size=6), st.data())
def test_the_order_of_defects_and_of_classes_does_not_matter(defects, data):
    shuffled = SPACED.changed(classes=data.draw(st.permutations(SPACED.classes)))
    order = data.draw(st.permutations(range(len(defects))))
    before = judge(defects, SPACED, {"white"})
    after = judge([defects[place] for place in order], shuffled, {"white"})
    assert [one.excused for one in after] == [before[place].excused for place in order]


@given(st.lists(DEFECTS, max_size=6), DEFECTS)
def test_neither_another_defect_nor_a_spacing_excuses_one(defects, another):
    before = judge(defects, SAMPLE, {"white"})
    after = judge([*defects, another], SPACED, {"white"})
    assert all(old.excused or not new.excused for old, new in zip(before, after, strict=False))


@given(DEFECTS)
def test_a_defect_on_two_zones_must_pass_in_both(one):
    found = one.defect.measurement
    sizes = (one.defect.kind, found.length / 100, found.width / 100)
    a, b, both = (bool(objections(defect(*sizes, zones=zones))) for zones in ("A", "B", "AB"))
    assert both == (a or b)
