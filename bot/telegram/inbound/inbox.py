"""Updates in hand. One that is slow is stored and then confirmed, so that it holds up no other chat."""

import asyncio
import itertools
import secrets
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from bot.errors import TryLater
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import NOW, JobKind, Lease, Queue
from bot.storage.redis.connection import FAILURES
from bot.telegram.inbound.essentials import Raw
from bot.telegram.inbound.intake import Intake, without_content

UPDATES = "updates"
"""The kind of subject that holds stored updates."""

_RETRY_SECONDS = 0.25
_STORE_SECONDS = 0.25
_TAGS_TO_TRY = 3
_MESSAGES_AT_ONCE = 8
_SLOW_SECONDS = 0.1
_RETRIES_AT_ONCE = 16
"""On a cluster's node that hangs, each holds one of the connections that all nodes share."""


@dataclass(frozen=True, slots=True)
class _Batch:
    updates: list[Raw]


_BATCHES = Codec(_Batch)


@dataclass(eq=False)
class Entry:
    raw: Raw
    task: asyncio.Task[None] = field(init=False)
    is_stored: bool = False
    has_failed: bool = False
    """Redis was away, and the update is being tried again."""

    @property
    def is_safe(self) -> bool:
        """Whether Telegram may be told to forget it."""
        return self.is_stored or (self.task.done() and not self.task.cancelled())


class Inbox:
    def __init__(self, intake: Intake, queue: Queue) -> None:
        self.intake = intake
        self._queue = queue
        self._entries: dict[int, Entry] = {}
        self._last_in_line: dict[Hashable, Entry] = {}
        self._stored: dict[str, list[Entry]] = {}
        self._places = asyncio.Semaphore(_MESSAGES_AT_ONCE)
        self._retries = asyncio.Semaphore(_RETRIES_AT_ONCE)
        self._tags = itertools.cycle(keys.TAGS)
        self._tag = next(self._tags)

    def __len__(self) -> int:
        return len(self._entries)

    def presses(self) -> list[asyncio.Task[None]]:
        """The handling of the presses that are in hand."""
        return [entry.task for entry in self._entries.values() if "callback_query" in entry.raw]

    def take(self, raw: Raw) -> Entry:
        """Start on an update, unless it is in hand already."""
        if entry := self._entries.get(raw["update_id"]):
            return entry
        entry, line = Entry(raw), _line_of(raw)
        entry.task = asyncio.create_task(self._handle(entry, self._last_in_line.get(line)))
        entry.task.add_done_callback(lambda _: self._drop(entry, line))
        self._entries[raw["update_id"]] = self._last_in_line[line] = entry
        return entry

    async def secure(self, entries: Iterable[Entry], patience: float) -> bool:
        """Wait a little for these updates, and store those that are left. False if they couldn't be."""
        left = [entry for entry in entries if not entry.is_safe]
        if left and patience:
            await asyncio.wait([entry.task for entry in left], timeout=patience)
        for _ in range(_TAGS_TO_TRY):
            if not (left := [entry for entry in left if not entry.is_safe]):
                return True
            await self._store(left)
        return all(entry.is_safe for entry in left)

    async def run(self, lease: Lease) -> None:
        """The job that sees stored updates through: here as a rule, and in another process after a crash."""
        batch = _BATCHES.load(lease.stored["record"], lease.task.subject)
        own = self._stored.pop(lease.task.subject, None)
        entries = own or [self.take(raw) for raw in batch.updates]
        await asyncio.wait([entry.task for entry in entries])
        if any(entry.task.cancelled() for entry in entries):
            raise TryLater("an update was cut short")
        await self._queue.bury(lease.task.subject)

    async def aclose(self) -> None:
        tasks = [entry.task for entry in self._entries.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _store(self, entries: list[Entry]) -> None:
        """Store updates under the tag that last worked, since they may be waiting for a dead node."""
        subjects = (f"{UPDATES}:{secrets.token_hex(8)}" for _ in itertools.count())
        subject = next(one for one in subjects if keys.tag_of(one) == self._tag)
        self._stored[subject] = entries
        record = _BATCHES.dump(_Batch([without_content(entry.raw) for entry in entries]))
        try:
            async with asyncio.timeout(_STORE_SECONDS):
                await self._queue.commit(subject, 1, record, {JobKind.UPDATES: NOW})
        except FAILURES:
            self._tag = next(self._tags)
            self._stored.pop(subject, None)
        else:
            for entry in entries:
                entry.is_stored = True

    async def _handle(self, entry: Entry, ahead: Entry | None) -> None:
        if ahead:
            await asyncio.wait([ahead.task])
        is_handled = await self._try(entry.raw)
        while not is_handled:
            entry.has_failed = True
            await asyncio.sleep(_RETRY_SECONDS)
            async with self._retries:
                is_handled = await self._try(entry.raw)

    async def _try(self, raw: Raw) -> bool:
        """Handle an update once. Commands are let in a few at a time, so that presses get ahead of them."""
        if "message" not in raw:
            return await self.intake.handle(raw)
        async with asyncio.TaskGroup() as group, self._places:
            handling = group.create_task(self.intake.handle(raw))
            await asyncio.wait([handling], timeout=_SLOW_SECONDS)
        return handling.result()

    def _drop(self, entry: Entry, line: Hashable) -> None:
        del self._entries[entry.raw["update_id"]]
        if self._last_in_line.get(line) is entry:
            del self._last_in_line[line]


def _line_of(raw: Raw) -> Hashable:
    """Updates in one line are handled in order: a chat's messages, or a person's presses in one chat."""
    with suppress(KeyError, TypeError, ValueError, AttributeError):
        if press := raw.get("callback_query"):
            chat = press["message"]["chat"]["id"] if "message" in press else 0
            return int(press["from"]["id"]), int(chat)
        return "chat", int((raw.get("message") or raw["my_chat_member"])["chat"]["id"])
    return int(raw["update_id"])
