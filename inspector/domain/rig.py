"""What is attached to one station."""

import re
from enum import StrEnum
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, IPvAnyAddress, PositiveFloat, PositiveInt, model_validator

from inspector.domain.value import Value

Seconds = Annotated[float, Field(ge=0.05, le=600)]


class CameraKind(StrEnum):
    SIM = "sim"
    FOLDER = "folder"
    HOT = "hot"
    GENICAM = "genicam"


class DriverKind(StrEnum):
    SIM = "sim"
    PROMPT = "prompt"
    LINE = "line"
    PLC = "plc"
    PASSIVE = "passive"


CAMERAS = ("sim", "folder:PATH", "hot:PATH", "genicam:SERIAL")
DRIVERS = ("sim", "prompt", "line:URL", "plc", "passive")

PLANT_FORM = "postgresql://USER@HOST:5432/DATABASE"
# Only these, since some of libpq's other parameters hold secrets.
_PLANT_OPTION = "(sslmode|sslrootcert|sslcert|sslkey|passfile|connect_timeout|options)=[^&@]*"
_PLANT = re.compile(
    r"(?!.*(?i:password|pwd)\s*(=|%3[dD]))"
    r"postgres(ql)?://([^:/?\s@]+@)?([\w.-]+|\[[\w:.]+\])(:\d{1,5})?/[^/?\s@]+"
    rf"(\?{_PLANT_OPTION}(&{_PLANT_OPTION})*)?"
)


class Trigger(StrEnum):
    SOFTWARE = "software"
    HARDWARE = "hardware"


class Start(StrEnum):
    """Who says that the next unit is there, when no PLC does."""

    AUTO = "auto"
    OPERATOR = "operator"


class Rig(Value):
    camera: str | None = None
    pattern: str | None = None  # Of a folder's paths
    producers: tuple[str, ...] = ()  # .cti files or their folders
    trigger: Trigger = Trigger.SOFTWARE
    trigger_line: str = "Line1"
    start: Start | None = None
    rate: PositiveFloat | None = None  # Units a second, at most
    driver: str | None = None
    baud: PositiveInt = 115_200
    plc: bool = False
    plc_address: IPvAnyAddress = IPv4Address("127.0.0.1")
    plc_port: int = Field(default=5020, ge=0, le=65535)
    plc_products: dict[Annotated[int, Field(ge=1, le=65535)], str] = Field(default_factory=dict)
    frame_timeout_s: Seconds = 2
    pattern_timeout_s: Seconds = 15
    plc_timeout_s: Seconds = 2
    plant: str | None = None  # The database that results are forwarded to
    station_name: str | None = Field(default=None, min_length=1)  # There; else the computer's
    # Stored or simulated frames take the place of the station's own, for one run.
    is_stand_in: bool = Field(default=False, exclude=True)

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_form("camera", self.camera, CAMERAS)
        _check_form("driver", self.driver, DRIVERS)
        if self.plant is not None and not _PLANT.fullmatch(self.plant):
            # The address is not repeated, since it may hold a password.
            raise ValueError(
                f"The plant's address must be like {PLANT_FORM}, with no password: "
                "that belongs in PostgreSQL's password file."
            )
        if not f"{self.plant}{self.station_name}".isprintable():
            raise ValueError("The plant's address and the station's name must be printable.")
        if self.driver == DriverKind.PLC and not self.plc:
            raise ValueError("The PLC can show patterns only when its link is on.")
        if self.driver == DriverKind.PASSIVE and self.reads_files:
            raise ValueError("Passive mode needs a camera with a live picture, not a folder.")
        if self.driver and (self.camera or "").startswith(CameraKind.HOT):
            raise ValueError(
                "A hot folder's frames are taken by another program, so no driver fits."
            )
        return self

    @property
    def reads_files(self) -> bool:
        return (self.camera or "").partition(":")[0] in (CameraKind.FOLDER, CameraKind.HOT)

    def with_absolute_paths(self) -> Self:
        """A stored setting must not depend on the folder that a command runs in."""
        kind, _, where = (self.camera or "").partition(":")
        camera = f"{kind}:{_absolute(where)}" if self.reads_files else self.camera
        return self.changed(camera=camera, producers=[*map(_absolute, self.producers)])

    def for_one_run(self, **changes: object) -> Rig:
        """With the changes that are not None.

        A stand-in gets none of the station's other devices: the PLC would take its verdicts for
        those of real parts.
        """
        given = {name: value for name, value in changes.items() if value is not None}
        camera = Rig().changed(camera=given.get("camera")).with_absolute_paths().camera
        kind = (camera or "").partition(":")[0]
        if camera in (None, self.with_absolute_paths().camera) or kind == CameraKind.GENICAM:
            return self.changed(**given)
        reaches_a_line = self.plc and not self.plc_address.is_loopback and kind != CameraKind.HOT
        return (Rig(is_stand_in=True) if self.camera or reaches_a_line else self).changed(**given)


def _absolute(path: str) -> str:
    return str(Path(path).expanduser().absolute())


def _check_form(what: str, text: str | None, forms: tuple[str, ...]) -> None:
    kind, colon, rest = (text or "").partition(":")
    shapes = [form.partition(":")[:2] for form in forms]
    if text is not None and ((kind, colon) not in shapes or (colon and not rest)):
        raise ValueError(f"There is no {what} '{text}': use {', '.join(forms)}.")
