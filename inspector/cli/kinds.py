"""Teaching and forgetting the kinds of defect."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import inspector
from inspector.cli import options
from inspector.cli.terminal import say, showing_progress
from inspector.domain.kinds import Method


def teach_kinds(
    folder: Annotated[Path, Argument(help="Holds a folder of defective units for each kind.")],
    workspace: options.Workspace,
    product: options.Product,
    pattern: options.Pattern = None,
    method: Annotated[
        Method | None, Option(help="How kinds are told apart; shared_covariance at first.")
    ] = None,
) -> None:
    """Learn the kinds of a product's defects, so that later rejects are named."""
    with showing_progress() as progress:
        report = inspector.Station(workspace).teach_kinds(
            product, folder, pattern=pattern, method=method, progress=progress
        )
    say("\n".join(report.notes()))


def forget_kinds(
    names: Annotated[list[str], Argument(help="Kinds, or paths such as dent/4.png.")],
    workspace: options.Workspace,
    product: options.Product,
) -> None:
    """Remove wrongly taught kinds or examples."""
    with showing_progress() as progress:
        version = inspector.Station(workspace).forget_kinds(product, names, progress=progress)
    say(f"Version {version} is active.")
