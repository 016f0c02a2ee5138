"""What a restore leaves for the bot: work for its next start, and news for the chats.

Both lie beside the records, so that a restore changes no record's format.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import Lease, Task
from bot.storage.redis.connection import Client

PENDING = keys.key("restored")
_MADE = "made"

Play = Literal["match", "tournament", "daily"]


@dataclass(frozen=True, slots=True)
class PendingRestore:
    made: float
    """When the backup was made."""
    subjects: Mapping[str, str]
    """The running matches, the live tournaments, each with its new salt, and the days that were kept."""

    def of_kind(self, kind: str) -> dict[str, str]:
        """The subjects of one kind, by id."""
        return {keys.id_of(one): value for one, value in self.subjects.items() if keys.kind_of(one) == kind}


@dataclass(frozen=True, slots=True)
class RestoreNews:
    """What one chat is yet to be told. It lies with one of the chat's matches or tournaments."""

    made: float = 0
    running: frozenset[Play] = frozenset()
    """What the chat had going."""


_NEWS = Codec(RestoreNews)


async def write(redis: Client, restore: PendingRestore) -> None:
    """Store the work, adding to any that came with the backup."""
    await redis.hsetnx(PENDING, _MADE, restore.made)
    if restore.subjects:
        await redis.hset(PENDING, items=[part for item in restore.subjects.items() for part in item])


async def read(redis: Client) -> PendingRestore | None:
    fields = {str(name): str(value) for name, value in (await redis.hgetall(PENDING)).items()}
    return PendingRestore(float(fields.pop(_MADE, 0)), fields) if fields else None


async def clear(redis: Client) -> None:
    await redis.delete(PENDING)


async def leave_news(redis: Client, task: Task, news: RestoreNews) -> None:
    await redis.hset(keys.key(task.subject), _field(task), _NEWS.dump(news))


def leased_news(lease: Lease) -> RestoreNews | None:
    text = lease.stored.get(_field(lease.task))
    return None if text is None else _NEWS.load_or(RestoreNews(), text, f"restore news in {lease.task}")


async def drop_news(redis: Client, task: Task) -> None:
    await redis.hdel(keys.key(task.subject), _field(task))


def _field(task: Task) -> str:
    return f"restored:{task.kind}"
