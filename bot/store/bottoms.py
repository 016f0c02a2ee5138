"""What is at the bottom of each private chat, so that a table can tell when it is out of sight."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.database.connection import FAILURES, Client
from bot.match.terms import DAY
from bot.store import keys

_KEPT_SECONDS = 14 * DAY
_PATIENCE_SECONDS = 0.5
"""On a cluster, the key may be on a node that hangs while the match's own is well."""

_NOTE = f"""
if tonumber(ARGV[1]) > (tonumber(redis.call('HGET', KEYS[1], 'message')) or 0) then
    redis.call('HSET', KEYS[1], 'message', ARGV[1])
end
if ARGV[2] ~= '' then redis.call('HSET', KEYS[1], 'table', ARGV[2]) end
redis.call('EXPIRE', KEYS[1], {_KEPT_SECONDS})
"""


@dataclass(frozen=True, slots=True)
class Bottom:
    message: int = 0
    """The id of the newest message, whoever wrote it."""
    table: str = ""
    """The match whose table was sent last."""
    is_wanted: bool = False
    """Another match waits for the turn at that table to end."""


class Bottoms:
    """All here is a convenience, so play goes on without it while its key can't be reached."""

    def __init__(self, redis: Client, digest: Callable[[int], str]) -> None:
        self._redis = redis
        self._digest = digest
        self._note = redis.register_script(_NOTE)

    async def read(self, chat: int) -> Bottom:
        with suppress(ValueError, *FAILURES):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                message, table, wanted = await self._redis.hmget(
                    self._key(chat), ["message", "table", "wanted"]
                )
                return Bottom(int(message or 0), str(table or ""), wanted == "1")
        return Bottom()

    async def note(self, chat: int, message: int, table: str = "") -> None:
        with suppress(*FAILURES):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._note([self._key(chat)], [message, table])

    async def want(self, chat: int, is_wanted: bool) -> None:
        with suppress(*FAILURES):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._redis.hset(self._key(chat), "wanted", int(is_wanted))

    async def forget_table(self, chat: int) -> None:
        """It would tie the player to a match that no longer names them."""
        with suppress(*FAILURES):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._redis.hdel(self._key(chat), "table")

    def _key(self, chat: int) -> str:
        return keys.key(f"bottom:{self._digest(chat)}")
