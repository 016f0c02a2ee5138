"""The one way in which a stored match changes, and what players do in a running one."""

import math
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import Damaged
from bot.features.match.rules import alarms, marks, start, turns
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Alarm, Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.features.match.service.deadlines import with_deadline
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import MATCH, Records, record_of
from bot.features.people.rules.groups import Group
from bot.features.people.rules.players import Player, Prefs
from bot.features.terms.rules import Terms
from bot.game import Move, Seat
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Lease, Task
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store

Change = Callable[[Record], Record]

DOUBLE_TAP_SECONDS = 5
_LATEST = 3
"""How many finished matches a returning player is caught up on."""


def new_seed() -> str:
    return secrets.token_hex(32)


def leased_view(lease: Lease, seat: Seat | None, after_round: int | None = None) -> MatchView:
    """For the jobs of a front end. Raises `Unreadable`."""
    return view(record_of(lease), seat, after_round)


async def finished_views(store: Store, owner: str, count: int, skip: int = 0) -> list[MatchView]:
    """An owner's history, latest first."""
    return list(
        map(view, await store.of(Records).readable(await store.of(Lists).history(owner, count, skip)))
    )


def chat_seat(record: Outline, user_id: int) -> Seat | None:
    """The seat whose job writes to this person. A challenge comes to a friend who has no seat yet."""
    return 1 if record.offer and record.offer.names(user_id, None) else record.seat_of(user_id)


class Matches:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._clock = store.clock

    async def get(self, match_id: str) -> Record:
        record = await self._store.of(Records).load(match_id)
        if record is None:
            raise Refused(MatchWhy.GONE)
        return record

    async def change(self, match_id: str, decide: Change, *, draft: Record | None = None) -> Record:
        """`Repository.change`, for a match."""

        def dated(before: Record) -> Record:
            after = decide(alarms.close_if_due(before, self._clock.wall()))
            return (
                replace(after, ended_at=self._clock.wall()) if after.ending and not before.ending else after
            )

        try:
            record = await self._store.of(Records).change(match_id, dated, self._work_after, draft=draft)
        except UNAVAILABLE:
            self._clock.interrupt()  # on a cluster, the beats go on while this match's node is away
            raise
        if record is None:
            raise Refused(MatchWhy.GONE)
        return record

    async def begin(
        self,
        match_id: str,
        players: tuple[Player, Player],
        terms: Terms,
        seed: str,
        origin: Origin,
        venue: Group | None = None,
    ) -> Record:
        """Store a match that no one has to accept. The same id a second time changes nothing."""
        match = start.begin(match_id, players, terms, seed, origin, now=self._clock.now(), venue=venue)
        if match.against_computer:
            # No one but its player can have begun it, and their own press makes no sound.
            match = replace(turns.using_chat(match, 0, match.since), calls=(0, 0))
        match = replace(match, mark=await self.free_mark(match))
        return await self.change(match_id, lambda record: record, draft=match)

    async def free_mark(self, match: Record) -> int:
        """A mark that no other running match of these players has."""
        owners = [keys.user(player.id) for player in match.players if player.id is not None]
        others = [other for owner in owners for other in await self.live(owner) if other.id != match.id]
        return marks.free_mark(match.id, {other.mark for other in others if other.is_playing})

    async def view(self, match_id: str, user_id: int | None = None) -> MatchView:
        """The match as this person may see it."""
        record = await self.get(match_id)
        return view(record, None if user_id is None else record.seat_of(user_id))

    async def running_views(self, owner: str, user_id: int | None = None) -> list[MatchView]:
        if user_id is None:
            return list(map(view, await self.running(owner)))
        return [view(record, record.seat_of(user_id)) for record in await self._told_apart(owner)]

    async def agenda(self, user_id: int) -> list[MatchView]:
        """A player's running matches with their deadlines: their own turns first, and the soonest first."""
        views = []
        for record in await self._told_apart(keys.user(user_id)):
            state = await self._store.of(Records).delivery_state(record.id, record.round.turn)
            views.append(with_deadline(record, record.seat_of(user_id), state, self._clock))
        return sorted(views, key=lambda match: (match.turn != match.seat, match.deadline or math.inf))

    async def _told_apart(self, owner: str) -> list[Record]:
        """Marks can clash where matches began at one moment, or in format 1. The younger one gets another."""
        records: list[Record] = []
        for record in await self.running(owner):
            if any(record.mark == older.mark for older in records):
                record = await self.change(record.id, partial(replace, mark=await self.free_mark(record)))
            records.append(record)
        return records

    async def live(self, owner: str) -> list[Record]:
        """The open challenges and running matches of a player or a chat, oldest first."""
        records = await self._store.of(Records).readable(await self._store.of(Lists).live(owner))
        return [record for record in records if record.ending is None]

    async def running(self, owner: str) -> list[Record]:
        """Raises `NewerFormat` rather than say that there is none, where there may be one."""
        records = [record for record in await self.live(owner) if record.is_playing]
        for match_id in [] if records else await self._store.of(Lists).live(owner):
            with suppress(Damaged):
                await self._store.of(Records).load(match_id)
        return records

    async def latest_result(self, owner: str) -> Record | None:
        records = await self._store.of(Records).readable(await self._store.of(Lists).history(owner, 1))
        return records[0] if records else None

    async def play(
        self, match_id: str, user_id: int, number: int, move: Move, *, sure: bool = False
    ) -> Record:
        """A repeat of the move that has just been played is no error, and changes nothing."""
        now = self._clock.now()
        try:
            return await self.change(
                match_id, lambda record: turns.press(record, user_id, number, move, sure=sure, now=now)
            )
        except Refused as refusal:
            if refusal.why not in (Why.OLD_BUTTON, MatchWhy.NOT_YOUR_TURN, MatchWhy.MATCH_OVER):
                raise
            record = await self.get(match_id)
            if number < record.number and await self._is_catching_up(record, turns.seat_in(record, user_id)):
                if turns.move_at(record, number) == move:
                    return record
            elif record.is_playing:
                # The player may be looking at a table that an edit never reached.
                # A button from ahead of the record means that Redis lost moves, and both tables are wrong.
                for player in record.players:
                    if player.id is not None and (player.id == user_id or number > record.number):
                        await self._update_seat(record, player.id, doubt=True)
            raise

    async def _is_catching_up(self, record: Record, seat: Seat) -> bool:
        """Whether a player's last move is so fresh that their phone may not show it yet."""
        if self._clock.now() - record.pressed[seat] < DOUBLE_TAP_SECONDS:
            return True
        return await self._store.queue.owes(MATCH.subject(record.id), SEATS[seat])

    async def note_hint(self, asked_at: Record) -> None:
        """No chat shows this, so it marks no work."""
        move = len(asked_at.played), len(asked_at.round.history)
        await self._store.of(Records).change(
            asked_at.id,
            lambda record: (
                record if move in record.hinted else replace(record, hinted=(*record.hinted, move))
            ),
            lambda *_: {},
        )

    async def resign(self, match_id: str, user_id: int) -> Record:
        return await self.change(match_id, lambda record: turns.resign(record, user_id))

    async def leave(self, match_id: str, user_id: int) -> Record:
        return await self.change(match_id, lambda record: turns.leave(record, user_id))

    async def claim_win(self, match_id: str, user_id: int) -> Record:
        return await self.change(match_id, lambda record: turns.claim_win(record, user_id))

    async def resend_table(self, match_id: str, user_id: int) -> Record:
        def decide(record: Record) -> Record:
            seat = turns.playing_seat(record, user_id)
            return turns.resend(turns.using_chat(record, seat, self._clock.now()), seat)

        return await self.change(match_id, decide)

    async def bring(self, match_id: str, user_id: int) -> None:
        """Have a match come to the bottom of a player's chat, even if it is over or is still a challenge."""

        def decide(record: Record) -> Record:
            if (seat := chat_seat(record, user_id)) is None:
                raise Refused(MatchWhy.NOT_YOUR_MATCH)
            return turns.resend(turns.using_chat(record, seat, self._clock.now()), seat)

        await self.change(match_id, decide)

    async def catch_up(self, user_id: int) -> None:
        """Send a player whatever they missed while the bot couldn't write to them."""
        owner, lists = keys.user(user_id), self._store.of(Lists)
        match_ids = await lists.history(owner, _LATEST) + await lists.live(owner, limit=0)
        for record in await self._store.of(Records).readable(match_ids):
            await self._update_seat(record, user_id)

    async def note_reach(self, user_id: int, is_open: bool) -> None:
        if is_open:
            await self.catch_up(user_id)

    async def catch_up_club(self, club_id: int) -> None:
        """Bring a group up to date, when it has moved, reopened or changed its language."""
        for match_id in await self._store.of(Lists).live(keys.club(club_id)):
            await self._store.queue.mark(Task(MATCH.subject(match_id), JobKind.PUBLIC))

    async def restyle(self, user_id: int, prefs: Prefs) -> None:
        """Carry a player's new preferences into their live matches."""

        def decide(record: Record) -> Record:
            players = tuple(replace(one, prefs=prefs) if one.id == user_id else one for one in record.players)
            return record if players == record.players else replace(record, players=players)

        for record in await self.live(keys.user(user_id)):
            await self.change(record.id, decide)

    async def _update_seat(self, record: Record, user_id: int, *, doubt: bool = False) -> None:
        if (seat := chat_seat(record, user_id)) is not None:
            await self._store.queue.mark(Task(MATCH.subject(record.id), SEATS[seat]), doubt=doubt)

    def next_alarm(self, record: Record, dealt_at: float | None) -> float | None:
        """In Unix time."""
        ahead = alarms.schedule(record, dealt_at)
        if not ahead:
            return None
        return min(self._clock.wall_at(min(ahead.values())), record.origin.closes_at or math.inf)

    def _work_after(self, before: Record | None, after: Record) -> dict[JobKind, float]:
        """The jobs that a change gives work to. One marked in vain costs Redis calls, but no message."""
        same_stage = before and (before.is_open, before.ending) == (after.is_open, after.ending)
        kinds = list(SEATS[:1] if after.against_computer else SEATS)
        if before is None or not same_stage:
            kinds += JobKind.PUBLIC, JobKind.LEDGER
        elif after.is_open or len(after.played) != len(before.played):
            kinds.append(JobKind.PUBLIC)
        elif after.moves != before.moves and after.round.new_card:
            # Edits count against a chat's flood limit, so the waiting player isn't shown a pick-up.
            kinds = [SEATS[after.round.turn]]
        if after.computer_to_move:
            kinds.append(JobKind.COMPUTER)
        if after.is_finished and not same_stage and after.origin.subject:
            kinds.append(JobKind.REPORT)
        work = dict.fromkeys(kinds, NOW)
        # The earliest that an alarm can be. The clock's job knows what was shown, and puts it off if need be.
        work[JobKind.CLOCK] = self.next_alarm(after, dealt_at=0) or NOW
        if after.is_playing and after.alarm is Alarm.REMINDED:
            work[JobKind.CLOCK] = NOW  # a call after a break may come before the deadline
        return work
