"""All keys with a prefix as they were at one moment, read from a server or a cluster that is in use.

A scan alone would mix moments. So each server reports the keys that change meanwhile, and those are read
again, until a round ends with no report. At that moment every key is as it was last read.

Where a server makes no such reports, everything is read again until two readings in a row agree. Each key
then had its value both before and after the moment between them. That takes a stopped or an idle bot.
"""

import asyncio
import hashlib
import itertools
from collections.abc import AsyncGenerator, AsyncIterator, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from time import monotonic, time
from typing import Any, NamedTuple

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
_READINGS = 10
_LULL_SECONDS = 3.0


async def snapshot(
    redis: Client, prefix: str, heartbeats: Collection[bytes] = ()
) -> AsyncGenerator[Piece, None]:
    """Yield every key in pieces. A key can come several times, and the last one counts.

    `heartbeats` are keys that may be of another moment than the rest.
    """
    async with AsyncExitStack() as stack:
        nodes = [await stack.enter_async_context(_node(url)) for url in redis.primary_urls()]
        try:
            for node in nodes:
                await node.watch(prefix)
            copy = _by_reports(nodes, prefix)
        except ResponseError:  # as from Redis Cloud, an ACL, or a server whose memory is full
            copy = _by_comparing(nodes, prefix, heartbeats)
        async for piece in copy:
            yield piece


async def try_reports(url: str, prefix: str) -> None:
    """Raise `ResponseError` unless this server can be copied while it is busy."""
    async with _node(url) as node:
        await node.watch(prefix)


async def _by_reports(nodes: list["_Node"], prefix: str) -> AsyncIterator[Piece]:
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


async def _by_comparing(
    nodes: list["_Node"], prefix: str, heartbeats: Collection[bytes]
) -> AsyncIterator[Piece]:
    copied: dict[bytes, _Print] = {}
    for number in range(_READINGS):
        await asyncio.sleep(_LULL_SECONDS if number > 1 else 0)
        before, copied, is_same = copied, {}, number > 0
        for node in nodes:
            async for keys in node.scan(prefix):
                unread = [key for key in keys if key not in copied]  # a scan may name a key twice
                async for piece in node.read([key for key in unread if key in before]):
                    _imprint(copied, piece)
                changed = [key for key in unread if key not in before or before[key] != copied[key]]
                async for piece in node.read(changed):
                    _imprint(copied, piece)
                    is_same &= piece.key in heartbeats
                    yield piece
        for key in before.keys() - copied.keys():
            # Keys go on expiring with the bot stopped, and would do so in the copy too.
            is_same &= key in heartbeats or before[key].has_expired
            yield Piece(key, pieces.GONE, [])
        if is_same:
            return
    raise StartupError(
        "The data keeps changing, and this Redis can't report its changes (CLIENT TRACKING with REDIRECT), "
        "so no backup was made: stop the bot for the backup, or make it when no one is playing"
    )


class _Print(NamedTuple):
    """Enough of a key to tell whether it has changed."""

    digest: bytes
    expires_at: int | None

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= time() * 1000


def _imprint(prints: dict[bytes, _Print], piece: Piece) -> None:
    so_far = b"" if piece.is_first else prints[piece.key].digest
    digest = hashlib.sha256(so_far + repr((piece.type, piece.items)).encode()).digest()
    prints[piece.key] = _Print(digest, piece.expires_at)


class _Node:
    def __init__(self, reader: Connection, listener: Connection) -> None:
        self.reader = reader
        self._listener = listener
        self.changed: set[bytes] = set()

    async def watch(self, prefix: str) -> None:
        itself = await _call(self._listener, "CLIENT", "ID")
        await _call(self._listener, "CLIENT", "TRACKING", "ON", "REDIRECT", itself, "BCAST", "PREFIX", prefix)
        await _call(self._listener, "SUBSCRIBE", "__redis__:invalidate")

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
async def _node(url: str) -> AsyncIterator[_Node]:
    """A server, on connections that give bytes, and fail rather than move to another."""
    reader, listener = (own_connection(url, decode=False) for _ in range(2))
    try:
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
