"""How a new product's frames are taken."""

from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.look import LEVELS
from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Recipe
from inspector.gui.products.camera_setup import CameraSetup
from inspector.gui.products.level_list import LevelList
from inspector.gui.products.step import Step
from inspector.gui.session import Session
from inspector.gui.widgets.controls import card, column
from inspector.station.lesson import Lesson
from inspector.station.settings import with_settings


class CameraStep(Step):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self.title = self.tr("Camera")
        self.purpose = self.tr(
            "Put a good unit under the camera at its brightest. Set the exposure so that nothing "
            "saturates, then focus."
        )
        self._lesson, self.levels = lesson, LevelList(can_add=True)
        self._levels_card = card(self.tr("Levels, in the order shown"), (self.levels, 1))
        self.setup = CameraSetup(session, self._levels_card)
        self.setLayout(column(self.setup))
        self.setup.changed.connect(self.changed)

    @property
    def applies(self) -> bool:
        return self._lesson.from_camera

    @property
    def can_go_on(self) -> bool:
        return not self.setup.is_refused

    def enter(self) -> None:
        capture, equipment = self._lesson.recipe.capture, self.session.line.equipment
        is_simulated = equipment and isinstance(equipment.camera, SimulatedCamera)
        usual = LEVELS if is_simulated else ("black", "white")
        self.levels.show_levels(capture.order or usual, capture.settle_s)
        self._levels_card.setVisible(self._lesson.is_panel)
        self.setup.show_settings(capture.camera)

    def go_on(self) -> None:
        lesson, settings = self._lesson, dict(self.setup.fields.settings)
        if lesson.is_panel:
            order = [name for _, name in self.levels.names]
            if not order:
                raise InspectorError(self.tr("A panel needs at least one level."))
            settings |= {"order": order, "settle_s": self.levels.settle.value()}
        bare = Recipe(name=lesson.recipe.name, kind=lesson.recipe.kind)
        lesson.recipe = with_settings(bare, {}, settings)
        self.completed.emit()
