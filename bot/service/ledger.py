"""Keeps the lists and statistics in step with the records. Every step here can safely be repeated."""

from datetime import UTC, tzinfo
from functools import partial

from bot.club import daily
from bot.match.outline import Group
from bot.match.record import Record
from bot.match.terms import DAY
from bot.service import analyses, ratings
from bot.service.counting import Counting
from bot.service.labels import release_guests
from bot.service.summaries import discount_repeat, sum_up
from bot.store import keys
from bot.store.matches import record_of
from bot.store.queue import NOW, SEATS, JobKind, Lease, Task
from bot.store.standings import AGAINST_COMPUTER, AGAINST_PEOPLE, level_row, row_of
from bot.store.store import Store

MARKER_SECONDS = 2 * DAY
"""A dead challenge's id stays taken for longer than Telegram can repeat the update that made it."""


class Ledger:
    def __init__(self, store: Store, zone: tzinfo = UTC) -> None:
        """`zone` is where a day and a month end."""
        self._store = store
        self._zone = zone
        self._counting = Counting(store, zone)

    async def enlist_early(self, record: Record) -> None:
        """List a match ahead of the job, because its player's very next command may need the lists."""
        if record.ending:
            return
        await self._enlist(record)
        # Outside the job's lease, the match may have ended and been taken off the lists a moment ago.
        latest = await self._store.records.load(record.id)
        if latest is None:
            await self._store.lists.remove_live(record.id, _owners(record))
        elif latest.ending:
            await self._store.queue.mark(Task(keys.match(record.id), JobKind.LEDGER))

    async def run(self, lease: Lease) -> float | None:
        """The ledger's job, which is marked when a match opens, begins and ends."""
        record, store = record_of(lease), self._store
        await store.lists.set_running(record.id, record.is_playing)
        if record.offer is None and record.club is not None:
            await self._list_daily_results(record, record.club)
        if record.ending is None:
            await self._enlist(record)
            await self._counting.note(record)
            return None
        if record.is_finished:
            record = await discount_repeat(store, record, self._zone)
            await self._count(record)
            if record.needs_summary:
                await sum_up(store, record)
            await self._counting.note(record)
        elif await store.queue.owes(lease.task.subject, JobKind.PUBLIC, *SEATS):
            # A dead challenge is kept until its messages say so.
            return store.clock.wall() + 0.2
        await store.lists.remove_live(record.id, _owners(record))
        if record.is_finished:
            await analyses.expect(store, record)
        else:
            await release_guests(store, record)
            await store.queue.bury(lease.task.subject, marker_seconds=MARKER_SECONDS)
        return None

    async def _enlist(self, record: Record) -> None:
        await self._store.lists.add_live(record.id, _owners(record), self._store.clock.wall())
        if record.offer and record.offer.username:
            # A match that has begun no longer knows the mention, and so can't take itself off this list.
            await self._store.lists.drop_live(keys.handle(record.offer.username), MARKER_SECONDS)

    async def _list_daily_results(self, record: Record, club: int) -> None:
        """Whoever plays in a group is on its daily table, even if they finished the deal before they came."""
        store = self._store
        day = daily.day_at(record.ended_at or store.clock.wall(), self._zone)
        decide = partial(daily.list_in, club=club, day=day)
        for regular in await store.daily.regulars.readable(str(one.id) for one in record.players if one.id):
            if decide(regular) is not regular and not await store.people.is_being_erased(int(regular.id)):
                await store.daily.regulars.change(regular.id, decide, lambda *_: {JobKind.LEDGER: NOW})

    async def _count(self, record: Record) -> None:
        count = partial(self._store.standings.count, match_id=record.id, ended_at=record.ended_at)
        decided = record.winner is not None and record.origin.rated
        level = record.players[1].level
        own_rows = [AGAINST_COMPUTER, level_row(level)] if level else [AGAINST_PEOPLE]
        for seat, player in enumerate(record.players):
            if player.id is not None:
                update = partial(ratings.count_for_player, record, seat)
                await count(keys.user(player.id), rows=own_rows if decided else [], update=update)
        if not isinstance(record.venue, Group):
            return
        first, second = (player.id for player in record.players)
        rows = []
        if decided and first is not None and second is not None:
            rows = [row_of(first), row_of(second), row_of(first, second), row_of(second, first)]
            for user_id in first, second:
                await self._store.standings.note_club(user_id, record.venue.club, record.venue.title)
        update = partial(ratings.count_for_club, record, zone=self._zone)
        await count(keys.club(record.venue.club), rows=rows, update=update)


def _owners(record: Record) -> list[str]:
    """Whose lists a live match is on. An invited friend's too, so that /forget can find their name."""
    offer = record.offer
    people = (*record.players, offer.invitee) if offer and offer.invitee else record.players
    owners = [keys.user(player.id) for player in people if player.id is not None]
    if offer and offer.username:
        owners.append(keys.handle(offer.username))
    if record.club is not None:
        owners.append(keys.club(record.club))
    return owners
