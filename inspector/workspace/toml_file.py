"""Reading a TOML file that a person has edited. A fault is named with its line."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources.abc import Traversable
from typing import Any

from inspector.domain.errors import InspectorError

Settings = dict[str, Any]

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_CONTROL = re.compile(r"[\0-\x1f]")
# Mistakes that tomllib's own words do not explain.
_UNSEEN = {
    r'"[^"]*\\': "a text with a backslash needs 'single quotes'",
    r"[^\S\t\x20]": "it holds a space that is not a plain one",
}
_ESCAPED = "A text holds a control character: one with a backslash needs 'single quotes'."


def read_toml[T](file: Traversable, use: Callable[[Settings], T]) -> T:
    """What `use` makes of the settings. It is called again to find the line that it refuses."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InspectorError(f"{file} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _refusal(file, line, "the file must be saved as UTF-8") from None
    try:
        return use(without_escapes(tomllib.loads(text)))
    except tomllib.TOMLDecodeError as error:
        raise _refusal(file, *_syntax_fault(text, str(error))) from None
    except InspectorError as error:
        cause = str(error)
    lines = (n for n, settings in _beginnings(text) if _objection(use, settings) == cause)
    raise _refusal(file, next(lines, 0), cause)


def without_escapes[T](value: T) -> T:
    r"""TOML reads "D:\new\table" as holding a line break and a tab, which no setting means."""
    if isinstance(value, str) and _CONTROL.search(value):
        raise InspectorError(_ESCAPED)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            without_escapes(item)
    return value


def _refusal(file: Traversable, line: int, cause: str) -> InspectorError:
    cause = cause.rstrip(".")
    if line:
        return InspectorError(f"{file} cannot be used, at line {line}: {cause}.")
    return InspectorError(f"{file} cannot be used: {cause}.")


def _syntax_fault(text: str, message: str) -> tuple[int, str]:
    lines, place = text.rstrip().split("\n"), _PLACE.search(message)
    # An open quote is only noticed at the end of the file.
    line = int(place[1]) if place and place[1] else max(n for n, _ in _beginnings(text)) + 1
    line = min(line, len(lines))
    causes = (cause for sign, cause in _UNSEEN.items() if re.search(sign, lines[line - 1]))
    return line, next(causes, _PLACE.sub("", message))


def _beginnings(text: str) -> Iterator[tuple[int, Settings]]:
    """What the first 0, 1, 2... lines say, since tomllib does not tell where a value stands."""
    lines = text.split("\n")
    for count in range(len(lines) + 1):
        for closing in ("", "]"):
            with suppress(tomllib.TOMLDecodeError):
                yield count, tomllib.loads("\n".join([*lines[:count], closing]))


def _objection(use: Callable[[Settings], object], settings: Settings) -> str:
    try:
        use(without_escapes(settings))
    except InspectorError as error:
        return str(error)
    return ""
