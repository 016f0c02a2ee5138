"""Who is banned. Telegram's ids are positive for people and negative for groups."""

from dataclasses import dataclass

from bot.database.connection import Client
from bot.store import keys
from bot.store.codec import Codec
from bot.store.queue import NOW, JobKind, Queue
from bot.store.repository import Repository, Schema


@dataclass(frozen=True, slots=True)
class Expulsion:
    """The work of ending what a banned person or group has going."""

    id: str
    rev: int = 0
    since: float = 0


EXPULSIONS = Schema("expulsion", Codec(Expulsion))


class Bans:
    """A group's ban lies in its own hash, which is read anyway. A person's hash goes with /forget."""

    def __init__(self, redis: Client, queue: Queue) -> None:
        self._redis = redis
        self._expulsions = Repository(redis, queue, EXPULSIONS)

    async def since(self, chat_id: int) -> float | None:
        """In Unix time."""
        stored = await self._redis.hget(_key(chat_id), "banned")
        return None if stored is None else float(stored)

    async def has(self, chat_id: int) -> bool:
        return await self._redis.hexists(_key(chat_id), "banned")

    async def add(self, chat_id: int, now: float) -> bool:
        """False if it was there already. The work is asked for anyway, as a crash may have come between."""
        is_new = await self._redis.hsetnx(_key(chat_id), "banned", int(now))
        await self._expulsions.change(
            str(chat_id),
            lambda last: Expulsion(last.id, last.rev, now),
            lambda *_: {JobKind.LEDGER: NOW},
            draft=Expulsion(str(chat_id)),
        )
        return bool(is_new)

    async def remove(self, chat_id: int) -> bool:
        return bool(await self._redis.hdel(_key(chat_id), "banned"))


def _key(chat_id: int) -> str:
    return keys.key(keys.user(chat_id), "ban") if chat_id > 0 else keys.key(keys.club(chat_id))
