"""A rotating log of each command's start, faults and end."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from platformdirs import user_log_path

LARGEST_LOG, OLD_LOGS = 2_000_000, 5
# Those that run for long have their own, since Windows cannot rotate a file that is open twice.
_OWN_LOGS = {"gui": "window", "demo": "window", "run": "line"}
_LOG = logging.getLogger("inspector")


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk has been reported by the work itself."""


def log_folder() -> Path:
    return user_log_path("inspector", appauthor=False)


@contextmanager
def logged(command: str) -> Iterator[None]:
    with suppress(OSError):
        log_folder().mkdir(parents=True, exist_ok=True)
    path = log_folder() / f"{_OWN_LOGS.get(command, 'commands')}.log"
    file = _LogFile(path, "a", LARGEST_LOG, OLD_LOGS, "utf-8", True, "backslashreplace")
    file.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    level, hook = _LOG.level, sys.excepthook
    _LOG.setLevel(logging.INFO)
    _LOG.addHandler(file)
    _LOG.addHandler(terminal)
    sys.excepthook = _log_uncaught  # Qt hands it the faults of the window's own thread.
    _LOG.info("%s began", command)
    try:
        yield
    except SystemExit as stop:
        _LOG.info("%s ended with status %s", command, stop.code)
        raise
    except Exception:
        _LOG.info("%s crashed", command, exc_info=True)
        raise
    finally:
        sys.excepthook = hook
        _LOG.setLevel(level)
        _LOG.removeHandler(terminal)
        _LOG.removeHandler(file)
        with suppress(OSError):
            file.close()


def _log_uncaught(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    _LOG.error("Unexpected fault", exc_info=(kind, error, traceback))
