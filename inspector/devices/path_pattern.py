"""Reading serial and level from a file's path."""

import re
from collections import Counter
from collections.abc import Sequence

from inspector.domain.errors import InspectorError
from inspector.domain.names import normalize_name
from inspector.domain.recipe import MOST_LEVELS, UNITS_TO_CALIBRATE, Recipe

# A serial may span folders, so that lots with the same serials stay apart.
_FIELDS = {"{serial}": "(?P<serial>.+)", "{level}": "(?P<level>[^/]+)", "*": "[^/]*"}
COMMON_PATTERNS = (
    *("{serial}/{level}", "{serial}_{level}", "{serial}-{level}"),
    *("{level}/{serial}", "{level}_{serial}", "{level}-{serial}"),
)
_MIN_COMPLETE_SHARE = 0.75  # Of the files, in units that have every level
_FIELD = re.compile(r"(\{[^{}]*\}|\*)")


class PathPattern:
    def __init__(self, text: str) -> None:
        self.text = text
        parts = _FIELD.split(text.replace("\\", "/"))
        names = [part for part in parts[1::2] if part != "*"]
        if not names or len(set(names)) < len(names) or not _FIELDS.keys() >= set(names):
            raise InspectorError(
                f"The pattern '{text}' must hold {{serial}}, {{level}} or both, each once."
            )
        self._regex = re.compile("".join(_FIELDS.get(part) or re.escape(part) for part in parts))

    def read(self, path: str) -> dict[str, str] | None:
        """The fields of a relative path that has no extension, or None if it does not fit."""
        match = self._regex.fullmatch(path)
        return match.groupdict() if match else None


def read_by_recipe(paths: Sequence[str], recipe: Recipe) -> list[dict[str, str]]:
    """Return each path's fields by the product's own rule, or else by a common one.

    A rule applies to a path if it finds a taught level there, or places the path in a unit that
    has one. A path that no rule applies to has no fields.
    """
    found: list[dict[str, str]] = [{} for _ in paths]
    for text in filter(None, (recipe.pattern, *COMMON_PATTERNS, "{level}")):
        pattern = PathPattern(text)
        matches = {
            index: fields
            for index, path in enumerate(paths)
            if not found[index] and (fields := pattern.read(path))
        }
        is_known = {
            index: "level" not in fields or bool(recipe.task(fields["level"]))
            for index, fields in matches.items()
        }
        serials = {matches[index].get("serial") for index in matches if is_known[index]} - {None}
        for index, fields in matches.items():
            if is_known[index] or (text == recipe.pattern and fields.get("serial") in serials):
                found[index] = fields
    return found


def list_fitting_patterns(paths: Sequence[str]) -> list[str]:
    """Return the common rules that sort `paths` into complete units, fewest levels first."""
    level_counts = {}
    for text in COMMON_PATTERNS:
        shots = {
            (fields["serial"], normalize_name(fields["level"]))
            for fields in filter(None, map(PathPattern(text).read, paths))
        }
        unit_sizes = Counter(serial for serial, _ in shots)
        level_count = len({level for _, level in shots})
        complete_count = sum(size == level_count for size in unit_sizes.values())
        if (
            2 <= level_count <= MOST_LEVELS
            and complete_count >= UNITS_TO_CALIBRATE
            and complete_count * level_count >= _MIN_COMPLETE_SHARE * len(paths)
        ):
            level_counts[text] = level_count
    return sorted(level_counts, key=level_counts.__getitem__)
