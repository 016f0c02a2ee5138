"""The computer's level that each player last chose.

It is a field beside their profile. So it goes with that in /forget, and to save one never undoes the other.
"""

from bot.ai import LEVELS
from bot.storage import keys
from bot.storage.store import Store


class Levels:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis

    async def note(self, user_id: int, level: str) -> None:
        await self._redis.hset(keys.of_user(user_id), "level", level)

    async def last(self, user_id: int) -> str | None:
        level = await self._redis.hget(keys.of_user(user_id), "level")
        return str(level) if level in LEVELS else None
