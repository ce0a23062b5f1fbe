"""A few threads that share the work on one frame. OpenCV and numpy let go of the GIL."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from operator import call
from typing import cast

import cv2
import numpy as np
from threadpoolctl import ThreadpoolController

from inspector.imaging.pixels import Plane

_LARGEST_CREW = 8  # More would only queue for the GIL.
_BAND_PIXELS = 350_000  # A band stays in a core's cache from one step to the next.
_ROWS_TOGETHER = 16
_HELPERS: ContextVar[ThreadPoolExecutor | None] = ContextVar("helpers", default=None)


@cache
def keep_blas_on_one_thread() -> None:
    """That of numpy's wheel, whose idle threads would spin on and slow the backbone by a third."""
    ThreadpoolController().select(prefix="libscipy_openblas").limit(limits=1)


@contextmanager
def crew() -> Iterator[None]:
    """Within it, this thread has helpers. They start when first needed, and end with it."""
    helpers = min(cv2.getNumThreads(), _LARGEST_CREW) - 1
    if not helpers:
        yield
        return
    with ThreadPoolExecutor(helpers, thread_name_prefix="crew") as pool:
        token = _HELPERS.set(pool)
        try:
            yield
        finally:
            _HELPERS.reset(token)


def crew_size() -> int:
    return min(cv2.getNumThreads(), _LARGEST_CREW) if _HELPERS.get() else 1


def side_by_side[T, R](work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`map`, shared with the crew if there is one. The first item stays on this thread."""
    pool = _HELPERS.get()
    if pool is None or len(items) < 2:
        return list(map(work, items))
    offered = {n: pool.submit(copy_context().run, work, items[n]) for n in range(1, len(items))}
    try:
        done = {0: work(items[0])}
        # What no helper has begun is taken back, so calls within calls cannot wait for each other.
        done |= {n: work(items[n]) for n in reversed(offered) if offered[n].cancel()}
        return [done[n] if n in done else offered[n].result() for n in range(len(items))]
    finally:
        for future in offered.values():
            future.cancel()


def both[T, R](first: Callable[[], T], second: Callable[[], R]) -> tuple[T, R]:
    jobs: list[Callable[[], object]] = [first, second]
    return cast(tuple[T, R], tuple(side_by_side(call, jobs)))


def in_bands[R](work: Callable[[slice], R], shape: Sequence[int]) -> list[R]:
    """Over a plane's rows. The bands depend on its shape alone, so every crew gets one result."""
    height, width = shape
    rows = max(_BAND_PIXELS // (width * _ROWS_TOGETHER), 1) * _ROWS_TOGETHER
    return side_by_side(work, [slice(y, min(y + rows, height)) for y in range(0, height, rows)])


def filtered_in_bands(work: Callable[[slice], Plane], shape: Sequence[int], reach: int) -> Plane:
    """`work` filters some rows of a plane, and looks as far as `reach` above and below each."""
    filtered = np.empty(shape, np.float32)

    def fill(rows: slice) -> None:
        first, last = max(rows.start - reach, 0), min(rows.stop + reach, shape[0])
        filtered[rows] = work(slice(first, last))[rows.start - first : rows.stop - first]

    in_bands(fill, shape)
    return filtered
