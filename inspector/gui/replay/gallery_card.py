"""The gallery, with its order, its filters and what they count."""

from PySide6.QtWidgets import QCheckBox, QWidget

from inspector.domain.results import Verdict
from inspector.gui.replay.gallery import TILE_WIDTH, Gallery
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, card, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import verdict_text
from inspector.station.folder_replay import FolderReplay, ReplayedUnit
from inspector.station.replay_listing import Order

_BESIDE_TILES = 42  # The card's margins and the scroll bar


class GalleryCard(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.gallery = Gallery(session)
        self.order = Choice(letters=8)
        verdicts = [(verdict, verdict_text(verdict)) for verdict in Verdict]
        self.verdict = Choice([(None, self.tr("All verdicts")), *verdicts], letters=8)
        self.only_differing = QCheckBox(self.tr("Only those that differ"))
        self.shown = plain_label(role="note")
        choices = row((self.order, 1), (self.verdict, 1))
        parts = (choices, self.only_differing, (self.gallery, 1), self.shown)
        self.setLayout(column(card("", *parts)))
        self.setMinimumWidth(self.width_for(2))
        self.order.currentIndexChanged.connect(self._arrange)
        self.verdict.currentIndexChanged.connect(self._arrange)
        self.only_differing.toggled.connect(self._arrange)

    @staticmethod
    def width_for(tiles: int) -> int:
        return tiles * TILE_WIDTH + _BESIDE_TILES

    def begin(self, replay: FolderReplay) -> None:
        self.gallery.begin(replay)
        is_comparing = len(replay.versions) > 1
        orders = [
            (Order.NAME, self.tr("By name")),
            (Order.SCORE, self.tr("By score")),
            (Order.VERDICT, self.tr("By verdict")),
            *[(Order.DIFFERENCE, self.tr("By difference"))] * is_comparing,
        ]
        self.order.offer(orders)
        self.order.choose(Order.DIFFERENCE)
        self.verdict.choose(None)
        self.only_differing.setChecked(False)
        self.only_differing.setVisible(is_comparing)
        self._arrange()

    def add(self, units: list[ReplayedUnit]) -> None:
        for unit in units:
            self.gallery.add(unit)
        self._show_counts()

    def _arrange(self) -> None:
        only_differing = self.only_differing.isChecked()
        self.gallery.arrange(self.order.value, self.verdict.value, only_differing=only_differing)
        self._show_counts()

    def _show_counts(self) -> None:
        replay, listing = self.gallery.replay, self.gallery.listing
        assert replay
        done = listing.tally.total()
        text = self.tr("{0} shown; {1} of {2} units inspected")
        self.shown.setText(text.format(len(listing.shown), done, replay.total) if done else "")
