"""The demo's product, taught from simulated panels."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.look import Look
from inspector.devices.simulator import PATTERN, SimulatedUnit, line_unit, write_panels
from inspector.domain.progress import Progress
from inspector.station.station import Station
from inspector.station.teaching_report import TeachingReport
from inspector.workspace.history_filter import Filter
from inspector.workspace.history_search import HistorySearch

DEMO_PRODUCT = "Demo panel"
DEMO_LOOK = Look(size=(1224, 1024))  # A quarter of the pixels, for a quick first start
_GOOD_UNITS = 24


def demo_camera(station: Station) -> SimulatedCamera:
    return SimulatedCamera(_new_units(station))


def _new_units(station: Station) -> Iterator[SimulatedUnit]:
    """A serial of an earlier start would be a retest, and count in no yield."""
    search = HistorySearch(station.workspace.database.connection)
    first = 1 + sum(search.counts(Filter(product=DEMO_PRODUCT)).values())
    for number in count(first):
        yield line_unit(0, number, DEMO_LOOK)


def teach_demo(station: Station, progress: Progress) -> TeachingReport:
    with TemporaryDirectory(prefix="inspector-demo-") as scratch:
        write_panels(Path(scratch), _GOOD_UNITS, 0, look=DEMO_LOOK, progress=progress)
        report = station.teach(
            DEMO_PRODUCT, Path(scratch, "train"), pattern=PATTERN, progress=progress
        )
    version = station.configure(
        DEMO_PRODUCT, mm_per_pixel=DEMO_LOOK.mm_per_pixel, progress=progress
    )
    return replace(report, version=version, recipe=station.products[DEMO_PRODUCT])
