"""Reading and writing the records of one kind of subject."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import Field, replace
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
_MOST_KNOWN = 1024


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
        self._known: OrderedDict[str, tuple[str, R]] = OrderedDict()
        """The text and the record of the subjects that were last read or written, by subject."""

    def subject(self, subject_id: str) -> str:
        return f"{self.name}:{subject_id}"

    def leased(self, lease: Lease) -> R:
        """The record that came with a lease. Raises `Unreadable`."""
        return self.parse(lease.stored["record"], lease.stored.get("rev"), lease.task.subject)

    def parse(self, text: str, rev: object, subject: str) -> R:
        """Raises `Unreadable`. A revision is parsed once, though several jobs and the next press read it."""
        if (known := self.known(subject)) and known[0] == text and str(known[1].rev) == rev:
            return known[1]
        record = self.codec.load(text, subject)
        # With another id or revision, its commit would lose every race, and be tried again for ever.
        if self.subject(record.id) != subject or str(record.rev) != rev or not self._is_sound(record):
            raise Damaged(subject)
        self.remember(subject, text, record)
        return record

    def known(self, subject: str) -> tuple[str, R] | None:
        """A subject's text and record as this process last saw them. They may have changed since."""
        return self._known.get(subject)

    def remember(self, subject: str, text: str, record: R) -> None:
        self._known[subject] = text, record
        self._known.move_to_end(subject)
        if len(self._known) > _MOST_KNOWN:
            self._known.popitem(last=False)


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

    async def commit(self, record: R, due: Work = _NO_WORK, *, replacing: str = "") -> R | None:
        """Store the next revision of a record. None if it has changed since it was read.

        `replacing` is the text that must be there, for a record that wasn't read just now.
        """
        record = replace(record, rev=record.rev + 1)
        subject, text = self._schema.subject(record.id), self._schema.codec.dump(record)
        # The jobs that the commit starts run only once this has returned.
        if not await self._queue.commit(subject, record.rev, text, due, replacing):
            return None
        self._schema.remember(subject, text, record)
        return record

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

        The first try is on the record as this process last saw it, which saves the load. Only a commit proves
        that it was current, so a refusal, or no change, is decided again on what is stored.
        """

        def due(before: R | None, after: R) -> Work:
            return work(before, after) if callable(work) else work

        if known := self._schema.known(self._schema.subject(subject_id)):
            text, seen = known
            after = seen
            with suppress(Exception):
                after = decide(seen)
            if after is not seen and (
                committed := await self.commit(after, due(seen, after), replacing=text)
            ):
                return committed
        while True:
            stored = await self.load(subject_id)
            before = stored or draft
            if before is None:
                return None
            after = decide(before)
            if after is stored:
                return after
            if committed := await self.commit(after, due(stored, after)):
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
