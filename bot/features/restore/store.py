"""What a restore leaves for the bot: a mark to act on at its next start, and notes to send to the chats.

Both lie beside the records, which stay in their format. So an older version can run on the same data.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import Lease, Task
from bot.storage.redis.connection import Client

MARK = keys.key("restored")
_MADE = "made"

Play = Literal["match", "tournament", "daily"]


@dataclass(frozen=True, slots=True)
class Mark:
    made: float
    """When the backup was made."""
    subjects: Mapping[str, str]
    """The running matches, the live tournaments, each with its new salt, and the days that were kept."""

    def of_kind(self, kind: str) -> dict[str, str]:
        """By id."""
        return {keys.id_of(one): value for one, value in self.subjects.items() if keys.kind_of(one) == kind}


@dataclass(frozen=True, slots=True)
class Note:
    """What one chat is yet to be told. It lies with one of the chat's matches or tournaments."""

    made: float = 0
    running: frozenset[Play] = frozenset()
    """What the chat had going."""


_NOTES = Codec(Note)


async def write(redis: Client, mark: Mark) -> None:
    """It adds to a mark that came with the backup."""
    await redis.hsetnx(MARK, _MADE, mark.made)
    if mark.subjects:
        await redis.hset(MARK, items=[part for item in mark.subjects.items() for part in item])


async def read(redis: Client) -> Mark | None:
    fields = {str(name): str(value) for name, value in (await redis.hgetall(MARK)).items()}
    return Mark(float(fields.pop(_MADE, 0)), fields) if fields else None


async def clear(redis: Client) -> None:
    await redis.delete(MARK)


async def leave_note(redis: Client, task: Task, note: Note) -> None:
    await redis.hset(keys.key(task.subject), _field(task), _NOTES.dump(note))


def leased_note(lease: Lease) -> Note | None:
    text = lease.stored.get(_field(lease.task))
    return None if text is None else _NOTES.load_or(Note(), text, f"the note of a restore in {lease.task}")


async def drop_note(redis: Client, task: Task) -> None:
    await redis.hdel(keys.key(task.subject), _field(task))


def _field(task: Task) -> str:
    return f"restored:{task.kind}"
