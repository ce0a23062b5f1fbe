"""The commands that find, set and check a station's devices and its link to the plant."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

import inspector
from inspector.cli import options
from inspector.cli.tables import camera_table, rig_table
from inspector.cli.terminal import say
from inspector.domain.errors import InspectorError
from inspector.domain.rig import PLANT_FORM, Rig, Trigger
from inspector.workspace.rig_file import read_rig

_PLC, _PLANT, _TIMEOUTS = "PLC", "The plant's database", "Timeouts, in seconds"
_Producers = Annotated[
    list[str] | None,
    Option("--producer", metavar="PATH", help="A .cti file or its folder. Repeat for all."),
]
_AnyWorkspace = Annotated[Path | None, Option("--workspace", "-w", help="Use its settings too.")]


def cameras(workspace: _AnyWorkspace = None, producer: _Producers = None) -> None:
    """List GenICam producers and their cameras."""
    from inspector.devices.genicam.discovery import find_cameras

    rig = read_rig(workspace) if workspace else Rig()
    found = find_cameras([*rig.producers, *(producer or ())])
    for one in found.producers:
        say(f"Producer {one.path}: {one.error or 'loaded'}")
    if not found.producers:
        say("No producer: install the camera maker's GenTL producer, or name it with --producer.")
    else:
        say(camera_table(found.cameras) if found.cameras else "No camera was found.")


def setup(
    workspace: options.Workspace,
    camera: options.CameraName = None,
    pattern: options.Pattern = None,
    producer: _Producers = None,
    trigger: Annotated[Trigger | None, Option(help="Software at first.")] = None,
    trigger_line: Annotated[str | None, Option(help="The input for a hardware trigger.")] = None,
    start: options.StartedBy = None,
    rate: options.Rate = None,
    driver: options.Driver = None,
    baud: Annotated[int | None, Option(help="Of a serial pattern driver.")] = None,
    plc: Annotated[bool | None, Option(help="Serve Modbus TCP.", rich_help_panel=_PLC)] = None,
    plc_address: Annotated[
        str | None, Option(help="This computer's; loopback at first.", rich_help_panel=_PLC)
    ] = None,
    plc_port: Annotated[int | None, Option(rich_help_panel=_PLC)] = None,
    plc_product: Annotated[
        list[str] | None,
        Option(metavar="NUMBER=NAME", help="Repeat for all.", rich_help_panel=_PLC),
    ] = None,
    plant: Annotated[
        str | None, Option(metavar="URL", help=f"{PLANT_FORM}.", rich_help_panel=_PLANT)
    ] = None,
    station_name: Annotated[
        str | None, Option(help="The computer's at first.", rich_help_panel=_PLANT)
    ] = None,
    frame_timeout: Annotated[float | None, Option(rich_help_panel=_TIMEOUTS)] = None,
    pattern_timeout: Annotated[float | None, Option(rich_help_panel=_TIMEOUTS)] = None,
    plc_timeout: Annotated[float | None, Option(rich_help_panel=_TIMEOUTS)] = None,
    clear: Annotated[
        list[str] | None, Option(metavar="SETTING", help="Put a listed setting back.")
    ] = None,
) -> None:
    """Show or set the station's camera, pattern driver, PLC link and plant database."""
    settings = dict.fromkeys(map(_setting_named, clear or ())) | options.given(
        camera=camera,
        pattern=pattern,
        producers=producer,
        trigger=trigger,
        trigger_line=trigger_line,
        start=start,
        rate=rate,
        driver=driver,
        baud=baud,
        plc=plc,
        plc_address=plc_address,
        plc_port=plc_port,
        plc_products=plc_product and options.pairs(plc_product),
        plant=plant,
        station_name=station_name,
        frame_timeout_s=frame_timeout,
        pattern_timeout_s=pattern_timeout,
        plc_timeout_s=plc_timeout,
    )
    say(rig_table(inspector.Station(workspace).setup(**settings)))


def _setting_named(name: str) -> str:
    """By its option, or as `setup` lists it."""
    stem = name.replace("-", "_")
    for setting in (stem, f"{stem}s", f"{stem}_s"):
        if setting in Rig().model_dump():
            return setting
    raise InspectorError(f"There is no setting '{name}': `setup` alone lists them.")


def forward(
    workspace: options.Workspace,
    everything: Annotated[bool, Option("--all", help="Send the whole history again.")] = False,
) -> None:
    """Send the results that wait to the plant's database."""
    from inspector.station import forwarding

    sent = forwarding.forward(inspector.Station(workspace).workspace, everything=everything)
    say(f"Units sent: {sent:,}.")


def password(workspace: options.Workspace) -> None:
    """Set a new engineer's password, in place of a forgotten one."""
    from inspector.station.passwords import reset_password

    opened = inspector.Station(workspace).workspace
    if not opened.exists:
        raise InspectorError(f"There is no workspace in {workspace}.")
    reset_password(opened, typer.prompt("New password", hide_input=True, confirmation_prompt=True))
    say("The password is set, and the audit log says so.")


def doctor(workspace: _AnyWorkspace = None) -> None:
    """Check GPU, weights, producers, Qt, disk and plant database, and say what to do."""
    from inspector.station.doctor import Health, examine_station

    findings = []
    for finding in examine_station(workspace):
        findings.append(finding)
        say(f"{finding.health:5} {finding.subject}: {finding.text}")
        if finding.advice:
            say(f"      {finding.advice}")
    if any(finding.health is Health.FAULT for finding in findings):
        raise typer.Exit(1)
