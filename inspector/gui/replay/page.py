"""Inspecting a folder offline, with one model version or two."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QSplitter, QStackedWidget

from inspector.domain.errors import InspectorError
from inspector.gui.job_bar import JobBar
from inspector.gui.page import Page
from inspector.gui.replay.comparison import Comparison
from inspector.gui.replay.gallery import TILE_WIDTH
from inspector.gui.replay.gallery_card import GalleryCard
from inspector.gui.replay.source_bar import SourceBar
from inspector.gui.replay.summary import Summary
from inspector.gui.session import Session
from inspector.gui.widgets.controls import GAP, button, column, row
from inspector.gui.widgets.labels import caption, empty_note
from inspector.gui.wording import said
from inspector.gui.worker import Worker
from inspector.station.folder_replay import FolderReplay, ReplayedUnit
from inspector.station.pictures import InspectedUnit

_PULL_MS = 50


class ReplayPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.source, self.units, self.summary = SourceBar(session), GalleryCard(session), Summary()
        self.comparison, self.progress, self.empty = Comparison(), JobBar(), empty_note("")
        self.start = button(self.tr("Replay"), self._start, "primary")
        self.save = button(self.tr("Save report…"), self._save)
        self.save.setToolTip(self.tr("Inspects the whole folder again, to draw the overlays."))
        self._results = QSplitter(childrenCollapsible=False, handleWidth=GAP)
        self._results.addWidget(self.units)
        self._results.addWidget(self.comparison)
        self._results.setStretchFactor(1, 1)
        self._body = QStackedWidget()
        self._body.addWidget(self.empty)
        self._body.addWidget(self._results)
        title = caption(self.tr("Replay"), "title")
        top = row(title, (self.source.choices, 1), self.save, self.start)
        self.setLayout(column(top, self.source, self.summary, (self._body, 1), self.progress))

        self.is_busy = self._is_opening = False
        self._replay: FolderReplay | None = None
        self._wanted: ReplayedUnit | None = None
        # Pulled in batches: unreadable files arrive by the thousand each second.
        self._arrivals: SimpleQueue[ReplayedUnit] = SimpleQueue()
        self._pull = QTimer(self, interval=_PULL_MS)
        self._pull.timeout.connect(self._take_arrivals)
        self._worker = Worker(self)
        self._worker.produced.connect(self._tell_saved)
        self._worker.progressed.connect(self.progress.show_progress)
        self._worker.failed.connect(self._show_fault)
        self._worker.finished.connect(self._ended)
        self.progress.cancel.clicked.connect(self._worker.stop.set)
        self.units.gallery.chosen.connect(self._open)

    def refresh(self) -> None:
        self.source.refresh()
        self._show_state()

    def end(self) -> None:
        self._pull.stop()
        self._worker.end()
        if self._replay:
            self._replay.close()

    def _show_state(self) -> None:
        has_product, has_units = (
            bool(self.source.product.value),
            bool(self.units.gallery.listing.tally),
        )
        for control in (self.source, self.source.choices, self.start):
            control.setEnabled(has_product and not self.is_busy)
        self.save.setEnabled(has_units and not self.is_busy)
        self.summary.setVisible(has_units)
        self._body.setCurrentWidget(self._results if has_units else self.empty)
        self.empty.setText(
            self.tr(
                "Choose a folder of images and press Replay.\n"
                "The line may go on: nothing is stored in the history or signalled."
            )
            if has_product
            else self.tr("There is no product yet. An engineer adds one under Products.")
        )

    def _start(self) -> None:
        try:
            replay = self.source.replay()
        except (InspectorError, OSError) as error:
            self.progress.show_notice(str(error), True)
            return

        def job() -> None:
            for unit in replay.run(lambda *_: self._worker.guard()):
                self._arrivals.put(unit)

        if self._replay:
            self._replay.close()
        self._replay, self._wanted = replay, None
        self.units.begin(replay)
        self.comparison.say(self.tr("Choose a unit to see it here."))
        self._begin(self.tr("Reading the folder"), job)
        self._pull.start()

    def _save(self) -> None:
        replay, folder = self._replay, QFileDialog.getExistingDirectory(self, self.save.text())

        def job() -> None:
            assert replay
            replay.save(Path(folder), self._worker.report)
            self._worker.produced.emit(folder)

        if folder:
            self._begin(self.tr("Saving the report"), job)

    def _begin(self, title: str, job: Callable[[], None]) -> None:
        self.is_busy = True
        self.progress.show_progress(title, 0, 0)
        self._worker.begin(job)
        self._show_state()

    def _take_arrivals(self) -> None:
        if not (self._replay and (arrived := self._arrivals.qsize())):
            return
        listing, versions = self.units.gallery.listing, self._replay.versions
        self.units.add([self._arrivals.get() for _ in range(arrived)])
        self.summary.show_listing(listing, versions)
        self.progress.show_progress("Inspecting", listing.tally.total(), self._replay.total)
        if self._body.currentWidget() is self.empty:
            self._show_state()
            tiles = self.width() // (2 * TILE_WIDTH * len(versions))
            self._results.setSizes([self.units.width_for(tiles), 1])

    def _tell_saved(self, folder: str) -> None:
        self.session.tell(self.tr("The report is saved in {0}.").format(folder))

    def _show_fault(self, message: str) -> None:
        self._take_arrivals()  # Or their progress would replace the fault.
        if not self._worker.stop.is_set():
            self.progress.show_notice(message, True)

    def _ended(self) -> None:
        self._pull.stop()
        self._take_arrivals()
        self.is_busy = False
        self.progress.end_job()
        self._show_state()

    def _open(self, unit: ReplayedUnit) -> None:
        """One at a time: a held arrow key must not start an inspection for each unit it passes."""
        assert self._replay
        self._wanted = unit
        self.comparison.say(self.tr("Opening {0}…").format(unit.serial))
        if not self._is_opening:
            self._is_opening = True
            show = partial(self._opened, unit)
            self.session.fetch(partial(self._replay.opened, unit), show, show)

    def _opened(self, unit: ReplayedUnit, outcome: list[InspectedUnit] | str) -> None:
        self._is_opening = False
        if unit is not self._wanted:
            if self._wanted:
                self._open(self._wanted)
        elif isinstance(outcome, str):
            self.comparison.say(said(outcome))
        else:
            self.comparison.show_units(outcome)
