"""The buttons that export records, which give way to the export's progress."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, row
from inspector.gui.widgets.labels import caption
from inspector.gui.worker import Worker
from inspector.station.history_export import export_csv, export_html
from inspector.workspace.history_filter import Filter

_EXPORTS = {"csv": export_csv, "html": export_html}


class ExportBar(QWidget):
    """Has a worker of its own, since an operator may export too."""

    def __init__(self, session: Session, filter: Callable[[], Filter]) -> None:
        super().__init__()
        self._session, self._filter, self._folder = session, filter, Path.home()
        self.worker = Worker(self)
        self.csv = button(self.tr("Export CSV…"), partial(self._ask, "csv"))
        self.html = button(self.tr("Export HTML…"), partial(self._ask, "html"))
        self.cancel = button(self.tr("Cancel"), self.worker.stop.set)
        self.bar, self._stage = (
            QProgressBar(textVisible=False),
            caption(self.tr("Exporting"), "note"),
        )
        self.bar.setFixedWidth(180)
        self.setLayout(row(self.csv, self.html, self._stage, self.bar, self.cancel))
        self.worker.progressed.connect(self._show_progress)
        self.worker.produced.connect(self._tell)
        self.worker.failed.connect(self._warn)
        self.worker.finished.connect(self._show_buttons)
        self._show_buttons()

    def allow(self, allowed: bool) -> None:
        for control in (self.csv, self.html):
            control.setEnabled(allowed)

    def _ask(self, suffix: str) -> None:
        kind = f"{suffix.upper()} (*.{suffix})"
        picker = QFileDialog(self, self.tr("Export"), str(self._folder), kind)
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.setDefaultSuffix(suffix)
        picker.selectFile(f"history-{date.today()}.{suffix}")
        picker.fileSelected.connect(lambda file: self._export(suffix, Path(file)))
        picker.finished.connect(picker.deleteLater)
        picker.open()

    def _export(self, suffix: str, path: Path) -> None:
        self._folder, wanted, worker = path.parent, self._filter(), self.worker
        connection = self._session.station.workspace.database.connection
        export = partial(_EXPORTS[suffix], connection, wanted, path, worker.report)
        self._show_progress("", 0, 0)
        self._show_buttons(False)
        worker.begin(lambda: worker.produced.emit((export(), path)))

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)

    def _show_buttons(self, is_idle: bool = True) -> None:
        for control in (self.csv, self.html, self._stage, self.bar, self.cancel):
            control.setVisible(is_idle == (control in (self.csv, self.html)))

    def _tell(self, outcome: tuple[int, Path]) -> None:
        self._session.tell(self.tr("Exported to {1}. Records: {0:,}.").format(*outcome))

    def _warn(self, why: str) -> None:
        if self.worker.stop.is_set():
            self._session.tell(self.tr("The export was cancelled, and no file was written."))
        else:
            self._session.warn(why)
