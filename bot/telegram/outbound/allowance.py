"""What the bot has spent of Telegram's limits, and what it has learnt of them. It is kept in Redis, so that
replicas and restarts share it.

Each chat is held to the published figures. Two more limits may exist, and are learnt from refusals: one for
all chats together, and one on a private chat's minute.

Telegram counts a call at some moment between its sending and its reply. So a call is counted as of half a
second after it is let through, and again as of its reply if that took longer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.durations import DAY, HOUR, MINUTE
from bot.storage import keys
from bot.storage.redis.connection import Client

BURST = 5
"""A chat takes one message a second, and so many at once."""
PER_MINUTE_IN_GROUP = 20
FIRST_PER_SECOND = 22
"""The rate for all chats begins here. With its burst, that is under Telegram's 30 a second for broadcasts."""
BULK_PER_SECOND = 10
USUAL_CALL_SECONDS = 0.5
CALM_SECONDS = 5 * MINUTE
"""For so long after the rate for all has been cut, it doesn't grow."""

_AHEAD_SECONDS = 0.25
"""So much of the rate for all may go at once."""
_GROWTH = 1.2
_FULL_SHARE = 0.9
_FULL_SECONDS = 3
"""The rate grows only once it has been nearly used up for so long: a refusal may cost more than a wait."""
_CUT = 0.8
_BUSY_PER_SECOND = 20
"""With fewer calls in all, a refusal is the chat's own affair."""
_BUSY_PER_MINUTE = 18
"""With so many in a chat's last minute, it may have met a limit on that."""
_HARMLESS_SECONDS = 3
"""To wait out a `retry_after` this short is no worse than to slow down."""
_SPARE_PER_MINUTE = 6
"""What evenly spaced edits leave of a private chat's minute, for a burst of two and for the rounds' ends."""

# A time such as `full_at` or `next_at` is when a whole burst is back. Times further ahead than any call could
# have put them come of a clock that was set back, and are dropped.
_PRELUDE = f"""
local now = tonumber(ARGV[1])
local function read(key)
    local fields, found = redis.call('HGETALL', key), {{}}
    for i = 1, #fields, 2 do found[fields[i]] = tonumber(fields[i + 1]) or fields[i + 1] end
    return found
end
local function write(key, found, seconds)
    local fields = {{}}
    for name, value in pairs(found) do
        table.insert(fields, name)
        table.insert(fields, tostring(value))
    end
    redis.call('HSET', key, unpack(fields))
    redis.call('EXPIRE', key, math.ceil(seconds))
end
local function is_within(at, seconds) return at and now - at > -1 and now - at < seconds end
local function closed_for(chat)
    return is_within(chat.closed_at, chat.closed_for) and chat.closed_at + chat.closed_for - now or 0
end
local function read_chat(key)
    local chat = read(key)
    chat.full_at = math.min(chat.full_at or 0, now + {BURST + 1})
    return chat
end
local function write_chat(key, chat)
    write(key, chat, math.max(closed_for(chat), chat.per_minute and {HOUR} or {MINUTE}))
end

local all = read(KEYS[1])
all.rate = all.rate or {FIRST_PER_SECOND}
if not all.cut_at or all.cut_at > now + 1 then all.cut_at = 0 end
if not is_within(all.second, 1) then
    all.last_count = is_within(all.second, 2) and all.count or 0
    all.second, all.count = now, 0
    all.full_for = all.last_count >= {_FULL_SHARE} * all.rate and all.full_for + 1 or 0
    if all.full_for >= {_FULL_SECONDS} and not is_within(all.cut_at, {CALM_SECONDS}) then
        all.rate = all.rate * {_GROWTH}
    end
end
local function per_minute(chat)
    return chat.per_minute or is_within(all.learnt_at, all.learnt_for) and all.per_minute
end
"""

_TAKE = f"""
local function wait_in_minute(key, most)
    redis.call('ZREMRANGEBYSCORE', key, '-inf', now - 60.1)
    redis.call('ZREMRANGEBYSCORE', key, now + 5, '+inf')
    local oldest = most and redis.call('ZREVRANGE', key, most - 1, most - 1, 'WITHSCORES')[2]
    return oldest and oldest + 60.1 - now or 0
end

local function take(key, minute, call, is_group, is_edit, is_bulk)
    local chat = read_chat(key)
    if closed_for(chat) > 0 then return 'closed', closed_for(chat) end
    local learnt = not is_group and per_minute(chat)
    local wait = wait_in_minute(minute, is_group and {PER_MINUTE_IN_GROUP} or learnt)
    wait = math.max(wait, chat.full_at - {BURST - 1} - now)
    -- Spent at once, a minute's allowance would leave the table still for most of that minute.
    local gap = learnt and 60 / (learnt - {_SPARE_PER_MINUTE}) or 0
    chat.even_at = math.min(chat.even_at or 0, now + 2 * gap)
    if is_edit then wait = math.max(wait, chat.even_at - gap - now) end
    if wait > 0 then
        write_chat(key, chat)
        return 'chat', wait
    end

    if is_bulk and all.bulk_at > now then return 'bulk', all.bulk_at - now end
    if all.next_at > now + {_AHEAD_SECONDS} then return 'all', all.next_at - {_AHEAD_SECONDS} - now end

    all.next_at, all.count = math.max(all.next_at, now) + 1 / all.rate, all.count + 1
    if is_bulk then all.bulk_at = now + {1 / BULK_PER_SECOND} end
    chat.full_at = math.max(chat.full_at, now + {USUAL_CALL_SECONDS}) + 1.01
    chat.even_at = math.min(math.max(chat.even_at, now) + gap, now + 2 * gap)
    write_chat(key, chat)
    redis.call('ZADD', minute, now + {USUAL_CALL_SECONDS}, call)
    redis.call('EXPIRE', minute, 65)
    return '', 0
end

all.next_at, all.bulk_at = math.min(all.next_at or 0, now + 1), math.min(all.bulk_at or 0, now + 1)
local answers = {{}}
for i = 2, #KEYS, 2 do
    local call, kind = ARGV[i], ARGV[i + 1]
    local lacking, seconds = take(KEYS[i], KEYS[i + 1], call, kind:find('g'), kind:find('e'), kind:find('b'))
    table.insert(answers, lacking .. ':' .. seconds)
    if lacking == 'all' then break end
end
write(KEYS[1], all, {DAY})
return all.rate .. ' ' .. table.concat(answers, ' ')
"""

# One refusal may be chance, so what holds for all chats is learnt only from several. Those of a limit on
# the minute are `alike`: each chat has had the same number of calls. A limit for all strikes any chat.
_COUNT = f"""
local key, minute, call, retry_after = KEYS[2], KEYS[3], ARGV[2], tonumber(ARGV[4])
local chat, lesson = read_chat(key), ''
chat.full_at = math.max(chat.full_at, now + 1.01)
if retry_after > closed_for(chat) then chat.closed_at, chat.closed_for = now, retry_after end
redis.call('ZREM', minute, call)
local in_minute = redis.call('ZCOUNT', minute, now - 59, '+inf')
local in_second = math.max(all.count, all.last_count)
local is_full, is_busy = in_minute >= {_BUSY_PER_MINUTE}, in_second >= {_BUSY_PER_SECOND}

if retry_after == 0 then
    redis.call('ZADD', minute, now, call)
    redis.call('EXPIRE', minute, 65)
elseif not (is_full and ARGV[3]:find('g')) then
    local tag = 'c' .. key:sub(-2) -- enough to tell two chats apart, and too little to name one
    local is_other, is_long = all.refused_tag ~= tag, retry_after > {_HARMLESS_SECONDS}
    local is_news = is_full and not per_minute(chat)
    local is_alike = is_news and is_within(all.refused_at, {HOUR}) and math.abs(in_minute - all.minute) <= 1
    all.alike = is_alike and all.alike + (is_other and 1 or 0) or (is_news and 1 or 0)
    if is_full and is_long then chat.per_minute, lesson = in_minute, 'chat ' .. in_minute end

    local is_plain = is_long and not is_busy
    -- Calls that were on their way at the last cut say nothing of the new rate.
    local is_second = is_other and is_within(all.refused_at, 10) and all.refused_at > all.cut_at + 1.5
    if all.alike >= (is_plain and 2 or 5) then
        all.per_minute, all.alike = math.min(in_minute, all.minute), 0
        all.learnt_at, all.learnt_for, lesson = now, is_plain and {DAY} or {HOUR}, 'chats ' .. all.per_minute
    elseif is_busy and is_second and not is_alike then
        all.rate, all.cut_at = {_CUT} * math.min(all.rate, in_second), now
        lesson = 'all ' .. all.rate
    end
    all.refused_tag, all.refused_at, all.minute = tag, now, in_minute
end
write_chat(key, chat)
write(KEYS[1], all, {DAY})
return lesson
"""

_CLOSED = "return tostring(closed_for(read(KEYS[2])))"


@dataclass(frozen=True, slots=True)
class Spend:
    id: str
    chat: str
    """A digest, so that the keys hold no one's id."""
    in_group: bool
    is_edit: bool = False
    is_bulk: bool = False


class Permit(NamedTuple):
    lacking: str
    """Empty if the call may go. Else the allowance of its `chat`, `bulk` or `all`, or it is `closed`."""
    seconds: float
    at: float
    """When it was asked for."""


class Lesson(NamedTuple):
    """A limit that a refusal has shown."""

    scope: str
    """The minute of this `chat`, that of all private `chats`, or the second of `all` together."""
    calls: float


class Allowance:
    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self.per_second: float = FIRST_PER_SECOND
        """The rate for all chats, as this process last heard it."""
        self._redis, self._wall = redis, wall
        self._take, self._count, self._closed = (
            redis.register_script(_PRELUDE + body) for body in (_TAKE, _COUNT, _CLOSED)
        )

    async def take(self, calls: Sequence[Spend]) -> list[Permit]:
        """Spend on the calls that may go, in order. The answers end with the first that lacks `all`."""
        now = self._wall()
        rate, *answers = (await self._take(_keys(calls), _arguments(now, calls))).split()
        self.per_second = float(rate)
        return [Permit(lacking, float(wait), now) for lacking, wait in (one.split(":") for one in answers)]

    async def count(self, call: Spend, retry_after: float = 0) -> Lesson | None:
        """Say that a call has ended later than usual, or with a 429."""
        scope, _, calls = (
            await self._count(_keys([call]), [*_arguments(self._wall(), [call]), retry_after])
        ).partition(" ")
        return Lesson(scope, float(calls)) if scope else None

    async def spent_in_minute(self, call: Spend) -> int:
        return int(await self._redis.zcount(_keys([call])[-1], self._wall() - MINUTE, "+inf"))

    async def closed_for(self, call: Spend) -> float:
        """The seconds that are left of the chat's last `retry_after`."""
        return float(await self._closed(_keys([call]), _arguments(self._wall(), [call])))


def _arguments(now: float, calls: Sequence[Spend]) -> list[str | float]:
    pairs = ((one.id, "g" * one.in_group + "e" * one.is_edit + "b" * one.is_bulk) for one in calls)
    return [now, *(part for pair in pairs for part in pair)]


def _keys(calls: Sequence[Spend]) -> list[str]:
    parts = (part for call in calls for part in (call.chat, f"{call.chat}:minute"))
    return [keys.key("pace", part) for part in ("all", *parts)]
