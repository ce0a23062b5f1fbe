"""Serves a handshake's registers over Modbus TCP."""

import asyncio
import errno
import logging
import socket
import threading
from concurrent.futures import Future
from typing import cast

from pymodbus.constants import ExcCodes
from pymodbus.server import ModbusTcpServer
from pymodbus.simulator import DataType, SimData, SimDevice

from inspector.devices.plc.handshake import Handshake
from inspector.devices.plc.registers import PLC_BLOCK, STATION_BLOCK
from inspector.domain.errors import InspectorError
from inspector.domain.rig import Rig

# With no handler at all, Python prints pymodbus's warnings to the terminal.
logging.getLogger("pymodbus").addHandler(logging.NullHandler())

_FUNCTION_CODES = (3, 6, 16, 23)
_ANY_DEVICE_ID = 0
_LEAST_SILENCE_S = 60
_TURNS_TO_ACCEPT = 4  # Of the event loop
_BIND_CAUSES = {
    errno.EADDRINUSE: "another program is using that port",
    errno.EADDRNOTAVAIL: "that address is not one of this computer's",
    errno.EACCES: "this user may not open that port",
}


class RegisterServer:
    """Listens from its creation until `close`, on a thread of its own."""

    def __init__(self, handshake: Handshake, rig: Rig) -> None:
        self._handshake = handshake
        self._rig = rig
        self._address = (str(rig.plc_address), rig.plc_port)
        self._stopping: Future[None] = Future()
        listening: Future[int] = Future()
        self._thread = threading.Thread(
            target=self._run, args=(listening,), name="plc-server", daemon=True
        )
        self._thread.start()
        try:
            self.port = listening.result()
        except (OSError, RuntimeError) as error:
            self.close()
            cause = _BIND_CAUSES.get(getattr(error, "errno", 0), str(error).rstrip("."))
            raise InspectorError(
                f"Cannot listen for the PLC on {rig.plc_address} port {rig.plc_port}: {cause}."
            ) from error

    def close(self) -> None:
        self._stopping.set_result(None)
        self._thread.join()

    def _run(self, listening: Future[int]) -> None:
        # Windows's default loop has no `remove_reader`.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve(listening))

    async def _serve(self, listening: Future[int]) -> None:
        try:
            server = await self._listen()
        except Exception as error:
            listening.set_exception(error)
            return
        listener = cast(asyncio.Server, server.transport).sockets[0]
        listening.set_result(listener.getsockname()[1])
        await asyncio.wrap_future(self._stopping)
        # A connection that was only just accepted is not yet pymodbus's to close, and would leak.
        asyncio.get_running_loop().remove_reader(listener.fileno())
        for _ in range(_TURNS_TO_ACCEPT):
            await asyncio.sleep(0)
        for connection in server.active_connections.values():
            # A plain close would wait for a client that has stopped reading.
            cast(asyncio.Transport, connection.transport).abort()
        await server.shutdown()

    async def _listen(self) -> ModbusTcpServer:
        # pymodbus hides why a bind failed, and on Windows would share a port that is in use.
        family = socket.AF_INET6 if self._rig.plc_address.version == 6 else socket.AF_INET
        socket.create_server(self._address, family=family).close()
        blocks = [
            SimData(block.start, len(block), datatype=DataType.REGISTERS, readonly=readonly)
            for block, readonly in ((PLC_BLOCK, False), (STATION_BLOCK, True))
        ]
        server = ModbusTcpServer(
            SimDevice(_ANY_DEVICE_ID, blocks, action=self._access),
            address=self._address,
            # Each power cut of the PLC leaves a dead connection, and their number is limited.
            max_silence=max(_LEAST_SILENCE_S, 2 * self._rig.plc_timeout_s),
        )
        await server.serve_forever(background=True)
        return server

    async def _access(
        self,
        function_code: int,
        first_address: int,
        address: int,
        count: int,
        registers: list[int],
        values: list[int] | list[bool] | None,
    ) -> ExcCodes | None:
        """pymodbus calls this once it has checked the addresses, then answers from `registers`."""
        if function_code not in _FUNCTION_CODES:
            return ExcCodes.ILLEGAL_FUNCTION
        if values:
            self._handshake.write(address, values)
        else:
            start = address - first_address
            registers[start : start + count] = self._handshake.read(address, count)
        return None
