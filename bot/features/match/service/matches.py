"""What players do in a running match, and what they may see of theirs."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.features.match.rules import chat_rules, table_actions, turns
from bot.features.match.rules.outline import Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.tables import LiveTable, Tables, with_deadline
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.private_chats import PrivateChatStates
from bot.features.match.store.records import MATCH, Records, record_of
from bot.features.people.rules.players import Prefs
from bot.features.people.store.roster import Roster
from bot.game import Move, Seat
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.queue import JobKind, Lease, Task
from bot.storage.store import Store

DOUBLE_TAP_SECONDS = 5
_LATEST = 3
"""How many finished matches a returning player is caught up on."""


def leased_view(lease: Lease, seat: Seat | None, after_round: int | None = None) -> MatchView:
    """The view of a job's leased match. Raises `Unreadable`."""
    return view(record_of(lease), seat, after_round)


def chat_seat(record: Outline, user_id: int) -> Seat | None:
    """The seat whose job writes to this person. A challenge comes to a friend who has no seat yet."""
    return 1 if record.offer and record.offer.names(user_id, None) else record.seat_of(user_id)


class Matches:
    def __init__(self, store: Store, records: MatchRecords, tables: Tables) -> None:
        self._records = records
        self._tables = tables
        self._chat_states = store.of(PrivateChatStates)
        self._clock, self._queue = store.clock, store.queue
        self._stored, self._lists, self._roster = store.of(Records), store.of(Lists), store.of(Roster)

    async def view(self, match_id: str, user_id: int | None = None) -> MatchView:
        """The match as this person may see it."""
        record = await self._records.get(match_id)
        return view(record, None if user_id is None else record.seat_of(user_id))

    async def labelled_view(self, match_id: str, club_id: int | None) -> MatchView:
        """An onlooker's view. A finished match of this group names its players as the group does today."""
        match = await self.view(match_id)
        if match.is_finished and match.club == club_id:
            [match] = await self._labelled([match], club_id)
        return match

    async def history(self, owner: str, club_id: int | None, count: int, skip: int = 0) -> list[MatchView]:
        """A page of an owner's finished matches, latest first. A group's have today's names."""
        records = await self._stored.readable(await self._lists.history(owner, count, skip))
        return await self._labelled(list(map(view, records)), club_id)

    async def history_length(self, owner: str) -> int:
        return await self._lists.history_length(owner)

    async def running_views(self, owner: str) -> list[MatchView]:
        """An owner's running matches, as an onlooker sees them."""
        return list(map(view, await self._records.running(owner)))

    async def own(self, user_id: int, club_id: int | None) -> list[MatchView]:
        """A player's running matches: in a group, only those played there."""
        records = await self._told_apart(user_id)
        return [view(one, one.seat_of(user_id)) for one in records if club_id in (None, one.club)]

    async def is_last_table(self, match_id: str, user_id: int) -> bool:
        """Whether this match's table is the lowest in the player's private chat."""
        return (await self._chat_states.read(user_id)).table == match_id

    async def has_live(self, owner: str) -> bool:
        return bool(await self._records.live(owner))

    async def agenda(self, user_id: int) -> list[MatchView]:
        """A player's running matches with their deadlines: their own turns first, and the soonest first."""
        views = []
        for record in await self._told_apart(user_id):
            state = await self._stored.delivery_state(record.id, record.round.turn)
            views.append(with_deadline(record, record.seat_of(user_id), state, self._clock))
        return sorted(views, key=lambda match: (match.turn != match.seat, match.deadline or math.inf))

    async def note_lesson(self, user_id: int, message: int) -> None:
        """Keep real tables from coming under a finger that is on this message."""
        await self._chat_states.note_lesson(user_id, message)

    async def play(
        self, match_id: str, user_id: int, number: int, move: Move, *, sure: bool, in_app: bool = False
    ) -> tuple[LiveTable | None, bool]:
        """Play a move. Returns the table if `in_app`, and False for a repeat, which changes nothing.

        A slip is held for the chat's table to confirm, and raises `Unconfirmed` in the app.
        """
        now = self._clock.now()
        refusal: Refused | None = None

        def decide(record: Record) -> Record:
            nonlocal refusal
            refusal = None
            turns.seat_in(record, user_id)  # a stranger's press must store nothing
            try:
                return chat_rules.press(record, user_id, number, move, sure=sure, now=now, in_chat=not in_app)
            except Refused as error:
                refusal = error
                return record

        record = await self._records.change(match_id, decide)
        if refusal:
            seat = turns.seat_in(record, user_id)
            # A page sends a move again until it is answered. In a chat, a repeat comes only at once.
            may_repeat = in_app or (number < record.number and await self._is_catching_up(record, seat))
            if not may_repeat and record.is_playing:
                await self._redraw_after_stale_press(record, user_id, number)
            if not (may_repeat and turns.has_played(record, seat, number, move)):
                raise refusal
        return await self._tables.of(record, user_id) if in_app else None, refusal is None

    async def resign(self, match_id: str, user_id: int) -> None:
        await self._end(match_id, user_id, turns.resign)

    async def leave(self, match_id: str, user_id: int) -> None:
        await self._end(match_id, user_id, turns.leave)

    async def claim_win(self, match_id: str, user_id: int) -> None:
        await self._end(match_id, user_id, turns.claim_win)

    async def truce(self, match_id: str, user_id: int, action: str) -> None:
        """Propose to call the match off, or with "agree" or "decline" answer the opponent's proposal."""
        answer = partial(table_actions.answer_truce, agrees=action == "agree")
        await self._end(match_id, user_id, table_actions.propose_truce if action == "propose" else answer)

    async def show_menu(self, match_id: str, user_id: int, is_open: bool) -> None:
        await self._records.change(
            match_id, lambda record: chat_rules.show_menu(record, user_id, is_open, self._clock.now())
        )

    async def react(self, match_id: str, user_id: int, reaction: int) -> None:
        await self._records.change(
            match_id, lambda record: table_actions.react(record, user_id, reaction, self._clock.now())
        )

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
        owner = keys.user(user_id)
        match_ids = await self._lists.history(owner, _LATEST) + await self._lists.live(owner, limit=0)
        for record in await self._stored.readable(match_ids):
            await self._update_seat(record, user_id)

    async def note_reach(self, user_id: int, is_open: bool) -> None:
        if is_open:
            await self.catch_up(user_id)

    async def catch_up_club(self, club_id: int) -> None:
        """Bring a group up to date, when it has moved, reopened or changed its language."""
        for match_id in await self._lists.live(keys.club(club_id)):
            await self._queue.mark(Task(MATCH.subject(match_id), JobKind.PUBLIC))

    async def restyle(self, user_id: int, prefs: Prefs) -> None:
        """Carry a player's new preferences into their live matches."""

        def decide(record: Record) -> Record:
            players = tuple(replace(one, prefs=prefs) if one.id == user_id else one for one in record.players)
            return record if players == record.players else replace(record, players=players)

        for record in await self._records.live(keys.user(user_id)):
            await self._records.change(record.id, decide)

    async def _end(self, match_id: str, user_id: int, rule: Callable[[Record, int], Record]) -> None:
        """Make a change that may end a match. A repeat by the player who has ended it is no error."""

        def decide(record: Record) -> Record:
            is_repeat = record.ending and record.ended_by == turns.seat_in(record, user_id)
            return record if is_repeat else rule(record, user_id)

        await self._records.change(match_id, decide)

    async def _labelled(self, matches: list[MatchView], club_id: int | None) -> list[MatchView]:
        if club_id is None:
            return matches
        people = iter(await self._roster.recall(club_id, [one for match in matches for one in match.players]))
        return [replace(match, players=tuple(next(people) for _ in match.players)) for match in matches]

    async def _told_apart(self, user_id: int) -> list[Record]:
        """A player's running matches, each with its own mark. Those begun together or in format 1 clash."""
        records: list[Record] = []
        for record in await self._records.running(keys.user(user_id)):
            if any(record.mark == older.mark for older in records):
                record = await self._records.change(
                    record.id, partial(replace, mark=await self._records.free_mark(record))
                )
            records.append(record)
        return records

    async def _is_catching_up(self, record: Record, seat: Seat) -> bool:
        """Whether a player's last move is so fresh that their phone may not show it yet."""
        if self._clock.now() - record.pressed[seat] < DOUBLE_TAP_SECONDS:
            return True
        return await self._queue.owes(MATCH.subject(record.id), SEATS[seat])

    async def _redraw_after_stale_press(self, record: Record, user_id: int, number: int) -> None:
        """Have the player's table drawn again, since they may be looking at one that an edit never reached.

        A button from ahead of the record means that Redis lost moves, and both tables are wrong.
        """
        for player in record.players:
            if player.id is not None and (player.id == user_id or number > record.number):
                await self._update_seat(record, player.id, doubt=True)

    async def _update_seat(self, record: Record, user_id: int, *, doubt: bool = False) -> None:
        if (seat := chat_seat(record, user_id)) is not None:
            await self._queue.mark(Task(MATCH.subject(record.id), SEATS[seat]), doubt=doubt)
