"""Exposure, gain, pixel format and sensor region, and what the camera makes of them."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from inspector.domain.capture import CameraSettings, Capture
from inspector.gui.products.box_fields import BoxFields
from inspector.gui.products.optional_number import OptionalNumber
from inspector.gui.widgets.controls import Choice, column
from inspector.gui.widgets.labels import plain_label
from inspector.gui.wording import said
from inspector.imaging.pixel_formats import FORMATS


class CameraFields(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        unset = self.tr("The camera's own")
        self.exposure = OptionalNumber(unset, self.tr(" µs"), 0, (0, 6e7))
        self.exposure.setStepType(OptionalNumber.StepType.AdaptiveDecimalStepType)
        self.gain = OptionalNumber(unset, self.tr(" dB"), 1, (-24, 99))
        for number in (self.exposure, self.gain):
            number.setKeyboardTracking(False)
            number.valueChanged.connect(self.edited)
        self.pixel_format = Choice([(None, unset), *((name, name) for name in FORMATS)], 8)
        self.cropped, self.region = QCheckBox(self.tr("Set the sensor region")), BoxFields()
        self.read_back = plain_label(role="note")
        form = QFormLayout()
        form.addRow(self.tr("Exposure"), self.exposure)
        form.addRow(self.tr("Gain"), self.gain)
        form.addRow(self.tr("Pixel format"), self.pixel_format)
        self.setLayout(column(form, self.cropped, self.region, self.read_back, spacing=8))
        self.cropped.toggled.connect(self.region.setVisible)
        for signal in (self.pixel_format.activated, self.cropped.clicked, self.region.edited):
            signal.connect(self.edited)

    @property
    def settings(self) -> CameraSettings:
        return CameraSettings(
            exposure_us=self.exposure.number,
            gain_db=self.gain.number,
            sensor_region=self.region.box if self.cropped.isChecked() else None,
            pixel_format=self.pixel_format.value,
        )

    def show_settings(self, settings: CameraSettings) -> None:
        with QSignalBlocker(self):
            self.exposure.show_number(settings.exposure_us)
            self.gain.show_number(settings.gain_db)
            self.pixel_format.choose(settings.pixel_format)
            self.cropped.setChecked(settings.sensor_region is not None)
            self.region.setVisible(settings.sensor_region is not None)
            if settings.sensor_region:
                self.region.show_box(settings.sensor_region)

    def start_from(self, read_back: CameraSettings) -> None:
        """Where a number is not set, so that a step up or down is a small one."""
        own = self.settings
        self.show_settings(
            own.changed(
                exposure_us=own.exposure_us or read_back.exposure_us,
                gain_db=read_back.gain_db if own.gain_db is None else own.gain_db,
            )
        )

    def show_read_back(self, read_back: CameraSettings, frame_size: tuple[int, int]) -> None:
        size = self.tr("Read back: frames of {0}×{1} pixels.").format(*frame_size)
        self.read_back.setText("\n".join([size, *map(said, Capture(camera=read_back).describe())]))
        if not self.cropped.isChecked():
            whole = self.region.box.changed(x=0, y=0, width=frame_size[0], height=frame_size[1])
            self.region.show_box(read_back.sensor_region or whole)
