"""The jobs that change the candidate's kinds, and what the engineer is told of them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from inspector.domain.kinds import Method
from inspector.domain.progress import Progress
from inspector.gui.session import Session
from inspector.gui.widgets.dialogs import confirm
from inspector.gui.widgets.folder_dialog import FolderDialog
from inspector.gui.wording import said
from inspector.station.kind_teaching import KindsReport

_MOST_TOLD = 3


class KindChanges(QObject):
    def __init__(self, page: QWidget, session: Session) -> None:
        super().__init__(page)
        self._page, self._session, self._draft = page, session, session.station.draft

    def teach(self, work: Callable[[Progress], KindsReport]) -> None:
        self._session.change(self.tr("Teaching kinds"), work, self._tell)

    def teach_folders(self, product: str, method: Method) -> None:
        dialog = FolderDialog(self._page, self.tr("Teach from folders"), self.tr("Teach"))
        dialog.explain(self.tr("The folder holds one folder of defective units for each kind."))

        def teach() -> None:
            work = partial(self._draft.teach_kinds, product, dialog.folder, pattern=dialog.pattern)
            self.teach(lambda progress: work(method=method, progress=progress))

        dialog.ask(teach)

    def forget(self, product: str, kind: str) -> None:
        def forget() -> None:
            self._session.change(
                self.tr("Forgetting a kind"),
                lambda progress: self._draft.forget_kinds(product, [kind], progress=progress),
                lambda _: self._session.tell(
                    self.tr("Forgotten. Release the candidate on the Model page.")
                ),
            )

        text = self.tr("The candidate forgets {0} and its examples. Records keep their names.")
        confirm(
            self._page, self.tr("Forget the kind"), text.format(kind), self.tr("Forget"), forget
        )

    def _tell(self, report: KindsReport) -> None:
        added, left_out = len(report.added), report.left_out
        if left_out:
            text = self.tr("Defects taught to the candidate: {0}. Left out: {1}. {2}")
            causes = " ".join(map(said, left_out[:_MOST_TOLD]))
            self._session.warn(text.format(added, len(left_out), causes))
        else:
            text = self.tr("Defects taught: {0}. Release the candidate on the Model page.")
            self._session.tell(text.format(added))
