"""Thumbnails that load in the background as they come into view, however many there are."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QListView

from inspector.gui import colours
from inspector.gui.session import Session
from inspector.gui.widgets.pixmaps import pixmap, untinted_icon
from inspector.station.pictures import Picture

_Index = QModelIndex | QPersistentModelIndex
_ICON = QSize(128, 104)
_MOST_KEPT = 600  # More than a large screen shows


@dataclass(frozen=True)
class Tile:
    value: Hashable
    title: str
    load: Callable[[int], Picture | None]  # Given the longest side; called on another thread


class _Tiles(QAbstractListModel):
    loaded = Signal()

    def __init__(self, parent: QListView, session: Session) -> None:
        super().__init__(parent)
        self._session, self._is_loading = session, False
        self._ratio = parent.devicePixelRatioF()
        self.tiles: Sequence[Tile] = ()
        self.icons: OrderedDict[Hashable, QIcon] = OrderedDict()
        blank = QPixmap(_ICON)
        blank.fill(QColor(colours.CONTROL))
        self._blank = untinted_icon(blank)

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.tiles)

    def data(self, index: _Index, role: int = 0) -> Any:
        tile = self.tiles[index.row()]
        if role == Qt.ItemDataRole.DecorationRole:
            return self.icons.get(tile.value) or self._want(tile)
        if role == Qt.ItemDataRole.SizeHintRole:
            return _ICON + QSize(16, 34)
        return tile.title if role == Qt.ItemDataRole.DisplayRole else None

    def _want(self, tile: Tile) -> QIcon:
        """One at a time: the repaint that follows asks for the next that is still in view."""
        if not self._is_loading:
            self._is_loading, keep = True, partial(self._keep, tile)
            load = partial(tile.load, round(2 * _ICON.width() * self._ratio))
            self._session.fetch(load, keep, lambda _: keep(None), key=self)
        return self._blank

    def _keep(self, tile: Tile, picture: Picture | None) -> None:
        self.icons[tile.value] = untinted_icon(pixmap(picture.pixels)) if picture else self._blank
        if len(self.icons) > _MOST_KEPT:
            self.icons.popitem(last=False)
        self._is_loading = False
        self.loaded.emit()


class Gallery(QListView):
    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._tiles = _Tiles(self, session)
        self.icons = self._tiles.icons
        self.setModel(self._tiles)
        self.setViewMode(self.ViewMode.IconMode)
        self.setMovement(self.Movement.Static)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setLayoutMode(self.LayoutMode.Batched)
        self.setBatchSize(2000)
        self.setUniformItemSizes(True)
        self.setIconSize(_ICON)
        self.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self._tiles.loaded.connect(self.viewport().update)
        self.selectionModel().selectionChanged.connect(self.chosen)

    @property
    def tiles(self) -> Sequence[Tile]:
        return self._tiles.tiles

    @property
    def selected(self) -> list[Tile]:
        ranges = self.selectionModel().selection().toList()
        return [tile for one in ranges for tile in self.tiles[one.top() : one.bottom() + 1]]

    def show_tiles(self, tiles: Sequence[Tile]) -> None:
        self._tiles.beginResetModel()
        self._tiles.tiles = tiles
        self._tiles.endResetModel()
        self.chosen.emit()

    def choose(self, place: int) -> None:
        self.setCurrentIndex(self._tiles.index(place))
