"""The station's devices and preferences, its audit log and its health."""

from PySide6.QtWidgets import QStackedWidget, QTabBar

from inspector.gui.page import Page
from inspector.gui.session import Session
from inspector.gui.settings.audit_tab import AuditTab
from inspector.gui.settings.devices_tab import DevicesTab
from inspector.gui.settings.doctor_tab import DoctorTab
from inspector.gui.settings.plant_tab import PlantTab
from inspector.gui.settings.preferences_tab import PreferencesTab
from inspector.gui.widgets.controls import column, row
from inspector.gui.widgets.labels import caption


class SettingsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.devices, self.preferences = DevicesTab(session), PreferencesTab(session)
        self.audit, self.doctor = AuditTab(session), DoctorTab(session)
        self.plant = PlantTab(session)
        self.tabs, self._stack = QTabBar(), QStackedWidget()
        for title, tab in (
            (self.tr("Devices"), self.devices),
            (self.tr("Preferences"), self.preferences),
            (self.tr("Audit log"), self.audit),
            (self.tr("Doctor"), self.doctor),
            (self.tr("Plant"), self.plant),
        ):
            self.tabs.addTab(title)
            self._stack.addWidget(tab)
        top = row(caption(self.tr("Settings"), "title"), self.tabs, None, spacing=24)
        self.setLayout(column(top, (self._stack, 1)))
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self._stack.currentChanged.connect(self.refresh)

    def refresh(self) -> None:
        tab = self._stack.currentWidget()
        if isinstance(tab, DevicesTab | AuditTab | DoctorTab | PlantTab):
            tab.refresh()

    def end(self) -> None:
        self.devices.camera.finder.end()
        self.doctor.end()
        self.plant.end()
