"""The chosen product's shift check, as last read."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from inspector.domain.records import Purpose
from inspector.gui.session import Session
from inspector.station.shift import ShiftCheck, Standing, orderable, skip_check

_EXPIRY_CHECK_MS = 30_000


class ShiftGate(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session, self._product = session, ""
        self._check: ShiftCheck | None = None
        self._others: list[str] = []  # That the PLC may order
        self.failed_elsewhere = ""  # One of them, whose own check has failed
        self._waiting: Callable[[], None] | None = None
        session.preferences_changed.connect(self.changed)
        session.line.changed.connect(self._follow_the_rig)
        expiry = QTimer(self, interval=_EXPIRY_CHECK_MS)
        expiry.timeout.connect(self.changed)
        expiry.start()

    @property
    def _hours(self) -> float:
        return self._session.preferences.shift_hours

    @property
    def standing(self) -> Standing | None:
        """None while it is being read."""
        return self._check.standing(self._hours) if self._check else None

    @property
    def next_unit(self) -> Purpose:
        return self._check.next_unit(self._hours) if self._check else Purpose.GOLDEN

    @property
    def is_required(self) -> bool:
        equipment = self._session.line.equipment
        if not (equipment and equipment.is_production):
            return False
        # Not every hot folder can be checked, but none runs on after a check has failed.
        has_failed = not self._check or self._check.failure or self.failed_elsewhere
        return equipment.camera.is_live or bool(has_failed)

    @property
    def is_open(self) -> bool:
        holds = bool(self._check and self._check.holds(self._hours))
        return not self.is_required or (holds and not self.failed_elsewhere)

    def until_it_expires(self) -> Callable[[], bool]:
        """Whether a line that starts now may go on. Any thread may call it."""
        check = self._check if self.is_required else None
        return lambda: check is None or check.holds(self._hours)

    def once_known(self, then: Callable[[], None]) -> None:
        if self._check or not self.is_required:
            then()
        else:
            self.read(self._product)  # The last reading may have failed.
            self._waiting = then

    def read(self, product: str) -> None:
        station = self._session.station
        self._product, self._check, self._waiting = product, None, None
        self._others, self.failed_elsewhere = self._orderable(), ""
        names = {product, *self._others}
        self._session.fetch(
            lambda: {name: ShiftCheck.of(station, name) for name in names}, self._use
        )
        self.changed.emit()

    def skip(self, ended: Callable[[], None]) -> None:
        session, product = self._session, self._product
        by_engineer = session.is_engineer

        def end(refusal: str | None) -> None:
            if refusal:
                session.warn(refusal)
            self.read(self._product)
            ended()

        session.fetch(
            lambda: skip_check(session.station, product, by_engineer=by_engineer), end, end
        )

    def _orderable(self) -> list[str]:
        equipment = self._session.line.equipment
        names = orderable(equipment.rig) if equipment else []
        return [name for name in names if name != self._product]

    def _follow_the_rig(self) -> None:
        if self._orderable() != self._others:
            self.read(self._product)

    def _use(self, checks: dict[str, ShiftCheck]) -> None:
        self.failed_elsewhere = next((name for name in self._others if checks[name].failure), "")
        self._check, then, self._waiting = checks[self._product], self._waiting, None
        self.changed.emit()
        if then:
            then()
