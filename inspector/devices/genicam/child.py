"""The parent's hold on one child process."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, cast

from inspector.devices.genicam.frame_memory import FrameMemory
from inspector.devices.genicam.messages import receive, send
from inspector.devices.waiting import Guard, unguarded
from inspector.domain.errors import InspectorError

DRIVER = "inspector.devices.genicam.driver"

_GUARD_EVERY_S = 0.005
_EXIT_S = 1.5
_NO_WINDOW_OR_CTRL_C = 0
if sys.platform == "win32":
    _NO_WINDOW_OR_CTRL_C = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP


class ChildError(InspectorError):
    """Unlike a guard's objection, this comes from the child."""


class LostError(ChildError):
    """The child is of no more use, and the camera must be opened anew."""


class HungError(LostError):
    """The child missed a deadline and was killed."""


class Child:
    """Answers one request at a time. `name` is the subject of its error messages."""

    def __init__(self, name: str, module: str) -> None:
        self._name = name
        self.memory = FrameMemory()
        search_path = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, self.memory.key],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
                pass_fds=self.memory.descriptors,
                start_new_session=True,
                creationflags=_NO_WINDOW_OR_CTRL_C,
            )
        except OSError as error:
            self.memory.close()
            raise LostError(f"{name} could not start its process: {error.strerror}.") from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        self._number = 0
        self._deadline = self._seconds = 0.0
        self._is_answered = True
        # Only a thread can wait on a pipe with a deadline on every system.
        self._listener = Thread(
            target=_listen, args=(self._process.stdout, self._answers), name=name, daemon=True
        )
        self._listener.start()

    @property
    def process_id(self) -> int | None:
        return self._process.pid if self._process.poll() is None else None

    @property
    def is_dismissed(self) -> bool:
        return self._requests.closed

    def ask(self, action: str, seconds: float, guard: Guard = unguarded, **arguments: Any) -> Any:
        self.request(action, seconds, guard, **arguments)
        return self.result(guard)

    def request(self, action: str, seconds: float, guard: Guard, **arguments: Any) -> None:
        if not self._is_answered:
            self._discard_late_answer(guard)
        self._number += 1
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        # A dead child shows as the end of its answers.
        with suppress(OSError):
            send(self._requests, number=self._number, action=action, seconds=seconds, of=arguments)
        self._is_answered = False

    def result(self, guard: Guard) -> Any:
        answer = self._answer(guard)
        if "refusal" in answer:
            raise ChildError(f"{self._name} {answer['refusal']}.")
        return answer["result"]

    def dismiss(self) -> None:
        """Let it release the camera and end, without waiting for that."""
        with suppress(OSError):
            self._requests.close()

    def close(self) -> None:
        self.dismiss()
        self._await_exit()
        # A helper that the driver started could be holding the pipe open.
        self._listener.join(_EXIT_S)
        self.memory.close()

    def _discard_late_answer(self, guard: Guard) -> None:
        """To a request that a guard cut short."""
        try:
            self._answer(guard)
        except HungError as error:
            raise LostError(str(error)) from error  # It was not this request that hung

    def _answer(self, guard: Guard) -> dict[str, Any]:
        while True:
            # Read before the queue, so that a pause of this process is not taken for a hang.
            is_overdue = time.monotonic() > self._deadline
            try:
                answer = self._answers.get(timeout=_GUARD_EVERY_S)
            except Empty:
                if is_overdue:
                    self._process.kill()
                    raise HungError(
                        f"{self._name} hung for {self._seconds:.3g} s, so its process was ended."
                    ) from None
                guard()
                continue
            if answer is None:
                self._await_exit()
                raise LostError(f"{self._name} crashed: its process {self._ending()}.")
            if "failure" in answer:
                raise LostError(f"{self._name} {answer['failure']}.")
            if answer["number"] == self._number:
                self._is_answered = True
                return answer

    def _await_exit(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_S)
        self._process.kill()
        # A process stuck inside a kernel driver outlasts even this.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_S)

    def _ending(self) -> str:
        code = self._process.returncode or 0
        if code < 0:
            return f"got signal {-code} ({signal.strsignal(-code)})"
        return f"ended with code {code if code < 256 else hex(code)}"


def _listen(pipe: IO[bytes], answers: SimpleQueue[dict[str, Any] | None]) -> None:
    with pipe, suppress(OSError, ValueError):
        while answer := receive(pipe):
            answers.put(answer)
    answers.put(None)
