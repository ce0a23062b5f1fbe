"""How fast the history answers with a million shots, in Python and on its pages.

    python -m benchmarks.history [--shots N] [--folder FOLDER]

The baseline is the same search through the table itself, without indexes or tallies.
"""

import argparse
import gc
import json
import os
import random
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from itertools import combinations
from pathlib import Path

import sqlalchemy as sa
from PySide6.QtCore import QEventLoop

from inspector import Station
from inspector.domain.defects import Defect, Measurement, UnitDefect
from inspector.domain.records import NO_CONTEXT, Purpose, Review
from inspector.domain.results import ShotResult, UnitResult, Verdict
from inspector.gui.application import themed_application
from inspector.gui.history.page import HistoryPage
from inspector.gui.history.period_picker import ALWAYS
from inspector.gui.history.statistics_page import StatisticsPage
from inspector.gui.main_window import MainWindow
from inspector.workspace.connection import stamp
from inspector.workspace.history_filter import Filter, local_days
from inspector.workspace.history_search import HistorySearch
from inspector.workspace.history_statistics import statistics
from inspector.workspace.workspace import Workspace

PRODUCTS = ("EPD 7.5", "EPD 4.2", "EPD 2.9")
KINDS = {"spot": 40, "scratch": 20, "mura": 12, "line": 8, "bubble": 5, "block": 2, "unknown": 4}
VERDICTS = {Verdict.PASS: 949, Verdict.FAIL: 45, Verdict.REVIEW: 5, Verdict.ERROR: 1}
MEASURES = ("anomaly", "foreign", "identity", "brightness", "contrast", "surface", "level")
DAYS, UNITS_IN_A_LOT = 365, 2000


def example(verdict: Verdict, kind: str, shots: int) -> UnitResult:
    outline = tuple((1200 + n, 900 + n % 7) for n in range(24))
    found = Measurement((1210, 903), (1000, 700), 9, 7, 50, -0.2, ("A",), True, 0.08, outline)
    defects = (Defect(1200, 900, 24, 8, 2.4, kind, found, 1),) * (verdict is Verdict.FAIL)
    measures = {name: random.random() for name in MEASURES}
    shot = ShotResult("SN0000000/white.png", "white", verdict, "", 0.7, defects, measures)
    counted = tuple(UnitDefect(defect, ("white",)) for defect in defects)
    reason = "; ".join(one.describe() for one in counted)
    return UnitResult("probe", PRODUCTS[0], 1, verdict, reason, (shot,) * shots, counted)


def fill(workspace: Workspace, units: int, shots: int) -> None:
    """A year of production around the clock, which spreads the tallies as thin as a year can."""
    dice, start = random.Random(0), datetime.now(UTC) - timedelta(DAYS)
    records = {(v, kind): example(v, kind, shots).record() for v in Verdict for kind in KINDS}
    texts = {
        key: (one["reason"], json.dumps(one["shots"]), json.dumps(one["defects"]))
        for key, one in records.items()
    }
    verdicts = dice.choices(list(VERDICTS), list(VERDICTS.values()), k=units)
    kinds = dice.choices(list(KINDS), list(KINDS.values()), k=units)
    defects = []

    def rows() -> Iterator[tuple[object, ...]]:
        for n, (verdict, kind) in enumerate(zip(verdicts, kinds, strict=True)):
            lot, at = n // UNITS_IN_A_LOT, stamp(start + timedelta(DAYS * n / units))
            where = (at, PRODUCTS[max(lot % 10 - 7, 0)], f"LOT-{lot:04}")
            review = Review.OPEN if verdict is Verdict.FAIL and n % 100 == 0 else None
            if verdict is Verdict.FAIL:
                defects.append((*where, kind, dice.randrange(2448), dice.randrange(2048)))
            yield *where, f"SN{n:010}", verdict, *texts[verdict, kind], review

    assert workspace.database.active_number() is None
    with closing(sqlite3.connect(workspace.folder / "workspace.sqlite")) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        database.executemany(
            "INSERT INTO inspections (inspected_at, product, lot, serial, verdict, reason, shots,"
            " defects, review, version, operator, seconds)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 'Chen Wei', 4.2)",
            rows(),
        )
        database.executemany("INSERT INTO defects VALUES (NULL, ?, ?, ?, ?, ?, ?)", defects)


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def searches() -> Iterator[Filter]:
    """Every combination, once of values that most records have and once of rare ones."""
    today = date.today()
    year, day = (
        local_days(today - timedelta(a), today - timedelta(b)) for a, b in ((360, 1), (360, 360))
    )
    common = Filter("SN0", "LOT-0001", PRODUCTS[0], Verdict.PASS, None, Purpose.PRODUCTION, *year)
    rare = Filter("SN0000000123", "none", PRODUCTS[2], Verdict.ERROR, Review.OPEN, None, *day)
    for values in (common, rare):
        names = [name for name, value in vars(values).items() if value and name != "until"]
        for chosen in (some for n in range(len(names) + 1) for some in combinations(names, n)):
            wanted = Filter(**{name: getattr(values, name) for name in chosen})
            yield replace(wanted, until=values.until) if wanted.since else wanted


def in_python(workspace: Workspace) -> None:
    connection = workspace.database.connection
    search = HistorySearch(connection)

    def unindexed(wanted: Filter) -> None:
        query = sa.select(sa.func.count()).select_from(sa.text("inspections NOT INDEXED"))
        with connection.transaction() as transaction:
            transaction.execute(query.where(*wanted.of_rows()))

    for name, work in (("find", search.find), ("count", search.counts)):
        times = [(milliseconds(partial(work, wanted)), wanted) for wanted in searches()]
        times.sort(key=lambda each: each[0])
        (median, _), (worst, wanted) = times[len(times) // 2], times[-1]
        terms = ", ".join(name for name, value in vars(wanted).items() if value)
        print(
            f"  {name}, {len(times)} filters: median {median:.0f} ms, worst {worst:.0f} ({terms})"
        )
        print(f"    counting that one unindexed: {milliseconds(partial(unindexed, wanted)):.0f} ms")
    year = partial(statistics, connection, Filter(product=PRODUCTS[0]))
    print(f"  statistics of the year: {milliseconds(year):.0f} ms")

    store = partial(workspace.database.history.record, example(Verdict.PASS, "", 1), NO_CONTEXT)
    alone = max(milliseconds(store) for _ in range(30))
    with ThreadPoolExecutor(1) as reader:
        reading = reader.submit(lambda: [(search.counts(Filter("S")), year()) for _ in range(8)])
        beside = [milliseconds(store)]
        while not reading.done():
            time.sleep(0.05)
            beside.append(milliseconds(store))
    print(f"  storing a unit, at worst: {alone:.0f} ms, and {max(beside):.0f} beside such queries")


def on_the_pages(station: Station) -> None:
    application, window = themed_application(), MainWindow(is_demo=True)
    window.resize(1366, 740)
    window.show()
    window.use_station(station)
    assert window.desk
    desk = window.desk

    def shown(title: str, action: Callable[[], object]) -> None:
        """Until every answer is in, the counts included, and has been painted."""
        began = time.perf_counter()
        action()
        while not desk.session.fetcher.is_idle:
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.repaint()
        print(f"  {title}: {1000 * (time.perf_counter() - began):.0f} ms")

    shown("opening the history", partial(desk.go_to, "history"))
    page = desk.page("history")
    assert isinstance(page, HistoryPage)
    assert page.table.rows
    bar = page.filters
    shown("scrolling to more rows", page.table.scrollToBottom)
    for serial in ("SN0000000123", "S"):
        shown(f"serial {serial}", partial(bar.serial.setText, serial))
    shown("and a product", partial(bar.product.choose, PRODUCTS[0]))
    shown("and PASS", partial(bar.verdict.choose, Verdict.PASS))
    shown("and 30 days", partial(bar.period.choice.choose, 30))
    shown("and any time", partial(bar.period.choice.choose, ALWAYS))
    shown("and any serial", bar.serial.clear)
    shown("and ERROR", partial(bar.verdict.choose, Verdict.ERROR))
    shown("and a lot", partial(bar.lot.setText, "LOT-0001"))
    shown("opening the statistics", partial(desk.go_to, "statistics"))
    charts = desk.page("statistics")
    assert isinstance(charts, StatisticsPage)
    shown("of 30 days", partial(charts.period.choice.choose, 30))
    shown("of the year", partial(charts.period.choice.choose, ALWAYS))
    window.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shots", type=int, default=1_000_000)
    parser.add_argument("--folder", type=Path, help="for the workspaces, which take 0.8 GB")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    gc.freeze()  # As the window does once it has loaded the libraries
    for shots in (5, 1):
        with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
            station, units = Station(folder), arguments.shots // shots
            fill(station.workspace, units, shots)
            size = Path(folder, "workspace.sqlite").stat().st_size
            print(f"{units:,} units of {shots} shots, {size / 1e6:.0f} MB")
            in_python(station.workspace)
            on_the_pages(station)


if __name__ == "__main__":
    main()
