"""Starting and stopping the line for the operator, and answering its questions."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from inspector.domain.recipe import Recipe
from inspector.domain.records import Context, Purpose
from inspector.gui.line.serial_field import SerialField
from inspector.gui.line.shift_gate import ShiftGate
from inspector.gui.session import Session
from inspector.station.cycle_states import State
from inspector.station.equipment import Equipment
from inspector.station.pictures import InspectedUnit
from inspector.station.shift import is_as_expected
from inspector.station.single_units import for_check, for_retest


class LineControl(QObject):
    changed = Signal()
    unit_began = Signal()  # The verdict on the screen is no longer that of the unit in the nest.
    moved_on = Signal()  # To another camera or use of it, or to a unit that was turned away
    judged = Signal(InspectedUnit, Context)  # Not a late unit of a run that was replaced
    failed = Signal(str)

    def __init__(self, parent: QObject, session: Session, field: SerialField) -> None:
        super().__init__(parent)
        self._session, self._line, self._field = session, session.line, field
        self.gate = ShiftGate(self, session)
        self.product = self.lot = self.question = self.retested = ""
        self.purpose = Purpose.PRODUCTION
        self.state, self.level = State.STOPPED, ""
        self.is_live = False  # Whether the live picture is this page's
        self.lacks_frames = False  # Whether the last unit came without any
        self._is_one_unit = self._is_ending = False
        self._first_answer: str | None = None  # Given before the line could ask
        self._equipment: Equipment | None = None
        self._context: Context | None = None
        self._may_go_on: Callable[[], bool] = lambda: True
        self._rigged = self._line.equipment
        field.entered.connect(self.go)
        self.gate.changed.connect(self.changed)
        self._line.asked.connect(self._asked)
        self._line.state_changed.connect(self._entered)
        self._line.inspected.connect(self._inspected)
        self._line.failed.connect(self._failed)
        self._line.changed.connect(self._line_changed)

    @property
    def recipe(self) -> Recipe | None:
        return self._session.models.products.get(self.product)

    @property
    def is_running(self) -> bool:
        return self._line.is_running and not self._is_ending

    @property
    def is_ready(self) -> bool:
        line = self._line
        is_elsewhere = line.is_lent or (line.is_previewing and not self.is_live)
        return bool(self.recipe and line.equipment) and not is_elsewhere

    @property
    def takes_serials(self) -> bool:
        equipment = self._equipment if self.is_running else self._line.equipment
        if equipment is None or equipment.operator is not self._line.operator:
            return False
        return equipment.is_announced and not equipment.rig.plc

    def choose(self, product: str) -> None:
        self.stop()
        self.product, self._context = product, None
        self.gate.read(product)

    def go(self) -> None:
        """The key or the pedal. Pressed early it answers nothing, and a scan then waits."""
        field = self._field
        if not self.is_running:
            self.start(field.serial)
        elif self.question and self.state is State.WAITING:
            if self.purpose is not Purpose.PRODUCTION or self._may_produce():
                self._answer(field.serial)
                field.clear()
        elif self.question and not field.is_fresh:
            self._answer("")
        field.selectAll()

    def start(self, serial: str | None = None) -> None:
        """With a serial, even an empty one, the first unit is in the nest already."""

        def begin() -> None:
            if self.is_ready and not self.is_running and self._may_produce():
                self._begin(Purpose.PRODUCTION, None)
                if serial is not None and self.takes_serials:
                    self._first_answer = serial
                    self._field.clear()
                    self.unit_began.emit()

        self.gate.once_known(begin)

    def stop(self) -> None:
        if self._line.is_running or self.is_live:
            self._is_ending, self.is_live, self.question = True, False, ""
            self._line.stop()
            self.changed.emit()

    def show_live(self) -> None:
        assert self.recipe
        self._line.preview(self.recipe.capture.camera)
        self.is_live = True
        self.changed.emit()

    def can_check(self) -> bool:
        return bool(self._for_one_unit(lambda on, recipe: for_check(on, recipe, Purpose.GOLDEN)))

    def check(self, purpose: Purpose) -> None:
        if equipment := self._for_one_unit(lambda on, recipe: for_check(on, recipe, purpose)):
            self._field.clear()
            self._begin(purpose, equipment)

    def can_retest(self, unit: InspectedUnit) -> bool:
        return bool(self._retesting(unit))

    def retest(self, unit: InspectedUnit) -> None:
        if (equipment := self._retesting(unit)) and self._may_produce():
            self._begin(Purpose.PRODUCTION, equipment, unit.result.serial)
            self._field.hold(self.retested if self.takes_serials else "")

    def _retesting(self, unit: InspectedUnit) -> Equipment | None:
        if unit.result.product != self.product:
            return None
        return self._for_one_unit(lambda on, recipe: for_retest(on, recipe, unit.result.serial))

    def _for_one_unit(
        self, equip: Callable[[Equipment, Recipe], Equipment | None]
    ) -> Equipment | None:
        """A line on which a real unit could arrive at any moment must be stopped first."""
        equipment, recipe = self._line.equipment, self.recipe
        if not (equipment and recipe and self.is_ready):
            return None
        is_idle = equipment.is_replay or (self.question and self.state is State.WAITING)
        is_free = not self.is_running or (is_idle and not self._is_one_unit)
        return equip(equipment, recipe) if is_free else None

    def _may_produce(self) -> bool:
        if not self.gate.is_open:
            self._session.tell(self.tr("Do the shift check first, or skip it."))
            self.moved_on.emit()
            self.changed.emit()
        return self.gate.is_open

    def _begin(self, purpose: Purpose, one_unit_on: Equipment | None, retested: str = "") -> None:
        self.purpose, self.retested, self.question = purpose, retested, ""
        self._equipment, self._is_one_unit = one_unit_on or self._line.equipment, bool(one_unit_on)
        self._is_ending, self.is_live, self._first_answer = False, False, None
        self._context = Context(self.lot, self._session.operator, purpose)
        on = self._equipment
        # The operator's own units are turned away one by one, in `go`.
        is_asked = one_unit_on or (on and on.is_announced and not on.rig.plc)
        self._may_go_on = (lambda: True) if is_asked else self.gate.until_it_expires()
        self._line.start(self.product, self._context, one_unit_on, self._may_go_on)

    def _answer(self, text: str) -> None:
        self.question = ""
        self._line.operator.answer(text)
        self.changed.emit()

    def _asked(self, question: str) -> None:
        self.question = question if self.is_running else ""
        if self.question and self._first_answer is not None:
            serial, self._first_answer = self._first_answer, None
            self._answer(serial)
        self.changed.emit()

    def _entered(self, state: str, level: str | None) -> None:
        self.state, self.level = State(state), level or ""
        on = self._equipment
        begins = self._line.is_running and self.state is State.PREPARING
        if begins and on and (self.takes_serials or not on.is_replay):
            self.unit_began.emit()
        self.changed.emit()

    def _inspected(self, unit: InspectedUnit, context: Context) -> None:
        if context is self._context:
            self.judged.emit(unit, context)
        is_awaited = self.is_running and self._is_one_unit and context is self._context
        self._is_ending |= is_awaited
        self.lacks_frames = self.is_running and not any(unit.pictures)
        if context.purpose is not Purpose.PRODUCTION:
            self.gate.read(self.product)
        is_golden = context.purpose is Purpose.GOLDEN
        if is_awaited and is_golden and is_as_expected(unit.result, context.purpose):
            self.check(Purpose.KNOWN_BAD)
        self.changed.emit()

    def _failed(self, message: str) -> None:
        if self._line.is_running or self.is_live:
            self.failed.emit(message)

    def _line_changed(self) -> None:
        self.is_live = self.is_live and self._line.is_previewing
        if self._line.equipment is not self._rigged:
            self._rigged, self._context = self._line.equipment, None
            self.moved_on.emit()
        elif self._line.is_lent or self._line.is_previewing:
            self.moved_on.emit()
        if not self._line.is_running:
            if not (self._is_ending or self._may_go_on()):
                self._session.warn(self.tr("The line has stopped, since the shift check is due."))
            self._may_go_on = lambda: True
            if self._first_answer:
                self._field.hold(self._first_answer)
            self._first_answer, self.question, self.retested = None, "", ""
            self.purpose, self.lacks_frames = Purpose.PRODUCTION, False
        self.changed.emit()
