"""The live picture while the camera's settings are being chosen."""

from dataclasses import dataclass
from threading import Event

from inspector.devices.camera import Camera
from inspector.domain.capture import CameraSettings
from inspector.domain.errors import StoppedError
from inspector.imaging.exposure_aids import ExposureAids
from inspector.imaging.pixels import bit_depth
from inspector.station.pictures import LIVE_SIDE, Picture


@dataclass(frozen=True)
class LiveFrame:
    picture: Picture | None
    aids: ExposureAids
    read_back: CameraSettings


class LiveView:
    """`run` has the camera's thread. Another thread sets `wanted` and takes the newest frame."""

    def __init__(self) -> None:
        self.wanted = CameraSettings()
        self.refused: CameraSettings | None = None
        self._newest: LiveFrame | None = None

    def take(self) -> LiveFrame | None:
        frame, self._newest = self._newest, None
        return frame

    def run(self, camera: Camera, stop: Event) -> None:
        """Ends with StoppedError, or with the camera's fault."""

        def guard() -> None:
            if stop.is_set():
                raise StoppedError

        while True:
            guard()
            wanted = self.wanted
            try:
                read_back = camera.configure(wanted)
            except Exception:
                self.refused = wanted
                raise
            self.refused, shot = None, camera.preview(guard)
            assert shot.pixels is not None
            aids = ExposureAids.of(shot.pixels, bit_depth(shot.pixels, 0, shot.depth))
            if wanted == self.wanted:
                self._newest = LiveFrame(Picture.of(shot, 0, LIVE_SIDE), aids, read_back)
