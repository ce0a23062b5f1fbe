"""Counts, yield and cycle time. The counts are the history's, so a restart keeps them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from inspector.domain.results import Verdict
from inspector.gui.session import Session
from inspector.gui.widgets.controls import column, row
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.wording import verdict_text
from inspector.workspace.history_statistics import Output
from inspector.workspace.line_counts import line_counts


class TallyCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session = session
        self.counts = Output()
        self._wanted: tuple[str | None, str] | None = None
        self._is_reading = False
        self.scope = plain_label(role="heading", wrap=False)
        self.first_pass_yield, self.cycle = caption("–", "figure"), caption("–", "figure")
        self.figures = {verdict: caption("0", "heading") for verdict in Verdict}
        self.retests = caption("0", "heading")
        names = [*map(verdict_text, Verdict), self.tr("↻ Retests")]
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        for place, figure in enumerate((*self.figures.values(), self.retests)):
            grid.addWidget(plain_label(names[place], "note", wrap=False), place, 0)
            grid.addWidget(figure, place, 1, Qt.AlignmentFlag.AlignRight)
        share = column(
            self.first_pass_yield, caption(self.tr("First-pass yield"), "note"), spacing=0
        )
        time = column(self.cycle, caption(self.tr("Cycle time"), "note"), spacing=0)
        self.setLayout(inside := column(self.scope, row(share, None, time), grid, spacing=8))
        inside.setContentsMargins(14, 12, 14, 12)
        self.setToolTip(self.tr("Each part's first test in production. Checks are not counted."))

    def show_cycle(self, seconds: float | None) -> None:
        self.cycle.setText("–" if seconds is None else self.tr("{0} s").format(f"{seconds:.1f}"))

    def count(self, product: str | None, lot: str) -> None:
        self._wanted = product, lot
        self.scope.setText(self.tr("This lot") if lot else self.tr("Today"))
        self._read()

    def _read(self) -> None:
        """One reading at a time, or on a fast line each would make the one before it stale."""
        if self._wanted and not self._is_reading:
            wanted, self._wanted, self._is_reading = self._wanted, None, True
            workspace = self._session.station.workspace
            self._session.fetch(
                lambda: line_counts(workspace.database.connection, *wanted),
                self._show_counts,
                self._failed,
            )

    def _failed(self, cause: str) -> None:
        self._is_reading = False
        self._session.warn(cause)

    def _show_counts(self, counts: Output) -> None:
        self.counts, self._is_reading = counts, False
        share = counts.first_pass_yield
        self.first_pass_yield.setText("–" if share is None else f"{share:.1%}")
        for verdict, figure in self.figures.items():
            figure.setText(str(counts.first_tests[verdict]))
        self.retests.setText(str(counts.retests))
        self._read()
