"""What the Mini App shows a player beside today's attempt: their week, and the tables of their own chats."""

import asyncio

from bot.features.daily.rules.daily import ChatTable, DailyWhy, PastDay
from bot.features.daily.rules.record import DailyPlayer
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.results import DailyResults
from bot.features.daily.store import DailyStore
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.features.ratings.rules import ClubWhy
from bot.features.ratings.service.members import Members, Membership
from bot.features.ratings.store import Standings
from bot.refusals import Refused
from bot.storage.store import Store

_MOST_READ, _MOST_SHOWN = 20, 6
"""Of a player's chats."""


class Overview:
    def __init__(self, store: Store, days: Daily, results: DailyResults, members: Members) -> None:
        self._stored = store.of(DailyStore)
        self._people = store.of(People)
        self._standings = store.of(Standings)
        self._days = days
        self._results = results
        self._members = members

    async def week(self, user_id: int) -> list[PastDay]:
        """The last seven days, with today last."""
        today = self._days.today()
        numbers = range(today - 6, today + 1)
        entries = {one.day: one for one in (await self._player(user_id)).entries if one.day in numbers}
        pars = {day.number: day.par for day in await self._stored.days.readable(map(str, entries))}
        return [entries[day].view(pars.get(day)) if day in entries else PastDay(day) for day in numbers]

    async def tables(self, user_id: int) -> list[ChatTable]:
        """Today's tables of the chats that a player plays in, and is still a member of."""
        today, own = self._days.today(), await self._player(user_id)
        rated_in, joined = await self._standings.clubs_of(user_id), own.joined_by(today)
        listed_in = (club for entry in own.entries if entry.day >= today - 1 for club in entry.clubs)
        known = list(dict.fromkeys([*joined, *listed_in, *rated_in]))[:_MOST_READ]
        active = [
            club
            for club in known
            if club in joined or await self._stored.had_players(club, [today - 1, today])
        ]
        memberships = await asyncio.gather(*(self._membership(club, user_id) for club in active))
        shown = [club for club, said in zip(active, memberships, strict=True) if said is Membership.IN]

        async def table(club: int) -> ChatTable:
            title = await self._stored.title(club) or rated_in.get(club, "")
            return ChatTable(title, *await self._results.tables(club, today))

        return await asyncio.gather(*map(table, shown[:_MOST_SHOWN]))

    async def join(self, player: Player, ticket: str) -> None:
        """Put a player on the tables of the chat whose «Играть» opened the app. A link can be passed on."""
        assert player.id is not None
        club = self._results.club_of(ticket)
        membership = club and await self._membership(club, player.id)
        if club is None or membership is not Membership.IN:
            raise Refused(ClubWhy.TELEGRAM_AWAY if membership is Membership.UNKNOWN else DailyWhy.NOT_IN_CHAT)
        await self._results.join(player, club, self._days.today())

    async def _player(self, user_id: int) -> DailyPlayer:
        return await self._stored.players.load(str(user_id)) or DailyPlayer(str(user_id))

    async def _membership(self, club: int, user_id: int) -> Membership:
        return await self._members.of(await self._people.club(club), user_id)
