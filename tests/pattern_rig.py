"""A driver board on a loopback port, which knows only docs/pattern-protocol.md."""

import select
import socket
import threading
from contextlib import suppress
from urllib.parse import unquote

_POLL_S = 0.01


class PatternRig:
    """`on_show(level, number)` runs on the rig's thread. If it returns a str, that is a FAIL.

    `reply(sequence)`, where set, gives the bytes to send in place of the DONE.
    """

    def __init__(self, on_show=None):
        self.on_show = on_show
        self.reply = None
        self.lines = []  # As received
        self.connections = 0
        self._ignoring = False
        self._connection = None
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="pattern-rig", daemon=True)

    def __enter__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._leaving.set()
        self._thread.join()
        self._listener.close()

    def ignore_next(self):
        """The next request is neither shown nor answered."""
        self._ignoring = True

    def send(self, data):
        self._connection.sendall(data)

    def hang_up(self):
        self._connection.shutdown(socket.SHUT_RDWR)

    def _serve(self):
        while self._readable(self._listener):
            self._connection, _ = self._listener.accept()
            self.connections += 1
            with self._connection, suppress(ConnectionError):
                self._converse()

    def _converse(self):
        unfinished = b""
        while self._readable(self._connection) and (data := self._connection.recv(4096)):
            *lines, unfinished = (unfinished + data).split(b"\n")
            for line in lines:
                self._answer(line.decode("ascii"))

    def _answer(self, line):
        self.lines.append(line)
        if self._ignoring:
            self._ignoring = False
            return
        command, sequence, number, level = line.split(" ")
        assert command == "SHOW"
        failure = self.on_show(unquote(level), int(number)) if self.on_show else None
        if isinstance(failure, str):
            self.send(f"FAIL {sequence} {failure}\n".encode())
        else:
            self.send(self.reply(int(sequence)) if self.reply else f"DONE {sequence}\n".encode())

    def _readable(self, endpoint):
        while not self._leaving.is_set():
            if select.select([endpoint], [], [], _POLL_S)[0]:
                return True
        return False
