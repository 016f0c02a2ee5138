"""What a ticket shows: a group's match as it runs, its finished rounds, and its replay."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.errors import Unreadable
from bot.features.match.rules.programme import Programme
from bot.features.match.rules.record import Record, match_id_in
from bot.features.match.rules.view import MatchView, Replay, RoundEnd, replay_of, round_end, view
from bot.features.match.service.tables import Tables
from bot.features.match.store.records import Records
from bot.features.people.store.people import People
from bot.storage import keys
from bot.storage.store import Store

PROGRAMME_SECONDS = 4.0
"""How long one reading of an event's tables serves all its onlookers."""
_DEADLINE_STEP = 3
"""In seconds. A deadline moves a little whenever its turn is shown, and that is no news."""


class WrongTicket(Exception):
    """It admits to no match. The caller isn't told why."""


@dataclass(frozen=True, eq=False)
class Scene:
    """One state of a table, for all its onlookers."""

    match: MatchView
    rev: int
    programme: Programme | None
    last_round: RoundEnd | None
    digest: str
    """The same for scenes that look the same, on any replica."""


class Onlookers:
    def __init__(self, store: Store, tables: Tables) -> None:
        self.programmes: dict[str, Callable[[str], Awaitable[Programme | None]]] = {}
        """By the kind of subject that matches are part of: what gives the programme of one, by its id."""
        self._store, self._tables = store, tables
        self._records, self._people = store.of(Records), store.of(People)
        self._readings: dict[str, tuple[float, asyncio.Future[Programme | None]]] = {}
        """By subject, with when each was begun."""

    async def scene(self, ticket: str) -> Scene:
        record = await self._admit(ticket)
        match, programme = await self._tables.seen(record, None), await self._programme(record)
        last_round = round_end(record, None, len(record.played) - 1) if record.played else None
        deadline = match.deadline and match.deadline // _DEADLINE_STEP
        names = [(player.name, player.aka, player.tag) for player in match.players]
        shown = match.number, match.ending, match.origin, match.summary, match.onlookers
        digest = self._store.digest(ticket, *shown, deadline, names, programme)
        return Scene(match, record.rev, programme, last_round, digest)

    async def round_end(self, ticket: str, index: int) -> RoundEnd:
        return round_end(await self._admit(ticket), None, index)

    async def replay(self, ticket: str, index: int) -> tuple[MatchView, Replay]:
        record = await self._admit(ticket)
        return view(record), replay_of(record, index)

    async def _admit(self, ticket: str) -> Record:
        try:
            record = await self._records.load(match_id_in(ticket)) if ticket.isascii() else None
        except Unreadable:
            raise WrongTicket from None  # nothing shows that it is the right one
        if not (record and record.club and record.ticket and hmac.compare_digest(record.ticket, ticket)):
            raise WrongTicket
        if (await self._people.club(record.club)).is_banned:
            raise WrongTicket
        return record

    async def _programme(self, record: Record) -> Programme | None:
        subject, now = record.origin.subject, self._store.clock.wall()
        if subject is None or (read := self.programmes.get(keys.kind_of(subject))) is None:
            return None
        self._readings = {
            name: (at, reading)
            for name, (at, reading) in self._readings.items()
            if at <= now < at + PROGRAMME_SECONDS
        }
        if subject not in self._readings:
            self._readings[subject] = now, asyncio.ensure_future(read(keys.id_of(subject)))
        return await asyncio.shield(self._readings[subject][1])
