"""Keeps the lists of tournaments in step with the records, and takes forgotten people out of both."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.errors import Damaged
from bot.features.match.service.ledger import MARKER_SECONDS
from bot.features.match.store.records import MATCH
from bot.features.people.rules.players import Player
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import TournamentView
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.service.openings import Openings
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.queue import JobKind, Lease
from bot.storage.store import Store

log = logging.getLogger(__name__)

_BATCH = 50


class TournamentLedger:
    def __init__(self, store: Store, changes: TournamentChanges) -> None:
        self._store = store
        self._records = store.of(TournamentRecords)
        self._changes = changes
        self._openings = Openings(store, changes)
        self.listeners: list[Callable[[TournamentView], Awaitable[None]]] = []
        """Each is given every tournament that ends with a podium, at least once."""

    async def run(self, lease: Lease) -> float | None:
        """A tournament's ledger job, which is marked at each change of stage."""
        tournament, queue = TOURNAMENT.leased(lease), self._store.queue
        await self._records.note_serial(tournament)
        if tournament.podium:
            await self._close(tournament)
            if tournament.champion is None:
                await self._records.note_untitled(tournament)
            players = (keys.user(player.id) for player in tournament.players if player.id is not None)
            await self._records.add_finished(tournament, [keys.club(tournament.venue.club), *players])
            for listener in self.listeners:
                await listener(tournament.view)
        elif not tournament.is_live:
            # One with no podium is kept until its matches have ended and its messages say so.
            if await queue.owes(lease.task.subject, JobKind.PUBLIC, JobKind.CLOCK, JobKind.REPORT):
                return self._store.clock.wall() + 0.2
            await self._close(tournament)
            if tournament.follows:
                await self._openings.note_sequel(tournament.follows)
            await queue.bury(lease.task.subject, marker_seconds=MARKER_SECONDS)
            for user_id in (*tournament.user_ids, *filter(None, tournament.removed)):
                await self._records.drop_entry(user_id, tournament.id)
        return None

    async def forget(self, user_id: int, _: str | None) -> bool:
        """Take a person out of a batch of tournaments, for /forget. True if none was left."""
        tournament_ids = await self._records.entries(user_id, _BATCH)
        for tournament_id in tournament_ids:
            with suppress(Refused):  # deleted a moment ago, as the next pass will find
                if await self._forget_in(tournament_id, user_id):
                    await self._records.drop_entry(user_id, tournament_id)
        return not tournament_ids

    async def _close(self, tournament: Tournament) -> None:
        await self._openings.open_sequel(tournament)
        await self._records.drop_overtaken(tournament)

    async def _forget_in(self, tournament_id: str, user_id: int) -> bool:
        """Erase a person's name at once, and their id when no job can list it again. True when done."""
        try:
            tournament = await self._records.load(tournament_id)
        except Damaged as error:
            log.error("%s, and may name a player who asked to be forgotten: delete it by hand", error)
            return True
        if tournament is None:
            return True
        forget = partial(entries.forget, user_id=user_id)
        tournament = await self._changes.change(tournament_id, partial(forget, stand_in=Player(user_id)))
        if await self._is_busy(tournament, tournament.seed_of(user_id)):
            return False
        after = await self._changes.change(tournament_id, partial(forget, stand_in=Player()))
        return not await self._store.queue.owes(TOURNAMENT.subject(after.id), JobKind.LEDGER)

    async def _is_busy(self, tournament: Tournament, seed: int | None) -> bool:
        """Whether a match of the player's may be missing from the lists that /forget goes through."""
        if seed is None:
            return False
        queue = self._store.queue
        if await queue.owes(TOURNAMENT.subject(tournament.id), JobKind.CLOCK):
            return True
        games = (game for tour in tournament.tours for game in tour if seed in game.players)
        return any(
            [await queue.owes(MATCH.subject(tournament.match_id(one)), JobKind.LEDGER) for one in games]
        )
