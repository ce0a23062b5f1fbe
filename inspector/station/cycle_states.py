"""The states of the unit cycle, and the moves between them."""

from collections.abc import Callable
from enum import StrEnum


class State(StrEnum):
    STOPPED = "stopped"
    WAITING = "waiting for a unit"
    PREPARING = "preparing the camera"
    SHOWING = "showing a pattern"
    SETTLING = "settling"
    GRABBING = "taking a frame"
    WATCHING = "watching for a settled frame"
    JUDGING = "judging"
    STORING = "storing"
    SIGNALLING = "signalling"


# A fault anywhere in a unit goes straight to STORING, and nothing is signalled but from there.
_MOVES = {
    State.STOPPED: {State.WAITING},
    State.WAITING: {State.PREPARING},
    State.PREPARING: {State.SHOWING, State.GRABBING, State.WATCHING, State.STORING},
    State.SHOWING: {State.SETTLING, State.STORING},
    State.SETTLING: {State.GRABBING, State.STORING},
    State.GRABBING: {State.SHOWING, State.GRABBING, State.JUDGING, State.STORING},
    State.WATCHING: {State.WATCHING, State.JUDGING, State.STORING},
    State.JUDGING: {State.STORING},
    State.STORING: {State.SIGNALLING},
    State.SIGNALLING: {State.WAITING},
}

# Called on the line's thread with each new state, and the level that it concerns.
StateListener = Callable[[State, str | None], None]


class StateMachine:
    def __init__(self, listener: StateListener | None) -> None:
        self.state = State.STOPPED
        self._listener = listener

    def enter(self, state: State, level: str | None = None) -> None:
        if state is not State.STOPPED and state not in _MOVES[self.state]:
            raise RuntimeError(f"The cycle cannot go from {self.state} to {state}.")
        self.state = state
        if self._listener:
            self._listener(state, level)
