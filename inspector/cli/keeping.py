"""The commands that keep a workspace's data, and move it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import inspector
from inspector.cli import options
from inspector.cli.terminal import say, showing_progress
from inspector.domain.errors import InspectorError
from inspector.domain.preferences import KeepImages

commands = Typer()
_NewFile = Annotated[Path, Argument(help="The zip file to write.")]


@commands.command()
def backup(
    file: _NewFile,
    workspace: options.Workspace,
    unit_images: Annotated[
        bool, Option("--unit-images", help="Also every kept image, not only those of reviews.")
    ] = False,
) -> None:
    """Write the workspace to one file. The line may run meanwhile."""
    with showing_progress() as progress:
        inspector.Station(workspace).backup(file, unit_images=unit_images, progress=progress)
    say(f"The backup is saved as {file}.")


@commands.command()
def restore(
    file: Annotated[Path, Argument(help="A backup.")], workspace: options.Workspace
) -> None:
    """Check a backup, and make a new workspace of it."""
    with showing_progress() as progress:
        inspector.Station.restore(file, workspace, progress=progress)
    say(f"The backup is restored in {workspace}.")


@commands.command("export")
def export_product(file: _NewFile, workspace: options.Workspace, product: options.Product) -> None:
    """Write a product's images and settings to one file, for another station."""
    with showing_progress() as progress:
        inspector.Station(workspace).export_product(product, file, progress=progress)
    say(f"{product} is saved as {file}.")


@commands.command("import")
def import_product(
    file: Annotated[Path, Argument(help="An exported product.")],
    workspace: options.Workspace,
    product: Annotated[str | None, Option(help="Another name for it.")] = None,
    accept: options.Accept = False,
) -> None:
    """Add another station's product. It is provisional until it is taught here."""
    with showing_progress() as progress:
        station = inspector.Station(workspace)
        report = station.import_product(file, name=product, accept=accept, progress=progress)
    say("\n".join(report.notes()))


@commands.command()
def retention(
    workspace: options.Workspace,
    keep: Annotated[KeepImages | None, Option(help="Whose images the line keeps.")] = None,
    budget_gb: Annotated[float | None, Option(help="The room for them.")] = None,
    days: Annotated[int | None, Option(help="Their greatest age; 0 for any.")] = None,
) -> None:
    """Show or set which images of inspected units are kept, and delete the others."""
    station = inspector.Station(workspace)
    changes = options.given(keep_images=keep, image_budget_gb=budget_gb, image_days=days)
    chosen, used = station.retention(**changes | ({"image_days": None} if days == 0 else {}))
    age = f"{chosen.image_days} days" if chosen.image_days else "any"
    say(f"Kept: {chosen.keep_images}. Greatest age: {age}.")
    say(f"{used / 1e9:.3g} of {chosen.image_budget_gb:g} GB are taken.")


@commands.command()
def versions(workspace: options.Workspace) -> None:
    """List the released versions, and check their files."""
    station = inspector.Station(workspace)
    if not (notes := station.versions.released()):
        raise InspectorError(f"Nothing has been taught in {station.workspace.folder} yet.")
    active = station.workspace.active_number()
    for note in notes:
        states = ["active"] * (note.number == active)
        states += ["damaged"] * bool(station.versions.damage(note.number))
        made = note.made_at.astimezone()
        say(f"{note.number:4}  {made:%Y-%m-%d %H:%M}  {', '.join(states):15}  {note.note}")


@commands.command()
def activate(
    version: Annotated[int, Argument(help="As `versions` lists it.")],
    workspace: options.Workspace,
    accept: options.Accept = False,
) -> None:
    """Make a released version the active one."""
    versions = inspector.Station(workspace).versions
    versions.note(version)  # Before the lock, which would create the folder.
    versions.activate(version, accept=accept)
    say(f"Version {version} is active.")
