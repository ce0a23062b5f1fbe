"""A replay's units, counted, filtered and kept in order as they arrive."""

import math
from bisect import bisect
from collections import Counter
from enum import Enum, auto
from itertools import product

from inspector.domain.results import Verdict
from inspector.station.folder_replay import ReplayedUnit

Change = tuple[Verdict, Verdict]  # From the first version's verdict to the second's


class Order(Enum):
    NAME = auto()
    SCORE = auto()
    VERDICT = auto()
    DIFFERENCE = auto()


def _gravity(change: Change) -> tuple[bool, bool, bool, bool]:
    before, after = change
    lets_pass = after is Verdict.PASS and before is not Verdict.PASS
    eases = after.severity < before.severity
    return lets_pass, eases, before is not after, before is Verdict.FAIL


# FAIL to PASS first, then the other ways in which the second version is more lenient.
_CHANGES: list[Change] = sorted(product(Verdict, Verdict), key=_gravity, reverse=True)


def _rank(unit: ReplayedUnit, order: Order) -> tuple[float, ...]:
    """The least comes first."""
    first, last = unit.outcomes[0], unit.outcomes[-1]
    if order is Order.NAME:
        return (unit.place,)
    if order is Order.DIFFERENCE:
        change = _CHANGES.index((first.verdict, last.verdict)) if unit.differs else len(_CHANGES)
        return change, -abs((first.score or 0) - (last.score or 0))
    scores = [one.score for one in unit.outcomes if one.score is not None]
    score = max(scores, default=math.inf)  # What could not be scored needs a look most.
    severity = max(first.verdict.severity, last.verdict.severity) if order is Order.VERDICT else 0
    return -severity, -score


class ReplayListing:
    """Every order is kept ready, so that choosing one takes no time to speak of."""

    def __init__(self) -> None:
        self.shown: list[ReplayedUnit] = []
        self.tally: Counter[Change] = Counter()
        self._units: dict[Order, list[ReplayedUnit]] = {order: [] for order in Order}
        self._order, self._wanted = Order.NAME, set(_CHANGES)

    def add(self, unit: ReplayedUnit) -> int | None:
        """Its place among those shown, if it is one of them."""
        self.tally[change := (unit.outcomes[0].verdict, unit.outcomes[-1].verdict)] += 1
        for order, units in self._units.items():
            _insert(units, unit, order)
        return _insert(self.shown, unit, self._order) if change in self._wanted else None

    def arrange(self, order: Order, verdict: Verdict | None, *, only_differing: bool) -> None:
        """`verdict` may be that of either version."""
        self._order = order
        self._wanted = wanted = {
            change
            for change in _CHANGES
            if verdict in (None, *change) and not (only_differing and change[0] is change[1])
        }
        self.shown = [
            unit
            for unit in self._units[order]
            if (unit.outcomes[0].verdict, unit.outcomes[-1].verdict) in wanted
        ]

    def counts(self, *, second: bool = False) -> dict[Verdict, int]:
        tally = self.tally.items()
        return {one: sum(n for change, n in tally if change[second] is one) for one in Verdict}

    def changes(self) -> dict[Change, int]:
        """The gravest first."""
        return {one: self.tally[one] for one in _CHANGES if one[0] != one[1] and self.tally[one]}


def _insert(units: list[ReplayedUnit], unit: ReplayedUnit, order: Order) -> int:
    place = bisect(units, _rank(unit, order), key=lambda other: _rank(other, order))
    units.insert(place, unit)
    return place
