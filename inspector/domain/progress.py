"""How long work reports on itself."""

from collections.abc import Callable, Iterable, Iterator

# Called with (stage, done, total). To cancel the work, raise from it.
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """The default: report nothing."""


def track[T](items: Iterable[T], total: int, stage: str, progress: Progress) -> Iterator[T]:
    if total:
        progress(stage, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        progress(stage, done, total)
