"""A nest with a live camera over it, and ways to run a line in a test."""

import socket
import sqlite3
from contextlib import closing, contextmanager
from itertools import islice
from queue import SimpleQueue
from threading import Event, Thread

from inspector.devices.camera import Camera
from inspector.devices.operator import Operator
from inspector.domain.rig import Rig
from inspector.domain.shots import Shot
from inspector.station.equipment import Equipment

PATIENCE = 120


class Nest(Camera):
    """Sees whichever level the panel was last told to show, not the one that is asked for."""

    name, is_live = "nest", True

    def __init__(self, simulated):
        self.events = []
        self.load(simulated)

    def load(self, simulated):
        self.frames = {shot.level: shot.pixels for shot in simulated.unit.shots}
        self.shown = "white"

    def show(self, level, number):
        self.events.append(("show", level, number))
        self.shown = level

    def arm(self):
        self.events.append(("arm",))

    def grab(self, level, seconds, guard):
        self.events.append(("grab", level))
        return Shot("", self.frames[self.shown], level)


def scripted(*answers):
    """An operator who gives these answers and then leaves."""
    left = iter(answers)
    operator = Operator(lambda question: question and operator.answer(next(left, None)))
    return operator


def results(station, product, camera, count=None, operator=None, listener=None, **rig):
    equipment = Equipment(Rig().changed(**rig), camera, operator or scripted())
    with closing(station.cycle(product, equipment, Event(), listener)) as line:
        return [result for result, _ in islice(line, count)]


@contextmanager
def running(station, product, camera, **rig):
    """The line on a thread, once it waits for a unit. Gives a function for the next result."""
    equipment = Equipment(Rig().changed(**rig), camera, scripted())
    stop, waiting, done = Event(), Event(), SimpleQueue()

    def run():
        for result, _ in station.cycle(product, equipment, stop, lambda *_: waiting.set()):
            done.put(result)

    thread = Thread(target=run)
    thread.start()
    try:
        assert waiting.wait(PATIENCE)
        yield lambda: done.get(timeout=PATIENCE)
    finally:
        stop.set()
        thread.join()
        camera.close()
    assert done.empty()


def free_port():
    """Left in TIME_WAIT, in which a server may bind it but the system hands it to nobody."""
    with (
        socket.create_server(("127.0.0.1", 0)) as probe,
        socket.create_connection(probe.getsockname()),
    ):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def sql(workspace, statement):
    with closing(sqlite3.connect(workspace / "workspace.sqlite")) as database, database:
        return database.execute(statement).fetchall()


def records(station):
    return sql(station.workspace.folder, "SELECT serial, verdict FROM inspections ORDER BY id")
