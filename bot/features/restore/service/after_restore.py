"""What the bot does at its first start after a restore, before it takes any move.

Play may have gone on after the backup, so the players may know the cards of whatever was running in it. Each
step can be repeated, also by two replicas at once.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import Damaged, Unreadable
from bot.features.daily.service.daily import Daily
from bot.features.daily.store import DAYS
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.record import Record
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.records import MATCH, Records
from bot.features.restore import store as restore_marks
from bot.features.restore.service import restores
from bot.features.tournament.rules import progress
from bot.features.tournament.rules.tournament import Stage, Tournament
from bot.features.tournament.service.director import match_id
from bot.features.tournament.service.tournaments import Tournaments
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.refusals import Refused
from bot.storage.queue import JobKind, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)

_AT_ONCE = 32


class AfterRestore:
    def __init__(self, store: Store, matches: MatchRecords, tournaments: Tournaments, days: Daily) -> None:
        self._store = store
        self._matches = matches
        self._tournaments = tournaments
        self._days = days

    async def run(self) -> None:
        mark = await restore_marks.read(self._store.redis)
        if mark is None:
            return
        log.info("The data has been restored: running matches go on unrated, or in a tournament start anew")
        for tournament_id, salt in mark.of_kind(TOURNAMENT.name).items():
            try:
                await self._deal_anew(tournament_id, salt)
            except Unreadable as error:
                log.error("%s", error)
        match_ids = list(mark.of_kind(MATCH.name))
        for start in range(0, len(match_ids), _AT_ONCE):
            await asyncio.gather(
                *(self._change(one, _unrated) for one in match_ids[start : start + _AT_ONCE])
            )
        for day_id in mark.of_kind(DAYS.name):
            await self._store.queue.mark(Task(DAYS.subject(day_id), JobKind.CLOCK))
        await self._days.recover(mark.made)
        await restore_marks.clear(self._store.redis)

    async def _deal_anew(self, tournament_id: str, salt: str) -> None:
        """A new salt gives every game a new match, on a new seed, which no table in the chats can play in."""
        before = await self._store.of(TournamentRecords).load(tournament_id)
        if before is None or not before.is_live:
            return
        results = []
        for game in before.open_games:
            with suppress(Damaged):
                match = await self._store.of(Records).load(match_id(before, game))
                if match and match.ending:
                    results.append(progress.result_of(match, game))

        def decide(stored: Tournament) -> Tournament:
            if stored.salt == salt:
                return stored
            noted = progress.note(stored, results, self._store.clock.now())
            return replace(noted, salt=salt, former_salt=stored.salt)

        after = await self._tournaments.change(tournament_id, decide)
        if after.stage is Stage.PLAYING:
            former = replace(after, salt=after.former_salt)
            for game in former.open_games:
                if match := await self._change(match_id(former, game), _cancelled):
                    await restores.drop_calls(self._store, match)
            await self._store.queue.mark(Task(TOURNAMENT.subject(tournament_id), JobKind.CLOCK))

    async def _change(self, match_id: str, decide: Callable[[Record], Record]) -> Record | None:
        try:
            return await self._matches.change(match_id, partial(_if_playing, decide))
        except Refused:
            return None  # there is no such match
        except Unreadable as error:
            log.error("%s", error)
            return None


def _if_playing(decide: Callable[[Record], Record], match: Record) -> Record:
    """A daily attempt whose day is over has been closed by this very change."""
    return decide(match) if match.is_playing or match.ending is Ending.CLOSED else match


def _unrated(match: Record) -> Record:
    origin = replace(match.origin, rated=False, restored=True)
    return match if origin == match.origin else replace(match, origin=origin)


def _cancelled(match: Record) -> Record:
    """No one is called: the new match's table does that."""
    return replace(_unrated(match), ending=Ending.CANCELLED)
