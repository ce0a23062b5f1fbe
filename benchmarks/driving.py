"""The real window, for a benchmark or a screenshot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QTimer

from inspector import Station
from inspector.gui.application import themed_application
from inspector.gui.desk import Desk
from inspector.gui.main_window import MainWindow

_POLL_MS = 10


@contextmanager
def opened(station: Station, size: tuple[int, int] = (1366, 768)) -> Iterator[Desk]:
    """As the engineer, on the operator's page."""
    themed_application()
    window = MainWindow(is_demo=True)
    window.resize(*size)
    window.show()
    window.use_station(station, eagerly=True)
    window.desk.go_to("line")
    try:
        yield window.desk
    finally:
        window.close()


def run_until(condition: Callable[[], object]) -> None:
    loop, poll = QEventLoop(), QTimer(interval=_POLL_MS)
    poll.timeout.connect(lambda: condition() and loop.quit())
    poll.start()
    loop.exec()
    poll.stop()


def settle(desk: Desk) -> None:
    run_until(lambda: desk.session.fetcher.is_idle and not desk.session.is_busy)
