"""Reading and writing match records."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from redis.exceptions import ResponseError

from bot.database.connection import Client
from bot.match.notation import UNPLAYABLE
from bot.match.record import Record
from bot.store import keys
from bot.store.codec import Codec, Damaged, Unreadable
from bot.store.queue import JobKind, Lease, Queue, is_wrong_type

log = logging.getLogger(__name__)

RECORDS = Codec(Record)


class Records:
    def __init__(self, redis: Client, queue: Queue) -> None:
        self._redis = redis
        self._queue = queue

    async def load(self, match_id: str) -> Record | None:
        """Raises `Unreadable`."""
        subject = keys.match(match_id)
        try:
            text, rev = await self._redis.hmget(keys.key(subject), ["record", "rev"])
        except ResponseError as error:
            if not is_wrong_type(error):
                raise
            raise Damaged(subject) from None
        return None if text is None else _parse(str(text), rev, subject)

    async def readable(self, match_ids: Iterable[str]) -> list[Record]:
        """The records that exist and can be read, so that one bad record spoils no list."""
        return [record for record in await asyncio.gather(*map(self._load_or_log, match_ids)) if record]

    async def commit(self, record: Record, due: Mapping[JobKind, float]) -> Record | None:
        """Store the next revision of a record. None if it has changed since it was read."""
        record = replace(record, rev=record.rev + 1)
        written = await self._queue.commit(keys.match(record.id), record.rev, RECORDS.dump(record), due)
        return record if written else None

    async def _load_or_log(self, match_id: str) -> Record | None:
        try:
            return await self.load(match_id)
        except Unreadable as error:
            log.error("%s", error)
            return None


def record_of(lease: Lease) -> Record:
    """The record that came with a lease. Raises `Unreadable`."""
    return _parse(lease.stored["record"], lease.stored.get("rev"), lease.task.subject)


# Each revision is read by both seats' jobs, and by the next press.
@lru_cache(maxsize=1024)
def _parse(text: str, rev: object, subject: str) -> Record:
    record = RECORDS.load(text, subject)
    try:
        # With another id or revision, its commit would lose every race, and be tried again for ever.
        sound = keys.match(record.id) == subject and str(record.rev) == rev
        sound = sound and (record.offer is not None or len(record.players) == 2)
        sound = sound and not (record.is_playing and record.round.result)
    except UNPLAYABLE:
        sound = False
    if not sound:
        raise Damaged(subject)
    return record
