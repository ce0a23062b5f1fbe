"""The operator's page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QAbstractButton, QStackedWidget, QWidget

from inspector.domain.records import Context, Purpose
from inspector.gui.line.alarm_bar import AlarmBar
from inspector.gui.line.check_bar import CheckBar
from inspector.gui.line.control import LineControl
from inspector.gui.line.elided_label import ElidedLabel
from inspector.gui.line.lot_dialog import LotDialog
from inspector.gui.line.question_bar import QuestionBar
from inspector.gui.line.recent_units import Recent
from inspector.gui.line.serial_field import SerialField
from inspector.gui.line.setup_note import SetupNote
from inspector.gui.line.status_row import StatusRow
from inspector.gui.line.tally_card import TallyCard
from inspector.gui.line.unit_pane import UnitPane
from inspector.gui.line.verdict_panel import VerdictPanel
from inspector.gui.page import Page
from inspector.gui.session import Session
from inspector.gui.widgets.controls import Choice, button, card, column, row
from inspector.gui.widgets.labels import caption
from inspector.station.pictures import InspectedUnit

_NAME_WIDTH = 220


class LinePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.serial = SerialField()
        self.control = control = LineControl(self, session, self.serial)
        self.product = Choice(letters=16)
        self.lot, self.operator = ElidedLabel("heading"), ElidedLabel("heading")
        self.lot.setMaximumWidth(_NAME_WIDTH)
        self.operator.setMaximumWidth(_NAME_WIDTH)
        self.change_lot = button(self.tr("Change…"), self._ask_for_lot)
        self.live = button(self.tr("Live picture"), self._toggle_live)
        self.live.setCheckable(True)
        self.run = button("", self._toggle_line, "primary")
        self.run.setMinimumWidth(120)
        self.alarms, self.check = AlarmBar(session), CheckBar(session, control)
        self.pane, self.panel = UnitPane(session, control), VerdictPanel()
        self.tally, self.status = TallyCard(session), StatusRow(session, control)
        self.question, self.setup = QuestionBar(control, self.serial), SetupNote(session)
        self._stack = QStackedWidget()
        self._lay_out()
        for pressed in self.findChildren(QAbstractButton):
            pressed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.product.currentIndexChanged.connect(self._product_chosen)
        self.pane.earlier_shown.connect(
            lambda recent: self.panel.show_earlier(recent and recent.unit.result)
        )
        control.changed.connect(self._show_state)
        control.unit_began.connect(self._unit_began)
        control.failed.connect(self._show_fault)
        control.moved_on.connect(self._clear)
        control.judged.connect(self._show_unit)
        session.line.inspected.connect(self._note_unit)
        session.line.previewed.connect(self.pane.show_live)
        session.busy_changed.connect(self._show_state)
        session.models_changed.connect(self.refresh)  # The line runs on behind other pages.
        self.refresh()

    def _lay_out(self) -> None:
        pane = self.pane
        top = row(
            caption(self.tr("Inspect"), "title"),
            row(caption(self.tr("Product"), "note"), self.product),
            row(caption(self.tr("Lot"), "note"), self.lot),
            row(caption(self.tr("Operator"), "note"), self.operator),
            self.change_lot,
            None,
            row(self.live, self.run),
            spacing=18,
        )
        left, right, work = QWidget(), QWidget(), QWidget()
        left.setLayout(column(self.tally, (card(self.tr("Recent units"), (pane.recent, 1)), 1)))
        defects = card("", pane.defects_heading, (pane.viewer.defects, 1))
        right.setLayout(column((self.panel, 3), (defects, 2), row(pane.retest, pane.good)))
        left.setMinimumWidth(240)
        right.setMinimumWidth(340)
        for squeezed in (pane.recent, pane.viewer.defects, pane.viewer.view):
            squeezed.setMinimumHeight(1)
        middle = row((left, 20), (pane, 48), (right, 32), spacing=12)
        work.setLayout(column((middle, 1), self.question))
        self._stack.addWidget(work)
        self._stack.addWidget(self.setup)
        self.setLayout(column(top, self.alarms, self.check, (self._stack, 1), self.status))

    def start(self, product: str) -> None:
        self.product.choose(product)
        if self.product.value == product:
            self.control.start()

    def refresh(self) -> None:
        chosen, products = self.product.value, self.session.models.products
        if chosen and chosen not in products:  # Its parts must not be taken for another product's.
            self.product.setCurrentIndex(-1)
            self._show_fault(self.tr("{0} is no longer released.").format(chosen))
        self.product.offer((name, name) for name in products)
        self.control.changed.emit()
        self._count()

    def hideEvent(self, event: QHideEvent) -> None:
        """Another page may want the camera."""
        super().hideEvent(event)
        if self.control.is_live:
            self.control.stop()

    def _product_chosen(self) -> None:
        self._clear()
        self.pane.recent.show_rows(())
        self.tally.show_cycle(None)
        self.control.choose(self.product.value or "")
        self._count()

    def _ask_for_lot(self) -> None:
        dialog = LotDialog(self, self.control.lot, self.session.operator)

        def use() -> None:
            self.control.lot = dialog.lot.text().strip()
            self.session.set_operator(dialog.operator.text().strip())
            self._count()
            self._show_state()

        dialog.ask(use)

    def _toggle_line(self) -> None:
        if self.control.is_running:
            self.control.stop()
        else:
            self.control.start(self.serial.serial or None)

    def _toggle_live(self) -> None:
        self._clear()
        if self.control.is_live:
            self.control.stop()
        else:
            self.control.show_live()

    def _clear(self) -> None:
        self.panel.clear()
        self.pane.clear()

    def _unit_began(self) -> None:
        self.panel.show_inspecting()
        # Where nobody starts the units, the next follows too soon for the picture to be seen.
        if self.control.takes_serials:
            self.pane.clear()
        else:
            self.pane.outdate()

    def _show_fault(self, message: str) -> None:
        self.pane.clear()
        self.panel.show_fault(message)
        if not self.isVisible():
            self.session.warn(message)

    def _show_unit(self, unit: InspectedUnit, context: Context) -> None:
        self.panel.show_result(unit.result, context.purpose)
        self.pane.add(Recent(unit, context.purpose))

    def _note_unit(self, unit: InspectedUnit, context: Context) -> None:
        if context.purpose is Purpose.PRODUCTION:
            self.alarms.watch(unit.result)
            self.tally.show_cycle(unit.result.seconds)
            self._count()
        self.session.records_changed.emit()

    def _count(self) -> None:
        equipment = self.session.line.equipment
        is_mixed = equipment and equipment.rig.plc and equipment.rig.plc_products
        self.tally.count(None if is_mixed else self.control.product, self.control.lot)

    def _show_state(self) -> None:
        control, line = self.control, self.session.line
        self._stack.setCurrentIndex(int(self.setup.show_what_is_missing()))
        if not line.is_running:
            self.panel.end_inspecting()
        self.run.setText(self.tr("Stop") if control.is_running else self.tr("Start"))
        self.run.setEnabled(control.is_running or control.is_ready)
        self.live.setVisible(bool(line.equipment and line.equipment.has_live_picture))
        self.live.setEnabled(control.is_ready and not control.is_running)
        self.live.setChecked(control.is_live)
        self.product.setEnabled(self.product.count() > 0 and not control.is_running)
        self.change_lot.setEnabled(not control.is_running)
        self.lot.setText(control.lot or "–")
        self.operator.setText(self.session.operator or "–")
