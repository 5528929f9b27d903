"""Carries connections to the guest's system bus over one serial port.

The app runs on the host, since emulation would make it twenty times slower. Run as a program,
this is the guest's end.
"""

import asyncio
import os
import sys
from contextlib import suppress
from itertools import count
from struct import Struct

HEADER = Struct("<II")
"""The connection's number and the size of its data. No data means that it has closed."""
SYSTEM_BUS = "/run/dbus/system_bus_socket"


class Bridge:
    def __init__(self, reader, writer):
        self._reader, self._writer = reader, writer
        self._connections = {}
        self._numbers = count(1)

    async def accept(self, reader, writer):
        """On the host: carry a new connection."""
        await self._carry(next(self._numbers), reader, writer)

    async def run(self, dial=None):
        """Deliver what the other end sends. `dial` opens a connection that it has accepted."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                number, size = HEADER.unpack(await self._reader.readexactly(HEADER.size))
                data = await self._reader.readexactly(size)
                if number not in self._connections:
                    reader, self._connections[number] = await dial()
                    tasks.create_task(self._carry(number, reader, self._connections[number]))
                connection = self._connections[number]
                if not data:
                    connection.close()
                elif not connection.is_closing():
                    connection.write(data)

    async def _carry(self, number, reader, writer):
        self._connections[number] = writer
        with suppress(ConnectionError):
            while data := await reader.read(16384):
                self._writer.write(HEADER.pack(number, len(data)) + data)
        self._writer.write(HEADER.pack(number, 0))
        writer.close()


async def serve_the_bus(port, user):
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    line = open(port, "r+b", buffering=0)  # noqa: PTH123, SIM115
    os.setuid(int(user))  # A client tells the bus who it is, and the bus checks.
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), line)
    writer, _ = await loop.connect_write_pipe(asyncio.Protocol, line)
    await Bridge(reader, writer).run(lambda: asyncio.open_unix_connection(SYSTEM_BUS))


if __name__ == "__main__":
    asyncio.run(serve_the_bus(*sys.argv[1:]))
