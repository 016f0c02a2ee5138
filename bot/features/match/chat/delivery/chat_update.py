"""One run of a job against one chat: the steps that change it, each noted in its delivery state."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from bot.errors import TryLater
from bot.features.match.rules.view import MatchView
from bot.features.match.store.deliveries import SEATS, delivery_state
from bot.features.people.rules.players import Club, Group
from bot.features.people.store.people import People
from bot.storage.queue import Lease, Queue
from bot.storage.store import Store
from bot.telegram.api import MessageGone, Migrated, Rejected, Unreachable
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Address, Sender, address
from bot.telegram.screen import Screen

log = logging.getLogger(__name__)

Announcements = Sequence[Callable[[], Screen | None]]

_SUMMARY_SECONDS = 2.0


class ChatUpdate:
    def __init__(
        self, lease: Lease, queue: Queue, sender: Sender, chat: int, venue: Group | None = None
    ) -> None:
        self.lease = lease
        self.chat = chat
        self._queue = queue
        self._sender = sender
        self._venue = venue
        self._is_stale = partial(queue.is_marked_again, lease)
        # In a private chat the table waits behind the announcements, so they are as urgent.
        self._priority = Priority.URGENT if lease.task.kind in SEATS else Priority.ANNOUNCEMENT
        lease.state = self.state = delivery_state(lease, lease.task.kind)
        if lease.in_doubt:
            self.state.drawn = ""

    async def send(self, screen: Screen, *, sound: bool, table: str = "", is_final: bool = False) -> int:
        """Send a new message, and return its id.

        A final one is never edited, so this raises `Superseded` if the record changes while it waits.
        Otherwise it could name someone who has since asked to be forgotten.
        """
        topic, reply_to = (self._venue.topic, self._venue.reply_to) if self._venue else (None, None)
        return await self._sender.send(
            self.chat,
            screen,
            topic,
            priority=self._priority,
            reply_to=reply_to,
            sound=sound,
            label=table,
            is_stale=self._is_stale if is_final else None,
        )

    async def save(self) -> None:
        """Store the delivery state. Call it after each new message, so that a crash repeats at most one."""
        await self._queue.renew(self.lease, self.state)

    async def pause(self, seconds: float) -> None:
        """Wait, and raise `Superseded` if the match has changed meanwhile."""
        await asyncio.sleep(seconds)
        if await self._is_stale():
            raise Superseded

    async def announce(self, news: Announcements, *, sound: bool) -> None:
        """Send what the chat hasn't had. Only the last can sound."""
        for announcement in news[self.state.announced :]:
            if screen := announcement():
                await self.send(screen, sound=sound and announcement is news[-1], is_final=True)
                self.state.buried = True
            self.state.announced += 1
            await self.save()

    async def edit(self, screen: Screen) -> bool:
        """Make the board show the screen. False if there is no board to edit."""
        if self.state.board is None:
            return False
        with suppress(MessageGone):
            await self.redraw(address(self.chat, self.state.board), screen)
            return True
        return False

    async def redraw(self, where: Address, screen: Screen) -> None:
        if self.state.drawn != (fingerprint := screen.fingerprint):
            await self._sender.edit(where, screen, priority=self._priority, is_stale=self._is_stale)
            self.state.drawn = fingerprint

    async def remove_old_board(self) -> None:
        if self.state.old_board:
            await self._sender.remove(address(self.chat, self.state.old_board), priority=self._priority)
            self.state.old_board = None

    def report(self, error: Rejected) -> None:
        level = logging.INFO if isinstance(error, Unreachable | MessageGone) else logging.ERROR
        log.log(level, "%s is put off until its next change: %s", self.lease.task, error)


class GroupUpdate(ChatUpdate):
    """An update of a group, which can also move to a new id, where its old messages mean nothing."""

    def __init__(self, lease: Lease, store: Store, sender: Sender, club: Club, venue: Group) -> None:
        super().__init__(lease, store.queue, sender, club.chat, venue)
        self._migrate = partial(store.of(People).migrate, club.id)
        if self.state.chat != club.chat:
            self.state.chat, self.state.board = club.chat, None

    async def attempt(self, steps: Awaitable[None]) -> bool:
        """Take the steps. False if the group refuses them."""
        try:
            await steps
        except Superseded:
            pass  # the task is due again, with a newer record
        except Migrated as moved:
            await self._migrate(moved.chat)
            raise TryLater(str(moved)) from None
        except Rejected as error:
            self.report(error)
            return False
        return True


def wait_for_summary(match: MatchView, now: float) -> float | None:
    """Until when a result waits for its ratings. The ledger's commit ends the wait sooner."""
    is_fresh = 0 <= now - match.ended_at < _SUMMARY_SECONDS
    return match.ended_at + _SUMMARY_SECONDS if match.needs_summary and is_fresh else None
