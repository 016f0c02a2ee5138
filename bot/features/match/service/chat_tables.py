"""A match as it stands in one player's private chat, read for the sake of their other matches."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.durations import MINUTE
from bot.errors import Unreadable
from bot.features.match.rules.view import MatchView
from bot.features.match.service.matches import chat_seat
from bot.features.match.service.tables import Tables, leased_table
from bot.features.match.store import presence
from bot.features.match.store.deliveries import SEATS, delivery_state
from bot.features.match.store.presence import Presence
from bot.features.match.store.private_chats import PrivateChatStates
from bot.features.match.store.records import MATCH, record_of
from bot.storage.queue import Lease, Task
from bot.storage.redis.connection import FAILURES
from bot.storage.store import Store

AT_HAND_SECONDS = 2 * MINUTE
"""For how long after its turn came, or was pressed on, a table is in use though messages have buried it."""
_PATIENCE_SECONDS = 0.5
"""On a cluster, the other match, or the player's lists, may be on a node that hangs."""


@dataclass(frozen=True, slots=True)
class ChatTable:
    match: MatchView
    task: Task
    """The task that keeps this chat up to date with it."""
    is_paused: bool
    """Whether the chat refuses the bot, or the player has the match open in the Mini App."""
    message: int

    @property
    def is_live(self) -> bool:
        """Whether the chat has a table of it that follows the play."""
        return self.match.is_playing and not self.is_paused


async def chat_table(store: Store, match_id: str, user_id: int) -> ChatTable | None:
    """Read a match as this person's chat has it. None if it is gone, unreadable just now, or not theirs."""
    subject = MATCH.subject(match_id)
    with suppress(Unreadable, *FAILURES):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            lease = await store.queue.peek(Task(subject, SEATS[0]))
        if "record" in lease.stored and (seat := chat_seat(record_of(lease), user_id)) is not None:
            lease = replace(lease, task=Task(subject, SEATS[seat]))
            match = leased_table(lease, seat, store.clock)
            state = delivery_state(lease, SEATS[seat])
            is_paused = state.closed or page_in_use(lease, store.clock.wall()) is not None
            return ChatTable(match, lease.task, is_paused, state.board or 0)
    return None


async def is_known_newcomer(tables: Tables, user_id: int) -> bool:
    """Whether a player has yet to finish a match. Their table doesn't wait long for the answer."""
    with suppress(*FAILURES):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await tables.is_newcomer(user_id)
    return False


async def is_choosing_a_discard(store: Store, user_id: int) -> bool:
    """Whether a new message would move the cards under this player's finger."""
    match_id = (await store.of(PrivateChatStates).read(user_id)).table
    table = await chat_table(store, match_id, user_id) if match_id else None
    if not (table and table.is_live and table.match.round and table.match.round.new_card is not None):
        return False
    return store.clock.now() - table.match.pressed[table.match.turn] < AT_HAND_SECONDS


def page_in_use(lease: Lease, wall: float) -> Presence | None:
    """The Mini App page that a seat has open, unless its player has turned to the chat since."""
    page = presence.leased(lease)
    return page if page and page.lasts(wall) and chat_used_at(lease) <= page.since else None


def chat_used_at(lease: Lease) -> float:
    """When a seat last pressed in the chat. 0 if it has moved on the page since."""
    return record_of(lease).in_chat[SEATS.index(lease.task.kind)]
