"""Bring the Chinese translation in step with the source, and compile it.

    python scripts/translations.py > todo.json    lists what is untranslated, and exits 1 if any
    python scripts/translations.py todo.json      takes the translations that were filled in

Qt Linguist can edit the .ts file too. inspector/gui/phrasebook.py explains the marks that
placeholders carry in the context "said".
"""

import ast
import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from itertools import count, groupby, product
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from inspector.domain.results import Verdict
from inspector.gui.language import SAID, read_translations
from inspector.gui.phrasebook import JOINTS
from inspector.station.cycle_states import State

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "inspector"
TS = ROOT / "resources" / "translations" / "inspector_zh_CN.ts"

_NEVER_SHOWN = re.compile(
    r"^cli/|__init__|/migrations/|/simulation/|/(coreset|datasets|evaluation)\.py"
)
# Patterns, log formats, types, code, SQL, folders, and pieces of the sentences in _ASSEMBLED.
_NOT_PROSE = re.compile(
    r"\\|%[sd]|\| None|import \w+;|^[A-Z]{2,} [A-Zu{]|[A-Z]+ (BY|NOT)|!=|^[,;]"
    r"|^(PRAGMA|SELECT|SET) |^system volume information$"
)
_TOO_GENERAL = {"{0} in {1}"}  # It would reorder names, and the messages of libraries
_AUDITED = re.compile(r'\.audit\(\s*"(.+?)"')  # The window, too, stores its actions in English
_VALUE = "\0"

# Single words cannot be told from keys and file names in the source.
_TERMS = """
    spot line scratch bubble band block ghost mura unknown defect dark bright panel part product
    level zone region mask masks zones table order camera driver engineer operator
    released Exporting Weights Cameras Disk Plant
"""
# What the source puts together from pieces, or takes from the system and from libraries.
_ASSEMBLED = (
    "{0}: {1}",
    "{0}; accepted that {1}",
    "{0} {1} mm, zone {2}, {3}, {4}",
    "{0} {1} px, zone {2}, {3}, {4}",
    "{0} {1} mm, zone {2}",
    "{0} {1} px, zone {2}",
    "defect, {0}, {1}",
    "defect at x {0}, y {1}, score {2}",
    "{0} defects, the worst at x {1}, y {2}, score {3}",
    "{0} defects, the worst {1}, at x {2}, y {3}, score {4}",
    "{0}, at x {1}, y {2}, score {3}",
    "too {0} ({1} against {2}, nearer to level {3})",
    "GenICam camera {0} {1}.",
    "The producer {0}.",
    "operator {0}",
    "has no {0} {1}, only {2}",
    "No producer sees a camera with the serial {0}, and {1} failed: {2}",
    "{0} is {1}×{2}, but {3} was taught on {4}×{5} frames, and it looks like {6}",
    "{0} defects added, {1} already known",
    "{0}: {1} images added, {2} already known; version {3} is active.",
    *(f"{name}: {{0}}." for name in ("Region", "Masks", "Zones", "Scale", "Table")),
    *(f"{name} {{0}}" for name in ("spots", "lines", "mura", "mm per pixel", "settle s")),
    *(f"{name} {{0}}" for name in ("exposure us", "gain db", "pixel format")),
    *(f"marked a unit {ruling}" for ruling in ("good", "bad", "dismissed", "open")),
    *(f"input should be {way} than {{0}}" for way in ("greater", "less")),
    *(f"input should be {way} than or equal to {{0}}" for way in ("greater", "less")),
    "No such file or directory",
    "No space left on device",
    "Permission denied",
    "Read-only file system",
    "Connection refused",
    "database is locked",
    "database or disk is full",
    *(f"{{0}}{joint}{{1}}" for joint in JOINTS if joint != "\n"),
)
# No longer in the source, but in stored reasons and notes.
_STORED = (
    "within limits, but only one level of a panel, since the pattern names no serial",
    "the camera's stuck pixels hide {0} of the panel",
    "{0} holds several pages: save each shot as a file of its own.",
    "{0} would need {1} times the contrast at level {2}",
    "{0} may excuse other defects by its table, which synthetic defects do not test",
)

Key = tuple[str, str]  # Context and source text


def run_tool(name: str, *arguments: object) -> None:
    tool = Path(sysconfig.get_path("scripts")) / f"pyside6-{name}"
    subprocess.run([tool, "-silent", *map(str, arguments)], check=True, stdout=sys.stderr)


def window_texts() -> set[Key]:
    with TemporaryDirectory() as folder:
        found = Path(folder) / TS.name
        run_tool("lupdate", "-extensions", "py", PACKAGE / "gui", "-ts", found)
        return set(read_translations(found))


def station_texts() -> set[Key]:
    texts = {*_TERMS.split(), *_ASSEMBLED, *_STORED, *map(str, Verdict), *map(str, State)}
    for file in PACKAGE.rglob("*.py"):
        path, source = file.relative_to(PACKAGE).as_posix(), file.read_text(encoding="utf-8")
        if path.startswith("gui/"):
            texts |= set(_AUDITED.findall(source))
        elif not _NEVER_SHOWN.search(path):
            literals = map(str.strip, _literals(ast.parse(source)))
            texts |= {_template(text) for text in literals if _is_prose(text)}
    return {(SAID, text) for text in texts - _TOO_GENERAL}


def _literals(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()):  # A docstring
            pass
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield from map("".join, product(*map(_wordings, parts)))
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _literals(child)


def _wordings(part: ast.expr) -> list[str]:
    match part:
        case ast.Constant(str(text)):
            return [text]
        case ast.FormattedValue(ast.IfExp(_, ast.Constant(str(one)), ast.Constant(str(other)))):
            return [one, other]
    return [_VALUE]


def _is_prose(text: str) -> bool:
    is_code = _NOT_PROSE.search(text.replace(_VALUE, "{}"))
    return " " in text and bool(re.search("[A-Za-z]{2}", text)) and not is_code


def _template(text: str) -> str:
    """Values that touch cannot be told apart, so they share a placeholder."""
    places = count()
    escaped = text.replace("{", "{{").replace("}", "}}")
    return re.sub(f"{_VALUE}+", lambda _: f"{{{next(places)}}}", escaped)


def write_translations(translations: Mapping[Key, str], file: Path) -> None:
    """Sorted and without line numbers, so that the file changes only when a text does."""
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    for name, keys in groupby(sorted(translations), key=lambda key: key[0]):
        context = ElementTree.SubElement(root, "context")
        ElementTree.SubElement(context, "name").text = name
        for key in keys:
            message = ElementTree.SubElement(context, "message")
            ElementTree.SubElement(message, "source").text = key[1]
            state = {} if translations[key] else {"type": "unfinished"}
            ElementTree.SubElement(message, "translation", state).text = translations[key]
    ElementTree.indent(root)
    head = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    file.write_bytes(f"{head}{ElementTree.tostring(root, 'unicode')}\n".encode())


def main() -> int:
    known = read_translations(TS)
    for file in sys.argv[1:]:
        for context, texts in json.loads(Path(file).read_text(encoding="utf-8")).items():
            known |= {(context, source): new for source, new in texts.items() if new}
    translations = {key: known.get(key, "") for key in window_texts() | station_texts()}
    write_translations(translations, TS)
    run_tool("lrelease", TS, "-qm", TS.with_suffix(".qm"))
    missing: dict[str, dict[str, str]] = {}
    for context, source in sorted(key for key, new in translations.items() if not new):
        # The same words on another page are offered, since they may mean something else here.
        offers = (new for (_, other), new in known.items() if other == source and new)
        missing.setdefault(context, {})[source] = next(offers, "")
    print(json.dumps(missing, ensure_ascii=False, indent=2))
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
