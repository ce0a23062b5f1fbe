"""How a product's frames are taken."""

from pydantic import Field, PositiveFloat

from inspector.domain.geometry import Box
from inspector.domain.value import Value


class CameraSettings(Value):
    """None leaves a setting as the camera had it."""

    exposure_us: PositiveFloat | None = None
    gain_db: float | None = None
    sensor_region: Box | None = None
    pixel_format: str | None = None  # As the camera names it, such as Mono12p


class Capture(Value):
    camera: CameraSettings = CameraSettings()
    order: tuple[str, ...] = ()  # Of a panel's levels. Those it lacks follow, darkest first
    settle_s: float = Field(default=0.5, ge=0, le=60)

    def describe(self) -> list[str]:
        camera = self.camera
        settings = [
            camera.exposure_us and f"exposure {camera.exposure_us:g} µs",
            camera.gain_db is not None and f"gain {camera.gain_db:g} dB",
            camera.sensor_region and f"sensor region {camera.sensor_region}",
            camera.pixel_format,
        ]
        stated = ", ".join(setting for setting in settings if setting)
        return [f"Camera: {stated}."] if stated else []
