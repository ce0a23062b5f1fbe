"""Short reads in the background, where only the latest answer to each question counts."""

from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

from PySide6.QtCore import QObject, Signal

from inspector.gui.worker import explained

_THREADS = 3


class Fetcher(QObject):
    failed = Signal(str)
    _answered = Signal(object, int, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="fetch")
        self._latest: dict[Hashable, int] = {}
        self._numbers = count()
        self._is_closed = False
        self._answered.connect(self._deliver)

    @property
    def is_idle(self) -> bool:
        return not self._latest

    def fetch[T](
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        key: Hashable = None,
    ) -> None:
        """`work` runs on another thread. A later fetch with the same `key`, or else with the same
        `done`, makes this one stale: it is then not run, or its answer is dropped.
        """
        if self._is_closed:
            return
        key = done if key is None else key
        number = self._latest[key] = next(self._numbers)

        def run() -> None:
            if self._latest.get(key) == number:
                try:
                    self._answered.emit(key, number, partial(done, work()))
                except Exception as error:
                    tell = partial(failed or self.failed.emit, explained(error))
                    self._answered.emit(key, number, tell)

        self._pool.submit(run)

    def drop(self, key: Hashable) -> None:
        self._latest.pop(key, None)

    def close(self) -> None:
        self._is_closed = True
        self._latest.clear()
        self._pool.shutdown(cancel_futures=True)

    def _deliver(self, key: Hashable, number: int, tell: Callable[[], object]) -> None:
        if self._latest.get(key) == number:
            del self._latest[key]
            tell()
