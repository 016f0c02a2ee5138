"""Runs a tournament: compares it with its matches and does what is missing, so any step can be repeated."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.durations import HOUR, MINUTE
from bot.errors import Damaged
from bot.features.match.rules.record import Record
from bot.features.match.service.match_records import MatchRecords, new_seed
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.records import MATCH, Records
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.features.tournament.rules import progress, schedule
from bot.features.tournament.rules.games import Game
from bot.features.tournament.rules.progress import GameResult
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import Stage
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.service.seeding import ratings_in
from bot.features.tournament.store import TOURNAMENT
from bot.storage.queue import JobKind, Lease, Queue, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)

LOOK_SECONDS = 15
"""How often the matches are read though none has reported, in case Redis has lost a report."""
_SLOW_LOOK_SECONDS = 5 * MINUTE
"""The same, where a turn has an hour or more."""
_RESULTS_SECONDS = 10
"""The longest that a tour waits for the last one's results to reach the players."""


async def wait_for_results(queue: Queue, tournament: Tournament, games: Iterable[Game]) -> None:
    """Wait until these games' results reach their players, so that they don't bury the next message."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_RESULTS_SECONDS):
            for game in games:
                # The match of a player who has gone, or of a cancelled tournament, may be yet to be ended.
                if not game.is_over:
                    await _until_done(queue, TOURNAMENT.subject(tournament.id), JobKind.CLOCK)
                await _until_done(queue, MATCH.subject(tournament.match_id(game)), JobKind.LEDGER, *SEATS)


async def _until_done(queue: Queue, subject: str, *kinds: JobKind) -> None:
    while await queue.owes(subject, *kinds):  # noqa: ASYNC110
        await asyncio.sleep(0.05)


class TournamentRunner:
    def __init__(self, store: Store, changes: TournamentChanges, matches: MatchRecords) -> None:
        self._store = store
        self._changes = changes
        self._matches = matches

    async def wake(self, tournament_id: str, _: object) -> None:
        """Wake the clock job when a round ends. The job reads the result, so that it has one way in."""
        await self._store.queue.mark(Task(TOURNAMENT.subject(tournament_id), JobKind.CLOCK))

    async def run(self, lease: Lease) -> float | None:
        """A tournament's clock job: see to a sign-up, or begin matches, enter results and pair tours."""
        tournament, clock = TOURNAMENT.leased(lease), self._store.clock
        if tournament.stage is Stage.SIGN_UP:
            return await self._tick(tournament)
        results = [one for game in tournament.open_games if (one := await self._sync_match(tournament, game))]
        if not tournament.is_live:
            return None
        now = clock.now()
        if results or tournament.held_until:
            tournament = await self._changes.change(
                tournament.id,
                lambda stored: progress.release(progress.enter_results(stored, results, now), now),
            )
        elif tournament.needs_pairing:
            await self._pair(tournament)
        look = clock.wall() + (LOOK_SECONDS if (tournament.terms.clock or 0) < HOUR else _SLOW_LOOK_SECONDS)
        if tournament.held_until:
            # Game time may be standing still a moment short of it.
            return min(look, max(clock.wall_at(tournament.held_until), clock.wall() + 1))
        return look

    async def _tick(self, sign_up: Tournament) -> float:
        clock, ratings = self._store.clock, await ratings_in(self._store, sign_up)
        after = await self._changes.change(
            sign_up.id, lambda stored: schedule.tick(stored, ratings, clock.wall(), clock.now())
        )
        # Game time may be standing still a moment short of an expiry.
        return max(schedule.next_tick(after, clock.wall(), clock.now()), clock.wall() + 1)

    async def _sync_match(self, tournament: Tournament, game: Game) -> GameResult | None:
        """Begin or end a game's match as need be. Returns its result or its score, if that is news."""
        try:
            match = await self._store.of(Records).load(tournament.match_id(game))
            if match is None:
                result = progress.walkover(tournament, game)
                if result is None and tournament.is_live:
                    return progress.so_far(await self._begin(tournament, game), game)
                return result
            decide = partial(progress.cut_short, tournament=tournament, game=game)
            if decide(match) is not match:
                match = await self._matches.change(match.id, decide)
            return progress.result_of(match, game) if match.ending else progress.so_far(match, game)
        except Damaged as error:
            log.error("%s: its game in the tournament has no winner", error)
            return GameResult(replace(game, is_over=True))

    async def _begin(self, tournament: Tournament, game: Game) -> Record:
        if tournament.former_salt:
            former = replace(tournament, salt=tournament.former_salt)
            await wait_for_results(self._store.queue, former, [replace(game, is_over=True)])
        first, second = [await self._with_prefs(tournament.players[seed]) for seed in game.seeds]
        origin = progress.origin_of(tournament, game, TOURNAMENT.subject(tournament.id))
        return await self._matches.begin(
            tournament.match_id(game), (first, second), tournament.terms, new_seed(), origin, tournament.venue
        )

    async def _with_prefs(self, player: Player) -> Player:
        assert player.id is not None
        return replace(player, prefs=(await self._store.of(People).profile(player.id)).prefs)

    async def _pair(self, tournament: Tournament) -> None:
        # A large Swiss tour takes too long for the event loop.
        tour = await asyncio.to_thread(progress.pair, tournament)
        if tour and tournament.tours:
            await wait_for_results(self._store.queue, tournament, tournament.tours[-1])
        await self._changes.change(tournament.id, lambda stored: progress.advance(stored, tournament, tour))
