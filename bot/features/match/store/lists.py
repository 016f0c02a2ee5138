"""Lists of matches by player and by chat. They follow the records, and may lag behind them."""

import asyncio
from collections.abc import Iterable

from bot.features.match.store.records import MATCH
from bot.storage import keys
from bot.storage.store import Store

# It is published for the player's open pages, which `Changes.listen` tells on any replica.
_ADD_LIVE = """
local at, match, owner, channel = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
if redis.call('ZADD', KEYS[1], 'NX', at, match) == 1 and channel ~= '' and string.find(owner, '^user:') then
    redis.pcall('PUBLISH', channel, 'listed ' .. owner)
end
"""


class Lists:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._queue = store.queue
        self._add_live = store.redis.register_script(_ADD_LIVE)

    async def add_live(self, match_id: str, owners: Iterable[str], at: float) -> None:
        channel = self._queue.channel
        await asyncio.gather(
            *(self._add_live([keys.key(owner, "live")], [at, match_id, owner, channel]) for owner in owners)
        )

    async def erase(self, owner: str) -> None:
        await self._redis.delete(keys.key(owner, "live"), keys.key(owner, "history"))

    async def remove_live(self, match_id: str, owners: Iterable[str]) -> None:
        await asyncio.gather(*(self._redis.zrem(keys.key(owner, "live"), match_id) for owner in owners))

    async def drop_live(self, owner: str, after_seconds: int) -> None:
        await self._redis.expire(keys.key(owner, "live"), after_seconds)

    async def live(self, owner: str, limit: int = 100) -> list[str]:
        """An owner's latest challenges and running matches, oldest first."""
        return list(map(str, await self._redis.zrange(keys.key(owner, "live"), -limit, -1)))

    async def history(self, owner: str, count: int, skip: int = 0) -> list[str]:
        """An owner's finished matches, latest first."""
        return list(map(str, await self._redis.zrevrange(keys.key(owner, "history"), skip, skip + count - 1)))

    async def history_length(self, owner: str) -> int:
        return int(await self._redis.zcard(keys.key(owner, "history")))

    async def remove_from_history(self, match_id: str, owner: str) -> None:
        await self._redis.zrem(keys.key(owner, "history"), match_id)

    async def set_running(self, match_id: str, running: bool) -> None:
        name = keys.tagged(keys.tag_of(MATCH.subject(match_id)), "running")
        await (self._redis.sadd(name, match_id) if running else self._redis.srem(name, match_id))

    async def count_running(self) -> int:
        return sum(
            await asyncio.gather(*(self._redis.scard(keys.tagged(tag, "running")) for tag in keys.TAGS))
        )
