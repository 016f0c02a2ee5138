"""What the Mini App shows a player beside today's attempt: their week, and the tables of their own chats."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache

from bot.durations import MINUTE
from bot.features.daily.rules.daily import ChatTable, DailyWhy, PastDay
from bot.features.daily.rules.record import DailyPlayer
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.results import DailyResults
from bot.features.daily.store import DailyStore
from bot.features.people.rules.players import Club, Player
from bot.features.people.store.people import People
from bot.features.ratings.store import Standings
from bot.refusals import Refused
from bot.storage.store import Store

_MOST_READ, _MOST_SHOWN = 20, 6
"""Of a player's chats."""


class Overview:
    def __init__(
        self,
        store: Store,
        days: Daily,
        results: DailyResults,
        member: Callable[[int, int], Awaitable[object | None]],
    ) -> None:
        """`member` asks Telegram for someone in a chat, and gives None unless they are known to be in it."""
        self._stored = store.of(DailyStore)
        self._people = store.of(People)
        self._standings = store.of(Standings)
        self._days = days
        self._results = results
        # However often a page asks, Telegram is asked once a minute.
        self._asked: Callable[[int, int, float], asyncio.Future[object | None]] = lru_cache(maxsize=4096)(
            lambda chat, user_id, minute: asyncio.ensure_future(member(chat, user_id))
        )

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
        shown = [
            club
            for club in known
            if club in joined or await self._stored.had_players(club, [today - 1, today])
        ]

        async def table(club_id: int) -> ChatTable | None:
            if not await self._is_in(await self._people.club(club_id), user_id):
                return None
            title = await self._stored.title(club_id) or rated_in.get(club_id, "")
            return ChatTable(title, *await self._results.tables(club_id, today))

        return list(filter(None, await asyncio.gather(*map(table, shown[:_MOST_SHOWN]))))

    async def join(self, player: Player, ticket: str) -> None:
        """Put a player on the tables of the chat whose «Играть» opened the app. A link can be passed on."""
        assert player.id is not None
        club = self._results.club_of(ticket)
        if club is None or not await self._is_in(await self._people.club(club), player.id):
            raise Refused(DailyWhy.NOT_IN_CHAT)
        await self._results.join(player, club, self._days.today())

    async def _player(self, user_id: int) -> DailyPlayer:
        return await self._stored.players.load(str(user_id)) or DailyPlayer(str(user_id))

    async def _is_in(self, club: Club, user_id: int) -> bool:
        if club.is_banned:
            return False
        return await asyncio.shield(self._asked(club.chat, user_id, self._days.now() // MINUTE)) is not None
