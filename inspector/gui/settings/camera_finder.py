"""The GenTL producers of a station, and the cameras that they see."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from inspector.devices.genicam.discovery import Discovery, FoundCamera, find_cameras
from inspector.gui.widgets.controls import button, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.gui.wording import said
from inspector.gui.worker import Worker


class CameraFinder(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._files = QListWidget()
        self._files.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self._files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add = button(self.tr("Add producer…"), self._add)
        self.remove = button(self.tr("Remove"), self._remove)
        self.search = button(self.tr("Find cameras"), self._search)
        self.status = plain_label(self.tr("Installed producers are searched too."), "note")
        self.cameras = RowsTable(
            Column(self.tr("Serial"), lambda one: one.serial),
            Column(self.tr("Model"), lambda one: f"{one.vendor} {one.model}"),
            Column("", lambda one: self.tr("In use") if one.in_use else "", 80),
        )
        self.cameras.setFixedHeight(152)
        self.cameras.hide()
        buttons = row(self.add, self.remove, None, self.search)
        self.setLayout(column(self._files, buttons, self.status, self.cameras, spacing=8))
        self._worker = Worker(self)
        self._worker.produced.connect(self._show_found)
        self._worker.failed.connect(self._show_fault)
        self.cameras.chosen.connect(self._choose)

    @property
    def producers(self) -> list[str]:
        return [self._files.item(place).text() for place in range(self._files.count())]

    def show_producers(self, producers: Sequence[str]) -> None:
        self._files.clear()
        self._files.addItems(list(dict.fromkeys(producers)))
        self._files.setCurrentRow(self._files.count() - 1)
        self._files.setFixedHeight(28 * min(3, self._files.count()))
        self._files.setVisible(bool(producers))
        self.remove.setEnabled(bool(producers))

    def end(self) -> None:
        self._worker.end()

    def _add(self) -> None:
        kinds = self.tr("GenTL producers (*.cti)")
        files, _ = QFileDialog.getOpenFileNames(self, self.add.text(), filter=kinds)
        self.show_producers([*self.producers, *files])

    def _remove(self) -> None:
        self._files.takeItem(self._files.currentRow())
        self.show_producers(self.producers)

    def _search(self) -> None:
        producers, worker = self.producers, self._worker
        self.search.setEnabled(False)
        self.status.setText(self.tr("Searching…"))
        worker.begin(lambda: worker.produced.emit(find_cameras(producers, worker.guard)))

    def _show_found(self, found: Discovery) -> None:
        if found.cameras:
            outcome = self.tr("Choose the station's camera.")
        elif found.producers:
            outcome = self.tr("No camera was found.")
        else:
            outcome = self.tr("There is no producer: add the camera maker's .cti file.")
        faults = [f"{one.path}: {said(one.error)}" for one in found.producers if one.error]
        self.status.setText("\n".join([*faults, outcome]))
        self.cameras.show_rows(found.cameras)
        self.cameras.setVisible(bool(found.cameras))
        self.search.setEnabled(True)

    def _show_fault(self, message: str) -> None:
        self.status.setText(said(message))
        self.search.setEnabled(True)

    def _choose(self, camera: FoundCamera | None) -> None:
        if camera:
            self.chosen.emit(camera.serial)
