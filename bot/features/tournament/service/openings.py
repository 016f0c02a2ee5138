"""Opens sign-ups. A chat's tournaments are numbered, so of two who open one at once, one must look again."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.errors import Damaged
from bot.features.people.rules.players import Player
from bot.features.people.store.people import People
from bot.features.tournament.rules import schedule
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import TournamentView
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.store import TournamentRecords, id_at
from bot.refusals import Refused
from bot.storage.store import Store


class Openings:
    def __init__(self, store: Store, changes: TournamentChanges) -> None:
        self._clock = store.clock
        self._records, self._people = store.of(TournamentRecords), store.of(People)
        self._changes = changes

    async def open(
        self, draft: Tournament, in_the_way: Callable[[list[Tournament]], TournamentView | None]
    ) -> TournamentView | None:
        """Number and store a draft, unless `in_the_way` picks a live one of its chat. Returns that one."""
        venue = draft.venue
        while True:
            live, serial = await self._records.live_at(venue)
            if other := in_the_way(live):
                return other
            tournament_id = id_at(venue.club, venue.topic, serial)
            await self._records.note_overtaken(live)
            if draft.organiser.id is not None:
                await self._records.note_entry(draft.organiser.id, tournament_id, self._clock.wall())
            numbered = replace(draft, id=tournament_id, serial=serial, salt=secrets.token_hex(16))
            if await self._changes.create(numbered):
                return None

    async def open_sequel(self, ended: Tournament) -> None:
        """Open the next sign-up of a weekly series, if one is due. It can be repeated."""
        if ended.is_live or not ended.repeats or ended.has_sequel:
            return
        if not (await self._was_followed(ended) or (await self._people.club(ended.venue.club)).is_banned):
            await self._follow(ended)
        await self.note_sequel(ended.id)

    async def note_sequel(self, tournament_id: str) -> None:
        """Note that one needs no other sequel. Call it also before its sequel is deleted."""
        with suppress(Refused, Damaged):
            await self._changes.change(
                tournament_id, lambda one: one if one.has_sequel else replace(one, has_sequel=True)
            )

    async def _was_followed(self, ended: Tournament) -> bool:
        """Whether a run that crashed had opened the sequel, which may have been cancelled since."""
        if any(one.follows == ended.id for one in await self._records.opened_after(ended)):
            return True
        # Read second: a sequel that is gone by now has left its note.
        return any(one.has_sequel for one in await self._records.readable([ended.id]))

    async def _follow(self, ended: Tournament) -> None:
        organiser = ended.organiser
        if organiser.id is not None and await self._people.is_gone(organiser.id):
            organiser = Player()  # the series is the chat's, and its admins can run it
        draft = schedule.sequel(ended, organiser, self._clock.wall(), self._clock.now())

        def opened(live: list[Tournament]) -> TournamentView | None:
            # Someone may have set the same series again while this one was in play.
            twin = schedule.rival([one for one in live if one.is_weekly], draft.start)
            return next((one for one in live if one.follows == ended.id), twin)

        await self.open(draft, opened)
