"""Adds results to the seasons' tables, and takes people off them. Each step is safe to repeat."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import tzinfo
from functools import partial

from bot.durations import DAY, day_at
from bot.errors import Damaged
from bot.features.daily.rules.daily import ListedResult
from bot.features.match.rules.record import Record
from bot.features.people.rules.players import Group, Player
from bot.features.people.store.people import People
from bot.features.ratings.service.totals import Totals
from bot.features.ratings.store import Standings
from bot.features.season.rules import ClubSeasons, Tally, month_of, tournament_points
from bot.features.season.store import SeasonStore
from bot.features.tournament.rules.view import TournamentView
from bot.storage.queue import NOW, JobKind
from bot.storage.store import Store

log = logging.getLogger(__name__)

_Add = Callable[[Tally], Tally]

_MOMENT = 0.001
"""Between results that come together, so that the better one is taken to have come first."""


class Points:
    def __init__(self, store: Store, totals: Totals, zone: tzinfo) -> None:
        """`zone` is for the chats that have chosen none."""
        self._store = store
        self._stored = store.of(SeasonStore)
        self._people = store.of(People)
        self._totals = totals
        self._zone = zone
        self._since = 0.0
        """What ended before there were seasons gives no points, though its ledger may tell of it again."""

    async def begin(self) -> None:
        """At each start. The first carries over every chat's wins, so a quiet one gets its podium too."""
        self._since = await self._stored.begin(self._store.clock.wall())
        if not await self._stored.is_carried_over():
            async for clubs in self._stored.clubs_with_old_tables():
                await asyncio.gather(*map(self._carry_over, clubs))
            await self._stored.note_carried_over()

    async def note_match(self, record: Record) -> None:
        """Count a group's rated match. A tournament's are paid for by the place."""
        venue = record.venue
        if not (record.is_finished and isinstance(venue, Group)) or record.origin.contest:
            return
        if record.winner is None or not (await self._totals.discount_repeat(record)).origin.rated:
            return
        results: list[tuple[Player, _Add]] = []
        for seat, player in enumerate(record.players):
            opponent = self._store.digest("season", venue.club, player.id, record.players[1 - seat].id)
            add = partial(Tally.with_match, match_id=record.id, opponent=opponent, won=seat == record.winner)
            results.append((player, add))
        await self._note_played(venue, record.id, record.ended_at, results)

    async def note_tournament(self, tournament: TournamentView) -> None:
        results: list[tuple[Player, _Add]] = [
            (player, partial(Tally.with_tournament, tournament_id=tournament.id, points=points))
            for player, points in tournament_points(tournament)
        ]
        if results:
            await self._note_played(tournament.venue, tournament.id, tournament.ended_at, results)

    async def note_deal(self, result: ListedResult) -> None:
        """Count a daily deal in the month of its date, which is the same in every chat."""
        if result.day_ends_at > self._since:
            add = partial(Tally.with_deal, day=result.day, margin=result.margin)
            at = min(self._store.clock.wall(), result.day_ends_at)
            await self._add(result.club, month_of(result.day), result.player, add, at)

    async def _carry_over(self, club: int) -> None:
        """Turn a chat's table by wins into the season of the upgrade."""
        old = await self._stored.old_table(club)
        month = month_of(day_at(self._since, self._zone))
        for place, (user_id, its_month, matches, wins) in enumerate(old):
            if its_month == month:
                [row] = await self._store.of(Standings).of_players(club, [user_id])
                add = partial(Tally.with_carried, matches=matches, wins=wins)
                await self._add(club, month, row.player, add, self._since - (len(old) - place) * _MOMENT)
        await self._stored.drop_old_table(club)

    async def expel(self, user_id: int) -> None:
        """Take a person off the tables that aren't fixed."""
        for seasons in await self._seasons_of(user_id):
            for month in (seasons.fixed, *seasons.open):  # a crash may have left the fixed one's table
                await self._stored.remove(int(seasons.id), month, user_id)

    async def leave(self, user_id: int, _: str | None) -> bool:
        """For /forget: take a person off the tables, and their name off the podiums."""
        await self.expel(user_id)
        await self._change_all(user_id, lambda seasons: seasons.without(user_id))
        return True

    async def erase(self, user_id: int) -> None:
        await self.expel(user_id)
        # Always a new revision, which fails a podium that is being fixed from a table that had them.
        await self._change_all(user_id, lambda seasons: replace(seasons.without(user_id)))
        await self._stored.drop_clubs(user_id)

    async def _change_all(self, user_id: int, decide: Callable[[ClubSeasons], ClubSeasons]) -> None:
        for seasons in await self._seasons_of(user_id):
            # A podium that is waiting its turn is then made anew.
            await self._stored.records.change(seasons.id, decide, {JobKind.PUBLIC: NOW})

    async def _seasons_of(self, user_id: int) -> list[ClubSeasons]:
        return await self._stored.records.readable(map(str, await self._stored.clubs_of(user_id)))

    async def _note_played(
        self, venue: Group, result_id: str, at: float, results: list[tuple[Player, _Add]]
    ) -> None:
        if at < self._since or (seasons := await self._load(venue.club)) is None:
            return
        month = seasons.month_at(at, (await self._people.club(venue.club)).zone(self._zone))
        # Near a month's end, a change of zone could give the result's repeat to the other month.
        if month_of(day_at(at - 2 * DAY, self._zone)) != month_of(day_at(at + 2 * DAY, self._zone)):
            month = await self._stored.claim_month(venue.club, result_id, month)
        if month <= seasons.fixed:
            return
        for place, (player, add) in enumerate(results):
            await self._add(venue.club, month, player, add, at + place * _MOMENT)
        await self._stored.records.change(seasons.id, lambda latest: latest.with_topic(venue.topic))

    async def _add(self, club: int, month: int, player: Player, add: _Add, at: float) -> None:
        def decide(before: Tally) -> Tally:
            after = replace(add(before), player=Player(player.id, player.name, player.aka))
            is_higher = after.points > before.points or not before.reached_at
            return replace(after, reached_at=max(at, before.reached_at)) if is_higher else after

        while player.id is not None and not await self._people.is_gone(player.id):
            seasons = await self._load(club)
            if seasons is None or month <= seasons.fixed:
                return
            if month not in seasons.open:
                await self._stored.records.commit(seasons.with_month(month), {JobKind.CLOCK: NOW})
            elif await self._stored.change_tally(seasons, month, player.id, decide):
                return

    async def _load(self, club: int) -> ClubSeasons | None:
        """None if it is damaged, which must not hold up the ledgers that tell of results."""
        try:
            return await self._stored.records.load(str(club)) or ClubSeasons(str(club))
        except Damaged as error:
            log.error("%s: the chat gets no points until it is deleted", error)
            return None
