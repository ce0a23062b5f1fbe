"""What the steps that gather units share."""

from PySide6.QtCore import QCoreApplication

from inspector.domain.recipe import UNITS_TO_CALIBRATE, UNITS_TO_PASS
from inspector.gui.products.gallery import Tile
from inspector.gui.products.step import Step
from inspector.gui.session import Session
from inspector.station.intake import Arrival
from inspector.station.lesson import Lesson
from inspector.station.pictures import Picture


def shot_tile(shot: Arrival) -> Tile:
    return Tile(
        shot.digest, shot.file.name, lambda side: Picture.of(shot.file.shot(), shot.depth, side)
    )


def shortage(lesson: Lesson, units: int) -> str:
    """What too few units mean for a new product."""
    if not lesson.is_new or units >= UNITS_TO_PASS:
        return ""
    if units < UNITS_TO_CALIBRATE:
        text = QCoreApplication.translate("UnitsStep", "Every level needs {0} units or more.")
        return text.format(UNITS_TO_CALIBRATE)
    return QCoreApplication.translate(
        "UnitsStep", "Under {0} units, the product is provisional: REVIEW stands in for PASS."
    ).format(UNITS_TO_PASS)


class UnitsStep(Step):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        self.lesson = lesson
        if lesson.good:
            self.title = QCoreApplication.translate("UnitsStep", "Good units")
            self.purpose = QCoreApplication.translate(
                "UnitsStep",
                "Use different good units, placed as the line will place them. "
                "Whatever they show is learned as normal.",
            )
        else:
            self.title = QCoreApplication.translate("UnitsStep", "Bad units")
            self.purpose = QCoreApplication.translate(
                "UnitsStep",
                "Defective units are never learned. Every later change is checked against them.",
            )
