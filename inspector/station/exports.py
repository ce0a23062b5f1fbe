"""What the spreadsheets and web pages that are written for people share."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import jinja2

from inspector.domain.results import UnitResult

_SHEET_ENCODING = "utf-8-sig"  # Excel needs the byte order mark to read UTF-8.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@contextmanager
def spreadsheet(
    path: Path, columns: Iterable[str]
) -> Iterator[Callable[[Iterable[object]], object]]:
    """Gives the function that adds a row."""
    with path.open("w", encoding=_SHEET_ENCODING, newline="") as file:
        add_row = csv.writer(file).writerow
        add_row(columns)
        yield add_row


def score_cell(result: UnitResult) -> str:
    return "" if result.score is None else f"{result.score:.4f}"


def kind_cells(result: UnitResult) -> tuple[str, str]:
    """Its kinds, and their confidences in the same order."""
    kinds = result.kinds
    shares = ["" if share is None else f"{share:.2f}" for share in kinds.values()]
    return as_text("; ".join(kinds)), "; ".join(shares) if any(shares) else ""


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def template(name: str) -> jinja2.Template:
    """It escapes whatever it is filled with."""
    source = files("inspector.resources").joinpath(name).read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True, trim_blocks=True).from_string(source)
