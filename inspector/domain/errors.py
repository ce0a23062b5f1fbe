"""Failures that a user can act on."""

import logging


class InspectorError(Exception):
    """Its message is one sentence that names the cause; it is shown without a traceback."""


class StoppedError(Exception):
    """The line was told to stop while it waited."""


class HarmError(InspectorError):
    """An update was refused because it would let more bad parts pass."""


class DatabaseError(InspectorError):
    """The workspace's database cannot be read or written, perhaps only for now."""


class WriteError(InspectorError, OSError):
    """A file cannot be written, as on a full or read-only disk."""


class DamagedModelError(InspectorError):
    """A model version's file is not what its checksum says."""


def report_error(error: Exception) -> str:
    """Return the reason for a unit's ERROR. An unexpected error's traceback is logged."""
    if isinstance(error, InspectorError | StoppedError):
        return str(error)
    logging.getLogger("inspector").error("A unit raised an unexpected error", exc_info=error)
    return f"unexpected fault: {error!r}"
