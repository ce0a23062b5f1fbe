"""The levels that were found, to be renamed, merged or corrected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from inspector.domain.recipe import UNITS_TO_CALIBRATE
from inspector.gui.products.gallery import Gallery
from inspector.gui.products.name_dialog import NameDialog
from inspector.gui.products.step import SIDE_WIDTH, Step
from inspector.gui.products.units_step import shortage, shot_tile
from inspector.gui.session import Session
from inspector.gui.widgets.controls import button, card, row
from inspector.gui.widgets.labels import plain_label
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.station.found_shots import FoundShots
from inspector.station.intake import Arrival
from inspector.station.lesson import Lesson

# A level, or None for what is left out; its name; its shots; and their gray
_Group = tuple[str | None, str, int, str]


class LevelsStep(Step):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self.title = self.tr("Levels")
        self.purpose = self.tr("Check that each level holds one gray, and every unit once.")
        self._lesson, self.gallery = lesson, Gallery(session)
        self.groups = RowsTable(
            Column(self.tr("Level"), lambda group: group[1]),
            Column(self.tr("Shots"), lambda group: group[2], 66, is_number=True),
            Column(self.tr("Gray"), lambda group: group[3], 62, is_number=True),
        )
        self.rename = button(self.tr("Rename…"), self._ask_for_name)
        self.merge = button(self.tr("Merge into"))
        self.move_to = button(self.tr("Move to"))
        self.leave_out = button(self.tr("Leave out"), lambda: self._move(self._chosen(), None))
        for opener in (self.merge, self.move_to):
            opener.setMenu(QMenu(opener))
        self.warning, self.chosen = plain_label(role="warning"), plain_label(role="note")
        levels = card("", (self.groups, 1), self.warning, row(self.rename, self.merge))
        levels.setFixedWidth(SIDE_WIDTH)
        shots = card("", (self.gallery, 1), row((self.chosen, 1), self.move_to, self.leave_out))
        self.setLayout(row(levels, (shots, 1)))
        self.groups.chosen.connect(self._show_level)
        self.gallery.chosen.connect(self._show_choice)

    @property
    def applies(self) -> bool:
        return self._lesson.is_panel

    @property
    def can_go_on(self) -> bool:
        return self._found.units >= UNITS_TO_CALIBRATE

    @property
    def _found(self) -> FoundShots:
        assert self._lesson.found
        return self._lesson.found

    @property
    def _level(self) -> str | None:
        return self.groups.current[0] if self.groups.current else None

    def enter(self) -> None:
        self._show_groups(None)

    def _chosen(self) -> list[Arrival]:
        digests = {tile.value for tile in self.gallery.selected}
        return [shot for shot in self._found.shots if shot.digest in digests]

    def _ask_for_name(self) -> None:
        found, level = self._found, self._level
        assert level
        rename, title = partial(found.rename, level), self.tr("Rename the level")
        dialog = NameDialog(self, title, self.tr("Rename"), found.name(level), rename)
        dialog.ask(lambda: self._show_groups(level))

    def _ask_for_new_level(self) -> None:
        move, level = partial(self._found.move_to_new_level, self._chosen()), self._level
        dialog = NameDialog(self, self.tr("Move to a new level"), self.tr("Move"), "", move)
        dialog.ask(lambda: self._show_groups(level))

    def _move(self, shots: list[Arrival], level: str | None) -> None:
        shown = self._level
        self._found.move(shots, level)
        self._show_groups(shown if self._found.of_level(shown) else level)

    def _show_groups(self, shown: str | None) -> None:
        found = self._found
        groups: list[_Group] = [
            (one, found.name(one), len(found.of_level(one)), f"{found.brightness(one):.0%}")
            for one in found.levels
        ]
        if left_out := found.of_level(None):
            groups.append((None, self.tr("Left out"), len(left_out), ""))
        self.groups.show_rows(groups)
        self.groups.selectRow(next((n for n, one in enumerate(groups) if one[0] == shown), 0))
        warnings = [shortage(self._lesson, found.units)]
        if uneven := found.uneven_units:
            text = self.tr("Units without exactly one shot of each level: {0}, such as {1}.")
            warnings.append(text.format(len(uneven), uneven[0]))
        self.warning.setText("\n".join(filter(None, warnings)))
        self.changed.emit()

    def _show_level(self) -> None:
        found, level = self._found, self._level
        shots = found.of_level(level) if self.groups.current else []
        self._offer_levels(self.merge, lambda: shots)
        menu = self._offer_levels(self.move_to, self._chosen)
        menu.addAction(self.tr("A new level…"), self._ask_for_new_level)
        self.rename.setEnabled(level is not None)
        self.merge.setEnabled(bool(shots) and not self.merge.menu().isEmpty())
        self.gallery.show_tiles([*map(shot_tile, shots)])

    def _offer_levels(self, opener: QPushButton, shots: Callable[[], list[Arrival]]) -> QMenu:
        menu = QMenu(opener)
        opener.menu().deleteLater()  # Not cleared, since one of its actions may be running.
        opener.setMenu(menu)
        for level in self._found.levels:
            if level != self._level:
                action = menu.addAction(self._found.name(level).replace("&", "&&"))
                action.triggered.connect(lambda _=False, to=level: self._move(shots(), to))
        return menu

    def _show_choice(self) -> None:
        count = len(self.gallery.selected)
        self.move_to.setEnabled(count > 0)
        self.leave_out.setEnabled(count > 0 and self._level is not None)
        hint = self.tr("Choose the shots that do not belong here.")
        self.chosen.setText(self.tr("Shots chosen: {0}").format(count) if count else hint)
