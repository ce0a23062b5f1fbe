"""The commands that list the backbone's weights, and bring them to a station with no network."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import inspector
from inspector.cli.terminal import say
from inspector.domain.errors import InspectorError
from inspector.domain.preset import Preset

if TYPE_CHECKING:
    from inspector.detection.weights import Weights

app = typer.Typer(help="List, fetch, export or import the backbone's weights.")

_Workspace = Annotated[
    Path | None, Option("--workspace", "-w", help="Those that this workspace was taught with.")
]
_Backbone = Annotated[str | None, Option(help="Those of another backbone than the default.")]
_Checksum = Annotated[str, Option(help="Those whose SHA-256 starts like this.")]


@app.callback(invoke_without_command=True)
def without_a_command(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_weights()


@app.command("list")
def list_weights() -> None:
    """Show the weights on this computer, with their checksums."""
    from inspector.detection.weights import all_copies

    copies = all_copies()
    for copy in copies:
        _describe(copy, "DAMAGED: " if copy.is_damaged else "")
    if not copies:
        say("There are no weights on this computer: fetch or import them.")


@app.command()
def fetch(
    workspace: _Workspace = None, backbone: _Backbone = None, checksum: _Checksum = ""
) -> None:
    """Download them, unless they are here, and keep them for good."""
    from inspector.station.weights_transfer import fetch_weights

    _describe(fetch_weights(*_wanted(workspace, backbone, checksum)), "Kept ")


@app.command()
def export(
    file: Annotated[Path, Argument(help="The file to write, such as weights.zip.")],
    workspace: _Workspace = None,
    backbone: _Backbone = None,
    checksum: _Checksum = "",
) -> None:
    """Write them to one file, for another computer."""
    from inspector.station.weights_transfer import export_weights

    _describe(export_weights(file, *_wanted(workspace, backbone, checksum)), "Exported ")
    say(f"Take {file} to the station, and give it to `inspector weights import`.")


@app.command("import")
def import_file(file: Annotated[Path, Argument(help="A file that `export` wrote.")]) -> None:
    """Check an exported file, and keep its weights."""
    from inspector.station.weights_transfer import import_weights

    _describe(import_weights(file), "Imported ")


def _wanted(workspace: Path | None, backbone: str | None, checksum: str) -> tuple[str, str]:
    if not workspace:
        return backbone or Preset().backbone, checksum.lower()
    if backbone or checksum:
        raise InspectorError("A workspace names its weights: leave out --backbone and --checksum.")
    version = inspector.Station(workspace).workspace.active_version()
    if version is None:
        raise InspectorError(f"Nothing has been taught in {workspace} yet.")
    if version.manifest.preset.weights:
        raise InspectorError(f"{workspace} holds its own weights, which go wherever it is copied.")
    return version.manifest.preset.backbone, version.manifest.weights_sha256


def _describe(weights: Weights, lead: str) -> None:
    say(f"{lead}{weights.backbone}\n  SHA-256 {weights.sha256}\n  {weights.path}")
