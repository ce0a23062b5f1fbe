"""A taught panel's level names, their order and its settle time."""

from typing import Any

from PySide6.QtWidgets import QWidget

from inspector.domain.recipe import Recipe
from inspector.gui.products.level_list import LevelList
from inspector.gui.widgets.dialogs import FormDialog
from inspector.station.settings import with_settings


class LevelsDialog(FormDialog):
    def __init__(self, parent: QWidget, recipe: Recipe) -> None:
        super().__init__(parent, self.tr("Levels"), self.tr("Save to the candidate"))
        self.explain(
            self.tr(
                "Levels are shown in this order, and the pattern driver is sent these names. "
                "Files under a level's taught name still go to it."
            )
        )
        self._recipe, self.levels = recipe, LevelList(can_add=False)
        self.levels.show_levels(map(str, recipe.levels_in_order), recipe.capture.settle_s)
        self.levels.setMinimumHeight(260)
        self.form.addRow(self.levels)

    @property
    def rename(self) -> dict[str, str]:
        return {old: new for old, new in self.levels.names if old != new}

    @property
    def settings(self) -> dict[str, Any]:
        order = [name for _, name in self.levels.names]
        return {"order": order, "settle_s": self.levels.settle.value()}

    def submit(self) -> None:
        with_settings(self._recipe, self.rename, self.settings)  # Refuses while it is open.
        self.accept()
