"""One inspected unit: its shots with heatmap and outlines, and its defects with their crops."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QSlider, QWidget

from inspector.gui.widgets.controls import button, column, row
from inspector.gui.widgets.heatmap_view import HeatmapView
from inspector.gui.widgets.labels import caption
from inspector.gui.widgets.pixmaps import pixmap, untinted_icon
from inspector.gui.widgets.shot_strip import ShotStrip
from inspector.gui.wording import defect_text
from inspector.station.pictures import CROP_SIDE, InspectedUnit, Picture, Sighting


class DefectList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setIconSize(QSize(CROP_SIDE // 2, CROP_SIDE // 2))
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_sightings(self, sightings: tuple[Sighting, ...]) -> None:
        self.clear()
        for one in sightings:
            item = QListWidgetItem(defect_text(one.defect, one.text), self)
            if one.crop is not None:
                item.setIcon(untinted_icon(pixmap(one.crop)))


class UnitViewer(QWidget):
    """`defects` is not in its layout: the page puts it where there is room."""

    sighting_chosen = Signal(Sighting)

    def __init__(self) -> None:
        super().__init__()
        self.unit: InspectedUnit | None = None
        self.view, self.strip, self.defects = HeatmapView(), ShotStrip(), DefectList()
        self.raw = QCheckBox(self.tr("Raw image"))
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setMaximum(100)
        self.opacity.setValue(100)
        self.opacity.setFixedWidth(110)
        self.fit = button(self.tr("Fit"), self.view.fit, "flat")
        for control in (self.raw, self.opacity, self.fit):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tools = row(caption(self.tr("Heatmap"), "note"), self.opacity, self.raw, None, self.fit)
        self.setLayout(column((self.view, 1), tools, self.strip, spacing=6))
        self.strip.chosen.connect(self.show_shot)
        self.defects.currentRowChanged.connect(self._zoom_to)
        self.defects.itemClicked.connect(lambda: self._zoom_to(self.defects.currentRow()))
        self.raw.toggled.connect(self.view.show_raw)
        self.opacity.valueChanged.connect(lambda value: self.view.heat.setOpacity(value / 100))

    def show_unit(self, unit: InspectedUnit | None) -> None:
        self.unit = None
        self.defects.show_sightings(unit.sightings if unit else ())
        self.unit = unit
        if unit is None:
            self.view.clear_shot()
            self.strip.show_shots(())
        else:
            self.strip.show_shots(unit.result.shots, unit.result.worst_shot)
            self.show_shot(unit.result.worst_shot)
            self.view.leave_defect()

    def show_picture(self, picture: Picture) -> None:
        """A frame that has not been inspected, such as the live one."""
        if self.unit:
            self.show_unit(None)
        self.view.show_shot(picture)

    def show_shot(self, place: int) -> None:
        assert self.unit
        self.strip.buttons.button(place).setChecked(True)
        self.view.show_shot(self.unit.pictures[place], self.unit.result.shots[place])

    def _zoom_to(self, place: int) -> None:
        if self.unit and place >= 0:
            sighting = self.unit.sightings[place]
            self.show_shot(sighting.shot)
            self.view.zoom_to(sighting.box)
            self.sighting_chosen.emit(sighting)
