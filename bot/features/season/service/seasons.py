"""Shows a chat's season, and fixes its podium once the month is over."""

import itertools
from dataclasses import replace
from datetime import tzinfo

from bot.durations import HOUR, MINUTE, day_at, time_of
from bot.features.daily.rules.daily import GRACE_SECONDS
from bot.features.daily.service.daily import Daily
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.season.rules import FEWEST_PLAYERS, PODIUM, ClubSeasons, SeasonView, first_day
from bot.features.season.store import SEASONS, SeasonStore
from bot.storage.queue import NOW, JobKind, Lease
from bot.storage.store import Store

LATE_SECONDS = 10 * MINUTE
"""How long a month waits for its last results to be counted."""
CATCH_UP_SECONDS = 2 * MINUTE
"""The same after an outage, when all that was left undone falls due at once."""


class Seasons:
    def __init__(self, store: Store, days: Daily) -> None:
        self._clock = store.clock
        self._stored = store.of(SeasonStore)
        self._people = store.of(People)
        self._roster = store.of(Roster)
        self._days = days

    async def view(self, club: int, user_id: int, rows: int, champions: int) -> SeasonView:
        """The season that is on, with so many of its best, and so many of the champions before it."""
        [seasons] = await self._stored.records.readable([str(club)]) or [ClubSeasons(str(club))]
        now, zone = self._clock.wall(), await self._zone(club)
        month = seasons.month_at(now, zone)
        table = list(enumerate(await self._stored.top(club, month, rows), 1))
        table += [own for own in await self._stored.placed(club, month, user_id) if own[0] > rows]
        past = [(podium.month, *podium.places[0]) for podium in seasons.podiums[:champions]]
        players = [*(tally.player for _, tally in table), *(player for _, player, _ in past)]
        called = iter(await self._roster.recall(club, players))
        return SeasonView(
            month,
            first_day(month + 1) - day_at(now, zone),
            [(place, replace(tally, player=next(called))) for place, tally in table],
            [(its_month, next(called), points) for its_month, _, points in past],
        )

    async def note_restore(self) -> None:
        """After a restore: the podiums that were due by now may have been posted since the backup."""
        await self._stored.note_restore(self._clock.wall())

    async def run_clock(self, lease: Lease) -> float | None:
        """A chat's clock job: it fixes the earliest open month, once no result can be on its way."""
        seasons, now = SEASONS.leased(lease), self._clock.wall()
        club = int(seasons.id)
        await self._stored.drop_table(club, seasons.fixed)
        if not seasons.open:
            return None
        month = seasons.open[0]
        next_first = first_day(month + 1)
        if now < (last_deal := self._days.end_of(next_first - 1) + GRACE_SECONDS + LATE_SECONDS):
            return last_deal
        if now < (midnight := time_of(next_first, await self._zone(club)) + LATE_SECONDS):
            return min(midnight, now + HOUR)  # the zone may change meanwhile
        if (wait := self._clock.resumed + CATCH_UP_SECONDS - self._clock.now()) > 0:
            return now + wait
        fixed = seasons.with_first_fixed(await self._places(club, month), now)
        await self._stored.records.commit(fixed, {JobKind.PUBLIC: NOW})
        return now  # to drop its table, or to try again if the record had changed

    async def _places(self, club: int, month: int) -> tuple[tuple[Player, int], ...]:
        if await self._stored.size(club, month) < FEWEST_PLAYERS:
            return ()
        places: list[tuple[Player, int]] = []
        for start in itertools.count(step=PODIUM):
            best = [one for one in await self._stored.top(club, month, PODIUM, start) if one.points]
            places += [
                (one.player, one.points) for one in best if not await self._people.is_gone(one.player.id or 0)
            ]
            if not best or len(places) >= PODIUM:
                break
        return tuple(places[:PODIUM])

    async def _zone(self, club: int) -> tzinfo:
        return (await self._people.club(club)).zone(self._days.zone)
