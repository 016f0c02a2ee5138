"""An operator's message to everyone who is playing, and how far it has got."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from bot.database.connection import Client
from bot.store import keys
from bot.store.codec import Codec
from bot.store.queue import Queue
from bot.store.repository import Repository, Schema


class Stage(StrEnum):
    DRAFT = "draft"
    LISTING = "listing"
    """Confirmed, and the running matches are being noted."""
    SENDING = "sending"
    DROPPED = "dropped"
    """A draft that was cancelled, or never confirmed."""
    STOPPED = "stopped"
    SENT = "sent"


class Progress(NamedTuple):
    reached: int = 0
    missed: int = 0
    matches_left: int = 0


@dataclass(frozen=True, slots=True)
class Broadcast:
    id: str
    operator: int
    text: str
    since: float
    """When it was drafted, and later when it was confirmed."""
    rev: int = 0
    stage: Stage = Stage.DRAFT
    status: int | None = None
    """The operator's message that shows the progress."""
    outcome: Progress | None = None

    @property
    def is_going(self) -> bool:
        return self.stage in (Stage.LISTING, Stage.SENDING)


BROADCASTS = Schema("broadcast", Codec(Broadcast))

_CONFIRMED = keys.key("broadcasts")
_PARTS = "reached", "missed", "matches", "doubts"


class BroadcastRecords(Repository[Broadcast]):
    """Readers go by a digest, and are found through their matches, so that no player's id is kept here."""

    def __init__(self, redis: Client, queue: Queue) -> None:
        super().__init__(redis, queue, BROADCASTS)

    async def confirmed(self) -> list[Broadcast]:
        return await self.readable(map(str, await self._redis.smembers(_CONFIRMED)))

    async def list_matches(self, broadcast_id: str) -> None:
        """Note those that are running now."""
        await self._redis.sadd(_CONFIRMED, broadcast_id)
        for tag in keys.TAGS:
            if running := await self._redis.smembers(keys.tagged(tag, "running")):
                await self._redis.sadd(_key(broadcast_id, "matches"), *running)

    async def some_matches(self, broadcast_id: str, count: int) -> list[str]:
        """At random, so that those which have to wait hold up no other."""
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
