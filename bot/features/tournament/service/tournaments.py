"""The one way in which a stored tournament changes, and what people do to one. The caller checks rights."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import Damaged
from bot.features.people.rules.groups import Group
from bot.features.people.rules.players import Player, Prefs
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.ratings.rules.ratings import FIRST_RATING
from bot.features.ratings.rules.standings import row_of
from bot.features.ratings.store import Standings
from bot.features.terms.rules import Terms
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.refusals import TournamentWhy
from bot.features.tournament.rules.tournament import Champion, Stage, Tournament
from bot.features.tournament.store import TOURNAMENT, TournamentRecords, id_at
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Task
from bot.storage.store import Store

_OWN = 20
"""How many of a person's latest entries /tournament looks through for live ones."""
MERGE_SECONDS = 5
"""Joins and results are shown at most so often, which leaves part of a group's 20 calls a minute free."""


class Tournaments:
    def __init__(self, store: Store, is_paced: bool = False) -> None:
        """`is_paced`: whether Telegram's flood limits apply."""
        self._is_paced = is_paced
        self._store = store
        self._records = store.of(TournamentRecords)

    async def get(self, tournament_id: str) -> Tournament:
        with suppress(Damaged):
            if tournament := await self._records.load(tournament_id):
                return tournament
        raise Refused(TournamentWhy.TOURNAMENT_OVER)

    async def change(self, tournament_id: str, decide: Callable[[Tournament], Tournament]) -> Tournament:
        """`Repository.change`, for a tournament."""

        def dated(before: Tournament) -> Tournament:
            after = decide(before)
            has_ended = before.is_live and not after.is_live
            return replace(after, ended_at=self._store.clock.wall()) if has_ended else after

        tournament = await self._records.change(tournament_id, dated, self._work_after)
        if tournament is None:
            raise Refused(TournamentWhy.TOURNAMENT_OVER)
        return tournament

    async def live_at(self, venue: Group) -> Tournament | None:
        return (await self._find(venue))[0]

    async def open(
        self, venue: Group, organiser: Player, system: System, terms: Terms
    ) -> tuple[Tournament, bool]:
        """The live tournament of a chat or topic, and whether this call has made it."""
        entries.check_terms(terms)
        while True:
            live, serial = await self._find(venue)
            if live:
                return live, False
            draft = Tournament(
                id=id_at(venue.club, venue.topic, serial),
                serial=serial,
                venue=venue,
                organiser=await self._enter(organiser, venue, id_at(venue.club, venue.topic, serial)),
                system=system,
                terms=terms,
                salt=secrets.token_hex(16),
                since=self._store.clock.now(),
            )
            if made := await self._records.commit(draft, self._work_after(None, draft)):
                return made, True

    async def join(self, tournament: Tournament, player: Player) -> Tournament:
        now = self._store.clock.now()
        entries.join(tournament, player, now)  # a refusal must leave no entry behind
        entrant = await self._enter(player, tournament.venue, tournament.id)
        return await self.change(tournament.id, lambda stored: entries.join(stored, entrant, now))

    async def confirm(self, tournament_id: str, user_id: int) -> Tournament:
        """Someone who has joined has opened the private chat."""
        await self.get(tournament_id)
        return await self.change(tournament_id, lambda stored: entries.set_ready(stored, user_id, True))

    async def note_reach(self, user_id: int, is_open: bool) -> None:
        """A person has blocked the bot, or let it write again."""
        for tournament in await self.all_own(user_id):
            with suppress(Refused):
                await self.change(tournament.id, lambda stored: entries.set_ready(stored, user_id, is_open))

    async def start(self, tournament: Tournament) -> Tournament:
        user_ids = list(tournament.user_ids)
        rows = await self._store.of(Standings).read(
            keys.club(tournament.venue.club), list(map(row_of, user_ids))
        )
        rated: dict[int | None, int | None] = {
            user_id: row.rating for user_id, row in zip(user_ids, rows, strict=True)
        }

        def decide(stored: Tournament) -> Tournament:
            return entries.start(
                stored, {one.id: rated.get(one.id) or FIRST_RATING for one in stored.players}
            )

        return await self.change(tournament.id, decide)

    async def expel(self, chat_id: int) -> None:
        """Take a banned person out of their tournaments, or cancel a banned group's."""
        if chat_id > 0:
            found, decide = await self.all_own(chat_id), partial(entries.ban, user_id=chat_id)
        else:
            found = await self._records.readable(await self._records.latest_by_topic(chat_id))
            decide = partial(entries.cancel)
        for tournament in found:
            with suppress(Refused):
                await self.change(tournament.id, decide)

    async def catch_up(self, club_id: int) -> None:
        for tournament_id in await self._records.latest_by_topic(club_id):
            await self._store.queue.mark(Task(TOURNAMENT.subject(tournament_id), JobKind.PUBLIC))

    async def redraw(self, tournament_id: str) -> None:
        """Have its message checked, and posted again if someone has deleted it."""
        await self._store.queue.mark(Task(TOURNAMENT.subject(tournament_id), JobKind.PUBLIC), doubt=True)

    async def own(self, user_id: int) -> list[Tournament]:
        """The live ones that a person has lately joined or opened, latest first. It is for showing."""
        return await self._live_among(user_id, await self._records.entries(user_id, _OWN))

    async def all_own(self, user_id: int) -> list[Tournament]:
        """Every live one that a person has joined or organises, however many they have entered since."""
        return await self._live_among(user_id, await self._records.unfinished_entries(user_id))

    async def champions(self, club_id: int, count: int) -> list[Champion]:
        """Latest first."""
        titled = await self._records.titled(club_id, count)
        champions = [champion for tournament in titled if (champion := tournament.champion)]
        labelled = await self._store.of(Roster).recall(club_id, [one.player for one in champions])
        return [replace(one, player=player) for one, player in zip(champions, labelled, strict=True)]

    async def _live_among(self, user_id: int, tournament_ids: list[str]) -> list[Tournament]:
        found = await self._records.readable(tournament_ids)
        return [tournament for tournament in found if tournament.is_live and user_id in tournament.user_ids]

    async def _enter(self, player: Player, venue: Group, tournament_id: str) -> Player:
        """The player as a tournament keeps them: each match takes their preferences afresh."""
        assert player.id is not None
        if await self._store.of(People).is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED)
        await self._records.note_entry(player.id, tournament_id, self._store.clock.wall())
        return await self._store.of(Roster).enter(venue.club, replace(player, prefs=Prefs()))

    async def _find(self, venue: Group) -> tuple[Tournament | None, int]:
        """The live tournament here, or else the serial of the next."""
        last = await self._records.last_serial(venue.club, venue.topic)
        serial = max(last, 1)
        while True:
            tournament_id = id_at(venue.club, venue.topic, serial)
            is_taken = await self._records.is_taken(tournament_id)
            if serial > last and not is_taken:
                return None, serial
            with suppress(Damaged):  # it must not hold the chat for ever
                if (tournament := await self._records.load(tournament_id)) and tournament.is_live:
                    return tournament, serial
            serial += 1

    def _work_after(self, before: Tournament | None, after: Tournament) -> dict[JobKind, float]:
        has_news = after.stage is not Stage.SIGN_UP or after.removed
        notes = {JobKind.REPORT: NOW} if has_news else {}
        if before is None or before.stage is not after.stage:
            return dict.fromkeys((JobKind.PUBLIC, JobKind.CLOCK, JobKind.LEDGER), NOW) | notes
        if len(before.tours) != len(after.tours):
            return dict.fromkeys((JobKind.PUBLIC, JobKind.CLOCK), NOW) | notes
        # Someone who has just joined is about to open the private chat, and one edit can show both.
        has_joined = len(after.entrants) > len(before.entrants)
        is_menu = (before.page, before.system, before.terms) != (after.page, after.system, after.terms)
        can_wait = has_joined or (self._is_paced and not is_menu)
        beat = (self._store.clock.wall() // MERGE_SECONDS + 1) * MERGE_SECONDS
        work = {JobKind.PUBLIC: beat if can_wait else NOW} | notes
        if after.needs_pairing or before.withdrawn != after.withdrawn:
            work[JobKind.CLOCK] = NOW
        return work
