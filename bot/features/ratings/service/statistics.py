"""Reads the figures for /stats and /top, and for the same pages of the Mini App."""

from dataclasses import replace

from bot.ai import LEVELS
from bot.features.coach.rules import Form
from bot.features.coach.store import Forms
from bot.features.match.rules.view import MatchView, view
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Player
from bot.features.people.store.roster import Roster
from bot.features.ratings.rules import AGAINST_COMPUTER, AGAINST_PEOPLE, Placed, Standing, level_row, row_of
from bot.features.ratings.store import Standings
from bot.storage import keys
from bot.storage.store import Store

TOP = 15


class Statistics:
    def __init__(self, store: Store) -> None:
        self._standings = store.of(Standings)
        self._roster = store.of(Roster)
        self._forms = store.of(Forms)
        self._records = store.of(Records)

    async def personal(self, user_id: int) -> tuple[Standing, Standing, dict[str, Standing], list[Form]]:
        """A player's totals against people, against the computer and against each level, and their form."""
        rows = [AGAINST_PEOPLE, AGAINST_COMPUTER, *map(level_row, LEVELS)]
        people, computer, *levels = await self._standings.read(keys.user(user_id), rows)
        return people, computer, dict(zip(LEVELS, levels, strict=True)), await self._forms.of(user_id)

    async def history(
        self, user_id: int, count: int, before: str | None
    ) -> tuple[list[MatchView], str | None]:
        """A page of a player's finished matches, latest first, and the `before` of the next, if any."""
        ids = await self._standings.history(user_id, count + 1, before)
        records = await self._records.readable(ids[:count])
        page = [view(one, seat) for one in records if (seat := one.seat_of(user_id)) is not None]
        return page, ids[count - 1] if ids[count:] else None

    async def in_club(
        self, club_id: int, players: list[Player]
    ) -> tuple[list[Player], Standing, int | None, Standing | None]:
        """The players with their labels, the first one's row and place, and their head-to-head if two."""
        user_id, *friends = (player.id or 0 for player in players)
        labelled = [await self._roster.preview(club_id, player) for player in players]
        rows = [row_of(user_id, against) for against in (None, *friends)]
        own, *duel = await self._standings.read(keys.club(club_id), rows)
        return labelled, own, await self._standings.place(club_id, user_id), duel[0] if duel else None

    async def top(self, club_id: int, user_id: int) -> list[Placed]:
        """A group's best by rating. A caller who is lower comes last."""
        best = list(enumerate(await self._standings.top(club_id, TOP), 1))
        own = await self.placed(club_id, user_id)
        if own and own[0] > len(best):
            best.append(own)
        today = await self._roster.recall(club_id, [row.player for _, row in best])
        return [
            (place, replace(row, name=player.name, aka=player.aka, tag=player.tag))
            for (place, row), player in zip(best, today, strict=True)
        ]

    async def own_ratings(self, user_id: int) -> list[tuple[str, int, Standing]]:
        """A player's place and row in each of their groups, after its title."""
        clubs = list((await self._standings.clubs_of(user_id)).items())[:TOP]
        return [(title, *own) for club_id, title in clubs if (own := await self.placed(club_id, user_id))]

    async def placed(self, club_id: int, user_id: int) -> Placed | None:
        place = await self._standings.place(club_id, user_id)
        [row] = await self._standings.of_players(club_id, [user_id])
        return (place, row) if place else None
