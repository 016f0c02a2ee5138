"""Short-lived keys that keep an update from acting twice, and a player from flooding a chat."""

from bot.durations import DAY, HOUR, MINUTE
from bot.storage import keys
from bot.storage.store import Store

# Telegram keeps an unconfirmed update for a day.
_REMEMBER_SECONDS = DAY + HOUR

_TALLY = """
local now, window = tonumber(ARGV[1]), tonumber(ARGV[2])
if math.abs(now - tonumber(redis.call('HGET', KEYS[1], 'since') or 0)) >= window then
    redis.call('HSET', KEYS[1], 'since', now, 'count', 0, 'last', '')
    redis.call('EXPIRE', KEYS[1], window)
end
local is_retry = ARGV[3] ~= '' and redis.call('HGET', KEYS[1], 'last') == ARGV[3]
redis.call('HSET', KEYS[1], 'last', ARGV[3])
return redis.call('HINCRBY', KEYS[1], 'count', is_retry and 0 or 1)
"""


class Guards:
    """Remembers updates and counts events. Keys are named by a digest, so they hold no one's id."""

    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._wall = store.clock.wall
        self._tally = store.redis.register_script(_TALLY)

    async def has_seen(self, digest: str) -> bool:
        return bool(await self._redis.exists(keys.key(f"seen:{digest}")))

    async def remember(self, digest: str) -> None:
        await self._redis.set(keys.key(f"seen:{digest}"), 1, ex=_REMEMBER_SECONDS)

    async def tally(self, digest: str, age: float = 0, event: str = "") -> int:
        """Count an event of so many seconds ago, but no retry of it, and return its minute's count."""
        return int(await self._tally([keys.key(f"rate:{digest}")], [self._wall() - age, MINUTE, event]))
