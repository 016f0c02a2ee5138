"""Decides when each message may go: in order within a chat, and under Telegram's limits."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from bot.telegram.api import Flooded
from bot.telegram.outbound.allowance import PER_MINUTE_IN_GROUP, USUAL_CALL_SECONDS, Spend
from bot.telegram.outbound.permits import Permits, Priority

T = TypeVar("T")
Chat = int | str
"""A chat's id, or an inline message's."""
IsStale = Callable[[], Awaitable[bool]]

LONGEST_FLOOD_SECONDS = 600
"""The longest `retry_after` that a reply waits out. Stored work is put off instead, for any time."""
_LONGEST_SLEEP_SECONDS = 1.0


class Superseded(Exception):
    """A redraw went out of date while it waited, and was not sent."""


class _Spent(NamedTuple):
    call: Spend
    at: float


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
        permits: Permits | None = None,
        digest: Callable[[Chat], str] = str,
    ) -> None:
        """With no permits, it only keeps each chat's order and obeys `retry_after`."""
        self._wall = wall
        self._permits = permits
        self._digest = digest
        self._lines: dict[Chat, _ChatQueue] = {}
        self._closed: dict[Chat, tuple[float, float]] = {}

    async def make(
        self,
        chat: Chat,
        call: Callable[[], Awaitable[T]],
        priority: Priority,
        *,
        is_free: bool = False,
        is_edit: bool = False,
        is_stale: IsStale | None = None,
    ) -> T:
        """Make a call in its turn. A free one spends no allowance. Raises `Flooded` or `Superseded`."""
        self._check_open(chat, priority)
        line = self._lines.setdefault(chat, _ChatQueue())
        queued = bool(line.priorities)
        if queued and self._permits and priority < line.priority:
            self._permits.hurry(self._digest(chat), priority)
        line.priorities.append(priority)
        try:
            async with line.lock:
                while True:
                    try:
                        spent = await self._wait(chat, priority, is_free, is_edit, is_stale, queued)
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
        if self._permits and not self.closed_for(chat):
            self._close(chat, await self._permits.closed_for(self._named(chat)))
        return self.closed_for(chat)

    async def left_in_minute(self, group: int) -> int:
        """How many more calls a group's minute has room for, so that what can wait need not take the last."""
        spent = await self._permits.spent_in_minute(self._named(group)) if self._permits else 0
        return PER_MINUTE_IN_GROUP - spent

    @property
    def is_overloaded(self) -> bool:
        """Whether a message now waits for seconds behind those of other chats."""
        return self._permits is not None and self._permits.is_overloaded

    def _check_open(self, chat: Chat, priority: Priority) -> None:
        """Raise `Flooded` if the chat is closed. Nothing stored would repeat a reply, so that one waits."""
        if (left := self.closed_for(chat)) > (LONGEST_FLOOD_SECONDS if priority is Priority.REPLY else 0):
            raise Flooded("flood control", left)

    async def _wait(
        self,
        chat: Chat,
        priority: Priority,
        is_free: bool,
        is_edit: bool,
        is_stale: IsStale | None,
        late: bool,
    ) -> _Spent | None:
        """Wait until a call may go. Returns what the allowance was spent on, if it was."""
        while True:
            if late and is_stale and await is_stale():
                raise Superseded
            self._check_open(chat, priority)
            if not (wait := self.closed_for(chat)):
                if is_free or self._permits is None:
                    return None
                urgency = self._lines[chat].priority
                call = self._named(chat, is_edit=is_edit, is_bulk=urgency is Priority.BULK)
                permit = await self._permits.ask(call, urgency)
                if permit is None:  # Redis is away, so keep to the pace that a chat can always take
                    await asyncio.sleep(60 / PER_MINUTE_IN_GROUP if call.in_group else 1)
                    return None
                if not permit.lacking:
                    return _Spent(call, permit.at)
                if permit.lacking == "closed":
                    self._close(chat, permit.seconds)
                    continue
                wait = permit.seconds
            await asyncio.sleep(min(wait, _LONGEST_SLEEP_SECONDS))
            late = True

    async def _call(self, chat: Chat, call: Callable[[], Awaitable[T]], spent: _Spent | None) -> T:
        retry_after = 0.0
        try:
            return await call()
        except Flooded as flood:
            self._close(chat, retry_after := flood.seconds or 1)
            raise
        finally:
            if self._permits and spent and (retry_after or self._wall() - spent.at > USUAL_CALL_SECONDS):
                await self._permits.count(spent.call, retry_after)

    def _close(self, chat: Chat, seconds: float) -> None:
        self._closed = {other: spell for other, spell in self._closed.items() if self.closed_for(other)}
        self._closed[chat] = self._wall(), seconds

    def _named(self, chat: Chat, *, is_edit: bool = False, is_bulk: bool = False) -> Spend:
        in_group = isinstance(chat, int) and chat < 0
        return Spend(f"{random.getrandbits(48):x}", self._digest(chat), in_group, is_edit, is_bulk)
