"""The child's main loop: it answers requests until its parent goes or the driver fails."""

import faulthandler
import os
import signal
import sys
from contextlib import suppress
from typing import IO, Any, NoReturn

from inspector.devices.genicam.driver.faults import RefusalError, cause_of
from inspector.devices.genicam.frame_memory import FrameMemory
from inspector.devices.genicam.messages import receive, send

# The parent, if it lives, acts first and names the cause.
_GRACE_S = 2


def serve() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, answers = _private_pipes()
    device = None
    try:
        # Imported here, so that a broken installation is reported like any other failure.
        from inspector.devices.genicam.driver.device import Device

        device = Device(FrameMemory(sys.argv[1]))
        while request := receive(requests):
            _end_within(request["seconds"] + _GRACE_S)
            outcome: dict[str, Any]
            try:
                outcome = {"result": getattr(device, request["action"])(**request["of"])}
            except RefusalError as refusal:
                outcome = {"refusal": str(refusal)}
            faulthandler.cancel_dump_traceback_later()
            send(answers, number=request["number"], **outcome)
    except Exception as error:
        with suppress(OSError):
            send(answers, failure=f"failed in its driver: {cause_of(error)}")
    finally:
        _end_within(_GRACE_S)
        if device:
            device.close()
        # Finalisers would touch what is closed, which crashes, or wait on a driver's threads.
        os._exit(0)


def _private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Producers print, and the programs that they start inherit the standard streams."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)
    return pipes


def _end_within(seconds: float) -> None:
    """This timer runs without the GIL, so it ends an orphan even inside a hung driver."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=2)
