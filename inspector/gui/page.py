"""One page of the window."""

from PySide6.QtWidgets import QWidget

from inspector.gui.session import Session


class Page(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def refresh(self) -> None:
        """Called when the page is shown, and while it shows, when the models change."""

    def end(self) -> None:
        """Called as the window closes: stop the page's own workers."""
