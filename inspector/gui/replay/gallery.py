"""The thumbnails of a replay. Only those on screen are read, and only a few hundred are kept."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from inspector.domain.results import Verdict
from inspector.gui import colours
from inspector.gui.session import Session
from inspector.gui.widgets.pixmaps import pixmap
from inspector.gui.wording import verdict_text
from inspector.station.folder_replay import FolderReplay, ReplayedUnit
from inspector.station.replay_listing import Order, ReplayListing

TILE_WIDTH = 150
_PICTURE_HEIGHT, _LINE, _INSET = 98, 19, 7
_THUMBNAILS_KEPT = 400

_Index = QModelIndex | QPersistentModelIndex
_Align = Qt.AlignmentFlag


class Gallery(QListView):
    chosen = Signal(ReplayedUnit)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.replay: FolderReplay | None = None
        self.listing = ReplayListing()
        self._thumbnails: dict[int, QPixmap | None] = {}
        # Blank rows. Laying out a model written in Python would call it once for every unit.
        self._rows = QStringListModel(self)
        self.setModel(self._rows)
        self.setItemDelegate(_Tile(self))
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def current(self) -> ReplayedUnit | None:
        rows = self.selectedIndexes()
        return self.listing.shown[rows[0].row()] if rows else None

    def begin(self, replay: FolderReplay) -> None:
        self._rows.setStringList([])
        self.replay, self.listing, self._thumbnails = replay, ReplayListing(), {}

    def add(self, unit: ReplayedUnit) -> None:
        if (place := self.listing.add(unit)) is not None:
            self._rows.insertRow(place)

    def arrange(self, order: Order, verdict: Verdict | None, *, only_differing: bool) -> None:
        """The chosen unit stays chosen, if it is still shown."""
        current = self.current
        self._rows.setStringList([])
        self.listing.arrange(order, verdict, only_differing=only_differing)
        self._rows.insertRows(0, len(self.listing.shown))
        place = next((n for n, unit in enumerate(self.listing.shown) if unit is current), None)
        if place is not None:
            with QSignalBlocker(self):
                self.setCurrentIndex(self._rows.index(place))
        self.scrollToTop()

    def thumbnail(self, unit: ReplayedUnit) -> QPixmap | None:
        """None until it has been read."""
        kept = self._thumbnails
        if self.replay and unit.place not in kept:
            self._session.fetch(
                partial(self.replay.thumbnail, unit), partial(self._keep, kept, unit.place)
            )
        kept[unit.place] = picture = kept.pop(unit.place, None)  # Now the most recent
        if len(kept) > _THUMBNAILS_KEPT:
            del kept[next(iter(kept))]
        return picture

    def _keep(
        self, kept: dict[int, QPixmap | None], place: int, pixels: NDArray[np.uint8] | None
    ) -> None:
        if pixels is not None and place in kept:
            kept[place] = pixmap(pixels)
            self.viewport().update()

    def _announce(self) -> None:
        if unit := self.current:
            self.chosen.emit(unit)


class _Tile(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        lines = 1 + (len(self._gallery.replay.versions) if self._gallery.replay else 0)
        return QSize(TILE_WIDTH, _PICTURE_HEIGHT + lines * _LINE + 2 * _INSET + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        unit = self._gallery.listing.shown[index.row()]
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(colours.ACCENT))
            painter.setBrush(QColor(colours.CONTROL))
            painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 6, 6)
        area = option.rect.adjusted(_INSET, _INSET, -_INSET, 0)
        area.setHeight(_PICTURE_HEIGHT)
        painter.fillRect(area, QColor(colours.CANVAS))
        if picture := self._gallery.thumbnail(unit):
            fitted = QRect()
            fitted.setSize(picture.size().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
            fitted.moveCenter(area.center())
            painter.drawPixmap(fitted, picture)
        self._write(painter, QRect(area.left(), area.bottom() + 5, area.width(), _LINE), unit)
        painter.restore()

    def _write(self, painter: QPainter, line: QRect, unit: ReplayedUnit) -> None:
        left, right = (side | _Align.AlignVCenter for side in (_Align.AlignLeft, _Align.AlignRight))
        font = self._gallery.font()
        font.setPixelSize(13)
        painter.setFont(font)
        painter.setPen(QColor(colours.TEXT))
        # Serials differ at their ends.
        serial = painter.fontMetrics().elidedText(
            unit.serial, Qt.TextElideMode.ElideLeft, line.width()
        )
        painter.drawText(line, left, serial)
        for place, outcome in enumerate(unit.outcomes):
            line.translate(0, _LINE)
            painter.setPen(QColor(colours.VERDICTS[outcome.verdict]))
            painter.drawText(line, left, "→ " * place + verdict_text(outcome.verdict))
            if outcome.score is not None:
                painter.setPen(QColor(colours.MUTED))
                painter.drawText(line, right, f"{outcome.score:.2f}")
