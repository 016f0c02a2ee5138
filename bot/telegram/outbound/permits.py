"""The line for the allowance. While it is short, each kind of message gets a share, so that none starves."""

import asyncio
import heapq
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TypeVar

from bot.metrics import Metrics
from bot.storage.redis.connection import FAILURES
from bot.telegram.outbound.allowance import BULK_PER_SECOND, Allowance, Permit, Spend

log = logging.getLogger(__name__)

T = TypeVar("T")

OVERLOAD_SECONDS = 3
"""The bot is overloaded when a message that isn't bulk has waited so long for the rate for all."""
_AT_ONCE = 16
_ASK_AGAIN_SECONDS = 0.04
_REDIS_SECONDS = 0.8
_WITHOUT_REDIS_SECONDS = 5

_LESSONS = {
    "chat": "Telegram allows one private chat %.0f messages and edits a minute, so its edits are spread out",
    "chats": "Telegram allows private chats %.0f messages and edits a minute, so edits are spread out",
    "all": "Telegram limits all chats together, so the bot slows to %.0f messages and edits a second",
}


class Priority(IntEnum):
    URGENT = 0
    """What a player needs for their next move."""
    ANNOUNCEMENT = 1
    REPLY = 2
    BULK = 3


# Replies are few, and a command with no answer looks like a dead bot.
_SHARES = {Priority.URGENT: 8, Priority.ANNOUNCEMENT: 2, Priority.REPLY: 6, Priority.BULK: 1}


@dataclass(eq=False)
class _Request:
    call: Spend
    turn: float
    """The lowest goes first. A kind's turns lie closer together, the larger its share."""
    permit: asyncio.Future[Permit | None]
    since: float = field(default_factory=time.monotonic)


class Permits:
    def __init__(self, allowance: Allowance, wall: Callable[[], float], metrics: Metrics) -> None:
        self._allowance = allowance
        self._wall = wall
        self._waiting: dict[str, _Request] = {}
        """By chat, which asks for one permit at a time. The oldest is first."""
        self._turn = 0.0
        self._last_turns = dict.fromkeys(Priority, 0.0)
        self._bulk_rests = 0.0, 0.0
        """From and until when."""
        self._asker: asyncio.Task[None] | None = None
        self._redis_is_back_at = 0.0
        self.is_overloaded = False
        metrics.send_queue.set_function(lambda: len(self._waiting))
        metrics.send_wait.set_function(lambda: self._longest_wait)
        metrics.send_rate.set_function(lambda: allowance.per_second)

    @property
    def _longest_wait(self) -> float:
        """In seconds, among those that wait now. Bulk is meant to wait, and is left out."""
        waiting = (one for one in self._waiting.values() if not (one.call.is_bulk or one.permit.done()))
        oldest = next(waiting, None)
        return time.monotonic() - oldest.since if oldest else 0

    async def ask(self, call: Spend, priority: Priority) -> Permit | None:
        """Wait for the call's turn. The permit can lack only its chat's allowance. None: Redis is away."""
        permit: asyncio.Future[Permit | None] = asyncio.get_running_loop().create_future()
        self._waiting[call.chat] = _Request(call, self._next_turn(priority), permit)
        if self._asker is None or self._asker.done():
            self._asker = asyncio.create_task(self._ask_in_turn())
        try:
            return await permit
        finally:
            del self._waiting[call.chat]

    def hurry(self, chat: str, priority: Priority) -> None:
        """Give a chat's waiting call the turn of a more urgent one, which is behind it."""
        if request := self._waiting.get(chat):
            request.turn = min(request.turn, self._next_turn(priority))
            request.call = replace(request.call, is_bulk=False)

    async def count(self, call: Spend, retry_after: float) -> None:
        if lesson := await self._with_redis(self._allowance.count, call, retry_after):
            log.warning(_LESSONS[lesson.scope], lesson.calls)

    async def closed_for(self, call: Spend) -> float:
        return await self._with_redis(self._allowance.closed_for, call) or 0

    async def spent_in_minute(self, call: Spend) -> int:
        return await self._with_redis(self._allowance.spent_in_minute, call) or 0

    def _next_turn(self, priority: Priority) -> float:
        self._last_turns[priority] = max(self._last_turns[priority], self._turn) + 1 / _SHARES[priority]
        return self._last_turns[priority]

    async def _ask_in_turn(self) -> None:
        """Get permits for the first few, so that a thousand waiting calls cost Redis little more than one."""
        while waiting := [one for one in self._waiting.values() if not one.permit.done()]:
            self._report_load()
            rests = self._bulk_rests[0] <= self._wall() < self._bulk_rests[1]
            ready = (one for one in waiting if not (rests and one.call.is_bulk))
            first = heapq.nsmallest(_AT_ONCE, ready, key=lambda one: one.turn)
            if pause := await self._serve(first) if first else _ASK_AGAIN_SECONDS:
                await asyncio.sleep(pause)
        self._last_turns = dict.fromkeys(Priority, self._turn)
        self._report_load()

    async def _serve(self, requests: list[_Request]) -> float:
        """Returns how long to pause before asking again."""
        permits = await self._with_redis(self._allowance.take, [one.call for one in requests])
        if permits is None:
            self._answer(requests[0], None)
            return 1 / BULK_PER_SECOND  # other replicas may be sending uncounted too
        for request, permit in zip(requests, permits, strict=False):
            if permit.lacking == "all":
                return min(permit.seconds, _ASK_AGAIN_SECONDS)
            if permit.lacking == "bulk":
                self._bulk_rests = self._wall(), self._wall() + permit.seconds
            else:
                self._answer(request, permit)
        return 0

    def _answer(self, request: _Request, permit: Permit | None) -> None:
        self._turn = max(self._turn, request.turn)
        if not request.permit.done():
            request.permit.set_result(permit)

    def _report_load(self) -> None:
        wait = self._longest_wait
        if wait >= OVERLOAD_SECONDS and not self.is_overloaded:
            self.is_overloaded = True
            log.warning(
                "The bot is overloaded: %d chats wait for its %.0f messages and edits a second",
                len(self._waiting),
                self._allowance.per_second,
            )
        elif wait < OVERLOAD_SECONDS / 3 and self.is_overloaded:
            self.is_overloaded = False
            log.info("The overload is over")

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
