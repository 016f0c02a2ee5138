"""Tells whether another process has changed the queue lately, so that this one need not keep reading it."""

import asyncio
import secrets
import time
from collections.abc import Awaitable

from bot.storage import keys
from bot.storage.redis.connection import FAILURES, Client

_KEY = keys.key("pulse")
_PERIOD_SECONDS = 1.0
_KEPT_SECONDS = 60
_ECHO_SECONDS = 2.5
"""Work goes on for up to a period after its pulse, so the queue is read for longer than that."""


class Pulse:
    """A process that works changes one key each second, and the others read it as often."""

    def __init__(self, redis: Client) -> None:
        self._redis = redis
        self._own = secrets.token_hex(8)
        self._last: object = None
        self._felt_at = time.monotonic()
        self._sent_at = self._read_at = -_PERIOD_SECONDS
        self._sending: asyncio.Task[None] | None = None

    def note_work(self) -> None:
        if (now := time.monotonic()) - self._sent_at >= _PERIOD_SECONDS:
            self._sent_at = self._read_at = now
            # In the background, since on a cluster this key's node may be the one that is down.
            self._sending = asyncio.create_task(self._send())

    async def is_felt(self) -> bool:
        """Whether another process may have changed the queue since it was last read."""
        now = time.monotonic()
        if now - self._felt_at >= _ECHO_SECONDS and now - self._read_at >= _PERIOD_SECONDS:
            self._read_at = now
            await self._feel(self._redis.get(_KEY))
        return time.monotonic() - self._felt_at < _ECHO_SECONDS

    async def _send(self) -> None:
        """Write a pulse, and read the one that it replaces, which may be another's and as yet unread."""
        await self._feel(self._redis.set(_KEY, self._own + secrets.token_hex(4), ex=_KEPT_SECONDS, get=True))

    async def _feel(self, reading: Awaitable[object]) -> None:
        try:
            value = await reading
        except FAILURES:
            value = object()
        if value not in (self._last, None) and not str(value).startswith(self._own):
            self._last, self._felt_at = value, time.monotonic()
