"""What players do in a running match, and what they may see of theirs."""

import math
from dataclasses import replace
from functools import partial

from bot.features.match.rules import chat_rules, turns
from bot.features.match.rules.outline import Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.features.match.service.deadlines import with_deadline
from bot.features.match.service.labels import as_called_today
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import MATCH, Records, record_of
from bot.features.people.rules.players import Prefs
from bot.features.people.store.roster import Roster
from bot.game import Move, Seat
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.queue import JobKind, Lease, Task
from bot.storage.store import Store

DOUBLE_TAP_SECONDS = 5
_LATEST = 3
"""How many finished matches a returning player is caught up on."""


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
    def __init__(self, store: Store, records: MatchRecords) -> None:
        self._store = store
        self._records = records
        self._clock = store.clock

    async def view(self, match_id: str, user_id: int | None = None) -> MatchView:
        """The match as this person may see it."""
        record = await self._records.get(match_id)
        return view(record, None if user_id is None else record.seat_of(user_id))

    async def running_views(self, owner: str, user_id: int | None = None) -> list[MatchView]:
        if user_id is None:
            return list(map(view, await self._records.running(owner)))
        return [view(record, record.seat_of(user_id)) for record in await self._told_apart(owner)]

    async def history(self, owner: str, club_id: int | None, count: int, skip: int = 0) -> list[MatchView]:
        found = await finished_views(self._store, owner, count, skip)
        return await as_called_today(self._store.of(Roster), club_id, found) if club_id else found

    async def history_length(self, owner: str) -> int:
        return await self._store.of(Lists).history_length(owner)

    async def labelled_view(self, match_id: str, club_id: int) -> MatchView:
        return (await as_called_today(self._store.of(Roster), club_id, [await self.view(match_id)]))[0]

    async def has_live(self, owner: str) -> bool:
        return bool(await self._records.live(owner))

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
        for record in await self._records.running(owner):
            if any(record.mark == older.mark for older in records):
                record = await self._records.change(
                    record.id, partial(replace, mark=await self._records.free_mark(record))
                )
            records.append(record)
        return records

    async def play(self, match_id: str, user_id: int, number: int, move: Move, *, sure: bool = False) -> None:
        """A repeat of the move that has just been played is no error, and changes nothing."""
        now = self._clock.now()
        try:
            await self._records.change(
                match_id,
                lambda record: chat_rules.press(
                    record, user_id, number, move, sure=sure, now=now, in_chat=True
                ),
            )
        except Refused as refusal:
            if refusal.why not in (Why.OLD_BUTTON, MatchWhy.NOT_YOUR_TURN, MatchWhy.MATCH_OVER):
                raise
            record = await self._records.get(match_id)
            if number < record.number and await self._is_catching_up(record, turns.seat_in(record, user_id)):
                if turns.move_at(record, number) == move:
                    return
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

    async def resign(self, match_id: str, user_id: int) -> None:
        await self._records.change(match_id, lambda record: turns.resign(record, user_id))

    async def leave(self, match_id: str, user_id: int) -> None:
        await self._records.change(match_id, lambda record: turns.leave(record, user_id))

    async def claim_win(self, match_id: str, user_id: int) -> None:
        await self._records.change(match_id, lambda record: turns.claim_win(record, user_id))

    async def resend_table(self, match_id: str, user_id: int) -> None:
        now = self._clock.now()
        await self._records.change(match_id, lambda record: chat_rules.ask_for_table(record, user_id, now))

    async def bring(self, match_id: str, user_id: int) -> None:
        """Have a match come to the bottom of a player's chat, even if it is over or is still a challenge."""

        def decide(record: Record) -> Record:
            if (seat := chat_seat(record, user_id)) is None:
                raise Refused(MatchWhy.NOT_YOUR_MATCH)
            return chat_rules.bring(record, seat, self._clock.now())

        await self._records.change(match_id, decide)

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

        for record in await self._records.live(keys.user(user_id)):
            await self._records.change(record.id, decide)

    async def _update_seat(self, record: Record, user_id: int, *, doubt: bool = False) -> None:
        if (seat := chat_seat(record, user_id)) is not None:
            await self._store.queue.mark(Task(MATCH.subject(record.id), SEATS[seat]), doubt=doubt)
