"""Brings a player's private chat up to date with one match: its announcements in order, and then its table.

The table is the last thing in the chat whenever its player moves. A new message sounds only if the rules have
called the player since the last sound. While the player has the match open in the Mini App, their table here
stands still.
"""

import time
from collections.abc import Callable
from functools import partial

from bot.durations import MINUTE
from bot.errors import TryLater
from bot.features.match.chat.delivery.chat_update import ChatUpdate, News, wait_for_summary
from bot.features.match.chat.delivery.table_queue import TableQueue
from bot.features.match.chat.screens import boards
from bot.features.match.rules.attention import Need, has_move, may_take_bottom, need_of
from bot.features.match.rules.offers import is_invitation
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.features.match.service.chat_tables import ChatTable, chat_used_at, page_in_use
from bot.features.match.service.deadlines import leased_table
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import DOUBLE_TAP_SECONDS, leased_view
from bot.features.match.store import presence
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.presence import Presence, Presences
from bot.features.match.store.private_chats import PrivateChatStates, Wish
from bot.features.people.rules.players import Player
from bot.locale import Locale, Locales
from bot.storage.queue import JobKind, Lease, Task
from bot.storage.store import Store
from bot.telegram.api import Flooded, Rejected, Unreachable
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen

SECOND_TAP_SECONDS = 0.4
"""How long a table waits before it comes to the bottom after its player's press, on it or on another."""
_ASK_AGAIN_SECONDS = 3.0
_LOOK_AGAIN_SECONDS = 10 * MINUTE
"""A waiting match is woken by the one in front of it. These two are in case that one can't."""
_FAILURES_TO_BE_HELD = 3
_SECONDS_TO_BE_HELD = 5.0


class PrivateChats:
    def __init__(
        self, store: Store, lobby: Lobby, sender: Sender, chat_states: PrivateChatStates, locales: Locales
    ) -> None:
        self._store = store
        self._lobby = lobby
        self._sender = sender
        self._chat_states = chat_states
        self._locales = locales
        self.scorecard: Callable[[Locale, MatchView], Screen] | None = None
        """The last message of a match whose origin has a scorecard. That feature sets it."""

    async def run(self, lease: Lease) -> float | None:
        """A seat's job."""
        here = presence.leased(lease)
        if here and not here.lasts(self._store.clock.wall()):
            await self._store.of(Presences).drop(lease.task, here.page)
            here = None
        match = leased_table(lease, SEATS.index(lease.task.kind), self._store.clock)
        player, later = _reader(match), None
        if (
            player
            and player.id is not None
            and not (later := wait_for_summary(match, self._store.clock.wall()))
        ):
            update = ChatUpdate(lease, self._store.queue, self._sender, player.id)
            queue = TableQueue(self._store, self._chat_states, player.id, match.id)
            t = self._locales.of(player.prefs.language)
            later = await _Delivery(self._store, self._lobby, update, queue, t, match, self.scorecard).run(
                here
            )
        return min(later or here.until, here.until) if here else later


class _Delivery:
    """One run of a seat's job."""

    def __init__(
        self,
        store: Store,
        lobby: Lobby,
        update: ChatUpdate,
        queue: TableQueue,
        t: Locale,
        match: MatchView,
        scorecard: Callable[[Locale, MatchView], Screen] | None,
    ) -> None:
        self._scorecard = scorecard
        assert match.seat is not None
        self._store, self._clock, self._lobby = store, store.clock, lobby
        self._update, self._state, self._queue = update, update.state, queue
        self._t, self._match, self._seat = t, match, match.seat
        self._pressed_at = chat_used_at(update.lease)

    async def run(self, here: Presence | None) -> float | None:
        """`here` is the page that the player has open. Returns when the job is next due."""
        state, lease, later = self._state, self._update.lease, None
        before, began = (state.is_absent, state.dealt_at), time.monotonic()
        try:
            later = await self._deliver(here)
        except Superseded:
            pass  # the task is due again, with a newer view
        except Rejected as error:
            await self._note_refusal(error)
        except TryLater as error:
            is_long = lease.failures >= _FAILURES_TO_BE_HELD or time.monotonic() - began > _SECONDS_TO_BE_HELD
            if is_long or isinstance(error, Flooded):
                await self._note_wait(error.seconds or 0)
            raise
        # A job that was cut short may have written its state, and not got this far.
        if lease.in_doubt or before != (state.is_absent, state.dealt_at):
            await self._wake(JobKind.PUBLIC, JobKind.CLOCK)
        elif self._match.turn == self._seat and state.is_interrupted(self._match, self._clock.resumed):
            await self._wake(JobKind.CLOCK)
        return later

    async def _deliver(self, here: Presence | None) -> float | None:
        match, lease = self._match, self._update.lease
        if here and not page_in_use(lease, self._clock.wall()):
            here = None  # they have turned from the page to the chat, which must be able to call them
            if self._clock.now() - self._pressed_at < DOUBLE_TAP_SECONDS:
                self._drop_call()  # but not for their own press
        # A stale button casts doubt, and whoever pressed it is looking at the chat.
        if here and match.is_playing and not lease.in_doubt and not self._is_called_urgently:
            await self._stand_still(here)
            return None
        if here and _has_seen(match, here):
            self._drop_call()
        later = await self._catch_up()
        self._state.closed = False
        return later

    async def _stand_still(self, here: Presence) -> None:
        """A call that is still in force is kept for when the player leaves.

        Reveals are sent as they come, or after a long match the table would have to wait behind them all.
        """
        match, state = self._match, self._state
        if _has_seen(match, here):
            state.note_table(match, self._clock.now())
        if need_of(match) is Need.NOTHING:
            state.resends, state.calls = match.resends[self._seat], match.calls[self._seat]
        state.answered = self._pressed_at
        if state.is_waiting:
            await self._queue.read()
            await self._queue.stop_waiting()
            state.is_waiting = False
        if not state.closed and state.announced < len(news := self._news()):
            await self._queue.read()
            if not (self._queue.front and has_move(self._queue.front.match)):
                await self._update.announce(news, sound=False)

    async def _catch_up(self) -> float | None:
        match, state, queue = self._match, self._state, self._queue
        await self._update.remove_litter()
        await queue.read()
        self._note_line()
        state.held_until = max(state.held_until, queue.bottom.held_until)
        if self._is_asked_for:
            state.asked_at = match.number
        news, screen = self._news(), await self._screen()
        stays = state.announced == len(news) and not (screen and self._is_out_of_sight())
        if stays and screen and queue.front and not match.ending:
            stays = await self._update.edit(screen)  # a table that was deleted has to queue like a new one
        if stays:
            await self._show(screen, anew=False)
        elif not self._may_take_bottom():
            return await self._wait(screen)
        else:
            if self._could_meet_a_second_tap():
                await self._update.pause(SECOND_TAP_SECONDS)
            if not await queue.take_bottom():
                return self._clock.wall()
            await self._announce(news)
            await self._show(await self._screen() if self._has_lines else screen, anew=True)
        await self._update.remove_litter()
        await queue.stop_waiting()
        state.is_waiting = False
        if queue.has_bottom and self._is_done_here():
            await queue.hand_over(self._following, for_good=match.ending is not None)
        return None

    async def _wait(self, screen: Screen | None) -> float:
        """Stay behind the table at the bottom. This match's own, further up, is kept right meanwhile."""
        state, wish = self._state, self._wish
        await self._queue.wait(wish)
        state.is_waiting = True
        if screen:
            await self._update.edit(screen)
        elif self._match.ending:
            state.litter, state.board = state.board, None
            await self._update.remove_litter()
        is_told = wish.is_met_by(self._queue.told)
        return self._clock.wall() + (_LOOK_AGAIN_SECONDS if is_told else _ASK_AGAIN_SECONDS)

    async def _announce(self, news: News) -> None:
        """While the match goes on, the sound is kept for the table."""
        before, is_finished = self._state.announced, self._match.is_finished
        try:
            await self._update.announce(news, sound=is_finished and self._is_called)
            if is_finished and self._state.announced > before:
                self._note_call()  # a scorecard may follow
        except Unreachable:
            raise
        except Rejected as error:
            self._update.report(error)  # it stays pending, and the player needs the table all the same

    async def _show(self, screen: Screen | None, *, anew: bool) -> None:
        match, state, queue = self._match, self._state, self._queue
        if screen is None:
            if not match.is_playing:
                state.litter, state.board = state.board, None
            return
        if match.ending:
            await self._update.edit(screen)  # a dead challenge isn't worth a new message
            return
        calls_for_another = self._has_lines and queue.must_sound
        is_new = anew or calls_for_another or not await self._update.edit(screen)
        sounds = is_new and (calls_for_another or await self._should_sound())
        if is_new:
            await self._send(screen, sound=sounds)
        if match.is_playing:
            state.number = match.number
            state.note_table(match, self._clock.now())
        state.answered = self._pressed_at
        if sounds:
            self._note_call()
        if is_new:
            state.resends, state.calls = match.resends[self._seat], match.calls[self._seat]
            await self._update.save()
        if self._has_lines:
            await queue.note_lines_shown()

    async def _send(self, screen: Screen, *, sound: bool) -> None:
        state = self._state
        sent = await self._update.send(screen, sound=sound, table=self._match.id)
        state.litter, state.board, state.drawn, state.buried = state.board, sent, screen.fingerprint, False

    async def _should_sound(self) -> bool:
        if self._match.is_open and self._seat == 1 and not self._state.board and not self._queue.told:
            return not await self._lobby.is_at_last_result(self._match, self._update.chat)
        return self._is_called

    def _news(self) -> News:
        after_round = partial(leased_view, self._update.lease, self._seat)
        return boards.announcements(
            self._t, self._match, after_round, private=True, scorecard=self._scorecard
        )

    async def _screen(self) -> Screen | None:
        """None also while the computer thinks: it is about to reply, and one edit will show both moves."""
        match = self._match
        if match.is_playing and match.players[match.turn].level is not None:
            return None
        recent = await self._lobby.calls.recent_opponents(self._update.chat) if is_invitation(match) else None
        return boards.private_board(self._t, match, recent, self._queue.lines if self._has_lines else [])

    def _is_out_of_sight(self) -> bool:
        """Whether the table should come as a new message. One that is buried stays so until the next move."""
        match, state, queue = self._match, self._state, self._queue
        if match.ending:
            return False
        if state.board is None or state.buried or state.resends != match.resends[self._seat]:
            return True
        if queue.is_waiting and need_of(match) is not Need.NOTHING:
            return True
        has_moved = match.is_playing and state.number != match.number
        if has_moved and not queue.has_bottom:
            return has_move(match) or (not queue.front and queue.bottom.message > state.board)
        return has_moved and queue.bottom.message > state.board

    def _may_take_bottom(self) -> bool:
        if self._queue.is_news_ahead and not self._is_own_press:
            return False
        front = self._queue.front.match if self._queue.front else None
        return may_take_bottom(front, is_own_press=self._is_own_press, is_waiting=self._queue.is_waiting)

    def _could_meet_a_second_tap(self) -> bool:
        """No layout helps a table that moves: any of its buttons can come under the finger."""
        match, state, front = self._match, self._state, self._queue.front
        if self._queue.is_waiting:
            return True
        if front and self._clock.now() - front.match.pressed[front.match.seat or 0] < SECOND_TAP_SECONDS:
            return True
        if not (state.board and match.is_playing and match.turn == self._seat):
            return False
        return self._is_asked_for or (_is_mid_turn(match) and state.number != match.number)

    def _is_done_here(self) -> bool:
        """Whether the player has nothing more to do or to see at this match for now."""
        match = self._match
        if match.is_playing:
            return not has_move(match) and self._state.asked_at != match.number
        if match.is_open:
            return self._queue.is_waiting
        return bool(match.scorecard) or not match.origin.has_scorecard

    @property
    def _has_lines(self) -> bool:
        """Whether other matches are waiting behind this table, and will go on waiting."""
        is_in_front = self._match.is_playing and self._queue.has_bottom
        return is_in_front and bool(self._queue.lines) and not (self._is_done_here() and self._following)

    @property
    def _following(self) -> ChatTable | None:
        return self._queue.following(between_turns=self._match.is_playing)

    @property
    def _is_own_press(self) -> bool:
        """Whether what there is to show follows from something that the player has just done."""
        match, answered = self._match, self._state.answered
        if match.ended_by == self._seat or (match.offer and self._seat == 0):
            return True
        if answered is None:
            # An earlier release didn't note its answers, but gave them before this one started.
            answered = self._clock.resumed if self._state.announced else 0
        return self._pressed_at > answered

    @property
    def _is_asked_for(self) -> bool:
        return self._is_own_press and self._state.resends != self._match.resends[self._seat]

    @property
    def _is_called(self) -> bool:
        return self._state.calls != self._match.calls[self._seat]

    @property
    def _is_called_urgently(self) -> bool:
        """A call on which the player's time depends sounds in the chat, whatever else they have open."""
        match = self._match
        is_urgent = match.alarm is Alarm.REMINDED or bool(match.recalled_at)
        return self._is_called and match.is_playing and match.turn == self._seat and is_urgent

    @property
    def _wish(self) -> Wish:
        match = self._match
        if match.offer:
            return Wish(-1, 1)  # a challenge sounds once
        # Its end is news too, even where no move has brought it.
        return Wish(match.number + bool(match.ending), match.calls[self._seat] if self._is_called else 0)

    def _note_line(self) -> None:
        """What the table in front has told the player of this match counts as shown, and as sounded."""
        told, match = self._queue.told, self._match
        if told is None or match.offer:
            return
        if match.is_playing and told.number == match.number:
            self._state.note_table(match, self._clock.now())
        if self._is_called and told.calls == match.calls[self._seat]:
            self._note_call()

    def _note_call(self) -> None:
        self._state.note_call(self._match, self._clock.now(), self._clock.resumed)

    def _drop_call(self) -> None:
        if not self._is_called_urgently:
            self._state.calls = self._match.calls[self._seat]

    async def _note_wait(self, seconds: float) -> None:
        """Telegram is keeping the bot from this chat, so the player is to be called again afterwards."""
        self._state.held_until = self._clock.now() + seconds
        await self._queue.note_held(self._state.held_until)
        await self._wake(JobKind.CLOCK)

    async def _note_refusal(self, error: Rejected) -> None:
        """The state keeps its place, and the player's /start makes the task due again."""
        match, state = self._match, self._state
        state.closed = True
        if isinstance(error, Unreachable):
            if state.dealt_at is not None:
                state.note_table(match, self._clock.now())
            self._note_call()  # they will come back by their own press
            if match.is_open and self._seat == 1 and match.venue is None:
                await self._lobby.drop_call(match.id)
        self._update.report(error)

    async def _wake(self, *kinds: JobKind) -> None:
        """Have other jobs look at this delivery state."""
        await self._update.save()
        for kind in kinds:
            await self._store.queue.mark(Task(self._update.lease.task.subject, kind))


def _has_seen(match: MatchView, here: Presence) -> bool:
    """A page that has died without a word must not start its player's clock."""
    return (
        match.ending is not None
        or match.turn != match.seat
        or _is_mid_turn(match)
        or here.shown == match.number
    )


def _is_mid_turn(match: MatchView) -> bool:
    return match.round is not None and match.round.new_card is not None


def _reader(match: MatchView) -> Player | None:
    """Whose private chat a seat's job writes to."""
    return match.offer.told_in_private if match.offer and match.seat == 1 else match.players[match.seat or 0]
