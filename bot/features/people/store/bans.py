"""Who is banned. Telegram's ids are positive for people and negative for groups."""

from bot.storage import keys
from bot.storage.store import Store


class Bans:
    """Keeps a group's ban in its hash, which is read anyway, and a person's apart, to outlast /forget."""

    def __init__(self, store: Store) -> None:
        self._redis = store.redis

    async def since(self, chat_id: int) -> float | None:
        """When a ban began, in Unix time."""
        stored = await self._redis.hget(_key(chat_id), "banned")
        return None if stored is None else float(stored)

    async def has(self, chat_id: int) -> bool:
        return await self._redis.hexists(_key(chat_id), "banned")

    async def add(self, chat_id: int, now: float) -> bool:
        """Ban a person or a group. False if they were banned already."""
        return bool(await self._redis.hsetnx(_key(chat_id), "banned", int(now)))

    async def remove(self, chat_id: int) -> bool:
        return bool(await self._redis.hdel(_key(chat_id), "banned"))


def _key(chat_id: int) -> str:
    return keys.key(keys.user(chat_id), "ban") if chat_id > 0 else keys.key(keys.club(chat_id))
