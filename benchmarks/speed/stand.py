"""Onlookers' sockets, in a process of their own, so that their reading doesn't delay the players' driver.

It reads its orders as a line of JSON, and prints a line once all have their table. Given a move's number, it
waits until all have seen that move, prints another line, and leaves.
"""

import asyncio
import json
import sys

from aiohttp import ClientSession, ClientWebSocketResponse, TCPConnector


class Onlooker:
    def __init__(self, socket: ClientWebSocketResponse) -> None:
        self.socket, self.latest = socket, ""
        self.reading = asyncio.create_task(self._read())

    async def sees(self, number: int) -> None:
        while not self.latest or json.loads(self.latest)["table"]["number"] < number:
            if self.reading.done():
                raise ConnectionError(f"The bot closed an onlooker's socket with {self.socket.close_code}")
            await asyncio.sleep(0.01)

    async def _read(self) -> None:
        async for frame in self.socket:
            if frame.data.startswith('{"type":"table"'):  # a phone would parse it with a CPU of its own
                self.latest = frame.data


async def main() -> None:
    orders, crowd = json.loads(await asyncio.to_thread(sys.stdin.readline)), []
    async with ClientSession(connector=TCPConnector(limit=0)) as http:
        for init_data in orders["people"]:
            socket = await http.ws_connect(orders["url"])
            await socket.send_json({"type": "hello", "initData": init_data, "ticket": orders["ticket"]})
            crowd.append(Onlooker(socket))
        for one in crowd:
            await one.sees(0)
        print("seated", flush=True)
        number = int(await asyncio.to_thread(sys.stdin.readline))
        for one in crowd:
            await one.sees(number)
        print("seen", flush=True)
        await asyncio.gather(*(one.socket.close() for one in crowd))


if __name__ == "__main__":
    asyncio.run(main())
