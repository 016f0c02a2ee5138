"""What the bot does at its first start after a restore, before it takes any move.

Play may have gone on after the backup, so the players may know the cards of whatever was running in it. Each
step can be repeated, also by two replicas at once.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.errors import Damaged, Unreadable
from bot.features.daily.service.daily import Daily
from bot.features.daily.store import DAYS
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.record import Record
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.records import MATCH, Records
from bot.features.restore.service import restores
from bot.features.restore.store import pending
from bot.features.season.service.seasons import Seasons
from bot.features.tournament.rules import progress
from bot.features.tournament.rules.games import Game
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import Stage
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.refusals import Refused
from bot.storage.queue import JobKind, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)

_AT_ONCE = 32


class AfterRestore:
    def __init__(
        self, store: Store, matches: MatchRecords, changes: TournamentChanges, days: Daily, seasons: Seasons
    ) -> None:
        self._store = store
        self._matches = matches
        self._changes = changes
        self._days = days
        self._seasons = seasons

    async def run(self) -> None:
        restore = await pending.read(self._store.redis)
        if restore is None:
            return
        log.info("The data has been restored: running matches go on unrated, or in a tournament start anew")
        for tournament_id, salt in restore.of_kind(TOURNAMENT.name).items():
            try:
                await self._deal_anew(tournament_id, salt)
            except Unreadable as error:
                log.error("%s", error)
        match_ids = list(restore.of_kind(MATCH.name))
        for start in range(0, len(match_ids), _AT_ONCE):
            await asyncio.gather(
                *(self._change(one, _unrated) for one in match_ids[start : start + _AT_ONCE])
            )
        for day_id in restore.of_kind(DAYS.name):
            await self._store.queue.mark(Task(DAYS.subject(day_id), JobKind.CLOCK))
        await self._days.recover(restore.made)
        await self._seasons.note_restore()
        await pending.clear(self._store.redis)

    async def _deal_anew(self, tournament_id: str, salt: str) -> None:
        """Restart a tournament's open games. The new salt gives each a match that no old table reaches."""
        before = await self._store.of(TournamentRecords).load(tournament_id)
        if before is None or not before.is_live:
            return
        results = []
        for game in before.open_games:
            with suppress(Damaged):
                match = await self._store.of(Records).load(before.match_id(game))
                blank = progress.GameResult(Game(game.players))  # without the old match's score and ticket
                results.append(progress.result_of(match, game) if match and match.ending else blank)

        def decide(stored: Tournament) -> Tournament:
            if stored.salt == salt:
                return stored
            noted = progress.enter_results(stored, results, self._store.clock.now())
            return replace(noted, salt=salt, former_salt=stored.salt)

        after = await self._changes.change(tournament_id, decide)
        if after.stage is Stage.PLAYING:
            former = replace(after, salt=after.former_salt)
            for game in former.open_games:
                if match := await self._change(former.match_id(game), _cancelled):
                    await restores.drop_calls(self._store, match)
            await self._store.queue.mark(Task(TOURNAMENT.subject(tournament_id), JobKind.CLOCK))

    async def _change(self, match_id: str, decide: Callable[[Record], Record]) -> Record | None:
        """Change a running match, or a daily attempt that this very change finds overdue and closes."""
        try:
            return await self._matches.change(
                match_id, lambda one: decide(one) if one.is_playing or one.ending is Ending.CLOSED else one
            )
        except Refused:
            return None  # there is no such match
        except Unreadable as error:
            log.error("%s", error)
            return None


def _unrated(match: Record) -> Record:
    origin = replace(match.origin, rated=False, restored=True)
    return match if origin == match.origin else replace(match, origin=origin)


def _cancelled(match: Record) -> Record:
    """Cancel a match and call no one: the new match's table does that."""
    return replace(_unrated(match), ending=Ending.CANCELLED)
