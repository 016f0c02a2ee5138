"""Tournaments for someone who comes by the Mini App, where no chat shows which group they are in."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import Tables
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Club, Group, Player
from bot.features.people.store.people import People
from bot.features.ratings.service.members import Members, Membership
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import Stage, TournamentView, TournamentWhy
from bot.features.tournament.service.tournaments import Caller, Tournaments
from bot.features.tournament.store import TournamentRecords
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.store import Store

_MEMBERSHIP_SECONDS = 1
_LATEST_ENTRIES = 5
"""How many of a person's tournaments make a group their club. A rating there does so for good."""


@dataclass(frozen=True, slots=True)
class Visit:
    tournament: TournamentView
    user_id: int
    table: MatchView | None
    """The visitor's own match, while it is on."""
    is_member: bool = False
    """Whether Telegram confirms them as a member of the group. Only then may they have its tickets."""

    @property
    def seed(self) -> int | None:
        return self.tournament.seed_of(self.user_id)


class Visits:
    def __init__(
        self,
        store: Store,
        tournaments: Tournaments,
        tables: Tables,
        members: Members,
        welcome: Callable[[TournamentView, int], Awaitable[bool]],
    ) -> None:
        """`welcome` writes to a player who has joined, and says whether it could."""
        self._records, self._matches = store.of(TournamentRecords), store.of(Records)
        self._people = store.of(People)
        self._tournaments = tournaments
        self._tables = tables
        self._members = members
        self._welcome = welcome

    async def caller(self, tournament_id: str, user_id: int) -> Caller:
        """Someone who may see it, as the use cases take them. One who has left its group is as in private."""
        _, club = await self._admit(tournament_id, user_id)
        return Caller(user_id, None if await self._members.of(club, user_id) is Membership.OUT else club)

    async def look(self, tournament_id: str, user_id: int) -> Visit:
        tournament, club = await self._admit(tournament_id, user_id)
        seed, table = tournament.seed_of(user_id), None
        # The match of a player who has withdrawn may be yet to be ended.
        own = [one for one in tournament.open_games if tournament.is_in(seed) and seed in one.players]
        for match in await self._matches.readable(map(tournament.match_id, own)):
            table = (await self._tables.of(match, user_id)).match if match.is_playing else None
        is_member = bool(tournament.tours) and await self._is_confirmed(club, user_id)
        return Visit(tournament.view, user_id, table, is_member)

    async def join(self, tournament_id: str, caller: Caller, player: Player) -> None:
        """Sign up. As in the chat, the player counts only once the bot has reached them."""
        await self._tournaments.join(tournament_id, caller, player)
        tournament = await self._tournaments.view(tournament_id, caller)
        seed = tournament.seed_of(caller.id)
        is_unproved = seed is None or not tournament.entrants[seed].is_ready
        if is_unproved and await self._welcome(tournament, caller.id):
            await self._tournaments.confirm(tournament_id, caller.id)

    async def live_in(self, club_id: int) -> list[TournamentView]:
        """A group's live tournaments: those in play, and then the sign-ups, the soonest first."""
        latest = await self._records.readable(await self._records.latest_by_topic(club_id))
        live = (one.view for one in latest if one.is_live)
        return sorted(
            live, key=lambda one: (one.stage is Stage.SIGN_UP, one.start.at if one.start else 0, one.id)
        )

    async def finished_in(self, club_id: int, count: int) -> list[TournamentView]:
        return await self._tournaments.finished(keys.club(club_id), count)

    async def venues_of(self, user_id: int) -> list[Group]:
        latest = await self._records.readable(await self._records.entries(user_id, _LATEST_ENTRIES))
        return [one.venue for one in latest]

    async def _is_confirmed(self, club: Club, user_id: int) -> bool:
        """A slow Telegram must not keep a player from their table. Its answer serves the page's next look."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_MEMBERSHIP_SECONDS):
                return await self._members.of(club, user_id) is Membership.IN
        return False

    async def _admit(self, tournament_id: str, user_id: int) -> tuple[Tournament, Club]:
        """As in the chat, a tournament is for its group, and for those whom it names wherever they are."""
        for tournament in await self._records.readable([tournament_id]):
            club = await self._people.club(tournament.venue.club)
            is_named = user_id in tournament.user_ids and not club.is_banned
            if is_named or await self._members.of(club, user_id) is Membership.IN:
                return tournament, club
        raise Refused(TournamentWhy.NO_SUCH_TOURNAMENT)
