"""Photograph every page of the real window, on the demo's panels.

xvfb-run -s '-screen 0 1366x768x24' python -m scripts.screenshots docs/screens
"""

import argparse
import time
from contextlib import chdir
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest

from benchmarks.driving import opened, run_until, settle
from inspector import Station, Verdict
from inspector.devices.simulator import PATTERN, line_units, teaching_units
from inspector.domain.progress import silent
from inspector.domain.records import Review
from inspector.domain.rig import Rig
from inspector.gui.desk import Desk
from inspector.gui.navigation import PAGES
from inspector.station.demo import DEMO_LOOK, DEMO_PRODUCT, demo_camera, teach_demo
from inspector.station.drawing import Purpose
from tests.panels import save
from tests.wizards import drag

UNITS = 12  # The last has a scratch.


def prepare(folder: Path) -> Station:
    """A product with known-bad units, and a candidate with another threshold."""
    station = Station(folder / "line 1")
    if not station.products:
        teach_demo(station, silent)
        save(folder / "good", islice(teaching_units(1, DEMO_LOOK), 6))
        save(
            folder / "bad", (one for one in islice(line_units(1, DEMO_LOOK), 24) if one.truth.flaw)
        )
        save(folder / "mixed", islice(line_units(2, DEMO_LOOK), 9))
        station.keep_bad(DEMO_PRODUCT, folder / "bad", pattern=PATTERN)
        station.draft.configure(DEMO_PRODUCT, thresholds={"gray": 0.75})
        station.setup(camera="sim")
    return station


class Tour:
    def __init__(self, desk: Desk, out: Path) -> None:
        self._desk, self._out = desk, out

    def photograph(self, name: str) -> None:
        for _ in range(2):  # One read may lead to the next.
            end = time.monotonic() + 0.5
            run_until(lambda end=end: time.monotonic() > end)
            settle(self._desk)
        self._desk.window().grab().save(str(self._out / f"{name}.png"))

    def line(self, page) -> None:
        session, camera = self._desk.session, demo_camera(self._desk.session.station)
        session.line.use(Rig(rate=1), camera)
        page.control.lot = "2701-A"
        session.set_operator("Shift A")
        run_until(page.run.isEnabled)
        page.start(DEMO_PRODUCT)
        run_until(lambda: len(page.pane.recent.rows) >= UNITS)
        page.run.click()
        run_until(lambda: not session.line.is_busy)
        for result in (recent.unit.result for recent in page.pane.recent.rows):
            if result.verdict is Verdict.FAIL:
                session.station.workspace.database.history.set_review(result.record_id, Review.OPEN)

    def history(self, page) -> None:
        page.table.selectRow(0)

    def replay(self, page) -> None:
        page.source.folder.text.setText("mixed")
        page.source.second.choose("candidate")
        page.start.click()
        run_until(lambda: not page.is_busy)
        page.units.gallery.setCurrentIndex(page.units.gallery.model().index(0))

    def thresholds(self, page) -> None:
        page.scores.levels.selectRow(2)

    def coreset(self) -> None:
        self._desk.go_to("model")
        page = self._desk.page("model")
        page.tabs.setCurrentIndex(1)
        run_until(lambda: page.coreset.map.clusters)
        self.photograph("coreset")

    def wizard(self) -> None:
        self._desk.go_to("products")
        page = self._desk.page("products")
        page.overview.new.click()
        flow = page.flow
        flow.step.name.setText("EPD 7.5 B")
        flow.step.folder.click()
        flow.next.click()
        flow.step.folder.text.setText("good")
        for action, name in ((flow.step.read, ""), (flow.next, "wizard-levels"), (flow.next, "")):
            action.click()
            self.photograph(name) if name else settle(self._desk)
        editor = flow.step.editor
        for tool, *corners in (
            (Purpose.MASK, (140, 240), (330, 330)),
            (Purpose.ZONE, (400, 400), (820, 650)),
        ):
            editor.tools[tool].click()
            drag(QTest, editor.canvas, *corners)
        self.photograph("wizard-drawing")

    def go(self) -> None:
        for name in PAGES:
            self._desk.go_to(name)
            settle(self._desk)
            getattr(self, name, lambda _: None)(self._desk.page(name))
            self.photograph(name)
        self.coreset()
        self.wizard()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--language", default="en", choices=("en", "zh_CN"))
    parser.add_argument("--size", default=(1366, 768), type=int, nargs=2)
    parser.add_argument("--reuse", type=Path, help="a folder that keeps the teaching between runs")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        folder = given.reuse or Path(scratch)
        station = prepare(folder)
        station.workspace.database.set_preferences("engineer", language=given.language)
        out = given.out.absolute()
        with chdir(folder), opened(station, given.size) as desk:
            Tour(desk, out).go()


if __name__ == "__main__":
    main()
