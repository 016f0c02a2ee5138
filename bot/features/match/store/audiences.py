"""How many are watching a match, over all replicas.

Each onlooker is a keyed digest that runs out by itself, so nothing tells who they are, and a replica that
dies leaves no one behind. The count is copied into the match's hash, and so comes with every lease.
"""

from collections.abc import Iterable

from bot.features.match.store.changes import CHANNEL, RECOUNTED
from bot.features.match.store.records import MATCH
from bot.storage import keys
from bot.storage.queue import Commit, Lease
from bot.storage.store import Store

LAPSE_SECONDS = 15
"""An onlooker is noted again at every sweep, so this is three sweeps."""

_NOTE = """
local hash, audience, now, lapse = KEYS[1], KEYS[2], tonumber(ARGV[1]), tonumber(ARGV[2])
if redis.call('HEXISTS', hash, 'record') == 0 then return end
for one in string.gmatch(ARGV[3], '%S+') do redis.call('ZADD', audience, now + lapse, one) end
for one in string.gmatch(ARGV[4], '%S+') do redis.call('ZREM', audience, one) end
redis.call('ZREMRANGEBYSCORE', audience, '-inf', now)
redis.call('ZREMRANGEBYSCORE', audience, now + 2 * lapse, '+inf')
redis.call('EXPIRE', audience, lapse)
local count = redis.call('ZCARD', audience)
local was, ends = string.match(redis.call('HGET', hash, 'onlookers') or '0 0', '(%S+) (%S+)')
if count == 0 then
    redis.call('HDEL', hash, 'onlookers')
else
    redis.call('HSET', hash, 'onlookers', count .. ' ' .. (now + lapse))
end
if count ~= tonumber(was) or tonumber(ends) <= now then redis.pcall('PUBLISH', ARGV[5], ARGV[6]) end
"""


def onlookers_in(read: Lease | Commit, wall: float) -> int:
    """The count as a lease or a commit found it. One that ends too far ahead predates a clock's reset."""
    try:
        count, until = read.stored["onlookers"].split()
        return int(count) if wall < float(until) < wall + 2 * LAPSE_SECONDS else 0
    except (KeyError, ValueError):
        return 0


class Audiences:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._note = store.redis.register_script(_NOTE)

    def token(self, match_id: str, user_id: int) -> str:
        """What stands for a person in one match's audience."""
        return self._store.digest("onlooker", match_id, user_id)

    async def note(self, match_id: str, here: Iterable[str], gone: Iterable[str]) -> None:
        """Count again, and tell every replica if the count has changed. It marks no work."""
        subject, now = MATCH.subject(match_id), self._store.clock.wall()
        await self._note(
            [keys.key(subject), keys.key(subject, "onlookers")],
            [now, LAPSE_SECONDS, " ".join(here), " ".join(gone), CHANNEL, RECOUNTED + match_id],
        )
