"""Counts a finished match in its players' and its group's totals, and takes a forgotten player out."""

from dataclasses import replace
from datetime import tzinfo
from functools import partial

from bot.durations import day_at
from bot.features.match.rules.outline import Summary
from bot.features.match.rules.record import Record
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Group
from bot.features.ratings.rules import (
    AGAINST_COMPUTER,
    AGAINST_PEOPLE,
    count_for_club,
    count_for_player,
    level_row,
    row_of,
)
from bot.features.ratings.store import Standings
from bot.storage import keys
from bot.storage.queue import NOW, JobKind
from bot.storage.store import Store

_LONGEST_HISTORY = 200
"""Outside a group the head-to-head is counted from the two histories, unless one is longer than this."""


class Totals:
    def __init__(self, store: Store, zone: tzinfo) -> None:
        """`zone` is where a day ends."""
        self._standings = store.of(Standings)
        self._records = store.of(Records)
        self._lists = store.of(Lists)
        self._zone = zone

    async def note(self, record: Record) -> None:
        """Count a match that the ledger hands over, if it is finished. It is safe to repeat."""
        if record.is_finished:
            record = await self.discount_repeat(record)
            await self._count(record)
            if record.needs_summary:
                await self._sum_up(record)

    async def leave(self, user_id: int, _: str | None) -> bool:
        """Take a player off their groups' tables as soon as their last match is counted."""
        live = await self._records.readable(await self._lists.live(keys.user(user_id), 0))
        if all(record.offer for record in live):
            await self._leave_clubs(user_id)
        return True

    async def erase(self, user_id: int) -> None:
        await self._leave_clubs(user_id)
        await self._standings.erase_own(user_id)

    async def _leave_clubs(self, user_id: int) -> None:
        for club_id in await self._standings.clubs_of(user_id):
            await self._standings.erase(club_id, user_id)

    async def _count(self, record: Record) -> None:
        count = partial(self._standings.count, match_id=record.id, ended_at=record.ended_at)
        decided = record.winner is not None and record.origin.rated
        level = record.players[1].level
        own_rows = [AGAINST_COMPUTER, level_row(level)] if level else [AGAINST_PEOPLE]
        for seat, player in enumerate(record.players):
            if player.id is not None:
                update = partial(count_for_player, record, seat)
                await count(keys.user(player.id), rows=own_rows if decided else [], update=update)
        if not isinstance(record.venue, Group):
            return
        first, second = (player.id for player in record.players)
        rows = []
        if decided and first is not None and second is not None:
            rows = [row_of(first), row_of(second), row_of(first, second), row_of(second, first)]
            for user_id in first, second:
                await self._standings.note_club(user_id, record.venue.club, record.venue.title)
        update = partial(count_for_club, record)
        await count(keys.club(record.venue.club), rows=rows, update=update)

    async def discount_repeat(self, record: Record) -> Record:
        """Make a match unrated if no round of it was played out, and its pair has had such a win that day.

        It comes before any counting and is stored in the record, so a repeated job finds the same answer.
        """
        first, second = (player.id for player in record.players)
        if record.played or not record.needs_summary or first is None or second is None:
            return record
        if await self._standings.claim_forfeit(
            (first, second), day_at(record.ended_at, self._zone), record.id
        ):
            return record
        return await self._conclude(record, Summary(is_repeat=True))

    async def _sum_up(self, record: Record) -> None:
        """Add to a counted match what it did to its players' ratings and their head-to-head."""
        first, second = (player.id for player in record.players)
        if first is None or second is None:
            summary = Summary()
        elif record.club is None:
            summary = Summary(head_to_head=await self._from_history(first, second))
        else:
            summary = await self._in_club(record, first, second)
        await self._conclude(record, summary)

    async def _conclude(self, record: Record, summary: Summary) -> Record:
        """Store the summary, and mark the chats, whose last message waits for it."""

        def decide(latest: Record) -> Record:
            if not latest.needs_summary:
                return latest
            return replace(
                latest, summary=summary, origin=replace(latest.origin, rated=not summary.is_repeat)
            )

        chats = dict.fromkeys((JobKind.PUBLIC, *SEATS), NOW)
        return await self._records.change(record.id, decide, chats) or record

    async def _in_club(self, record: Record, first: int, second: int) -> Summary:
        rows = [row_of(first), row_of(second), row_of(first, second)]
        one, other, duel = await self._standings.read(keys.club(record.club or 0), rows)
        summary = Summary(head_to_head=(duel.wins, duel.matches - duel.wins))
        match one.last_change, other.last_change:
            case (record.id, change), (record.id, others_change) if one.rating and other.rating:
                return replace(summary, ratings=(one.rating, other.rating), changes=(change, others_change))
        return summary  # a later match has been rated already

    async def _from_history(self, first: int, second: int) -> tuple[int, int] | None:
        owners = keys.user(first), keys.user(second)
        ours, theirs = [await self._lists.history(owner, _LONGEST_HISTORY + 1) for owner in owners]
        if max(len(ours), len(theirs)) > _LONGEST_HISTORY:
            return None
        shared = await self._records.readable(set(ours) & set(theirs))
        winners = [
            one.players[one.winner].id for one in shared if one.winner is not None and one.origin.rated
        ]
        return winners.count(first), winners.count(second)
