"""Counts matches, players and groups for the operator. Every step can safely be repeated."""

import asyncio
import logging
from datetime import tzinfo

from bot.durations import day_at
from bot.features.admin.rules import Figures
from bot.features.admin.store.counts import CENSUS, Counts
from bot.features.match.rules.record import Record
from bot.features.match.store.records import Records
from bot.storage.queue import Lease
from bot.storage.store import Store

log = logging.getLogger(__name__)

_BATCH = 16
_REST_SECONDS = 0.01
"""Between two batches of the census, which leaves the event loop and Redis to the players."""


class Counting:
    def __init__(self, store: Store, zone: tzinfo) -> None:
        self._store = store
        self._counts = store.of(Counts)
        self._zone = zone

    async def figures(self) -> Figures:
        return await self._counts.figures(self._today())

    async def run_census(self, lease: Lease) -> None:
        """Count the matches that a version without counts has stored. A new try skips those done."""
        census, found = CENSUS.leased(lease), 0
        if census.is_done:
            return
        async for stored in self._store.of(Records).all_ids(_BATCH):
            match_ids = [one for one in stored if not await self._counts.is_counted(one)]
            records = await self._store.of(Records).readable(match_ids)
            counted = await asyncio.gather(*(self.note(record, is_live=False) for record in records))
            found += sum(counted)
            await asyncio.sleep(_REST_SECONDS if records else 0)
        await self._counts.close_census(census)
        if found:
            log.info("Earlier matches are counted: %d", found)

    async def erase(self, user_id: int) -> None:
        await self._counts.forget(user_id, self._today())

    async def note(self, record: Record, *, is_live: bool = True) -> bool:
        """Count a match, and say if any of it was new. The census notes no start time, and logs nothing."""
        if record.offer:
            return False
        today, now = self._today(), self._store.clock.wall()
        ended_on = day_at(record.ended_at, self._zone) if record.ending else None
        for player in record.players:
            if player.id is not None:
                await self._counts.note_player(player.id, ended_on or (today if is_live else None), today)
        if record.club is not None:
            await self._counts.note_group(record.club)
        # Last, since the census skips a match that has this mark.
        news = await self._counts.note_match(record.id, now if is_live else 0, ended_on, today)
        if is_live and news.has_begun:
            log.info("Match %s begins: %s", record.id, _kind_of(record))
        if is_live and news.has_ended:
            log.info("Match %s ends: %s, rounds played: %d", record.id, record.ending, len(record.played))
        return any(news)

    def _today(self) -> int:
        return day_at(self._store.clock.wall(), self._zone)


def _kind_of(record: Record) -> str:
    if record.origin.contest:
        return record.origin.contest.kind
    if record.against_computer:
        return "against the computer"
    return "in private" if record.club is None else "in a group"
