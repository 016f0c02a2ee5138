"""One run of a seat's job against its private chat: the sounds and answers that are owed, and failures."""

import time
from collections.abc import Awaitable

from bot.errors import TryLater
from bot.features.match.chat.delivery.chat_update import ChatUpdate
from bot.features.match.chat.delivery.table_queue import TableQueue
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.features.match.service.chat_tables import chat_used_at
from bot.features.match.store.private_chats import Notice
from bot.storage.queue import JobKind, Lease, Task
from bot.storage.store import Store
from bot.telegram.api import Flooded, Rejected, Unreachable
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.sender import Sender

_FAILURES_TO_BE_HELD = 3
_SECONDS_TO_BE_HELD = 5.0


class SeatUpdate(ChatUpdate):
    def __init__(self, lease: Lease, store: Store, sender: Sender, chat: int, match: MatchView) -> None:
        super().__init__(lease, store.queue, sender, chat)
        self.match, self.clock = match, store.clock
        self.tables = TableQueue(store, chat, match, self.state)
        self.pressed_at = chat_used_at(lease)

    async def attempt(self, steps: Awaitable[float | None]) -> float | None:
        """Take the steps, and tell the clock job whatever bears on the player's time."""
        state, lease, later = self.state, self.lease, None
        before, began = (state.is_absent, state.dealt_at), time.monotonic()
        try:
            later = await steps
        except Superseded:
            pass  # the task is due again, with a newer view
        except Rejected as error:
            self._note_refusal(error)
        except TryLater as error:
            is_long = lease.failures >= _FAILURES_TO_BE_HELD or time.monotonic() - began > _SECONDS_TO_BE_HELD
            if is_long or isinstance(error, Flooded):
                # Telegram is keeping the bot from this chat, so the player is to be called again afterwards.
                state.held_until = self.clock.now() + (error.seconds or 0)
                await self.tables.note_held(state.held_until)
                await self._wake(JobKind.CLOCK)
            raise
        # A job that was cut short may have written its state, and not got this far.
        if lease.in_doubt or before != (state.is_absent, state.dealt_at):
            await self._wake(JobKind.PUBLIC, JobKind.CLOCK)
        elif self.match.turn == self.match.seat and state.is_interrupted(self.match, self.clock.resumed):
            await self._wake(JobKind.CLOCK)
        return later

    @property
    def is_own_press(self) -> bool:
        """Whether what there is to show follows from something that the player has just done."""
        match, answered = self.match, self.state.answered
        if match.ended_by == match.seat or (match.offer and match.seat == 0):
            return True
        if answered is None:
            # An older state has no note of its answers, but they were given before this process started.
            answered = self.clock.resumed if self.state.announced else 0
        return self.pressed_at > answered

    @property
    def is_asked_for(self) -> bool:
        return self.is_own_press and self.state.resends != self.match.resends

    @property
    def is_called(self) -> bool:
        return self.state.calls != self.match.calls

    @property
    def is_called_urgently(self) -> bool:
        """Whether the player's time depends on the call. It then sounds, whatever else they have open."""
        match = self.match
        is_urgent = match.alarm is Alarm.REMINDED or bool(match.recalled_at)
        return self.is_called and match.is_playing and match.turn == match.seat and is_urgent

    @property
    def notice(self) -> Notice:
        """What the table in front is to tell the player, if this match has to wait."""
        match = self.match
        if match.offer:
            return Notice(-1, 1)  # a challenge sounds once
        # Its end is news too, even where no move has brought it.
        return Notice(match.number + bool(match.ending), match.calls if self.is_called else 0)

    def note_line(self) -> None:
        """Count what the table in front has told the player of this match as shown, and as sounded."""
        told, match = self.tables.told, self.match
        if told is None or match.offer:
            return
        if match.is_playing and told.number == match.number:
            self.state.note_table(match, self.clock.now())
        if self.is_called and told.calls == match.calls:
            self.note_call()

    def note_call(self) -> None:
        self.state.note_call(self.match, self.clock.now(), self.clock.resumed)

    def drop_call(self) -> None:
        if not self.is_called_urgently:
            self.state.calls = self.match.calls

    def _note_refusal(self, error: Rejected) -> None:
        """Mark the chat as closed. The state keeps its place, and the player's /start resumes from it."""
        self.state.closed = True
        if isinstance(error, Unreachable):
            if self.state.dealt_at is not None:
                self.state.note_table(self.match, self.clock.now())
            self.note_call()  # they will come back by their own press
        self.report(error)

    async def _wake(self, *kinds: JobKind) -> None:
        """Have other jobs look at this delivery state."""
        await self.save()
        for kind in kinds:
            await self._queue.mark(Task(self.lease.task.subject, kind))
