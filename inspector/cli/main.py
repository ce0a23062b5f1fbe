"""The commands. They import the station late, since torch takes seconds to load."""

import json
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import inspector
from inspector.cli import devices, kinds, line, options
from inspector.cli.configure import configure
from inspector.cli.keeping import commands as keeping_commands
from inspector.cli.logs import logged
from inspector.cli.tables import evaluation_tables, print_limit_changes, status_report
from inspector.cli.terminal import escape_what_cannot_be_printed, say, showing_progress
from inspector.cli.weights import app as weights_commands
from inspector.domain.errors import HarmError, InspectorError

app = typer.Typer(
    help="Automatic optical inspection: teach good parts, then find the bad ones.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(weights_commands, name="weights")
app.add_typer(keeping_commands)
_INTERRUPTED = 130


@app.command()
def demo() -> None:
    """Teach simulated panels and run the line in the window."""
    from inspector.gui.application import run_demo

    run_demo()


@app.command()
def gui(
    workspace: Annotated[
        Path | None, Option("--workspace", "-w", help="By default, one in your data folder.")
    ] = None,
    camera: options.CameraName = None,
    pattern: options.Pattern = None,
) -> None:
    """Open the window."""
    from inspector.gui.application import run_gui

    run_gui(workspace, camera, pattern)


@app.command()
def teach(
    folder: options.Folder,
    workspace: options.Workspace,
    product: options.Product,
    kind: options.ProductKind = None,
    pattern: options.Pattern = None,
    false_reject_rate: Annotated[
        float | None,
        Option(help="The share of good units to reject: at first 0.004, or 0.02 of parts."),
    ] = None,
    accept: options.Accept = False,
    preset: options.PresetName = None,
    backbone: options.BackboneName = None,
    weights: options.Weights = None,
    block: options.Block = None,
    averaged_blocks: options.AveragedBlocks = None,
    input_size: options.InputSize = None,
    coreset_size: options.CoresetSize = None,
) -> None:
    """Learn good images, recalibrate every product and activate the result."""
    chosen = options.chosen_preset(
        preset,
        backbone=backbone,
        weights=weights,
        block=block,
        averaged_blocks=averaged_blocks,
        input_size=input_size,
        coreset_size=coreset_size,
    )
    with showing_progress() as progress:
        report = inspector.Station(workspace, chosen).teach(
            product,
            folder,
            kind=kind,
            pattern=pattern,
            false_reject_rate=false_reject_rate,
            accept=accept,
            progress=progress,
        )
    print_limit_changes(report.limits)
    say("\n".join(report.notes()))


@app.command()
def replay(
    folder: options.Folder,
    workspace: options.Workspace,
    product: options.Product,
    out: Annotated[Path, Option(help="The folder for reports and overlays.")],
    pattern: options.Pattern = None,
) -> None:
    """Inspect a folder and write reports."""
    with showing_progress() as progress:
        station = inspector.Station(workspace)
        counts = station.replay(product, folder, out, pattern=pattern, progress=progress)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    say(f"{tally}. See {out / 'report.html'}")


@app.command()
def evaluate(
    sets: Annotated[list[Path], Argument(help="Sets in MVTec's layout, or folders of them.")],
    json_file: Annotated[Path | None, Option("--json", help="Also write the results here.")] = None,
    preset: options.PresetName = None,
    backbone: options.BackboneName = None,
    weights: options.Weights = None,
    block: options.Block = None,
    averaged_blocks: options.AveragedBlocks = None,
    input_size: options.InputSize = None,
    coreset_size: options.CoresetSize = None,
    sampler: options.SamplerName = None,
) -> None:
    """Learn sets in sequence; report image AUROC, pixel AP and forgetting."""
    chosen = options.chosen_preset(
        preset,
        backbone=backbone,
        weights=weights,
        block=block,
        averaged_blocks=averaged_blocks,
        input_size=input_size,
        coreset_size=coreset_size,
        sampler=sampler,
    )
    if json_file:
        json_file.parent.mkdir(parents=True, exist_ok=True)
    with showing_progress() as progress:
        summary = inspector.evaluate(sets, chosen, progress).summary()
    for table in evaluation_tables(summary):
        say(table)
    for error in summary["errors"]:
        say(f"ERROR, left out: {error}")
    if json_file:
        json_file.write_text(json.dumps(summary, indent=2), encoding="utf-8")


for command in (
    configure,
    kinds.teach_kinds,
    kinds.forget_kinds,
    line.run,
    line.check,
    line.teach_live,
    devices.setup,
    devices.cameras,
    devices.doctor,
    devices.forward,
    devices.password,
):
    app.command()(command)


@app.command()
def keep_bad(
    folder: options.Folder,
    workspace: options.Workspace,
    product: options.Product,
    pattern: options.Pattern = None,
) -> None:
    """Keep defective units, which no later update may start to pass."""
    with showing_progress() as progress:
        station = inspector.Station(workspace)
        report = station.keep_bad(product, folder, pattern=pattern, progress=progress)
    say("\n".join(report.notes()))


@app.command()
def forget(
    files: Annotated[list[str], Argument(help="Paths under the folder that was taught.")],
    workspace: options.Workspace,
    product: options.Product,
    accept: options.Accept = False,
) -> None:
    """Rebuild without wrongly taught images."""
    with showing_progress() as progress:
        version = inspector.Station(workspace).forget(
            product, files, accept=accept, progress=progress
        )
    say(f"Version {version} is active.")


@app.command()
def rebuild(
    workspace: options.Workspace,
    coreset_size: options.CoresetSize = None,
    accept: options.Accept = False,
) -> None:
    """Learn the teaching log again, to repair the model or resize the coreset."""
    with showing_progress() as progress:
        station = inspector.Station(workspace)
        version = station.rebuild(coreset_size=coreset_size, accept=accept, progress=progress)
    say(f"Version {version} is active.")


@app.command()
def status(workspace: options.Workspace) -> None:
    """Show the products, their limits and how certain those are."""
    station = inspector.Station(workspace)
    model = station.model
    preset = model.manifest.preset
    say(f"Version {model.version}: {preset.backbone}, {preset.coreset_size:,} entries\n")
    for part in status_report(model.manifest, station.entries_by_task()):
        say(part)


@app.command()
def simulate(
    out: Annotated[Path, Argument(help="A new or empty folder.")],
    train: Annotated[int, Option(min=0, help="Good units to teach.")] = 30,
    test: Annotated[int, Option(min=0, help="Units to inspect; a quarter are defective.")] = 20,
    seed: Annotated[int, Option(min=0)] = 0,
    look: Annotated[str, Option(help="default, shelf_label or reader.")] = "default",
) -> None:
    """Write simulated panels and their masks."""
    from inspector.devices.simulation.look import LOOKS
    from inspector.devices.simulator import PATTERN, write_panels

    if look not in LOOKS:
        raise InspectorError(f"There is no look '{look}': choose {', '.join(LOOKS)}.")
    with showing_progress() as progress:
        write_panels(out, train, test, seed, LOOKS[look], progress)
    scale = f"{LOOKS[look].mm_per_pixel:.4g} mm a pixel"
    say(f"Wrote {out}, at {scale}. Its files are named {PATTERN}.")


def main() -> None:
    escape_what_cannot_be_printed()
    with logged("".join(sys.argv[1:2])):
        _run()


def _run() -> None:
    try:
        app()
    except HarmError as error:
        _refuse(f"{error} Use --accept to override.", 1)
    except (InspectorError, OSError) as error:
        _refuse(str(error), 2)
    except SystemExit as stop:
        if stop.code == _INTERRUPTED:  # Typer's answer to Ctrl-C
            say("Interrupted.", error=True)
        raise


def _refuse(cause: str, status: int) -> None:
    logging.getLogger(__name__).info(cause)
    say(cause, error=True)
    sys.exit(status)
