"""A new product's name and kind, and where the units come from."""

from PySide6.QtWidgets import QButtonGroup, QLayout, QLineEdit, QRadioButton

from inspector.domain.recipe import Kind, Recipe
from inspector.gui.products.name_dialog import LONGEST_NAME
from inspector.gui.products.step import Step
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Item, card, column, row
from inspector.gui.widgets.labels import plain_label
from inspector.station.lesson import Lesson
from inspector.station.settings import check_new_product


class SourceStep(Step):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self._lesson = lesson
        self.name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=self.tr("Such as EPD 7.5"))
        self.panel = QRadioButton(self.tr("E-paper panel"))
        self.part = QRadioButton(self.tr("Any other part"))
        self.folder = QRadioButton(self.tr("A folder"))
        self.camera = QRadioButton(self.tr("The camera"))
        (self.panel if lesson.is_panel else self.part).setChecked(True)
        (self.camera if lesson.from_camera else self.folder).setChecked(True)
        for pair in ((self.panel, self.part), (self.folder, self.camera)):
            group = QButtonGroup(self)
            for option in pair:
                group.addButton(option)
                option.toggled.connect(self._note_choices)
        folder = _explained(self.folder, self.tr("Images that were saved beforehand."))
        camera = _explained(self.camera, self.tr("Units are taken now, through the line's cycle."))
        source = card(self.tr("The units come from"), row(folder, camera))
        if lesson.is_new:
            self.title = self.tr("Product")
            self.purpose = self.tr(
                "Name the product. The line is not affected until you release it."
            )
            self.setLayout(column(*self._naming(), source, None))
        else:
            self.title = self.tr("Source")
            self.purpose = self.tr("The line is not affected until you release the change.")
            self.setLayout(column(source, None))
        self.name.textChanged.connect(self.changed)

    @property
    def can_go_on(self) -> bool:
        return bool(self.name.text().strip()) or not self._lesson.is_new

    def enter(self) -> None:
        self.name.setFocus()

    def go_on(self) -> None:
        lesson = self._lesson
        if lesson.is_new:
            name = self.name.text().strip()
            check_new_product(name, self.session.models.draft_products)
            lesson.recipe = lesson.recipe.changed(name=name)
        self.completed.emit()

    def _naming(self) -> list[Item]:
        panel = self.tr("Shown at 1 to 16 gray levels, aligned, and measured in millimetres.")
        part = self.tr("One image for each unit, with no levels, masks or zones.")
        kinds = row(_explained(self.panel, panel), _explained(self.part, part))
        return [card(self.tr("Name"), self.name), card(self.tr("Kind"), kinds)]

    def _note_choices(self) -> None:
        lesson, kind = self._lesson, Kind.PANEL if self.panel.isChecked() else Kind.PART
        lesson.from_camera, lesson.found = self.camera.isChecked(), None
        if lesson.is_new:
            lesson.recipe = Recipe(name=lesson.recipe.name, kind=kind)
        self.changed.emit()


def _explained(option: QRadioButton, note: str) -> tuple[QLayout, int]:
    label = plain_label(note, "note")
    label.setIndent(24)
    return column(option, label, None, spacing=4), 1
