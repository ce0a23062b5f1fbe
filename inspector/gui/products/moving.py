"""Exporting a product for another station, and importing one."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from inspector.gui.products.name_dialog import NameDialog
from inspector.gui.session import Session
from inspector.gui.widgets.zip_dialogs import zip_to_read, zip_to_write
from inspector.station.product_file import opened_product
from inspector.station.settings import check_new_product


class Moving(QObject):
    imported = Signal(str)

    def __init__(self, page: QWidget, session: Session) -> None:
        super().__init__(page)
        self._page, self._session = page, session

    def ask_to_export(self, name: str) -> None:
        session, title = self._session, self.tr("Exporting {0}").format(name)
        if file := zip_to_write(self._page, title, name):
            session.change(
                title,
                lambda progress: session.station.draft.export_product(
                    name, file, progress=progress
                ),
                lambda _: session.tell(self.tr("{0} is saved as {1}.").format(name, file)),
            )

    def ask_to_import(self) -> None:
        def name_in(file: Path) -> str:
            with opened_product(file) as opened:
                return opened.product().recipe.name

        if file := zip_to_read(self._page, self.tr("Import a product")):
            self._session.fetch(
                lambda: name_in(file), lambda name: self._ask_for_name(file, name), key=self
            )

    def _ask_for_name(self, file: Path, suggestion: str) -> None:
        session = self._session

        def begin(name: str) -> None:
            check_new_product(name, session.models.draft_products)
            session.change(
                self.tr("Importing {0}").format(name),
                lambda progress: session.station.draft.import_product(
                    file, name=name, progress=progress
                ),
                lambda _: self.imported.emit(name),
            )

        title, action = self.tr("Import a product"), self.tr("Import")
        dialog = NameDialog(self._page, title, action, suggestion, begin)
        dialog.explain(
            self.tr(
                "It passes no unit until you add this station's own good units, from which its "
                "limits are then measured."
            )
        )
        dialog.ask()
