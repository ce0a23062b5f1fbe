"""The drawing editor as a step: for a new product, and for one that is taught."""

from collections.abc import Callable

from inspector.domain.layout import Layout
from inspector.domain.recipe import Recipe
from inspector.gui.products.drawing_editor import DrawingEditor
from inspector.gui.products.step import Step
from inspector.gui.session import Session
from inspector.gui.widgets.controls import column
from inspector.gui.wording import said
from inspector.station.drawing import Drawing
from inspector.station.lesson import Lesson
from inspector.station.reference_picture import Backdrop


class _DrawingStep(Step):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor = DrawingEditor()
        self.setLayout(column(self.editor))

    @property
    def can_go_on(self) -> bool:
        return self.drawing is not None

    @property
    def drawing(self) -> Drawing | None:
        return self.editor.canvas.drawing

    def load(self, backdrop: Callable[[], Backdrop], layout: Layout, waiting: str) -> None:
        def show(found: Backdrop) -> None:
            drawing = Drawing(found, layout)
            if earlier:
                drawing.take_over(earlier)
            self.editor.show_drawing(drawing)
            self.changed.emit()

        canvas, earlier = self.editor.canvas, self.drawing
        self.editor.show_drawing(None)
        canvas.show_note(waiting)
        self.session.fetch(backdrop, show, lambda fault: canvas.show_note(said(fault)), key=self)


class NewDrawingStep(_DrawingStep):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self._lesson, self.title = lesson, self.tr("Masks and scale")
        self.purpose = self.tr(
            "Nothing has to be drawn. Mask what differs on each unit, and give a scale for sizes "
            "in millimetres."
        )

    @property
    def applies(self) -> bool:
        return self._lesson.is_panel

    def enter(self) -> None:
        lesson = self._lesson
        assert lesson.found
        self.load(lesson.found.backdrop, Layout(), self.tr("Finding the panel…"))

    def go_on(self) -> None:
        lesson, drawing = self._lesson, self.drawing
        assert drawing
        geometry = drawing.backdrop.geometry
        lesson.recipe = lesson.recipe.changed(layout=drawing.new_layout(), geometry=geometry)
        self.completed.emit()


class RedrawingStep(_DrawingStep):
    def __init__(self, session: Session, recipe: Recipe) -> None:
        super().__init__(session)
        self._recipe, self.action = recipe, self.tr("Save to the candidate")
        self.purpose = self.tr("A change of masks learns the whole workspace again.")

    def enter(self) -> None:
        draft, recipe = self.session.station.draft, self._recipe
        self.load(lambda: draft.backdrop(recipe.name), recipe.layout, self.tr("Loading…"))

    def go_on(self) -> None:
        assert self.drawing
        draft, name, settings = (
            self.session.station.draft,
            self._recipe.name,
            self.drawing.settings(),
        )
        self.work(
            self.tr("Applying the drawing"),
            lambda progress: draft.configure(name, progress=progress, **settings),
            lambda _: self.completed.emit(),
        )
