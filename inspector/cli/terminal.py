"""Printing and progress bars. Users' text is never read as markup."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from inspector.domain.progress import Progress


def escape_what_cannot_be_printed() -> None:
    """Windows writes to a pipe or a file in its code page, which may lack a name's letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(text: object, *, error: bool = False) -> None:
    console = Console(stderr=error, markup=False, emoji=False, highlight=False)
    console.print(text, soft_wrap=isinstance(text, str))


@contextmanager
def showing_progress(*, asks: bool = False) -> Iterator[Progress]:
    """A bar with the time left on a terminal; in a log, a line for each tenth of a long stage.

    If the work `asks` questions, the bar is not redrawn over the answers.
    """
    console = Console(stderr=True)
    display = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        "left",
        console=console,
        transient=True,
        auto_refresh=not asks,
        disable=not console.is_terminal,
    )
    bar = display.add_task("Loading", total=None)

    def show(stage: str, done: int, total: int) -> None:
        if done == 0:
            display.reset(bar, description=stage, total=total)
        display.update(bar, completed=done, refresh=asks)
        left = display.tasks[0].time_remaining
        if display.disable and left and done % max(total // 10, 10) == 0:
            say(f"{stage}: {done} of {total}, {left:.0f} s left", error=True)

    with display:
        yield show
