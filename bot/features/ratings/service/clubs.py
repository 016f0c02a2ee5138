"""A player's own clubs: the groups in which they have played, and still are."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Group
from bot.features.people.store.people import People
from bot.features.ratings.rules import ClubWhy, OwnClub
from bot.features.ratings.service.members import Members, Membership
from bot.features.ratings.store import Standings
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.store import Store


class Clubs:
    def __init__(self, store: Store, members: Members) -> None:
        self.venues: list[Callable[[int], Awaitable[Iterable[Group]]]] = [self._playing_in]
        """Each gives the groups in which a person takes part in something, perhaps with no rating yet."""
        self._members = members
        self._people, self._standings = store.of(People), store.of(Standings)
        self._lists, self._records = store.of(Lists), store.of(Records)

    async def of(self, user_id: int) -> list[OwnClub]:
        known = await self._known(user_id)
        memberships = await asyncio.gather(*(self._membership(one, user_id) for one in known))
        if Membership.UNKNOWN in memberships:
            raise Refused(ClubWhy.TELEGRAM_AWAY)
        return [one for one, said in zip(known, memberships, strict=True) if said is Membership.IN]

    async def find(self, public_id: str, user_id: int) -> OwnClub:
        """One of a player's clubs. Any other is refused as one that doesn't exist."""
        club = next((one for one in await self._known(user_id) if one.public_id == public_id), None)
        membership = club and await self._membership(club, user_id)
        if club and membership is Membership.IN:
            return club
        raise Refused(ClubWhy.TELEGRAM_AWAY if membership is Membership.UNKNOWN else ClubWhy.NO_SUCH_CLUB)

    async def _known(self, user_id: int) -> list[OwnClub]:
        titles = dict(await self._standings.clubs_of(user_id))
        for venues_of in self.venues:
            titles = {venue.club: venue.title for venue in await venues_of(user_id)} | titles
        clubs = (OwnClub(club_id, title) for club_id, title in titles.items())
        return sorted(clubs, key=lambda club: (club.title.casefold(), club.id))

    async def _playing_in(self, user_id: int) -> list[Group]:
        records = await self._records.readable(await self._lists.live(keys.user(user_id)))
        return [one.venue for one in records if one.is_playing and isinstance(one.venue, Group)]

    async def _membership(self, club: OwnClub, user_id: int) -> Membership:
        return await self._members.of(await self._people.club(club.id), user_id)
