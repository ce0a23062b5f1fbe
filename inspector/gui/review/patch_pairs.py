"""Each defect beside the taught patch that is nearest to it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from inspector.gui.review.kind_field import KindField
from inspector.gui.widgets.controls import column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.pixmaps import pixmap
from inspector.gui.wording import defect_text
from inspector.station.nearest_good import GoodPatch
from inspector.station.pictures import CROP_SIDE, Sighting
from inspector.station.review import Evidence
from inspector.workspace.history_search import Record


def _picture(pixels: NDArray[np.uint8] | None) -> QLabel:
    label = QLabel("–", alignment=Qt.AlignmentFlag.AlignCenter)
    label.setFixedSize(CROP_SIDE, CROP_SIDE)
    if pixels is not None:
        label.setPixmap(pixmap(pixels))
    return label


class PatchPair(QWidget):
    clicked = Signal()

    def __init__(self, sighting: Sighting, good: GoodPatch | None, kind: KindField) -> None:
        super().__init__()
        self.kind = kind
        kind.setEnabled(sighting.crop is not None)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.defect, self.good = _picture(sighting.crop), _picture(good.crop if good else None)
        sides = ((self.defect, self.tr("This unit")), (self.good, self.tr("Nearest good patch")))
        pair = (column(side, plain_label(name, "note"), spacing=2) for side, name in sides)
        source = plain_label(self.tr("Taught as {0}").format(good.file) if good else "", "note")
        self.about = plain_label(defect_text(sighting.defect, sighting.text))
        self.setLayout(column(self.about, row(*pair, None), source, kind, spacing=4))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class PatchPairs(QScrollArea):
    chosen = Signal(int)
    named = Signal(Record, Sighting, str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pairs: list[PatchPair] = []

    def show_evidence(self, evidence: Evidence | None) -> None:
        self.pairs = [*self._pairs_of(evidence)] if evidence else []
        for place, pair in enumerate(self.pairs):
            pair.clicked.connect(lambda place=place: self.chosen.emit(place))
        nothing = [plain_label(self.tr("No defect is outlined."), "note")]
        self.setWidget(inside := QWidget())
        shown = self.pairs or (nothing if evidence else [])
        inside.setLayout(column(*shown, None, spacing=16))
        inside.show()

    def _pairs_of(self, evidence: Evidence) -> Iterator[PatchPair]:
        for sighting, good in zip(evidence.unit.sightings, evidence.good_patches, strict=True):
            field = KindField(evidence.kinds, evidence.names.get(sighting.defect.number, ""))
            field.named.connect(partial(self.named.emit, evidence.record, sighting))
            yield PatchPair(sighting, good, field)
