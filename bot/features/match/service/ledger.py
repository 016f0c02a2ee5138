"""Keeps the lists of matches in step with the records, and tells other features."""

from collections.abc import Awaitable, Callable

from bot.durations import DAY
from bot.errors import TryLater
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import MatchView
from bot.features.match.service.labels import release_guests
from bot.features.match.service.matches import leased_view
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import MATCH, Records, record_of
from bot.storage import keys
from bot.storage.queue import JobKind, Lease, Task
from bot.storage.store import Store

MARKER_SECONDS = 2 * DAY
"""A dead challenge's id stays taken for longer than Telegram can repeat the update that made it."""


class Ledger:
    def __init__(self, store: Store) -> None:
        self.listeners: list[Callable[[Record], Awaitable[object]]] = []
        """Each is given a match when it has begun and when it has ended, maybe more than once."""
        self._store = store
        self._lists = store.of(Lists)

    async def enlist_early(self, record: Record) -> None:
        """List a match ahead of the job, because its player's very next command may need the lists."""
        if record.ending:
            return
        await self._enlist(record)
        # Outside the job's lease, the match may have ended and been taken off the lists a moment ago.
        latest = await self._store.of(Records).load(record.id)
        if latest is None:
            await self._lists.remove_live(record.id, _owners(record))
        elif latest.ending:
            await self._store.queue.mark(Task(MATCH.subject(record.id), JobKind.LEDGER))

    async def run(self, lease: Lease) -> float | None:
        """The ledger's job, which is marked when a match opens, begins and ends."""
        record, store = record_of(lease), self._store
        await self._lists.set_running(record.id, record.is_playing)
        if record.ending is None:
            await self._enlist(record)
        for listener in self.listeners if record.offer is None else ():
            await listener(record)
        if record.ending is None:
            return None
        if record.offer and await store.queue.owes(lease.subject, JobKind.PUBLIC, *SEATS):
            return store.clock.wall() + 0.2  # a dead challenge is kept until its messages say so
        await self._lists.remove_live(record.id, _owners(record))
        if record.offer:
            await release_guests(store, record)
            await store.queue.bury(lease.subject, marker_seconds=MARKER_SECONDS)
        return None

    async def _enlist(self, record: Record) -> None:
        await self._lists.add_live(record.id, _owners(record), self._store.clock.wall())
        if record.offer and record.offer.username:
            # A match that has begun no longer knows the mention, and so can't take itself off this list.
            await self._lists.drop_live(keys.handle(record.offer.username), MARKER_SECONDS)


def _owners(record: Record) -> list[str]:
    """Whose lists a live match is on. An invited friend's too, so that /forget can find their name."""
    offer = record.offer
    owners = [keys.user(player.id) for player in record.people if player.id is not None]
    if offer and offer.username:
        owners.append(keys.handle(offer.username))
    if record.club is not None:
        owners.append(keys.club(record.club))
    return owners


Listener = Callable[[str, MatchView], Awaitable[object]]
"""Given the id of the origin's subject, and the match. It must be safe to call twice."""


class Reports:
    """Tells a match's origin of its end, and of each round's end if the match can be watched.

    That is stored work, so a crash can repeat it, but not lose it.
    """

    def __init__(self) -> None:
        self.listeners: dict[str, Listener] = {}
        """By the kind of subject."""

    async def run(self, lease: Lease) -> None:
        match = leased_view(lease, None)
        subject = match.origin.subject or ""
        if (listener := self.listeners.get(keys.kind_of(subject))) is None:
            raise TryLater(f"this version doesn't know what {subject} is", seconds=60)
        await listener(keys.id_of(subject), match)
