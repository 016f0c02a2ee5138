"""An operator's message to everyone who is playing, and how far it has got."""

import asyncio
from typing import Any

from bot.features.admin.rules import Broadcast, Progress
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.repository import Repository, Schema
from bot.storage.store import Store

BROADCASTS = Schema("broadcast", Codec(Broadcast))

_CONFIRMED = keys.key("broadcasts")
_PARTS = "reached", "missed", "matches", "doubts"


class BroadcastRecords(Repository[Broadcast]):
    """Broadcasts, and whom each has reached. A reader is a digest, so that no player's id is kept here."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, BROADCASTS)

    async def confirmed(self) -> list[Broadcast]:
        return await self.readable(map(str, await self._redis.smembers(_CONFIRMED)))

    async def list_matches(self, broadcast_id: str) -> None:
        """Note the matches that are running now: their players are the readers."""
        await self._redis.sadd(_CONFIRMED, broadcast_id)
        for tag in keys.TAGS:
            if running := await self._redis.smembers(keys.tagged(tag, "running")):
                await self._redis.sadd(_key(broadcast_id, "matches"), *running)

    async def some_matches(self, broadcast_id: str, count: int) -> list[str]:
        """Some of the matches that are left, at random, so that those which have to wait hold up no other."""
        found: Any = await self._redis.srandmember(_key(broadcast_id, "matches"), count)
        return list(found)

    async def drop_match(self, broadcast_id: str, match_id: str) -> None:
        await self._redis.srem(_key(broadcast_id, "matches"), match_id)

    async def is_done_with(self, broadcast_id: str, reader: str) -> bool:
        return any([await self._redis.sismember(_key(broadcast_id, part), reader) for part in _PARTS[:2]])

    async def note(self, broadcast_id: str, reader: str, *, reached: bool) -> None:
        await self._redis.sadd(_key(broadcast_id, "reached" if reached else "missed"), reader)

    async def note_doubt(self, broadcast_id: str, reader: str) -> int:
        """Count a try that may or may not have arrived. Returns how many there have been."""
        return await self._redis.hincrby(_key(broadcast_id, "doubts"), reader)

    async def progress(self, broadcast_id: str) -> Progress:
        return Progress(
            *await asyncio.gather(*(self._redis.scard(_key(broadcast_id, p)) for p in _PARTS[:3]))
        )

    async def clear(self, broadcast_id: str) -> None:
        await self._redis.delete(*(_key(broadcast_id, part) for part in _PARTS))
        await self._redis.srem(_CONFIRMED, broadcast_id)


def _key(broadcast_id: str, part: str) -> str:
    return keys.key(BROADCASTS.subject(broadcast_id), part)
