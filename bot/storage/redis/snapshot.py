"""All keys with a prefix as they were at one moment, read from a server or a cluster that is in use.

A scan alone would mix moments. So each server reports the keys that change meanwhile, and those are read
again, until a round ends with no report. At that moment every key is as it was last read.
"""

import asyncio
import itertools
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from time import monotonic
from typing import Any

from redis.asyncio import Connection
from redis.exceptions import ResponseError

from bot.errors import StartupError
from bot.storage.redis import pieces
from bot.storage.redis.clients import own_connection
from bot.storage.redis.connection import FAILURES, Client
from bot.storage.redis.pieces import Command, Piece

_BATCH = 200
_REPLY_SECONDS = 30
_ROUNDS_TO_A_HOLD = 4
_HOLD_MILLISECONDS = 1000
"""A server ends a hold by itself after so long, which is well within the bot's patience."""
_CATCH_UP_SECONDS = 60


async def snapshot(redis: Client, prefix: str) -> AsyncGenerator[Piece, None]:
    """Yield every key in pieces. A key can come several times, and the last one counts."""
    async with AsyncExitStack() as stack:
        nodes = [await stack.enter_async_context(_watching(one, prefix)) for one in redis.primary_urls()]
        for node in nodes:
            async for keys in node.scan(prefix):
                async for piece in node.read(keys):
                    yield piece
                await _hear(nodes)  # a server drops a listener that falls far behind
        deadline = monotonic() + _CATCH_UP_SECONDS
        for number in itertools.count(1):
            async with nullcontext() if number % _ROUNDS_TO_A_HOLD else _writes_held(nodes):
                await _hear(nodes)
                for node in nodes:
                    async for piece in node.read_changed():
                        yield piece
                await _hear(nodes)
            if not any(node.changed for node in nodes):
                return
            if monotonic() > deadline:
                raise StartupError(
                    "The data changes too fast to be copied: allow CLIENT PAUSE in Redis, or stop the bot"
                )


class _Node:
    def __init__(self, reader: Connection, listener: Connection) -> None:
        self.reader = reader
        self._listener = listener
        self.changed: set[bytes] = set()

    async def hear(self) -> None:
        """Note all that has changed by now. A report can follow the first reply, but not the second."""
        for _ in range(2):
            await self._listener.send_command("PING")
            while (message := await _reply(self._listener))[0] != b"pong":
                if message[2] is None:
                    raise StartupError("Redis was emptied while it was being read")
                self.changed.update(message[2])

    async def scan(self, prefix: str) -> AsyncIterator[list[bytes]]:
        cursor = None
        while cursor != pieces.START:
            cursor, keys = await _call(
                self.reader, "SCAN", cursor or 0, "MATCH", f"{prefix}*", "COUNT", _BATCH
            )
            yield list(set(keys))

    async def read_changed(self) -> AsyncIterator[Piece]:
        while self.changed:
            async for piece in self.read([self.changed.pop() for _ in range(min(len(self.changed), _BATCH))]):
                yield piece

    async def read(self, keys: list[bytes]) -> AsyncIterator[Piece]:
        heads = await self._ask([(name, key) for key in keys for name in ("TYPE", "PEXPIRETIME")])
        unread = []
        for key, name, expiry in zip(keys, heads[::2], heads[1::2], strict=True):
            if (kind := name.decode()) == pieces.GONE:
                yield Piece(key, kind, [])
            elif kind in pieces.TYPES:
                unread.append((key, kind, pieces.START, expiry if expiry > 0 else None))
            else:
                raise StartupError(f"{key.decode(errors='replace')} is of type {kind}, which can't be copied")
        while unread:
            asked, unread = unread, []
            replies = await self._ask([pieces.read_command(*one[:3]) for one in asked])
            for (key, kind, cursor, expiry), reply in zip(asked, replies, strict=True):
                items, following = ([], None) if reply is None else pieces.parse(kind, cursor, reply)
                yield Piece(key, kind, items, cursor == pieces.START, None if following else expiry)
                if following:
                    unread.append((key, kind, following, expiry))

    async def _ask(self, commands: Sequence[Command]) -> list[Any]:
        """Send commands together. None is the reply for a key that changed its type, and is read again."""
        await self.reader.send_packed_command(self.reader.pack_commands(commands))
        replies = []
        async with asyncio.timeout(_REPLY_SECONDS):
            for _ in commands:
                try:
                    replies.append(await self.reader.read_response())
                except ResponseError as error:
                    if "WRONGTYPE" not in str(error):
                        raise
                    replies.append(None)
        return replies


@asynccontextmanager
async def _watching(url: str, prefix: str) -> AsyncIterator[_Node]:
    """Watch a server's changes, on connections that give bytes, and fail rather than move to another."""
    reader, listener = (own_connection(url, decode=False) for _ in range(2))
    try:
        itself = await _call(listener, "CLIENT", "ID")
        await _call(listener, "CLIENT", "TRACKING", "ON", "REDIRECT", itself, "BCAST", "PREFIX", prefix)
        await _call(listener, "SUBSCRIBE", "__redis__:invalidate")
        yield _Node(reader, listener)
    finally:
        for connection in reader, listener:
            await connection.disconnect(nowait=True)


async def _hear(nodes: list[_Node]) -> None:
    for node in nodes:
        await node.hear()


@asynccontextmanager
async def _writes_held(nodes: list[_Node]) -> AsyncIterator[None]:
    """Pause all writes. That only helps a round to end with no report, so a hosted server may refuse."""
    for node in nodes:
        with suppress(ResponseError):
            await _call(node.reader, "CLIENT", "PAUSE", _HOLD_MILLISECONDS, "WRITE")
    yield
    for node in nodes:
        with suppress(*FAILURES):
            await _call(node.reader, "CLIENT", "UNPAUSE")


async def _call(connection: Connection, *words: bytes | str | int) -> Any:
    await connection.send_command(*words)
    return await _reply(connection)


async def _reply(connection: Connection) -> Any:
    async with asyncio.timeout(_REPLY_SECONDS):
        return await connection.read_response()
