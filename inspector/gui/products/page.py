"""The products page: the overview, or the task that has taken its place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from inspector.domain.recipe import Recipe
from inspector.gui.page import Page
from inspector.gui.products.camera_settings_step import CameraSettingsStep
from inspector.gui.products.drawing_steps import RedrawingStep
from inspector.gui.products.flow import Flow
from inspector.gui.products.overview import Overview
from inspector.gui.products.wizard import Wizard
from inspector.gui.session import Session
from inspector.gui.widgets.controls import column
from inspector.station.captures import Captures
from inspector.station.lesson import Lesson

_UNNAMED = "?"  # Until the wizard's first step


class ProductsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overview, self._stack = Overview(session), QStackedWidget()
        self.flow: Flow | None = None
        self._closed: list[Flow] = []
        self._stack.addWidget(self.overview)
        self.setLayout(column(self._stack))
        overview = self.overview
        overview.new.clicked.connect(self._begin_product)
        overview.add_good.clicked.connect(lambda: self._add_units(good=True))
        overview.keep_bad.clicked.connect(lambda: self._add_units(good=False))
        overview.camera.clicked.connect(self._set_camera)
        overview.draw.clicked.connect(self._draw)
        overview.captures.resumed.connect(self._resume)
        overview.changed_candidate.connect(self._say_where_it_waits)

    def refresh(self) -> None:
        self._delete_closed_flows()
        self.overview.refresh()
        if self.flow:
            self.flow.refresh()

    def _begin_product(self) -> None:
        self._teach(Lesson(self.session.station, Recipe(name=_UNNAMED)))

    def _add_units(self, *, good: bool) -> None:
        self._teach(Lesson(self.session.station, self.overview.recipe, good=good))

    def _resume(self, captures: Captures) -> None:
        known = self.session.models.draft_products.get(captures.recipe.name)
        if known or captures.good:
            self._teach(Lesson.resumed(self.session.station, captures, known))
        else:
            self.session.warn(self.tr("There is no product {0}.").format(captures.recipe.name))

    def _teach(self, lesson: Lesson) -> None:
        self._open(Wizard(self.session, lesson), partial(self._taught, lesson))

    def _taught(self, lesson: Lesson) -> None:
        self.overview.refresh(lesson.recipe.name)
        if lesson.is_new:
            self.session.page_wanted.emit("model")
        elif lesson.report and not lesson.report.added and not lesson.report.suspects:
            self.session.tell(self.tr("Every one of those images was already known."))
        else:
            self._say_where_it_waits()

    def _set_camera(self) -> None:
        session, recipe = self.session, self.overview.recipe
        title = self.tr("Camera settings of {0}").format(recipe.name)
        self._open(
            Flow(session, title, [CameraSettingsStep(session, recipe)]), self._say_where_it_waits
        )

    def _draw(self) -> None:
        session, recipe = self.session, self.overview.recipe
        title = self.tr("Masks and scale of {0}").format(recipe.name)
        self._open(Flow(session, title, [RedrawingStep(session, recipe)]), self._say_where_it_waits)

    def _open(self, flow: Flow, finished: Callable[[], None]) -> None:
        self.flow = flow
        self._stack.addWidget(flow)
        self._stack.setCurrentWidget(flow)
        flow.cancelled.connect(self._close)
        flow.finished.connect(self._close)
        flow.finished.connect(finished)

    def _close(self) -> None:
        if self.flow:
            self._closed.append(self.flow)
            self._stack.removeWidget(self.flow)
            self.flow = None
        self.overview.refresh()

    def _delete_closed_flows(self) -> None:
        """Not while a read or the camera's job could still report to one."""
        if self.session.fetcher.is_idle and not self.session.line.is_lent:
            while self._closed:
                self._closed.pop().deleteLater()

    def _say_where_it_waits(self) -> None:
        if self.session.models.candidate:
            self.session.tell(
                self.tr("The change waits in the candidate. Release it on the Model page.")
            )
