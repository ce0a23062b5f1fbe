"""A product's kinds of defect: those that are taught, and the names that wait to be."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from inspector.domain.kinds import Method, TaughtKinds
from inspector.gui.review.kind_changes import KindChanges
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, button, row
from inspector.gui.widgets.dialogs import FormDialog
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.gui.wording import said
from inspector.station.review_names import ReviewNames
from inspector.workspace.defect_names import GivenName


class KindsDialog(FormDialog):
    def __init__(
        self, page: QWidget, session: Session, changes: KindChanges, product: str | None
    ) -> None:
        super().__init__(page, QCoreApplication.translate("KindsDialog", "Kinds of defect"))
        self._session, self._names = session, ReviewNames(session.station)
        self._changes, self._waiting = changes, Counter[str]()
        self.setMinimumWidth(620)
        self.explain(
            self.tr(
                "Name defects beside their pictures, then teach the names as one batch. A kind "
                "needs two units, and about twenty to be reliable. Kinds never change a verdict."
            )
        )
        self.product = Choice((name, name) for name in session.models.draft_products)
        self.product.choose(product)
        self.method = Choice(
            [
                (Method.SHARED_COVARIANCE, self.tr("Shared covariance (recommended)")),
                (Method.NEAREST_MEAN, self.tr("Nearest mean")),
                (Method.SURPRISENET, "SurpriseNet"),
            ]
        )
        self.table = RowsTable(
            Column(self.tr("Kind"), lambda kind: kind),
            Column(self.tr("Taught"), lambda kind: self._kinds.counts[kind], 110, is_number=True),
            Column(self.tr("Waiting"), lambda kind: self._waiting[kind], 110, is_number=True),
        )
        self.room = plain_label(role="warning", wrap=False)
        self.folder = button(self.tr("Teach from folders…"), self._teach_folders)
        self.forget = button(self.tr("Forget the kind…"), self._forget)
        self._lay_out()
        self.product.currentIndexChanged.connect(self._show_product)
        self.method.currentIndexChanged.connect(self._show_offers)
        self.table.chosen.connect(self._show_offers)
        session.records_changed.connect(self._read)
        self.finished.connect(self._stop_reading)
        self._show_product()

    def _lay_out(self) -> None:
        self.resize(620, 540)
        self.folder.setAutoDefault(False)
        self.forget.setAutoDefault(False)
        self.form.addRow(self.tr("Product"), self.product)
        self.form.addRow(self.tr("Method"), self.method)
        self.form.addRow(self.table)
        self.form.addRow(self.room)
        self.form.addRow(row(self.folder, self.forget, None))

    @property
    def _kinds(self) -> TaughtKinds:
        recipe = self._session.models.draft_products.get(self.product.value)
        return recipe.kinds if recipe else TaughtKinds()

    def _show_product(self) -> None:
        self.method.choose(self._kinds.method)
        self._show_waiting([])
        self._read()

    def _read(self) -> None:
        self._session.fetch(partial(self._names.waiting, self.product.value), self._show_waiting)

    def _stop_reading(self) -> None:
        self._session.records_changed.disconnect(self._read)
        self._session.fetcher.drop(self._show_waiting)

    def _show_waiting(self, names: list[GivenName]) -> None:
        self._waiting = Counter(name.example.kind for name in names)
        self.table.show_rows([*(self._kinds.counts | self._waiting)])
        self._show_offers()

    def _show_offers(self) -> None:
        kinds, count = self._kinds, self._waiting.total()
        relearns = bool(kinds.batches) and self.method.value != kinds.method
        self.room.setText("" if relearns else said(kinds.room))
        self.room.setVisible(bool(self.room.text()))
        self.ok.setText(self.tr("Teach the candidate ({0})").format(count))
        self.ok.setEnabled(count > 0 or relearns)
        self.forget.setEnabled(self.table.current in kinds.counts)

    def submit(self) -> None:
        self.accept()
        self._changes.teach(partial(self._names.teach, self.product.value, self.method.value))

    def _teach_folders(self) -> None:
        self.accept()
        self._changes.teach_folders(self.product.value, self.method.value)

    def _forget(self) -> None:
        self.accept()
        self._changes.forget(self.product.value, self.table.current)
