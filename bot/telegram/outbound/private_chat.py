"""Brings a player's private chat up to date with one match: its announcements in order, and then its table.

The table is the last thing in the chat whenever its player moves. A new message sounds only if the rules have
called the player since the last sound. While the player has the match open in the Mini App, their table here
stands still.
"""

from contextlib import suppress
from functools import partial

from bot.errors import Unreadable
from bot.game import Seat
from bot.match.offers import is_invitation
from bot.match.outline import Alarm
from bot.match.players import Player
from bot.match.refusals import Refused
from bot.match.terms import MINUTE
from bot.match.view import MatchView
from bot.service.deadlines import leased_table
from bot.service.lobby import Lobby
from bot.service.matches import DOUBLE_TAP_SECONDS, Matches, leased_view
from bot.service.tables import chat_used_at
from bot.store import presence
from bot.store.bottoms import Bottom
from bot.store.deliveries import DeliveryState
from bot.store.presence import Here
from bot.store.queue import SEATS, JobKind, Lease, Task
from bot.store.store import Store
from bot.telegram.api import Rejected, Unreachable
from bot.telegram.outbound.chat_update import ChatUpdate, News, wait_for_summary
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.sender import Sender
from bot.telegram.ui import boards
from bot.telegram.ui.screen import Screen
from bot.words.locale import Locale, Locales

MID_TURN_SECONDS = 2 * MINUTE
"""For how long after a pick-up no other match pushes that table aside."""
SECOND_TAP_SECONDS = 0.4
"""How long a table waits before it moves to the bottom at its player's own press."""
_LOOK_AGAIN_SECONDS = 3.0


class PrivateChats:
    def __init__(self, store: Store, lobby: Lobby, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._lobby = lobby
        self._sender = sender
        self._locales = locales
        self._matches = Matches(store)

    async def run(self, lease: Lease) -> float | None:
        here = presence.leased(lease)
        if here and not here.lasts(self._store.clock.wall()):
            await self._store.presence.drop(lease.task, here.page)
            here = None
        later = await self._run(lease, here)
        return min(later or here.until, here.until) if here else later

    async def _run(self, lease: Lease, here: Here | None) -> float | None:
        seat, clock = SEATS.index(lease.task.kind), self._store.clock
        match = leased_table(lease, seat, clock)
        player = _reader(match, seat)
        if player is None or player.id is None:
            return None
        if later := wait_for_summary(match, clock.wall()):
            return later
        update = ChatUpdate(lease, self._store.queue, self._sender, player.id)
        state = update.state
        before = state.is_absent, state.dealt_at
        if here and (used_at := chat_used_at(lease, seat)) > here.since:
            here = None  # they have turned from the page to the chat, which must be able to call them
            if clock.now() - used_at < DOUBLE_TAP_SECONDS:
                state.calls = match.calls[seat]  # but not for their own press
        try:
            t = self._locales.of(player.prefs.language)
            # A stale button casts doubt, and whoever pressed it is looking at the chat.
            if here and match.is_playing and not lease.in_doubt:
                await self._stand_still(update, match, seat, t, here)
            else:
                if here and _has_seen(match, here):
                    state.calls = match.calls[seat]
                later = await self._update(update, match, seat, t)
                state.closed = False
        except Superseded:
            pass  # the task is due again, with a newer view
        except Rejected as error:
            # The state keeps its place, and the player's /start makes the task due again.
            state.closed = True
            if isinstance(error, Unreachable):
                state.calls = match.calls[seat]  # they will come back by their own press
                if state.dealt_at is not None:
                    state.note_table(match, clock.now())
                if match.is_open and seat == 1 and match.venue is None:
                    await self._lobby.drop_call(match.id)
            update.report(error)
        # A job that was cut short may have written its state, and not got this far.
        if lease.in_doubt or before != (state.is_absent, state.dealt_at):
            await update.save()
            for kind in JobKind.PUBLIC, JobKind.CLOCK:
                await self._store.queue.mark(Task(lease.task.subject, kind))
        return later

    async def _stand_still(
        self, update: ChatUpdate, match: MatchView, seat: Seat, t: Locale, here: Here
    ) -> None:
        """A call that is still in force is kept for when the player leaves.

        Reveals are sent as they come, or after a long match the table would have to wait behind them all.
        """
        state = update.state
        if _has_seen(match, here):
            state.note_table(match, self._store.clock.now())
        if not (match.turn == seat or match.truce == 1 - seat or match.alarm is Alarm.OVERDUE):
            state.rings, state.calls = match.rings[seat], match.calls[seat]
        if not state.closed:
            after_round = partial(leased_view, update.lease, seat)
            await update.announce(boards.announcements(t, match, after_round, private=True), sound=False)

    async def _update(self, update: ChatUpdate, match: MatchView, seat: Seat, t: Locale) -> float | None:
        state, bottoms = update.state, self._sender.bottoms
        await update.remove_litter()
        bottom = await bottoms.read(update.chat) if bottoms else Bottom()
        news = boards.announcements(t, match, partial(leased_view, update.lease, seat), private=True)
        has_news = state.announced < len(news)
        # The computer's reply is moments away, and one edit will show both moves.
        is_early = match.is_playing and match.players[match.turn].level is not None
        recent = await self._lobby.calls.recent_opponents(update.chat) if is_invitation(match) else None
        screen = None if is_early else boards.private_board(t, match, recent)
        anew = bool(screen) and (has_news or _is_out_of_sight(state, match, seat, bottom))
        if bottoms and (has_news or anew) and await self._would_intrude(update, match, seat, bottom):
            await bottoms.want(update.chat, True)
            if screen and not has_news:
                await update.edit(screen)
            return self._store.clock.wall() + _LOOK_AGAIN_SECONDS

        await self._announce(update, match, seat, news)
        if is_early:
            return None
        if screen is None:
            state.litter, state.board = state.board, None
        else:
            await self._show(update, match, seat, screen, anew)
        await update.remove_litter()
        if bottoms and bottom.is_wanted and bottom.table == match.id and not _is_mid_turn(match):
            await bottoms.want(update.chat, False)
            await self._matches.catch_up(update.chat)
        return None

    async def _announce(self, update: ChatUpdate, match: MatchView, seat: Seat, news: News) -> None:
        """While the match goes on, the sound is kept for the table."""
        before = update.state.announced
        try:
            await update.announce(news, sound=match.is_finished and update.state.calls != match.calls[seat])
            if match.is_finished and update.state.announced > before:
                update.state.calls = match.calls[seat]  # a scorecard may follow
        except Unreachable:
            raise
        except Rejected as error:
            update.report(error)  # it stays pending, and the player needs the table all the same

    async def _show(
        self, update: ChatUpdate, match: MatchView, seat: Seat, screen: Screen, anew: bool
    ) -> None:
        state = update.state
        if match.ending:
            await update.edit(screen)  # a dead challenge isn't worth a new message
            return
        if anew and _could_meet_a_second_tap(state, match, seat):
            await update.pause(SECOND_TAP_SECONDS)
        is_new = anew or not await update.edit(screen)
        if is_new:
            is_called = state.calls != match.calls[seat]
            if match.is_open and seat == 1 and not state.board:
                is_called = not await self._lobby.is_at_last_result(match, update.chat)
            sent = await update.send(screen, sound=is_called, table=match.id if match.is_playing else "")
            state.litter, state.board, state.drawn, state.buried = (
                state.board,
                sent,
                screen.fingerprint,
                False,
            )
            state.rings, state.calls = match.rings[seat], match.calls[seat]
        if match.is_playing:
            state.number = match.number
            state.note_table(match, self._store.clock.now())
        if is_new:
            await update.save()

    async def _would_intrude(self, update: ChatUpdate, match: MatchView, seat: Seat, bottom: Bottom) -> bool:
        """Whether the player is choosing a discard at another table, and hasn't asked for this one."""
        is_called = update.state.calls != match.calls[seat]
        if (
            bottom.table in ("", match.id)
            or _is_asked_for(update.state, match, seat)
            or match.ended_by == seat
            or (match.offer and seat == 0)
        ):
            return False
        with suppress(Refused, Unreadable):
            other = await self._matches.view(bottom.table, update.chat)
            if other.seat is not None and _is_mid_turn(other):
                picked_up = other.pressed[other.seat]
                has_moved_here = match.pressed[seat] >= picked_up and not is_called
                return not has_moved_here and self._store.clock.now() - picked_up < MID_TURN_SECONDS
        return False


def _is_out_of_sight(state: DeliveryState, match: MatchView, seat: Seat, bottom: Bottom) -> bool:
    """A table that something has buried stays where it is until the next move."""
    if match.ending:
        return False
    has_moved = match.is_playing and state.number != match.number
    is_buried = state.board is None or state.buried or (has_moved and bottom.message > state.board)
    return is_buried or state.rings != match.rings[seat]


def _is_asked_for(state: DeliveryState, match: MatchView, seat: Seat) -> bool:
    return state.rings != match.rings[seat] and state.calls == match.calls[seat]


def _could_meet_a_second_tap(state: DeliveryState, match: MatchView, seat: Seat) -> bool:
    """No layout helps a table that moves: any of its buttons can come under the finger."""
    if not (state.board and match.is_playing and match.turn == seat):
        return False
    return _is_asked_for(state, match, seat) or (_is_mid_turn(match) and state.number != match.number)


def _has_seen(match: MatchView, here: Here) -> bool:
    """A page that has died without a word must not start its player's clock."""
    return (
        match.ending is not None
        or match.turn != match.seat
        or _is_mid_turn(match)
        or here.shown == match.number
    )


def _is_mid_turn(match: MatchView) -> bool:
    return match.round is not None and match.round.new_card is not None


def _reader(match: MatchView, seat: Seat) -> Player | None:
    """Whose private chat a seat's job writes to."""
    if match.offer and seat == 1:
        return match.offer.told_in_private
    return match.players[seat]
