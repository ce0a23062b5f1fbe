"""Automatic optical inspection with one shared CADIC coreset."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from inspector.detection.coreset import Coreset
    from inspector.domain.errors import InspectorError
    from inspector.domain.preset import Preset
    from inspector.domain.results import Verdict
    from inspector.station.evaluation import evaluate
    from inspector.station.station import Station

__all__ = ["Coreset", "InspectorError", "Preset", "Station", "Verdict", "evaluate"]

# Resolved on first use: torch takes seconds to import, and `--help` does not need it.
_HOMES = {
    "Coreset": "detection.coreset",
    "InspectorError": "domain.errors",
    "Preset": "domain.preset",
    "Station": "station.station",
    "Verdict": "domain.results",
    "evaluate": "station.evaluation",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'inspector' has no attribute {name!r}")
    return getattr(import_module(f"inspector.{_HOMES[name]}"), name)
