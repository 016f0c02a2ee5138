"""Reading and writing the records of one kind of subject."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from dataclasses import Field, replace
from functools import lru_cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from redis.exceptions import ResponseError

from bot.errors import Damaged, Unreadable
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import JobKind, Lease, is_wrong_type
from bot.storage.store import Store

log = logging.getLogger(__name__)

Work = Mapping[JobKind, float]
"""When each of a subject's jobs is due."""
_NO_WORK: Work = {}


class Versioned(Protocol):
    """A frozen dataclass that knows its id and its revision."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def id(self) -> str: ...

    @property
    def rev(self) -> int: ...


T = TypeVar("T")
R = TypeVar("R", bound=Versioned)


class Schema(Generic[R]):
    """How one kind of subject is named and stored."""

    def __init__(self, name: str, codec: Codec[R], is_sound: Callable[[R], bool] = bool) -> None:
        self.name = name
        self.codec = codec
        self._is_sound = is_sound
        # Each revision is read by several jobs, and by the next press.
        self.parse = lru_cache(maxsize=1024)(self._parse)

    def subject(self, subject_id: str) -> str:
        return f"{self.name}:{subject_id}"

    def leased(self, lease: Lease) -> R:
        """The record that came with a lease. Raises `Unreadable`."""
        return self.parse(lease.stored["record"], lease.stored.get("rev"), lease.task.subject)

    def _parse(self, text: str, rev: object, subject: str) -> R:
        record = self.codec.load(text, subject)
        # With another id or revision, its commit would lose every race, and be tried again for ever.
        if self.subject(record.id) != subject or str(record.rev) != rev or not self._is_sound(record):
            raise Damaged(subject)
        return record


class Repository(Generic[R]):
    def __init__(self, store: Store, schema: Schema[R]) -> None:
        self._redis, self._queue = store.redis, store.queue
        self._schema = schema

    async def load(self, subject_id: str) -> R | None:
        """The record, if there is one. Raises `Unreadable`."""
        subject = self._schema.subject(subject_id)
        try:
            text, rev = await self._redis.hmget(keys.key(subject), ["record", "rev"])
        except ResponseError as error:
            if not is_wrong_type(error):
                raise
            raise Damaged(subject) from None
        return None if text is None else self._schema.parse(str(text), rev, subject)

    async def is_taken(self, subject_id: str) -> bool:
        """Whether the id has a record, or the marker of a deleted one."""
        return bool(await self._redis.exists(keys.key(self._schema.subject(subject_id))))

    async def readable(self, subject_ids: Iterable[str]) -> list[R]:
        """The records that exist and can be read, so that one bad record spoils no list."""
        return [record for record in await asyncio.gather(*map(self._load_or_log, subject_ids)) if record]

    def all_ids(self, batch_size: int) -> AsyncIterator[list[str]]:
        """The ids of all the stored subjects, from every node. One may come twice."""
        names = self._redis.scan_iter(f"{keys.PREFIX}{{*}}:{self._schema.name}:*", count=1000, _type="hash")
        return batched((name.rpartition(":")[2] async for name in names), batch_size)

    async def commit(self, record: R, due: Work = _NO_WORK) -> R | None:
        """Store the next revision of a record. None if it has changed since it was read."""
        record = replace(record, rev=record.rev + 1)
        subject, text = self._schema.subject(record.id), self._schema.codec.dump(record)
        return record if await self._queue.commit(subject, record.rev, text, due) else None

    async def change(
        self,
        subject_id: str,
        decide: Callable[[R], R],
        work: Work | Callable[[R | None, R], Work] = _NO_WORK,
        *,
        draft: R | None = None,
    ) -> R | None:
        """Load, decide and commit, with the work that the change makes. A loser of a race decides again.

        `draft` stands in for a record that isn't stored yet. Returns what is now stored, if anything.
        """
        while True:
            stored = await self.load(subject_id)
            before = stored or draft
            if before is None:
                return None
            after = decide(before)
            if after is stored:
                return after
            if committed := await self.commit(after, work(stored, after) if callable(work) else work):
                return committed
            draft = None

    async def _load_or_log(self, subject_id: str) -> R | None:
        try:
            return await self.load(subject_id)
        except Unreadable as error:
            log.error("%s", error)
            return None


async def batched(items: AsyncIterator[T], size: int) -> AsyncIterator[list[T]]:
    batch = []
    async for item in items:
        batch.append(item)
        if len(batch) == size:
            yield batch
            batch = []
    if batch:
        yield batch
