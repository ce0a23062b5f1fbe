"""The steps for a new product, or for more units of a known one."""

from PySide6.QtCore import QCoreApplication

from inspector.gui.products.camera_step import CameraStep
from inspector.gui.products.capture_step import CaptureStep
from inspector.gui.products.drawing_steps import NewDrawingStep
from inspector.gui.products.flow import Flow
from inspector.gui.products.folder_step import FolderStep
from inspector.gui.products.learning_step import LearningStep
from inspector.gui.products.levels_step import LevelsStep
from inspector.gui.products.source_step import SourceStep
from inspector.gui.products.suspects_step import SuspectsStep
from inspector.gui.products.trial_step import TrialStep
from inspector.gui.session import Session
from inspector.gui.widgets.dialogs import confirm
from inspector.station.lesson import Lesson

_FOR_NEW = (
    *(SourceStep, CameraStep, FolderStep, CaptureStep, LevelsStep, NewDrawingStep),
    *(LearningStep, SuspectsStep, TrialStep),
)
_FOR_KNOWN = (SourceStep, FolderStep, CaptureStep, LearningStep, SuspectsStep)


def _title(lesson: Lesson) -> str:
    if lesson.is_new:
        return QCoreApplication.translate("Wizard", "New product")
    if lesson.good:
        text = QCoreApplication.translate("Wizard", "Add good units to {0}")
    else:
        text = QCoreApplication.translate("Wizard", "Keep known-bad units of {0}")
    return text.format(lesson.recipe.name)


class Wizard(Flow):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        kinds = _FOR_NEW if lesson.is_new else _FOR_KNOWN
        steps = [kind(session, lesson) for kind in kinds]
        first = kinds.index(CaptureStep) if lesson.units_taken else 0
        super().__init__(session, _title(lesson), steps, first)
        self.lesson = lesson

    def refresh(self) -> None:
        lesson, models = self.lesson, self.session.models
        is_gone = lesson.added and not lesson.is_in(models.draft)
        if is_gone and lesson.report and not self.session.is_busy:
            # The candidate was discarded on another page, so the units must be learned again.
            lesson.report = None
            self.show_step(next(step for step in self.steps if isinstance(step, LearningStep)))
        super().refresh()

    def finish(self) -> None:
        self.session.fetch(self.lesson.finish, lambda _: self.finished.emit(), key=self)

    def give_up(self) -> None:
        lesson, name = self.lesson, self.lesson.recipe.name
        if not lesson.report:
            self.cancelled.emit()
        elif not lesson.added or lesson.is_in(self.session.models.active):
            self.finish()
        elif not lesson.is_new:
            text = self.tr(
                "The units are already in the candidate. Cancelling takes them out again, and "
                "leaves the candidate's other changes."
            )
            confirm(
                self,
                self.tr("Give up these units?"),
                text,
                self.tr("Take them out"),
                self._withdraw,
            )
        else:
            text = self.tr(
                "{0} is already in the candidate. Cancelling takes it out again, and leaves the "
                "candidate's other changes."
            ).format(name)
            title, action = self.tr("Give up the new product?"), self.tr("Take it out")
            confirm(self, title, text, action, self._withdraw)

    def _withdraw(self) -> None:
        title = self.tr("Taking it out of the candidate")
        self.step.work(title, self.lesson.withdraw, lambda _: self.cancelled.emit())
