"""A product's taught images, from which wrong ones are removed."""

from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from inspector.domain.manifest import LogEntry
from inspector.gui.products.gallery import Gallery, Tile
from inspector.gui.products.picture_view import PictureView
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, button, card, column, row
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said
from inspector.station.pictures import FULL_SIDE
from inspector.station.taught_images import outliers, picture_of, whole_units


class TaughtImages(QWidget):
    removed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._product = session, ""
        self._version: int | None = None
        self.entries: list[LogEntry] = []
        self._tiles: list[Tile] = []
        self.which = Choice(
            [
                ("good", self.tr("Good units")),
                ("outliers", self.tr("Good, but over a limit")),
                ("bad", self.tr("Known-bad units")),
            ],
            letters=16,
        )
        self.level = Choice(letters=10)
        self.search = QLineEdit(placeholderText=self.tr("Serial or file name"))
        self.gallery, self.view = Gallery(session), PictureView()
        self.count, self.about = plain_label(role="note"), plain_label(role="note")
        self.remove_images = button(self.tr("Remove image…"), lambda: self._ask(self._chosen()))
        self.remove_units = button(self.tr("Remove unit…"), self._ask_for_units)
        filters = row(self.which, self.level, (self.search, 1))
        side = card("", (self.view, 1), self.about, row(self.remove_images, self.remove_units))
        listed = card("", (self.gallery, 1), self.count)
        self.setLayout(column(filters, (row((listed, 5), (side, 3)), 1)))
        for choice in (self.which, self.level):
            choice.currentIndexChanged.connect(self._filter)
        self.search.textChanged.connect(self._filter)
        self.gallery.chosen.connect(self._show_chosen)

    def show_product(self, product: str) -> None:
        models, draft = self._session.models, self._session.station.draft
        version = models.candidate_number or models.active_number
        if (product, version) == (self._product, self._version):
            return
        self._product, self._version = product, version
        self._use(([], []))
        tasks = models.draft_products[product].tasks
        self.level.offer([(None, self.tr("All levels")), *((t.level, t.name) for t in tasks)])
        self.level.setVisible(len(tasks) > 1)

        def read() -> tuple[list[LogEntry], list[Tile]]:
            log = draft.taught_images(product)
            return log, [Tile(e, e.file, partial(picture_of, draft.workspace, e)) for e in log]

        self._session.fetch(read, self._use)

    def _use(self, images: tuple[list[LogEntry], list[Tile]]) -> None:
        self.entries, self._tiles = images
        self._filter()

    def _filter(self) -> None:
        which, level, words = self.which.value, self.level.value, self.search.text().casefold()
        recipe = self._session.models.draft_products.get(self._product)
        over = outliers(recipe) if recipe and which == "outliers" else None
        self.gallery.show_tiles(
            [
                tile
                for entry, tile in zip(self.entries, self._tiles, strict=True)
                if entry.good == (which != "bad")
                and level in (None, entry.level)
                and (over is None or entry.id in over)
                and words in f"{entry.unit}\n{entry.file}".casefold()
            ]
        )

    def _chosen(self) -> list[LogEntry]:
        return [cast(LogEntry, tile.value) for tile in self.gallery.selected]

    def _show_chosen(self) -> None:
        chosen, fetcher = self.gallery.selected, self._session.fetcher
        text = self.tr("Images shown: {0}    Chosen: {1}")
        self.count.setText(text.format(len(self.gallery.tiles), len(chosen)))
        for removing in (self.remove_images, self.remove_units):
            removing.setEnabled(bool(chosen))
        self.about.setText(chosen[-1].title[-120:] if chosen else "")
        self.view.show_note("" if chosen else self.tr("Choose an image to look at it."))
        fetcher.drop(self.view.show_picture)
        if chosen:
            load = partial(chosen[-1].load, FULL_SIDE)
            fetcher.fetch(load, self.view.show_picture, lambda why: self.view.show_note(said(why)))

    def _ask_for_units(self) -> None:
        self._ask(whole_units(self.entries, self._chosen()))

    def _ask(self, entries: list[LogEntry]) -> None:
        draft, product = self._session.station.draft, self._product
        if entries[0].good:
            text = self.tr("Images to remove: {0}. The candidate is learned again without them.")
        else:
            text = self.tr(
                "Images to remove: {0}. Later changes are no longer checked against them."
            )

        def remove() -> None:
            self._session.change(
                self.tr("Removing taught images"),
                lambda progress: draft.forget_entries(product, entries, progress=progress),
                lambda _: self.removed.emit(),
            )

        title = self.tr("Remove from the product?")
        confirm(self, title, text.format(len(entries)), self.tr("Remove"), remove)
