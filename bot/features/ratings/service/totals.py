"""Counts a finished match in its players' and its group's totals, and takes a forgotten player out."""

from datetime import tzinfo
from functools import partial

from bot.features.match.rules.record import Record
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.groups import Group
from bot.features.ratings.rules import ratings
from bot.features.ratings.rules.standings import AGAINST_COMPUTER, AGAINST_PEOPLE, level_row, row_of
from bot.features.ratings.service.summaries import discount_repeat, sum_up
from bot.features.ratings.store import Standings
from bot.storage import keys
from bot.storage.store import Store


class Totals:
    def __init__(self, store: Store, zone: tzinfo) -> None:
        """`zone` is where a day and a month end."""
        self._store = store
        self._zone = zone

    async def note(self, record: Record) -> None:
        """For the ledger. It is safe to repeat."""
        if record.is_finished:
            record = await discount_repeat(self._store, record, self._zone)
            await self._count(record)
            if record.needs_summary:
                await sum_up(self._store, record)

    async def leave(self, user_id: int, _: str | None) -> bool:
        """Take a player off their groups' tables as soon as their last match is counted."""
        live = await self._store.of(Records).readable(await self._store.of(Lists).live(keys.user(user_id), 0))
        if all(record.offer for record in live):
            await self._leave_clubs(user_id)
        return True

    async def erase(self, user_id: int) -> None:
        await self._leave_clubs(user_id)
        await self._store.redis.delete(
            *(keys.key(keys.user(user_id), part) for part in ("standings", "clubs"))
        )

    async def _leave_clubs(self, user_id: int) -> None:
        for club_id in await self._store.of(Standings).clubs_of(user_id):
            await self._store.of(Standings).erase(club_id, user_id)

    async def _count(self, record: Record) -> None:
        count = partial(self._store.of(Standings).count, match_id=record.id, ended_at=record.ended_at)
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
                await self._store.of(Standings).note_club(user_id, record.venue.club, record.venue.title)
        update = partial(ratings.count_for_club, record, zone=self._zone)
        await count(keys.club(record.venue.club), rows=rows, update=update)
