"""The station's devices, in a file that an engineer may also edit by hand."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig
from inspector.files import write_whole
from inspector.workspace.toml_file import read_toml, without_escapes

RIG_FILE = "station.toml"


def read_rig(workspace: Path) -> Rig:
    path = workspace / RIG_FILE
    if not path.exists():
        return Rig()
    return read_toml(path, lambda settings: Rig().changed(**settings))


def salvage_rig(workspace: Path) -> Rig:
    """The settings of a damaged file that can still be used."""
    text = (workspace / RIG_FILE).read_text(encoding="utf-8-sig", errors="replace")
    lines: list[str] = []
    settings: dict[str, Any] = {}
    for part in re.split(r"\n(?=[\w\[])", text):  # A list may go on over indented lines.
        with suppress(ValueError):
            settings = tomllib.loads("\n".join([*lines, part, ""]))
            lines.append(part)
    rig = Rig()
    for name in [*settings] * 2:  # One setting may be allowed only once another is made.
        with suppress(InspectorError):
            rig = rig.changed(**{name: without_escapes(settings[name])})
    return rig


def set_rig_aside(workspace: Path) -> Path:
    return (workspace / RIG_FILE).replace(workspace / f"{RIG_FILE}.damaged")


def write_rig(workspace: Path, rig: Rig) -> None:
    text = tomli_w.dumps(without_escapes(rig.model_dump(mode="json", exclude_defaults=True)))
    write_whole(workspace / RIG_FILE, text.encode())
