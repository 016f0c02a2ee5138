"""What is at the bottom of each private chat: its newest message, whose table, and who waits behind that."""

import asyncio
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.durations import DAY
from bot.storage import keys
from bot.storage.redis.connection import FAILURES
from bot.storage.store import Store

_PATIENCE_SECONDS = 0.5
"""On a cluster, the key may be on a node that hangs while the match's own is well."""

_PRELUDE = f"""
local key = KEYS[1]
local function put(...)
    redis.call('HSET', key, ...)
    redis.call('EXPIRE', key, {14 * DAY})
end
"""

_NOTE = """
if tonumber(ARGV[1]) > (tonumber(redis.call('HGET', key, 'message')) or 0) then put('message', ARGV[1]) end
if ARGV[2] ~= '' then put('table', ARGV[2]) end
"""

_PASS = """
if (redis.call('HGET', key, 'table') or '') ~= ARGV[1] then return 0 end
put('table', ARGV[2])
if ARGV[3] ~= '' then put('wait:' .. ARGV[1], ARGV[3]) end
return 1
"""

_PUT = "put(ARGV[1], ARGV[2])"

_TELL = """
for i = 1, #ARGV, 2 do
    if redis.call('HEXISTS', key, 'wait:' .. ARGV[i]) == 1 then put('told:' .. ARGV[i], ARGV[i + 1]) end
end
"""

_FORGET = """
for _, name in ipairs(redis.call('HKEYS', key)) do
    if name ~= 'message' then redis.call('HDEL', key, name) end
end
"""


class Notice(NamedTuple):
    """What a waiting match wants its player to be told."""

    number: int = -1
    """The move that it has got to."""
    calls: int = 0
    """Its count of calls, if the last of them is yet to sound."""
    is_aside: bool = False
    """Its player has left it with a move to make, so it doesn't come back between another match's turns."""

    def __str__(self) -> str:
        return f"{self.number} {self.calls} {self.is_aside:d}"

    def is_met_by(self, told: "Notice | None") -> bool:
        return told is not None and told.number == self.number and self.calls in (0, told.calls)


@dataclass(frozen=True, slots=True)
class PrivateChatState:
    message: int = 0
    """The id of the newest message, whoever wrote it."""
    table: str = ""
    """The match that has the bottom."""
    waiting: Mapping[str, Notice] = field(default_factory=dict)
    """The matches behind it, by id."""
    told: Mapping[str, Notice] = field(default_factory=dict)
    """The notice of each that its line on that table last met."""
    held_until: float = 0
    """Until when, in game time, Telegram last kept a match from writing here."""
    lesson: int = 0
    """The id of the last message that is a lesson, or a call that has been sent past one."""

    @property
    def has_lesson(self) -> bool:
        """Whether the player's finger may be on a lesson, whose buttons look like a table's."""
        return self.lesson >= self.message > 0


class PrivateChatStates:
    """Keeps each chat's state. While one can't be reached, each match goes on as if it were the only one."""

    def __init__(self, store: Store) -> None:
        self._redis, self._digest = store.redis, store.digest
        bodies = _NOTE, _PASS, _PUT, _TELL, _FORGET
        self._scripts = {body: store.redis.register_script(_PRELUDE + body) for body in bodies}

    async def read(self, chat: int) -> PrivateChatState:
        stored = await _if_possible(self._redis.hgetall(self._key(chat))) or {}
        with suppress(ValueError, TypeError):
            message, table = int(stored.get("message", 0)), stored.get("table", "")
            waiting, told = _notices(stored, "wait:"), _notices(stored, "told:")
            held_until, lesson = float(stored.get("held", 0)), int(stored.get("lesson", 0))
            return PrivateChatState(message, table, waiting, told, held_until, lesson)
        return PrivateChatState()

    async def note(self, chat: int, message: int, table: str = "") -> None:
        await self._run(_NOTE, chat, message, table)

    async def pass_on(self, chat: int, holder: str, to: str, *, holder_waits: bool = False) -> bool:
        """Give the bottom to another match, or to none. False if `holder` no longer has it."""
        notice = str(Notice(is_aside=True)) if holder_waits else ""
        return bool(await self._run(_PASS, chat, holder, to, notice) != 0)

    async def wait(self, chat: int, match_id: str, notice: Notice) -> None:
        await self._run(_PUT, chat, f"wait:{match_id}", str(notice))

    async def note_held(self, chat: int, until: float) -> None:
        await self._run(_PUT, chat, "held", str(until))

    async def note_lesson(self, chat: int, message: int) -> None:
        await self._run(_PUT, chat, "lesson", message)

    async def note_told(self, chat: int, told: Mapping[str, Notice]) -> None:
        await self._run(_TELL, chat, *(str(part) for pair in told.items() for part in pair))

    async def stop_waiting(self, chat: int, match_id: str) -> None:
        await _if_possible(self._redis.hdel(self._key(chat), f"wait:{match_id}", f"told:{match_id}"))

    async def forget_matches(self, chat: int) -> None:
        """Drop the ids of matches, which would tie the player to records that no longer name them."""
        await self._run(_FORGET, chat)

    async def _run(self, script: str, chat: int, *args: str | int) -> Any:
        return await _if_possible(self._scripts[script]([self._key(chat)], args))

    def _key(self, chat: int) -> str:
        return keys.key("bottom:" + self._digest("bottom", chat))


async def _if_possible(call: Awaitable[Any]) -> Any:
    with suppress(*FAILURES):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await call


def _notices(stored: Mapping[str, str], prefix: str) -> dict[str, Notice]:
    notices = {}
    for name, text in stored.items():
        if name.startswith(prefix):
            number, calls, is_aside = map(int, text.split())
            notices[name.removeprefix(prefix)] = Notice(number, calls, bool(is_aside))
    return notices
