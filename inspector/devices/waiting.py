"""Waiting on a device, without ever waiting past the point where the unit is lost."""

import time
from collections.abc import Callable

# Called all through a wait. It raises once there is no reason to go on.
Guard = Callable[[], None]

_POLL_S = 0.002


def unguarded() -> None:
    """The guard that never objects."""


def wait_until(condition: Callable[[], object], seconds: float, guard: Guard) -> bool:
    """False if the time ran out."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() >= deadline:
            return False
        guard()
        time.sleep(_POLL_S)
    return True


def pause(seconds: float, guard: Guard) -> None:
    wait_until(lambda: False, seconds, guard)
