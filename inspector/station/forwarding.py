"""Sending the outbox to the plant's database, on a thread that no verdict waits for."""

import logging
import math
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from inspector.devices.waiting import Guard, unguarded
from inspector.domain.errors import InspectorError, StoppedError
from inspector.domain.rig import Rig
from inspector.workspace.outbox import Outbox, OutboxState, for_the_plant
from inspector.workspace.rig_file import read_rig
from inspector.workspace.workspace import Workspace

REST_S = 2
CLOSING_S = 1  # For the last units. What is not sent by then waits for the next start.


def station_name(rig: Rig) -> str:
    return rig.station_name or socket.gethostname()


def outbox_state(workspace: Workspace) -> OutboxState:
    return _outbox(workspace).state() if workspace.exists else OutboxState()


def _outbox(workspace: Workspace) -> Outbox:
    return workspace.database.history.outbox


def forward(workspace: Workspace, *, everything: bool = False, guard: Guard = unguarded) -> int:
    """Send what waits, or the whole history again. Returns the number of units sent."""
    rig = read_rig(workspace.folder)
    if not rig.plant:
        raise InspectorError("Forwarding is off: name the database with `inspector setup --plant`.")
    outbox = _outbox(workspace)
    if everything:
        outbox.add_all()
    try:
        sent = _send(outbox, rig.plant, station_name(rig), guard)
    except InspectorError as error:
        outbox.note_fault(str(error))
        raise
    outbox.note_fault("")
    return sent


def _send(outbox: Outbox, address: str, station: str, guard: Guard) -> int:
    """A unit leaves the outbox only once the server has committed it."""
    from inspector.workspace import plant_link, plant_table  # Only a plant needs psycopg.

    total, last_id, refusals = 0, 0, []
    with plant_link.connected(address, guard) as plant:
        if not plant_table.has_table(plant):
            plant_table.make_table(plant)
        plant_table.check_rights(plant)
        while batch := outbox.batch(after=last_id):
            sent, last_id = [], batch[-1].id
            try:
                for waiting in batch:
                    unit = for_the_plant(waiting) | {"station": station}
                    if refusal := plant_table.store_unit(plant, unit):
                        refusals.append(refusal)
                    else:
                        sent.append(waiting)
            finally:
                outbox.remove(sent)
            total += len(sent)
    if refusals:
        raise InspectorError(refusals[0])
    return total


@contextmanager
def forwarding(workspace: Workspace) -> Iterator[None]:
    """Forwards in the background, whenever the station's settings name a database."""
    sender = _Sender(workspace)
    sender.start()
    try:
        yield
    finally:
        sender.end()


class _Sender(Thread):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(name="forwarding", daemon=True)
        self._workspace = workspace
        self._closing, self._deadline = Event(), math.inf
        self._reached: str | None = None  # The address, while all is well with it
        self._logged = ""

    def end(self) -> None:
        self._deadline = time.monotonic() + CLOSING_S
        self._closing.set()
        self.join()

    def run(self) -> None:
        with suppress(StoppedError):
            self._attempt()
            while not self._closing.wait(REST_S):
                self._attempt()
            if not self._logged:  # A server that is down is not worth the wait.
                self._attempt()

    def _guard(self) -> None:
        if time.monotonic() > self._deadline:
            raise StoppedError

    def _attempt(self) -> None:
        workspace = self._workspace
        try:
            address = read_rig(workspace.folder).plant
            if address and (address != self._reached or _outbox(workspace).batch(after=0)):
                forward(workspace, guard=self._guard)
            self._reached, self._logged = address, ""
        except StoppedError:
            raise
        except Exception as error:  # Whatever it is, the next attempt may do better.
            if str(error) != self._logged:
                logging.getLogger(__name__).warning("Results wait in the outbox: %s", error)
            self._reached, self._logged = None, str(error)
