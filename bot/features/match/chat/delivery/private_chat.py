"""Brings a player's private chat up to date with one match: its announcements in order, and then its table.

The table is the last thing in the chat whenever its player moves. A new message sounds only if `chat_rules`
has called the player since the last sound. While the player has the match open in the Mini App, their table
here stands still.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.durations import MINUTE
from bot.features.match.chat.delivery.chat_update import Announcements, wait_for_summary
from bot.features.match.chat.delivery.past_lesson import call_past_lesson
from bot.features.match.chat.delivery.seat_update import SeatUpdate
from bot.features.match.chat.delivery.table_queue import has_move
from bot.features.match.chat.screens import boards
from bot.features.match.rules.attention import Need, need_of
from bot.features.match.rules.offers import is_invitation
from bot.features.match.rules.view import MatchView
from bot.features.match.service.chat_tables import is_known_newcomer, page_in_use
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import DOUBLE_TAP_SECONDS, leased_view
from bot.features.match.service.tables import Tables, leased_table
from bot.features.match.store import presence
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.presence import Presence, Presences
from bot.features.people.rules.players import Player
from bot.locale import Locale, Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Rejected, Unreachable
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen

SECOND_TAP_SECONDS = 0.4
"""How long a table waits before it comes to the bottom after its player's press, on it or on another."""
_IN_THE_MENU_SECONDS = 10
"""For how long after opening the menu a player may be reaching for one of its buttons."""
_ASK_AGAIN_SECONDS = 3.0
_LOOK_AGAIN_SECONDS = 10 * MINUTE
"""A waiting match is woken by the one in front of it. These two are in case that one can't."""

_Scorecard = Callable[[Locale, MatchView], Screen]


class PrivateChats:
    def __init__(self, store: Store, lobby: Lobby, tables: Tables, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._lobby = lobby
        self._tables = tables
        self._sender = sender
        self._locales = locales
        self.scorecard: _Scorecard | None = None
        """The last message of a match whose origin has a scorecard. That feature sets it."""

    async def run(self, lease: Lease) -> float | None:
        """A seat's job."""
        store, page = self._store, presence.leased(lease)
        if page and not page.lasts(store.clock.wall()):
            await store.of(Presences).drop(lease.task, page.page)
            page = None
        match = leased_table(lease, SEATS.index(lease.task.kind), store.clock)
        player, later = _reader(match), None
        if player and player.id is not None and not (later := wait_for_summary(match, store.clock.wall())):
            update = SeatUpdate(lease, store, self._sender, player.id, match)
            if update.state.dealt_at is None and not match.ending:
                update.state.is_newcomer = await is_known_newcomer(self._tables, player.id)
            delivery = _Delivery(update, self._lobby, self._locales.of(player.prefs.language), self.scorecard)
            later = await update.attempt(delivery.run(page))
        return min(later or page.until, page.until) if page else later


class _Delivery:
    """The steps of one run of a seat's job."""

    def __init__(self, update: SeatUpdate, lobby: Lobby, t: Locale, scorecard: _Scorecard | None) -> None:
        self._update, self._state, self._queue = update, update.state, update.tables
        self._match, self._clock = update.match, update.clock
        self._lobby, self._t, self._scorecard = lobby, t, scorecard

    async def run(self, page: Presence | None) -> float | None:
        """Update the chat, unless the player is on the app's `page`. Returns when the job is next due."""
        match, lease = self._match, self._update.lease
        if page and not page_in_use(lease, self._clock.wall()):
            page = None  # they have turned from the page to the chat, which must be able to call them
            if self._clock.now() - self._update.pressed_at < DOUBLE_TAP_SECONDS:
                self._update.drop_call()  # but not for their own press
        # A stale button casts doubt, and whoever pressed it is looking at the chat.
        if page and match.is_playing and not lease.in_doubt and not self._update.is_called_urgently:
            await self._stand_still(page)
            return None
        if page and _has_seen(match, page):
            self._update.drop_call()
        try:
            later = await self._catch_up()
        except Unreachable:
            if match.is_open and match.seat == 1 and match.venue is None:
                await self._lobby.drop_call(match.id)
            raise
        self._state.closed = False
        return later

    async def _stand_still(self, page: Presence) -> None:
        """Leave the table as it is, and keep a call that is still in force for when the player leaves.

        Reveals are sent as they come, or after a long match the table would have to wait behind them all.
        """
        match, state = self._match, self._state
        if _has_seen(match, page):
            state.note_table(match, self._clock.now())
        if need_of(match) is Need.NOTHING:
            state.resends, state.calls = match.resends, match.calls
        state.answered = self._update.pressed_at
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
        await self._update.remove_old_board()
        await queue.read()
        self._update.note_line()
        state.held_until = max(state.held_until, queue.bottom.held_until)
        if self._update.is_asked_for:
            state.asked_at = match.number
        news, screen = self._news(), await self._screen()
        stays = state.announced == len(news) and not (screen and queue.is_out_of_sight())
        if stays and screen and queue.front and not match.ending:
            stays = await self._update.edit(screen)  # a table that was deleted has to queue like a new one
        if stays:
            await self._show(screen, anew=False)
        elif queue.bottom.has_lesson and match.is_playing and not self._update.is_own_press:
            await call_past_lesson(self._update, self._t, screen)
        elif queue.must_wait() and not self._update.is_own_press:
            return await self._wait(screen)
        else:
            if self._could_meet_a_second_tap():
                await self._update.pause(SECOND_TAP_SECONDS)
            if not await queue.take_bottom():
                return self._clock.wall()
            await self._announce(news)
            await self._show(await self._screen() if queue.lines else screen, anew=True)
        await self._update.remove_old_board()
        await queue.stop_waiting()
        state.is_waiting = False
        await queue.hand_over_if_done()
        return None

    async def _wait(self, screen: Screen | None) -> float:
        """Stay behind the table at the bottom. This match's own, further up, is kept right meanwhile."""
        state, notice = self._state, self._update.notice
        await self._queue.wait(notice)
        state.is_waiting = True
        if screen:
            await self._update.edit(screen)
        elif self._match.ending:
            state.old_board, state.board = state.board, None
            await self._update.remove_old_board()
        is_told = notice.is_met_by(self._queue.told)
        return self._clock.wall() + (_LOOK_AGAIN_SECONDS if is_told else _ASK_AGAIN_SECONDS)

    async def _announce(self, news: Announcements) -> None:
        """Send the announcements. While the match goes on, the sound is kept for the table."""
        before, is_finished = self._state.announced, self._match.is_finished
        try:
            await self._update.announce(news, sound=is_finished and self._update.is_called)
            if is_finished and self._state.announced > before:
                self._update.note_call()  # a scorecard may follow
        except Unreachable:
            raise
        except Rejected as error:
            self._update.report(error)  # it stays pending, and the player needs the table all the same

    async def _show(self, screen: Screen | None, *, anew: bool) -> None:
        match, state, queue = self._match, self._state, self._queue
        if screen is None:
            if not match.is_playing:
                state.old_board, state.board = state.board, None
            return
        if match.ending:
            await self._update.edit(screen)  # a dead challenge isn't worth a new message
            return
        calls_for_another = queue.must_sound
        is_new = anew or calls_for_another or not await self._update.edit(screen)
        sounds = is_new and (calls_for_another or await self._should_sound())
        if is_new:
            if match.menu and not self._is_reaching_into_menu():
                state.folded_menu = match.menu_at
                screen = await self._screen() or screen
            sent = await self._update.send(screen, sound=sounds, table=match.id)
            state.old_board, state.board = state.board, sent
            state.drawn, state.buried = screen.fingerprint, False
        if match.is_playing:
            state.number = match.number
            state.note_table(match, self._clock.now())
        state.answered = self._update.pressed_at
        if sounds:
            self._update.note_call()
        if is_new:
            state.resends, state.calls = match.resends, match.calls
            await self._update.save()
        await queue.note_lines_shown()

    async def _should_sound(self) -> bool:
        if self._match.is_open and self._match.seat == 1 and not self._state.board and not self._queue.told:
            return not await self._lobby.is_at_last_result(self._match, self._update.chat)
        return self._update.is_called

    def _news(self) -> Announcements:
        after_round = partial(leased_view, self._update.lease, self._match.seat)
        return boards.announcements(
            self._t, self._match, after_round, private=True, scorecard=self._scorecard
        )

    async def _screen(self) -> Screen | None:
        """The table, if any. There is none while the computer thinks: one edit will show both moves."""
        match = self._match
        if match.is_playing and match.players[match.turn].level is not None:
            return None
        if match.menu and match.menu_at == self._state.folded_menu:
            match = replace(match, menu=False)
        recent = await self._lobby.calls.recent_opponents(self._update.chat) if is_invitation(match) else None
        return boards.private_board(
            self._t, match, recent, self._queue.lines, is_newcomer=self._state.is_newcomer
        )

    def _is_reaching_into_menu(self) -> bool:
        """Whether the table comes only to sound, and folding its menu could put a card under the finger."""
        match, state = self._match, self._state
        only_sounds = state.number == match.number and not self._update.is_asked_for
        return only_sounds and self._clock.now() - match.menu_at < _IN_THE_MENU_SECONDS

    def _could_meet_a_second_tap(self) -> bool:
        """Whether the player may be in mid double tap. Any button of a new table could get the second."""
        match, state, front = self._match, self._state, self._queue.front
        if self._queue.is_waiting:
            return True
        if front and self._clock.now() - front.match.pressed[front.match.seat or 0] < SECOND_TAP_SECONDS:
            return True
        if not (state.board and match.is_playing and match.turn == match.seat):
            return False
        return self._update.is_asked_for or (_is_mid_turn(match) and state.number != match.number)


def _has_seen(match: MatchView, page: Presence) -> bool:
    """Whether the page is known to show this turn. One that died unnoticed must not start the clock."""
    awaits_pick_up = match.ending is None and match.turn == match.seat and not _is_mid_turn(match)
    return not awaits_pick_up or page.shown == match.number


def _is_mid_turn(match: MatchView) -> bool:
    return match.round is not None and match.round.new_card is not None


def _reader(match: MatchView) -> Player | None:
    """Whose private chat a seat's job writes to."""
    return match.offer.told_in_private if match.offer and match.seat == 1 else match.players[match.seat or 0]
