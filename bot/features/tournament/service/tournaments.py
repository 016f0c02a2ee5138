"""What people do with tournaments. Each use case checks the caller's rights, and returns only views."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.errors import Damaged
from bot.features.people.rules.players import Club, Group, Player, Prefs
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.ratings.rules import row_of
from bot.features.ratings.store import Standings
from bot.features.terms.rules import Terms
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import Champion, Exit, Stage, TournamentView, TournamentWhy
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.store import TOURNAMENT, TournamentRecords, id_at
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.queue import JobKind, Task
from bot.storage.store import Store

_OWN = 20
"""How many of a person's latest entries /tournament looks through for live ones."""


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking."""

    id: int
    club: Club | None = None
    """The group in which they ask, if any."""


class Tournaments:
    def __init__(
        self, store: Store, changes: TournamentChanges, is_admin: Callable[[int, int], Awaitable[bool]]
    ) -> None:
        """`is_admin` is given a chat's id and a person's."""
        self._store = store
        self._records = store.of(TournamentRecords)
        self._people = store.of(People)
        self._roster = store.of(Roster)
        self._changes = changes
        self._is_admin = is_admin

    async def view(self, tournament_id: str, caller: Caller) -> TournamentView:
        return (await self._visible(tournament_id, caller)).view

    async def view_to_manage(self, tournament_id: str, caller: Caller) -> TournamentView:
        return (await self._managed(tournament_id, caller)).view

    async def live_at(self, venue: Group) -> TournamentView | None:
        live, _ = await self._records.live_at(venue)
        return live.view if live else None

    async def own(self, user_id: int) -> list[TournamentView]:
        """The live ones that a person has lately joined or opened, latest first."""
        latest = await self._records.entries(user_id, _OWN)
        return [one.view for one in await self._records.live_among(latest, user_id)]

    async def finished(self, owner: str, count: int, skip: int = 0) -> list[TournamentView]:
        """A chat's or a person's tournaments that had a podium, latest first."""
        return [one.view for one in await self._records.finished(owner, count, skip)]

    async def count_finished(self, owner: str) -> int:
        return await self._records.count_finished(owner)

    async def champions(self, club_id: int, count: int) -> list[Champion]:
        """A group's champions, latest first."""
        champions = [one.champion for one in await self._records.titled(club_id, count) if one.champion]
        labelled = await self._roster.recall(club_id, [one.player for one in champions])
        return [replace(one, player=player) for one, player in zip(champions, labelled, strict=True)]

    async def open(
        self, venue: Group, organiser: Player, system: System, terms: Terms, start: Start | None = None
    ) -> TournamentView | None:
        """Open a sign-up. If the chat or topic has a live tournament already, return that instead."""
        entries.check_terms(terms)
        entries.check_start(start, self._store.clock.wall())
        while True:
            live, serial = await self._records.live_at(venue)
            if live:
                return live.view
            tournament_id = id_at(venue.club, venue.topic, serial)
            draft = Tournament(
                id=tournament_id,
                serial=serial,
                venue=venue,
                organiser=await self._enter(organiser, venue, tournament_id),
                system=system,
                terms=terms,
                start=start,
                salt=secrets.token_hex(16),
                since=self._store.clock.now(),
            )
            if await self._changes.create(draft):
                return None

    async def join(self, tournament_id: str, caller: Caller, player: Player) -> None:
        """Sign up, from the tournament's group. The player counts only after `confirm`."""
        tournament, now = await self._visible(tournament_id, caller), self._store.clock.now()
        if caller.club is None:
            raise Refused(Why.OLD_BUTTON)
        entries.join(tournament, player, now)  # a refusal must leave no entry behind
        entrant = await self._enter(player, tournament.venue, tournament_id)
        await self._changes.change(tournament_id, partial(entries.join, player=entrant, now=now))

    async def confirm(self, tournament_id: str, user_id: int) -> TournamentView:
        """Count in someone who has joined, now that they have opened the private chat."""
        await self._load(tournament_id)
        ready = partial(entries.set_ready, user_id=user_id, is_ready=True)
        tournament = await self._changes.change(tournament_id, ready)
        entries.check_joined(tournament, user_id)
        return tournament.view

    async def ask_to_leave(self, tournament_id: str, caller: Caller) -> TournamentView | None:
        """Leave a sign-up at once. After the start, return the tournament, for a question before `leave`."""
        tournament = await self._visible(tournament_id, caller)
        entries.check_live(tournament)
        if tournament.stage is Stage.SIGN_UP:
            await self._changes.change(tournament_id, partial(entries.leave_sign_up, user_id=caller.id))
            return None
        if not tournament.can_withdraw(tournament.seed_of(caller.id)):
            raise Refused(TournamentWhy.NOT_IN_TOURNAMENT)
        return tournament.view

    async def leave(self, tournament_id: str, caller: Caller, tour: int) -> TournamentView:
        """Withdraw the caller. Returns the tournament as it was, since a sign-up no longer names them."""
        tournament = await self._visible(tournament_id, caller)
        await self._in_tour(tournament_id, tour, partial(entries.withdraw, user_id=caller.id, why=Exit.LEFT))
        return tournament.view

    async def come_back(self, tournament_id: str, caller: Caller) -> TournamentView:
        await self._visible(tournament_id, caller)
        return (await self._changes.change(tournament_id, partial(entries.come_back, user_id=caller.id))).view

    async def amend(
        self,
        tournament_id: str,
        caller: Caller,
        edit: Callable[[TournamentView], tuple[System, Terms]],
        page: str,
    ) -> None:
        """Change a sign-up's system and terms, and the open page of their menu."""
        await self._managed(tournament_id, caller)
        await self._changes.change(tournament_id, lambda one: entries.amend(one, *edit(one.view), page))

    async def set_start(
        self, tournament_id: str, caller: Caller, edit: Callable[[TournamentView], Start | None], page: str
    ) -> None:
        """Set, move or clear a sign-up's start, and change the open page of its menu."""
        await self._managed(tournament_id, caller)
        wall, now = self._store.clock.wall(), self._store.clock.now()
        await self._changes.change(
            tournament_id, lambda one: entries.set_start(one, edit(one.view), page, wall, now)
        )

    async def start(self, tournament_id: str, caller: Caller) -> None:
        tournament = await self._managed(tournament_id, caller)
        user_ids, club = list(tournament.user_ids), keys.club(tournament.venue.club)
        rows = await self._store.of(Standings).read(club, list(map(row_of, user_ids)))
        ratings = {user_id: row.rating for user_id, row in zip(user_ids, rows, strict=True) if row.rating}
        await self._changes.change(tournament_id, partial(entries.start, ratings=ratings))

    async def remove(self, tournament_id: str, caller: Caller, user_id: int, tour: int) -> TournamentView:
        """Withdraw a player, as the organiser. Returns the tournament as it was."""
        tournament = await self._managed(tournament_id, caller)
        # To remove oneself is to resign, or an organiser could make any loss unrated.
        why = Exit.LEFT if user_id == caller.id else Exit.REMOVED
        await self._in_tour(tournament_id, tour, partial(entries.withdraw, user_id=user_id, why=why))
        return tournament.view

    async def cancel(self, tournament_id: str, caller: Caller, player: Player, tour: int) -> Player:
        """Call a tournament off. Returns `player`, the caller, as its group knows them."""
        tournament = await self._managed(tournament_id, caller)
        await self._in_tour(tournament_id, tour, entries.cancel)
        return await self._roster.preview(tournament.venue.club, player)

    async def redraw(self, tournament_id: str) -> None:
        """Have its message checked, and posted again if someone has deleted it."""
        await self._store.queue.mark(Task(TOURNAMENT.subject(tournament_id), JobKind.PUBLIC), doubt=True)

    async def catch_up(self, club_id: int) -> None:
        """Have a group sent whatever it has missed of its tournaments."""
        for tournament_id in await self._records.latest_by_topic(club_id):
            await self._store.queue.mark(Task(TOURNAMENT.subject(tournament_id), JobKind.PUBLIC))

    async def note_reach(self, user_id: int, is_open: bool) -> None:
        """Tell a person's sign-ups that they have blocked the bot, or let it write again."""
        ready = partial(entries.set_ready, user_id=user_id, is_ready=is_open)
        await self._change_each(await self._records.all_live(user_id), ready)

    async def expel(self, chat_id: int) -> None:
        """Take a banned person out of their tournaments, or cancel a banned group's."""
        if chat_id > 0:
            await self._change_each(
                await self._records.all_live(chat_id), partial(entries.ban, user_id=chat_id)
            )
        else:
            latest = await self._records.latest_by_topic(chat_id)
            await self._change_each(await self._records.readable(latest), entries.cancel)

    async def _load(self, tournament_id: str) -> Tournament:
        with suppress(Damaged):
            if tournament := await self._records.load(tournament_id):
                return tournament
        raise Refused(TournamentWhy.TOURNAMENT_OVER)

    async def _visible(self, tournament_id: str, caller: Caller) -> Tournament:
        """Load a tournament for anyone in its own group, and elsewhere for those whom it names."""
        tournament = await self._load(tournament_id)
        if caller.club and caller.club.id != tournament.venue.club:
            raise Refused(Why.OLD_BUTTON)
        if not caller.club and caller.id not in tournament.user_ids:
            raise Refused(TournamentWhy.NOT_IN_TOURNAMENT)
        return tournament

    async def _managed(self, tournament_id: str, caller: Caller) -> Tournament:
        """Load a live tournament for its organiser or an admin. Telegram is asked about admins each time."""
        tournament = await self._visible(tournament_id, caller)
        entries.check_live(tournament)
        if tournament.organiser.id != caller.id:
            club = caller.club or await self._people.club(tournament.venue.club)
            if not await self._is_admin(club.chat, caller.id):
                raise Refused(TournamentWhy.NOT_THE_ORGANISER)
        return tournament

    async def _in_tour(
        self, tournament_id: str, tour: int, decide: Callable[[Tournament], Tournament]
    ) -> None:
        """Make a change that was confirmed in that tour. In a later one it would end other matches."""

        def checked(stored: Tournament) -> Tournament:
            after = decide(stored)
            if after is not stored and stored.tour_number != tour:
                raise Refused(TournamentWhy.NEW_TOUR)
            return after

        await self._changes.change(tournament_id, checked)

    async def _change_each(self, found: list[Tournament], decide: Callable[[Tournament], Tournament]) -> None:
        for tournament in found:
            with suppress(Refused):
                await self._changes.change(tournament.id, decide)

    async def _enter(self, player: Player, venue: Group, tournament_id: str) -> Player:
        """List a person's entry, and return them as a tournament keeps them: with no preferences."""
        assert player.id is not None
        if await self._people.is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED)
        await self._records.note_entry(player.id, tournament_id, self._store.clock.wall())
        return await self._roster.enter(venue.club, replace(player, prefs=Prefs()))
