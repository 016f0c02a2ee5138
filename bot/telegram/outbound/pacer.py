"""Decides when each message may go: in order within a chat, under Telegram's limits, the urgent first."""

import asyncio
import itertools
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeVar

from bot.storage.redis.connection import FAILURES
from bot.telegram.api import Flooded
from bot.telegram.outbound.allowance import PER_MINUTE_IN_GROUP, PER_SECOND_IN_ALL, Allowance, Permit, Spend

log = logging.getLogger(__name__)

T = TypeVar("T")
Chat = int | str
"""A chat's id, or an inline message's."""
IsStale = Callable[[], Awaitable[bool]]

LONGEST_FLOOD_SECONDS = 600
"""The longest `retry_after` that a reply waits out. Stored work is put off instead, for any time."""
_ASK_AGAIN_SECONDS = 0.04
_LONGEST_SLEEP_SECONDS = 1.0
_REDIS_SECONDS = 0.8
_WITHOUT_REDIS_SECONDS = 5
_UNCOUNTED_PER_SECOND = PER_SECOND_IN_ALL // 3
_UNCOUNTED_SECONDS = 2.5
"""For so long after a call is let through without Redis, it may still take some of the limit for all."""


class Priority(IntEnum):
    URGENT = 0
    """What a player needs for their next move."""
    ANNOUNCEMENT = 1
    REPLY = 2
    BULK = 3


# The less urgent stop short of the limit, which leaves room for the urgent calls of other replicas too.
_SHARES = {
    Priority.URGENT: PER_SECOND_IN_ALL,
    Priority.ANNOUNCEMENT: PER_SECOND_IN_ALL - 2,
    Priority.REPLY: PER_SECOND_IN_ALL - 4,
    Priority.BULK: PER_SECOND_IN_ALL // 3,
}


class Superseded(Exception):
    """A redraw went out of date while it waited, and was not sent."""


@dataclass(eq=False)
class _ChatQueue:
    """The calls that wait for one chat."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    priorities: list[Priority] = field(default_factory=list)

    @property
    def priority(self) -> Priority:
        """That of its most urgent call. Order is kept, so that one hurries whatever is ahead of it."""
        return min(self.priorities, default=Priority.BULK)


class Pacer:
    def __init__(
        self,
        wall: Callable[[], float] = time.time,
        allowance: Allowance | None = None,
        digest: Callable[[Chat], str] = str,
    ) -> None:
        """With no allowance, it only keeps each chat's order and obeys `retry_after`."""
        self._wall = wall
        self._allowance = allowance
        self._digest = digest
        self._lines: dict[Chat, _ChatQueue] = {}
        self._closed: dict[Chat, tuple[float, float]] = {}
        self._asking: dict[asyncio.Future[Permit | None], tuple[_ChatQueue, int, Spend]] = {}
        self._arrivals = itertools.count()
        self._asker: asyncio.Task[None] | None = None
        self._redis_is_back_at = 0.0
        self._uncounted_until = 0.0

    async def make(
        self,
        chat: Chat,
        call: Callable[[], Awaitable[T]],
        priority: Priority,
        *,
        is_free: bool = False,
        is_stale: IsStale | None = None,
    ) -> T:
        """Make a call in its turn. A free one spends no allowance. Raises `Flooded` or `Superseded`."""
        self._check_open(chat, priority)
        line = self._lines.setdefault(chat, _ChatQueue())
        queued = bool(line.priorities)
        line.priorities.append(priority)
        try:
            async with line.lock:
                while True:
                    try:
                        spent = await self._wait(chat, line, priority, is_free, is_stale, queued)
                        return await self._call(chat, call, spent)
                    except Flooded:
                        self._check_open(chat, priority)
                        queued = True
        finally:
            line.priorities.remove(priority)
            if not line.priorities:
                del self._lines[chat]

    def closed_for(self, chat: Chat) -> float:
        """The seconds for which, as this process knows, Telegram has told the bot to leave a chat alone."""
        since, seconds = self._closed.get(chat, (0, 0))
        passed = self._wall() - since
        return max(seconds - passed, 0) if passed >= 0 else 0

    async def ask_closed_for(self, chat: Chat) -> float:
        """The same, as any replica knows."""
        if self._allowance and not self.closed_for(chat):
            self._close(chat, await self._with_redis(self._allowance.closed_for, self._named(chat)) or 0)
        return self.closed_for(chat)

    def _check_open(self, chat: Chat, priority: Priority) -> None:
        """Raise `Flooded` if the chat is closed. Nothing stored would repeat a reply, so that one waits."""
        if (left := self.closed_for(chat)) > (LONGEST_FLOOD_SECONDS if priority is Priority.REPLY else 0):
            raise Flooded("flood control", left)

    async def _wait(
        self,
        chat: Chat,
        line: _ChatQueue,
        priority: Priority,
        is_free: bool,
        is_stale: IsStale | None,
        late: bool,
    ) -> Spend | None:
        """Wait until a call may go. Returns what the allowance was spent on, if it was."""
        while True:
            if late and is_stale and await is_stale():
                raise Superseded
            self._check_open(chat, priority)
            if not (wait := self.closed_for(chat)):
                if is_free or self._allowance is None:
                    return None
                permit = await self._ask(line, call := self._named(chat))
                if permit is None:  # Redis is away, so keep to the pace that a chat can always take
                    await asyncio.sleep(60 / PER_MINUTE_IN_GROUP if call.in_group else 1)
                    return None
                if not permit.lacking:
                    return call
                if permit.lacking == "closed":
                    self._close(chat, permit.seconds)
                    continue
                wait = permit.seconds
            await asyncio.sleep(min(wait, _LONGEST_SLEEP_SECONDS))
            late = True

    async def _call(self, chat: Chat, call: Callable[[], Awaitable[T]], spent: Spend | None) -> T:
        retry_after = 0.0
        try:
            return await call()
        except Flooded as flood:
            self._close(chat, retry_after := flood.seconds or 1)
            raise
        finally:
            if self._allowance and spent:
                await self._with_redis(self._allowance.count, spent, retry_after)

    async def _ask(self, line: _ChatQueue, call: Spend) -> Permit | None:
        permit: asyncio.Future[Permit | None] = asyncio.get_running_loop().create_future()
        self._asking[permit] = line, next(self._arrivals), call
        if self._asker is None or self._asker.done():
            self._asker = asyncio.create_task(self._ask_in_turn())
        try:
            return await permit
        finally:
            self._asking.pop(permit, None)

    async def _ask_in_turn(self) -> None:
        """Get permits, the most urgent first, so that a thousand waiting calls cost Redis as much as one."""
        while self._allowance and self._asking:
            first = min(self._asking, key=lambda one: (self._asking[one][0].priority, self._asking[one][1]))
            line, _, call = self._asking[first]
            share = _SHARES[line.priority] // (2 if time.monotonic() < self._uncounted_until else 1)
            permit = await self._with_redis(self._allowance.take, call, share)
            if permit and permit.lacking == "all":
                await asyncio.sleep(_ASK_AGAIN_SECONDS)
            elif self._asking.pop(first, None) and not first.done():
                first.set_result(permit)
            if permit is None:
                self._uncounted_until = time.monotonic() + _UNCOUNTED_SECONDS
                await asyncio.sleep(1 / _UNCOUNTED_PER_SECOND)

    async def _with_redis(self, ask: Callable[..., Awaitable[T]], *args: object) -> T | None:
        """Ask the allowance, or return None if its Redis is away: other nodes' messages must still go."""
        if time.monotonic() < self._redis_is_back_at:
            return None
        with suppress(*FAILURES):
            async with asyncio.timeout(_REDIS_SECONDS):
                return await ask(*args)
        log.info("The allowance can't be read, so each chat is sent to slowly for a while")
        self._redis_is_back_at = time.monotonic() + _WITHOUT_REDIS_SECONDS
        return None

    def _close(self, chat: Chat, seconds: float) -> None:
        self._closed = {other: spell for other, spell in self._closed.items() if self.closed_for(other)}
        self._closed[chat] = self._wall(), seconds

    def _named(self, chat: Chat) -> Spend:
        return Spend(secrets.token_hex(6), self._digest(chat), isinstance(chat, int) and chat < 0)
