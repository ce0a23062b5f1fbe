"""The person at the station, who can start units and show patterns."""

import math
import os
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

from inspector.devices.line_control import Request, Starter
from inspector.devices.waiting import Guard, wait_until
from inspector.domain.errors import StoppedError


class Operator(Starter):
    """`put_question` is called on the line's thread, and with "" once the question is over."""

    def __init__(self, put_question: Callable[[str], None]) -> None:
        self._put_question = put_question
        self._answers: SimpleQueue[str | None] = SimpleQueue()

    def answer(self, text: str | None) -> None:
        """From any thread. None says that there will be no more answers."""
        self._answers.put(text)

    def next_request(self, guard: Guard) -> Request:
        return Request(self._ask("Load a unit, then scan or type its serial.", guard) or None)

    def show(self, level: str, number: int, guard: Guard) -> None:
        self._ask(f"Show {level} on the panel, then press Enter.", guard)

    def _ask(self, question: str, guard: Guard) -> str:
        answers = self._answers = SimpleQueue()  # A key pressed early answers nothing.
        self._put_question(question)
        try:
            wait_until(answers.qsize, math.inf, guard)
        finally:
            self._put_question("")
        if (answer := answers.get()) is None:
            raise StoppedError("the operator's input has ended")
        return answer.strip()


def _drop_typed_ahead() -> None:
    """The next unit's serial, scanned early, must not start the one that is still in the nest."""
    if not os.isatty(0):
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(0, termios.TCIFLUSH)


class TerminalOperator(Operator):
    def __init__(self) -> None:
        super().__init__(self._print)
        self._is_reading = False

    def _print(self, question: str) -> None:
        if question:
            _drop_typed_ahead()
            print(question, file=sys.stderr, flush=True)
            if not self._is_reading:  # An abandoned question leaves its reader waiting.
                self._is_reading = True
                Thread(target=self._read_line, name="terminal", daemon=True).start()

    def _read_line(self) -> None:
        # Unbuffered, since Python cannot exit while a thread holds sys.stdin's lock.
        with open(0, "rb", buffering=0, closefd=False) as keyboard:
            line = keyboard.readline()
        self._is_reading = False
        self.answer(line.decode("utf-8-sig", errors="backslashreplace") if line else None)
