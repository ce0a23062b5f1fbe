"""What the page shows until there is a camera and a product."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, column, row
from inspector.gui.widgets.labels import empty_note, plain_label
from inspector.gui.wording import said


class SetupNote(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._page = session, ""
        self.heading, self.advice = plain_label(role="title"), empty_note("")
        self.heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.link = button("", lambda: session.page_wanted.emit(self._page))
        parts = self.heading, self.advice, row(None, self.link, None)
        self.setLayout(inside := column(None, *parts, None, spacing=14))
        inside.setContentsMargins(120, 0, 120, 0)

    def show_what_is_missing(self) -> bool:
        """False if nothing is."""
        models, line = self._session.models, self._session.line
        settings = "settings", self.tr("Open Settings")
        if not models.products and self._session.is_demo and self._session.is_busy:
            self._show(self.tr("Teaching…"), self.tr("The line starts when that is done."))
        elif not models.products and models.draft_products:
            advice = self.tr("A product is taught, and waits for an engineer to release it.")
            self._show(self.tr("No product is released"), advice, "model", self.tr("Open Model"))
        elif not models.products:
            advice = self.tr("An engineer teaches the first one from about 30 good units.")
            self._show(self.tr("No product yet"), advice, "products", self.tr("Open Products"))
        elif line.equipment:
            return False
        elif line.is_opening:
            self._show(self.tr("Opening the camera…"), "")
        elif line.camera_fault:
            self._show(self.tr("The camera cannot be used"), said(line.camera_fault), *settings)
        else:
            advice = self.tr("An engineer chooses a camera, a folder or the simulator.")
            self._show(self.tr("No camera is chosen"), advice, *settings)
        return True

    def _show(self, heading: str, advice: str, page: str = "", link: str = "") -> None:
        self._page = page
        self.heading.setText(heading)
        self.advice.setText(advice)
        self.link.setText(link)
        self.link.setVisible(bool(page))
