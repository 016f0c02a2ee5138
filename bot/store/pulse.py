"""Tells whether any process has changed the queue lately, so that an idle one need not keep reading it."""

import asyncio
import secrets
import time
from contextlib import suppress

from bot.database.connection import FAILURES, Client
from bot.store import keys

_KEY = keys.key("pulse")
_PERIOD_SECONDS = 1.0
_KEPT_SECONDS = 60
_ECHO_SECONDS = 2.5
"""Work goes on for up to a period after its pulse, so the queue is read for longer than that."""


class Pulse:
    """A process that works changes one key each second, and an idle one reads it as often."""

    def __init__(self, redis: Client) -> None:
        self._redis = redis
        self._last: object = None
        self._worked_at = time.monotonic()
        self._sent_at = self._read_at = -_PERIOD_SECONDS
        self._sending: asyncio.Task[None] | None = None

    def note_work(self) -> None:
        self._worked_at = now = time.monotonic()
        if now - self._sent_at >= _PERIOD_SECONDS:
            self._sent_at = now
            # In the background, since on a cluster this key's node may be the one that is down.
            self._sending = asyncio.create_task(self._send())

    async def is_felt(self) -> bool:
        """Whether the queue may have changed since it was last read."""
        now = time.monotonic()
        if now - self._worked_at >= _ECHO_SECONDS and now - self._read_at >= _PERIOD_SECONDS:
            self._read_at, last, self._last = now, self._last, object()
            with suppress(*FAILURES):
                self._last = await self._redis.get(_KEY)
            if self._last not in (last, None):
                self._worked_at = time.monotonic()
        return time.monotonic() - self._worked_at < _ECHO_SECONDS

    async def _send(self) -> None:
        self._last = token = secrets.token_hex(8)
        with suppress(*FAILURES):
            await self._redis.set(_KEY, token, ex=_KEPT_SECONDS)
