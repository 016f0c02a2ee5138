"""One loopback address in front of several servers, as a managed Redis or a proxy has."""

import asyncio
from contextlib import suppress


class Forwarder:
    """New connections go to `port`. Those that are open stay where they are."""

    def __init__(self, port):
        self.port = port
        self.sent = self.received = 0
        """The clients' bytes."""
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.own_port = self._server.sockets[0].getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.own_port}"
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    async def _link(self, reader, writer):
        self._links.add(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
            await asyncio.gather(
                self._copy(reader, far_writer, outward=True), self._copy(far_reader, writer, outward=False)
            )
        writer.close()

    async def _copy(self, reader, writer, *, outward):
        try:
            while data := await reader.read(2**16):
                if outward:
                    self.sent += len(data)
                else:
                    self.received += len(data)
                writer.write(data)
        finally:
            writer.close()
