"""What is about to be learned, and the learning itself."""

from functools import partial

from PySide6.QtWidgets import QProgressBar

from inspector.domain.recipe import UNITS_TO_CALIBRATE
from inspector.gui.products.step import Step
from inspector.gui.products.units_step import shortage
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said
from inspector.station.lesson import Lesson


class LearningStep(Step):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self._lesson = lesson
        self.title = self.action = self.tr("Learn") if lesson.good else self.tr("Keep")
        self.purpose = self.tr("This goes into the candidate. The line can run meanwhile.")
        self.plan, self.warning = plain_label(role="reason"), plain_label(role="warning")
        self.stage, self.bar = plain_label(), QProgressBar(textVisible=False)
        self.stop = button(self.tr("Stop"), session.job.stop.set)
        note = plain_label(self.tr("Stopping, or closing the window, changes nothing."), "note")
        self._progress = card("", row((self.stage, 1), self.stop), self.bar, note)
        summary = card(self.tr("Summary"), self.plan, self.warning)
        self.setLayout(column(summary, self._progress, None))
        self._progress.hide()
        session.job.progressed.connect(self._show_progress)
        session.busy_changed.connect(self._show_busy)

    @property
    def can_go_on(self) -> bool:
        lesson = self._lesson
        return bool(lesson.found and lesson.found.units >= UNITS_TO_CALIBRATE * lesson.is_new)

    def enter(self) -> None:
        lesson, found = self._lesson, self._lesson.found
        assert found
        recipe, shots = lesson.recipe, found.taken
        counts = self.tr("Images: {0}    Units: {1}")
        lines = [recipe.name, counts.format(len(shots), len({shot.unit for shot in shots}))]
        warnings = [shortage(lesson, found.units)]
        if lesson.is_panel:
            lines.append(self.tr("Levels: {0}").format(", ".join(map(found.name, found.levels))))
        if lesson.is_new:
            lines += map(said, recipe.layout.describe() + recipe.capture.describe())
        elif strangers := [level for level in found.levels if not recipe.task(level)]:
            text = self.tr("These are not yet levels of the product, and would be added: {0}")
            warnings.append(text.format(", ".join(strangers)))
        self.plan.setText("\n".join(line[:300] for line in lines))
        self.warning.setText("\n".join(filter(None, warnings)))
        self.warning.setVisible(any(warnings))

    def go_on(self) -> None:
        learn, title = self._lesson.learn, self.tr("Teaching {0}").format(self._lesson.recipe.name)
        self.work(title, learn, lambda _: self.completed.emit(), partial(learn, accept=True))

    def _show_busy(self) -> None:
        self._progress.setVisible(self.session.is_busy)

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self.stage.setText(said(stage))
        self.bar.setRange(0, total)
        self.bar.setValue(done)
