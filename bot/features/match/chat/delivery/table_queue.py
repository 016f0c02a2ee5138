"""Which of a player's matches has the bottom of their private chat, where their finger is.

The table at the bottom gives way only to the player's own press, or when they have no move to make on it.
Each match has a job of its own, and they meet in the `PrivateChatState`. One that has to wait leaves a notice
there. The job of the table in front shows it as a line, sounds for it if need be, and notes that it has.
"""

import asyncio
import math

from bot.features.match.rules.attention import Need, need_of
from bot.features.match.rules.view import MatchView
from bot.features.match.service.chat_tables import AT_HAND_SECONDS, ChatTable, chat_table
from bot.features.match.store.deliveries import DeliveryState
from bot.features.match.store.private_chats import Notice, PrivateChatState, PrivateChatStates
from bot.storage.store import Store

MOST_LINES = 3
"""With more, a table's text might not fit under its picture."""


def has_move(match: MatchView) -> bool:
    """Whether the player is at work on this table. The computer's turn is over before they look up."""
    return match.is_playing and (match.turn == match.seat or match.against_computer)


class TableQueue:
    """One match's place among the player's others, as one run of its job found it."""

    def __init__(self, store: Store, chat: int, match: MatchView, state: DeliveryState) -> None:
        self._store = store
        self._chat_states = store.of(PrivateChatStates)
        self._chat = chat
        self._match, self._id, self._state = match, match.id, state
        self.bottom = PrivateChatState()
        self.front: ChatTable | None = None
        """Another match's table that has the bottom, and is at hand."""
        self._holder: ChatTable | None = None
        self._behind: list[ChatTable] = []

    async def read(self) -> None:
        self.bottom = bottom = await self._chat_states.read(self._chat)
        self._holder = None if self.has_bottom else await chat_table(self._store, bottom.table, self._chat)
        self.front = self._holder if self._holder and self._is_at_hand(self._holder) else None
        others = (one for one in bottom.waiting if one != self._id)
        found = await asyncio.gather(*(chat_table(self._store, one, self._chat) for one in others))
        live = (one for one in found if one and not (one.match.offer and one.match.ending))
        self._behind = sorted(live, key=self._urgency)

    @property
    def has_bottom(self) -> bool:
        """Whether this match has the bottom, or none does."""
        return self.bottom.table in ("", self._id)

    @property
    def is_waiting(self) -> bool:
        return self._id in self.bottom.waiting

    @property
    def told(self) -> Notice | None:
        """What the player has been told of this match on the table in front."""
        return self.bottom.told.get(self._id)

    @property
    def lines(self) -> list[MatchView]:
        """The matches that this one's table is to name: those behind it, if they will go on waiting."""
        is_in_front = self._match.is_playing and self.has_bottom
        if not is_in_front or (self._is_done() and self._following()):
            return []
        return [one.match for one in self._behind[:MOST_LINES]]

    @property
    def must_sound(self) -> bool:
        return any(self._is_calling(match.id) for match in self.lines)

    def is_out_of_sight(self) -> bool:
        """Whether the table should come as a new message. One that is buried stays so until the next move."""
        match, state = self._match, self._state
        if match.ending:
            return False
        if state.board is None or state.buried or state.resends != match.resends:
            return True
        if self.is_waiting and need_of(match) is not Need.NOTHING:
            return True
        has_moved = match.is_playing and state.number != match.number
        if has_moved and not self.has_bottom:
            return has_move(match) or (not self.front and self.bottom.message > state.board)
        return has_moved and self.bottom.message > state.board

    def must_wait(self) -> bool:
        """Whether another match keeps this one from the bottom. Its player's own press overrides that."""
        holder = self._holder
        if (
            holder
            and holder.match.id in self.bottom.waiting
            and not (holder.match.is_playing or holder.is_paused)
        ):
            return True  # a result or a challenge has been handed the bottom, and is yet to be sent
        # One that is waiting already comes in its turn, when the table in front hands over.
        return self.front is not None and (has_move(self.front.match) or self.is_waiting)

    async def wait(self, notice: Notice) -> None:
        before = self.bottom.waiting.get(self._id)
        notice = notice._replace(is_aside=bool(before and before.is_aside))
        if notice != before:
            await self._chat_states.wait(self._chat, self._id, notice)
        if self._holder and not notice.is_met_by(self.told):
            await self._store.queue.mark(self._holder.task)

    async def take_bottom(self) -> bool:
        """Take the bottom, setting aside a table that has a move. False if another match got there first."""
        if self.bottom.table == self._id:
            return True
        holder = self._holder
        # The computer doesn't mind waiting.
        waits = bool(
            holder and holder.is_live and has_move(holder.match) and not holder.match.against_computer
        )
        if not await self._chat_states.pass_on(self._chat, self.bottom.table, self._id, holder_waits=waits):
            return False
        await self.read()
        if holder and holder.is_live and self.bottom.waiting:
            await self._store.queue.mark(holder.task)  # its lines are this table's now
        return True

    async def stop_waiting(self) -> None:
        if self.is_waiting:
            await self._chat_states.stop_waiting(self._chat, self._id)
            if self.front:
                await self._store.queue.mark(self.front.task)

    async def note_held(self, until: float) -> None:
        """Let the chat's other matches know that Telegram is keeping the bot out."""
        await self._chat_states.note_held(self._chat, until)
        for other in filter(None, (self.front, *self._behind)):
            await self._store.queue.mark(other.task)

    async def note_lesson(self, message: int) -> None:
        await self._chat_states.note_lesson(self._chat, message)

    async def note_lines_shown(self) -> None:
        """Let the waiting matches know, since their clocks run from this."""
        named = {match.id for match in self.lines if not self._is_told(match.id)}
        if named:
            await self._chat_states.note_told(self._chat, {one: self.bottom.waiting[one] for one in named})
        for one in self._behind:
            if one.match.id in named:
                await self._store.queue.mark(one.task)

    async def hand_over_if_done(self) -> None:
        if not (self.has_bottom and self._is_done()):
            return
        following = self._following()
        if following and await self._chat_states.pass_on(self._chat, self.bottom.table, following.match.id):
            await self._store.queue.mark(following.task)
        elif self._match.ending and self.bottom.table == self._id:
            await self._chat_states.pass_on(self._chat, self._id, "")

    def _is_done(self) -> bool:
        """Whether the player has nothing more to do or to see at this match for now."""
        match = self._match
        if match.is_playing:
            return not has_move(match) and self._state.asked_at != match.number
        if match.is_open:
            return self.is_waiting
        return bool(match.scorecard) or not match.origin.has_scorecard

    def _following(self) -> ChatTable | None:
        """The match that is to have the bottom after this one."""
        waiting, is_playing = self.bottom.waiting, self._match.is_playing
        ready = (one for one in self._behind if not (is_playing and waiting[one.match.id].is_aside))
        return min(ready, key=_place_in_line, default=None)

    def _is_at_hand(self, table: ChatTable) -> bool:
        """Whether the player's finger may be on this table."""
        match = table.match
        idle = self._store.clock.now() - max(match.since, match.pressed[match.seat or 0])
        return table.is_live and (table.message >= self.bottom.message or idle < AT_HAND_SECONDS)

    def _is_told(self, match_id: str) -> bool:
        return self.bottom.waiting[match_id].is_met_by(self.bottom.told.get(match_id))

    def _is_calling(self, match_id: str) -> bool:
        calls, told = self.bottom.waiting[match_id].calls, self.bottom.told.get(match_id, Notice())
        return calls not in (0, told.calls)

    def _urgency(self, table: ChatTable) -> tuple[bool, bool, int, float]:
        """The order of the lines. Each match gets its line at least once, however many are waiting."""
        match = table.match
        return not self._is_calling(match.id), self._is_told(match.id), need_of(match).value, _deadline(table)


def _place_in_line(table: ChatTable) -> tuple[bool, bool, float]:
    """The order of coming to the bottom. News goes first, so that a table with a move ends up lowest.

    A match that is open in the Mini App goes last, since it would neither come nor pass the bottom on.
    """
    return table.match.is_playing and table.is_paused, has_move(table.match), _deadline(table)


def _deadline(table: ChatTable) -> float:
    return table.match.deadline or math.inf
