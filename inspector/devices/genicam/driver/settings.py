"""Exposure, gain, region and pixel format, by the standard feature names (SFNC)."""

import math

from inspector.devices.genicam.driver.faults import RefusalError
from inspector.devices.genicam.driver.nodes import Nodes
from inspector.domain.capture import CameraSettings
from inspector.domain.geometry import Box

# The second names are those of older GigE cameras. GainRaw is not in decibels.
_EXPOSURE = ("ExposureTime", "ExposureTimeAbs")
_GAIN = ("Gain", "GainAbs")
_AUTOMATIC = ("ExposureAuto", "GainAuto", "BalanceWhiteAuto", "BlackLevelAuto")
# Sensors round to whole lines and gain codes, mostly without declaring a step.
_EXPOSURE_SLACK, _EXPOSURE_SLACK_US, _GAIN_SLACK_DB = 0.02, 10, 0.2


def take_manual_control(nodes: Nodes) -> None:
    """An automatic mode would even out the very differences that are being looked for."""
    nodes.prefer("GainSelector", "All")
    nodes.prefer("ExposureMode", "Timed")
    for name in _AUTOMATIC:
        if nodes.read(name) not in (None, "Off"):
            nodes.choose(name, "Off")


def read_settings(nodes: Nodes) -> CameraSettings:
    width, height = nodes.read("Width"), nodes.read("Height")
    x, y = nodes.read("OffsetX") or 0, nodes.read("OffsetY") or 0
    return CameraSettings(
        exposure_us=nodes.read(_name(nodes, _EXPOSURE)) or None,
        gain_db=nodes.read(_name(nodes, _GAIN)),
        sensor_region=Box(x=x, y=y, width=width, height=height) if width and height else None,
        pixel_format=nodes.read("PixelFormat"),
    )


def apply_settings(nodes: Nodes, wanted: CameraSettings) -> CameraSettings:
    """On a stopped camera. The order is that in which each limits the next."""
    take_manual_control(nodes)
    if wanted.pixel_format is not None:
        nodes.choose("PixelFormat", wanted.pixel_format)
    written: dict[str, float] = {}

    def write(name: str, value: float) -> None:
        written[name] = nodes.snapped(name, value)
        nodes.write(name, written[name])

    if region := wanted.sensor_region:
        offsets = {"OffsetX": region.x, "OffsetY": region.y}
        for name in filter(nodes.read, offsets):
            write(name, 0)
        write("Width", region.width)
        write("Height", region.height)
        for name in filter(offsets.get, offsets):
            write(name, offsets[name])
    if wanted.gain_db is not None:
        write(_name(nodes, _GAIN), wanted.gain_db)
    if wanted.exposure_us is not None:
        write(_name(nodes, _EXPOSURE), wanted.exposure_us)
    # Only now, since a later write can move an earlier one.
    for name, value in written.items():
        if not _is_near(name, actual := nodes.read(name), value):
            raise RefusalError(f"kept {name} at {actual:.10g} when it was set to {value:.10g}")
    return read_settings(nodes)


def _name(nodes: Nodes, names: tuple[str, ...]) -> str:
    return next(filter(nodes.has, names), names[0])


def _is_near(name: str, actual: float, wanted: float) -> bool:
    if name in _EXPOSURE:
        return math.isclose(actual, wanted, rel_tol=_EXPOSURE_SLACK, abs_tol=_EXPOSURE_SLACK_US)
    return math.isclose(actual, wanted, abs_tol=_GAIN_SLACK_DB if name in _GAIN else 0)
