"""What the bot has spent of Telegram's limits. It is kept in Redis, so that replicas and restarts share it.

Telegram counts a call at some moment between its sending and its reply. So a call is checked before it is
sent, and counted as of its reply, which is safe whatever the delay.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.storage import keys
from bot.storage.redis.connection import Client

BURST = 5
"""A chat takes one message a second, and so many at once."""
PER_MINUTE_IN_GROUP = 20
PER_SECOND_IN_ALL = 30

# `full_at` is when the chat's whole burst is back. A call that is still out is logged a little ahead. Times
# further ahead than any call could have put them come of a clock that was set back, and are dropped.
_PRELUDE = f"""
local all, chat, minute = KEYS[1], KEYS[2], KEYS[3]
local now, call, is_group = tonumber(ARGV[1]), ARGV[2], ARGV[3] == '1'
local stored = redis.call('HMGET', chat, 'full_at', 'closed_at', 'closed_for')
local full_at = math.min(tonumber(stored[1]) or 0, now + {BURST + 1})
local since = now - (tonumber(stored[2]) or 0)
local closed = since > -1 and math.max((tonumber(stored[3]) or 0) - since, 0) or 0
local function log(at)
    redis.call('ZADD', all, at, call)
    redis.call('EXPIRE', all, 5)
    if is_group then
        redis.call('ZADD', minute, at, call)
        redis.call('EXPIRE', minute, 65)
    end
end
"""

_TAKE = f"""
local function wait_in(calls, most, seconds)
    redis.call('ZREMRANGEBYSCORE', calls, '-inf', now - seconds)
    redis.call('ZREMRANGEBYSCORE', calls, now + 5, '+inf')
    local oldest = redis.call('ZREVRANGE', calls, most - 1, most - 1, 'WITHSCORES')[2]
    return oldest and oldest + seconds - now or 0
end
if closed > 0 then return {{'closed', tostring(closed)}} end
local wait = is_group and wait_in(minute, {PER_MINUTE_IN_GROUP}, 60.1) or 0
wait = math.max(wait, full_at - {BURST - 1} - now)
if wait > 0 then
    if full_at > now then redis.call('HSET', chat, 'full_at', tostring(full_at)) end
    return {{'chat', tostring(wait)}}
end
if wait_in(all, tonumber(ARGV[4]), 1.02) > 0 then return {{'all', '0'}} end
redis.call('HSET', chat, 'full_at', tostring(math.max(full_at, now) + 1.01))
redis.call('EXPIRE', chat, {BURST + 1})
log(now + 2)
return {{'', '0'}}
"""

_COUNT = f"""
local retry_after = tonumber(ARGV[4])
redis.call('HSET', chat, 'full_at', tostring(math.max(full_at, now + 1.01)))
if retry_after > closed then redis.call('HSET', chat, 'closed_at', ARGV[1], 'closed_for', retry_after) end
redis.call('EXPIRE', chat, math.ceil(math.max(retry_after, closed, {BURST + 1})))
log(now)
"""

_CLOSED = "return tostring(closed)"


@dataclass(frozen=True, slots=True)
class Spend:
    id: str
    chat: str
    """A digest, so that the keys hold no one's id."""
    in_group: bool


class Permit(NamedTuple):
    lacking: str
    """Empty if the call may go. Else the allowance of its `chat`, that of `all`, or the chat is `closed`."""
    seconds: float = 0


class Allowance:
    def __init__(self, redis: Client, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._take, self._count, self._closed = (
            redis.register_script(_PRELUDE + body) for body in (_TAKE, _COUNT, _CLOSED)
        )

    async def take(self, call: Spend, share: int) -> Permit:
        """Spend on a call, if the chat has allowance and the last second has had fewer than `share` calls."""
        lacking, seconds = await self._take(_keys(call), self._arguments(call, share))
        return Permit(lacking, float(seconds))

    async def count(self, call: Spend, retry_after: float = 0) -> None:
        """Say that a call has ended, perhaps with a 429."""
        await self._count(_keys(call), self._arguments(call, retry_after))

    async def closed_for(self, call: Spend) -> float:
        """The seconds that are left of the chat's last `retry_after`."""
        return float(await self._closed(_keys(call), self._arguments(call, 0)))

    def _arguments(self, call: Spend, last: float) -> list[str | float]:
        return [self._wall(), call.id, int(call.in_group), last]


def _keys(call: Spend) -> list[str]:
    return [keys.key("pace", part) for part in ("", call.chat, f"{call.chat}:minute")]
