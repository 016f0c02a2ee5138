"""One match's place among a player's others in their private chat. `rules.attention` has the rule.

Each match has a job of its own, and they meet in the `PrivateChatState`. One that has to wait leaves a wish
there. The job of the table in front shows it as a line, sounds for it if need be, and notes that it has.
"""

import asyncio
import math

from bot.features.match.rules.attention import has_move, is_at_hand, need_of
from bot.features.match.rules.view import MatchView
from bot.features.match.service.chat_tables import ChatTable, chat_table
from bot.features.match.store.private_chats import PrivateChatState, PrivateChatStates, Wish
from bot.storage.store import Store

MOST_LINES = 3
"""With more, a table's text might not fit under its picture."""


class TableQueue:
    """As one run of a match's job found it."""

    def __init__(self, store: Store, chat_states: PrivateChatStates, chat: int, match_id: str) -> None:
        self._store = store
        self._chat_states = chat_states
        self._chat = chat
        self._id = match_id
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
        """Also where no match has it."""
        return self.bottom.table in ("", self._id)

    @property
    def is_waiting(self) -> bool:
        return self._id in self.bottom.waiting

    @property
    def told(self) -> Wish | None:
        """What the player has been told of this match on the table in front."""
        return self.bottom.told.get(self._id)

    @property
    def lines(self) -> list[MatchView]:
        """The matches that this one's table is to name."""
        return [one.match for one in self._behind[:MOST_LINES]]

    @property
    def must_sound(self) -> bool:
        return any(self._is_calling(match.id) for match in self.lines)

    @property
    def is_news_ahead(self) -> bool:
        """Whether a result or a challenge has been handed the bottom, and is yet to be sent."""
        holder = self._holder
        is_in_line = holder is not None and holder.match.id in self.bottom.waiting
        return bool(holder and is_in_line and not holder.match.is_playing and not holder.is_shut)

    def following(self, *, between_turns: bool) -> ChatTable | None:
        """The match that is to have the bottom after this one."""
        waiting = self.bottom.waiting
        ready = (one for one in self._behind if not (between_turns and waiting[one.match.id].is_aside))
        return min(ready, key=_place_in_line, default=None)

    async def wait(self, wish: Wish) -> None:
        before = self.bottom.waiting.get(self._id)
        wish = wish._replace(is_aside=bool(before and before.is_aside))
        if wish != before:
            await self._chat_states.wait(self._chat, self._id, wish)
        if self._holder and not wish.is_met_by(self.told):
            await self._store.queue.mark(self._holder.task)

    async def take_bottom(self) -> bool:
        """False if another match has got there first. One that is left with a move to make is set aside."""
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

    async def note_lines_shown(self) -> None:
        """Let the waiting matches know, since their clocks run from this."""
        met = [one for one in self._behind[:MOST_LINES] if not self._is_told(one.match.id)]
        waiting = self.bottom.waiting
        if met:
            await self._chat_states.note_told(
                self._chat, {one.match.id: waiting[one.match.id] for one in met}
            )
        for one in met:
            await self._store.queue.mark(one.task)

    async def hand_over(self, following: ChatTable | None, *, for_good: bool) -> None:
        if following and await self._chat_states.pass_on(self._chat, self.bottom.table, following.match.id):
            await self._store.queue.mark(following.task)
        elif for_good and self.bottom.table == self._id:
            await self._chat_states.pass_on(self._chat, self._id, "")

    def _is_at_hand(self, table: ChatTable) -> bool:
        is_last = table.message >= self.bottom.message
        return table.is_live and is_at_hand(table.match, self._store.clock.now(), is_last_message=is_last)

    def _is_told(self, match_id: str) -> bool:
        return self.bottom.waiting[match_id].is_met_by(self.bottom.told.get(match_id))

    def _is_calling(self, match_id: str) -> bool:
        calls, told = self.bottom.waiting[match_id].calls, self.bottom.told.get(match_id, Wish())
        return calls not in (0, told.calls)

    def _urgency(self, table: ChatTable) -> tuple[bool, bool, int, float]:
        """Each gets its line at least once, however many are waiting."""
        match = table.match
        return not self._is_calling(match.id), self._is_told(match.id), need_of(match).value, _deadline(table)


def _place_in_line(table: ChatTable) -> tuple[bool, bool, float]:
    """News goes first, so that a table with a move ends up at the bottom.

    A match that is open in the Mini App goes last, since it would neither come nor pass the bottom on.
    """
    return table.match.is_playing and table.is_shut, has_move(table.match), _deadline(table)


def _deadline(table: ChatTable) -> float:
    return table.match.deadline or math.inf
