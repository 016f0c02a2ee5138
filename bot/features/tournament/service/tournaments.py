"""What people do with tournaments. Each use case checks the caller's rights, and returns only views."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.errors import Damaged
from bot.features.people.rules.players import Club, Group, Player, Prefs
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.terms.rules import Terms
from bot.features.tournament.rules import entries, schedule
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import Champion, Exit, Stage, TournamentView, TournamentWhy
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.service.openings import Openings
from bot.features.tournament.service.seeding import ratings_in
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.refusals import Refused, Why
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
        self._openings = Openings(store, changes)
        self._is_admin = is_admin

    async def view(self, tournament_id: str, caller: Caller) -> TournamentView:
        return (await self._visible(tournament_id, caller)).view

    async def view_to_manage(self, tournament_id: str, caller: Caller) -> TournamentView:
        return (await self._managed(tournament_id, caller)).view

    async def live_at(self, venue: Group) -> list[TournamentView]:
        live, _ = await self._records.live_at(venue)
        return [one.view for one in live]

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
        self,
        venue: Group,
        organiser: Player,
        system: System,
        terms: Terms,
        start: Start | None = None,
        message_id: int | None = None,
    ) -> TournamentView | None:
        """Open a sign-up. If the chat or topic has one for that time, or for now, return that instead."""
        clock = self._store.clock
        entries.check_terms(terms)
        schedule.check_start(start, clock.wall())

        def in_the_way(live: list[Tournament]) -> TournamentView | None:
            asked = (one for one in live if (one.asked_in, one.organiser.id) == (message_id, organiser.id))
            views = [one.view for one in live]
            if message_id and (same := next(asked, None)):
                return same.view
            if other := schedule.rival(views, start):
                return other
            schedule.check_room(views, start)
            return None

        # Someone who only asks how things stand must not be stored.
        if other := in_the_way((await self._records.live_at(venue))[0]):
            return other
        draft = Tournament(
            id="",
            venue=venue,
            organiser=await self._enter(organiser, venue),
            system=system,
            terms=terms,
            start=start,
            since=clock.now(),
            posted_at=clock.wall(),
            asked_in=message_id,
        )
        return await self._openings.open(draft, in_the_way)

    async def join(self, tournament_id: str, caller: Caller, player: Player) -> None:
        """Sign up, from the tournament's group. The player counts only after `confirm`."""
        tournament, now = await self._visible(tournament_id, caller), self._store.clock.now()
        if caller.club is None:
            raise Refused(Why.OLD_BUTTON)
        entries.join(tournament, player, now)  # a refusal must leave no entry behind
        entrant = await self._enter(player, tournament.venue)
        await self._records.note_entry(caller.id, tournament_id, self._store.clock.wall())
        await self._changes.change(tournament_id, partial(entries.join, player=entrant, now=now))

    async def confirm(self, tournament_id: str, user_id: int) -> TournamentView:
        """Count in someone who has joined, now that they have opened the private chat."""
        await self._load(tournament_id)
        ready = partial(entries.set_ready, user_id=user_id, is_ready=True)
        tournament = await self._changes.change(tournament_id, ready)
        entries.check_joined(tournament, user_id)
        return tournament.view

    async def ask_to_leave(self, tournament_id: str, caller: Caller) -> TournamentView | None:
        """Leave at once if that loses nothing. Else return the tournament, to ask before `leave`."""
        tournament = await self._visible(tournament_id, caller)
        entries.check_live(tournament)
        if tournament.stage is Stage.SIGN_UP:
            await self._changes.change(tournament_id, partial(entries.leave_sign_up, user_id=caller.id))
            return None
        if tournament.is_arriving(caller.id):
            await self._changes.change(
                tournament_id, partial(entries.withdraw, user_id=caller.id, why=Exit.LEFT)
            )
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
        edit: Callable[[TournamentView], tuple[System, Terms, Start | None]],
        page: str,
    ) -> None:
        """Change a sign-up's system, terms and start, and the open page of their menu."""
        others, clock = await self._others(await self._managed(tournament_id, caller)), self._store.clock

        def decide(stored: Tournament) -> Tournament:
            system, terms, start = edit(stored.view)
            amended = entries.amend(stored, system, terms, page)
            return schedule.set_start(amended, start, others, clock.wall(), clock.now())

        await self._changes.change(tournament_id, decide)

    async def put_off(self, tournament_id: str, caller: Caller, seconds: float) -> TournamentView:
        """Give a sign-up whose start was missed a new one, so long from now."""
        others, clock = await self._others(await self._managed(tournament_id, caller)), self._store.clock
        later = partial(schedule.put_off, seconds=seconds, others=others, wall=clock.wall(), now=clock.now())
        return (await self._changes.change(tournament_id, later)).view

    async def end_series(self, tournament_id: str, caller: Caller) -> None:
        await self._managed(tournament_id, caller)
        await self._changes.change(tournament_id, entries.without_series)

    async def post_anew(self, tournament_id: str, caller: Caller) -> None:
        """Bring a sign-up down to the bottom of its chat, for anyone there."""
        await self._visible(tournament_id, caller)
        await self._changes.change(tournament_id, partial(schedule.post_anew, wall=self._store.clock.wall()))

    async def start(self, tournament_id: str, caller: Caller, *, if_overdue: bool = False) -> None:
        tournament = await self._managed(tournament_id, caller)
        if if_overdue:
            schedule.check_overdue(tournament)
        ratings = await ratings_in(self._store, tournament)
        await self._changes.change(tournament_id, partial(entries.start, ratings=ratings))

    async def remove(self, tournament_id: str, caller: Caller, user_id: int, tour: int) -> TournamentView:
        """Withdraw a player, as the organiser. Returns the tournament as it was."""
        tournament = await self._managed(tournament_id, caller)
        # To remove oneself is to resign, or an organiser could make any loss unrated.
        why = Exit.LEFT if user_id == caller.id else Exit.REMOVED
        await self._in_tour(tournament_id, tour, partial(entries.withdraw, user_id=user_id, why=why))
        return tournament.view

    async def cancel(
        self, tournament_id: str, caller: Caller, player: Player, tour: int, *, keep_series: bool = False
    ) -> tuple[Player, TournamentView]:
        """Call a tournament off. Returns `player`, the caller, as its group knows them, and the result."""
        tournament = await self._managed(tournament_id, caller)
        after = await self._in_tour(tournament_id, tour, schedule.skip if keep_series else entries.cancel)
        return await self._roster.preview(tournament.venue.club, player), after.view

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

    async def _others(self, tournament: Tournament) -> list[TournamentView]:
        return [one for one in await self.live_at(tournament.venue) if one.id != tournament.id]

    async def _in_tour(
        self, tournament_id: str, tour: int, decide: Callable[[Tournament], Tournament]
    ) -> Tournament:
        """Make a change that was confirmed in that tour. In a later one it would end other matches."""

        def checked(stored: Tournament) -> Tournament:
            after = decide(stored)
            if after is not stored and stored.tour_number != tour:
                raise Refused(TournamentWhy.NEW_TOUR)
            return after

        return await self._changes.change(tournament_id, checked)

    async def _change_each(self, found: list[Tournament], decide: Callable[[Tournament], Tournament]) -> None:
        for tournament in found:
            with suppress(Refused):
                await self._changes.change(tournament.id, decide)

    async def _enter(self, player: Player, venue: Group) -> Player:
        """A person as a tournament keeps them: with their tag in the group, and no preferences."""
        assert player.id is not None
        if await self._people.is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED)
        return await self._roster.enter(venue.club, replace(player, prefs=Prefs()))
