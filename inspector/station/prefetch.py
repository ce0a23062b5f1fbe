"""Reading files ahead of the backbone."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

_AHEAD = min(max(os.process_cpu_count() or 1, 2), 6)


def prefetch[T, R](load: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on worker threads, which holds only a few results at once."""
    with ThreadPoolExecutor(_AHEAD, thread_name_prefix="prefetch") as pool:
        yield from pool.map(load, items, buffersize=_AHEAD)
