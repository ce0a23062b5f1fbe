"""A taught product's camera settings."""

from inspector.domain.recipe import Recipe
from inspector.gui.products.camera_setup import CameraSetup
from inspector.gui.products.step import Step
from inspector.gui.session import Session
from inspector.gui.widgets.controls import column


class CameraSettingsStep(Step):
    def __init__(self, session: Session, recipe: Recipe) -> None:
        super().__init__(session)
        self._recipe, self.action = recipe, self.tr("Save to the candidate")
        self.purpose = self.tr(
            "Frames must still look like the taught ones: another brightness fails every unit, "
            "and another frame size is an ERROR."
        )
        self.setup = CameraSetup(session)
        self.setLayout(column(self.setup))
        self.setup.changed.connect(self.changed)

    @property
    def can_go_on(self) -> bool:
        return not self.setup.is_refused

    def enter(self) -> None:
        self.setup.show_settings(self._recipe.capture.camera)

    def go_on(self) -> None:
        draft, name = self.session.station.draft, self._recipe.name
        settings = dict(self.setup.fields.settings)
        self.work(
            self.tr("Saving the camera's settings"),
            lambda progress: draft.configure(name, progress=progress, **settings),
            lambda _: self.completed.emit(),
        )
