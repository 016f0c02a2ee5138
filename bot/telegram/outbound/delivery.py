"""Brings one chat up to date with one match.

What to send follows from the view and the chat's delivery state alone. So a job can be cut short or run
twice, and ten missed redraws cost one edit.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from bot.game import Seat
from bot.match.outline import Group, Inline
from bot.match.players import Player
from bot.match.view import MatchView
from bot.service.lobby import Lobby
from bot.service.matches import leased_view
from bot.service.worker import TryLater
from bot.store.deliveries import DeliveryState
from bot.store.queue import SEATS, JobKind, Lease, Task
from bot.store.store import Store
from bot.telegram.api import MessageGone, Migrated, Rejected, Unreachable
from bot.telegram.outbound.pacer import Priority, Superseded
from bot.telegram.outbound.sender import Address, Sender, address
from bot.telegram.ui import boards
from bot.telegram.ui.locale import Locale, Locales
from bot.telegram.ui.screen import Screen

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, store: Store, lobby: Lobby, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._lobby = lobby
        self._sender = sender
        self._locales = locales

    async def to_seat(self, lease: Lease) -> None:
        """A seat's job: its announcements in order, and then its table."""
        seat = SEATS.index(lease.task.kind)
        match = leased_view(lease, seat)
        player = _reader(match, seat)
        if player is None or player.id is None:
            return
        state = _take_state(lease)
        before = _is_absent(state), state.dealt_at
        try:
            await self._update_private(
                lease, state, match, seat, player.id, self._locales.of(player.prefs.language)
            )
            state.closed = False
        except Superseded:
            pass  # the task is due again, with a newer view
        except Rejected as error:
            # The state keeps its place, and the player's /start makes the task due again.
            state.closed = True
            if isinstance(error, Unreachable) and state.dealt_at is not None:
                state.note_table(match, self._store.clock.now())
            _report(lease, error)
        # A job that was cut short may have written its state, and not got this far.
        if lease.in_doubt or before != (_is_absent(state), state.dealt_at):
            await self._store.queue.renew(lease, state)
            for kind in JobKind.PUBLIC, JobKind.CLOCK:
                await self._store.queue.mark(Task(lease.task.subject, kind))

    async def to_public(self, lease: Lease) -> None:
        """The public job: the challenge or heading, and then in a group the announcements."""
        match = leased_view(lease, None)
        if match.venue is None or not match.origin.public:
            return
        state = _take_state(lease)
        absent = [seat for seat, kind in enumerate(SEATS) if _is_absent(lease.state_of(kind))]
        try:
            if isinstance(match.venue, Inline):
                await self._update_inline(lease, state, match, match.venue, absent)
            else:
                await self._update_group(lease, state, match, match.venue, absent)
        except Superseded:
            pass  # the task is due again, with a newer view
        except Rejected as error:
            _report(lease, error)
            if isinstance(match.venue, Group) and match.offer and not match.offer.rematch and not state.board:
                await self._lobby.withdraw(match.id)

    async def _update_private(
        self, lease: Lease, state: DeliveryState, match: MatchView, seat: Seat, chat: int, t: Locale
    ) -> None:
        await self._remove_litter(state, chat)
        try:
            await self._announce(lease, state, _news(t, lease, match), chat)
        except Unreachable:
            raise
        except Rejected as error:
            _report(lease, error)  # it stays pending, and the player needs the table all the same
        if match.is_playing and match.players[match.turn].level:
            return  # its reply is moments away, and one edit will show both moves
        screen = boards.private_board(t, match)
        if screen is None:
            state.litter, state.board = state.board, None
        elif match.ending:
            await self._edit(lease, state, chat, screen)  # a dead challenge isn't worth a new message
        elif (
            state.buried
            or state.rings != match.rings[seat]
            or not await self._edit(lease, state, chat, screen)
        ):
            state.litter, state.board = (
                state.board,
                await self._sender.send(chat, screen, priority=Priority.TABLE),
            )
            state.drawn, state.buried, state.rings = screen.fingerprint, False, match.rings[seat]
            self._note_table(state, match)
            await self._store.queue.renew(lease, state)
        else:
            self._note_table(state, match)
        await self._remove_litter(state, chat)

    async def _update_group(
        self, lease: Lease, state: DeliveryState, match: MatchView, venue: Group, absent: list[Seat]
    ) -> None:
        club = await self._store.people.club(venue.club)
        t = self._locales.of(club.profile.prefs.language)
        if state.chat != club.chat:
            state.chat, state.board = club.chat, None
        screen, news = boards.public_board(t, match, absent), _news(t, lease, match)
        try:
            if state.board and match.ending:
                # Where the allowance is short, a result matters more than its heading's last button.
                await self._announce(lease, state, news, club.chat, venue)
            if not await self._edit(lease, state, club.chat, screen) and (
                match.is_open or match.offer is None
            ):
                state.board = await self._sender.send(
                    club.chat, screen, venue.topic, priority=_priority(lease), reply_to=venue.reply_to
                )
                state.drawn = screen.fingerprint
                await self._store.queue.renew(lease, state)
            await self._announce(lease, state, news, club.chat, venue)
        except Migrated as moved:
            await self._store.people.migrate(club.id, moved.chat)
            raise TryLater(str(moved)) from None

    async def _update_inline(
        self, lease: Lease, state: DeliveryState, match: MatchView, venue: Inline, absent: list[Seat]
    ) -> None:
        screen = boards.public_board(self._locales.of(match.players[0].prefs.language), match, absent)
        await self._redraw(lease, state, {"inline_message_id": venue.message}, screen)

    async def _announce(
        self,
        lease: Lease,
        state: DeliveryState,
        news: Sequence[Callable[[], Screen]],
        chat: int,
        venue: Group | None = None,
    ) -> None:
        topic, reply_to = (venue.topic, venue.reply_to) if venue else (None, None)
        for announcement in news[state.announced :]:
            await self._sender.send(chat, announcement(), topic, priority=_priority(lease), reply_to=reply_to)
            state.announced += 1
            state.buried = True
            await self._store.queue.renew(lease, state)

    async def _edit(self, lease: Lease, state: DeliveryState, chat: int, screen: Screen) -> bool:
        """Make the board show the screen. False if there is no board to edit."""
        if state.board is None:
            return False
        with suppress(MessageGone):
            await self._redraw(lease, state, address(chat, state.board), screen)
            return True
        return False

    async def _redraw(self, lease: Lease, state: DeliveryState, where: Address, screen: Screen) -> None:
        if state.drawn != (fingerprint := screen.fingerprint):
            is_stale = partial(self._store.queue.is_marked_again, lease)
            await self._sender.edit(where, screen, priority=_priority(lease), is_stale=is_stale)
            state.drawn = fingerprint

    def _note_table(self, state: DeliveryState, match: MatchView) -> None:
        if match.is_playing:
            state.note_table(match, self._store.clock.now())

    async def _remove_litter(self, state: DeliveryState, chat: int) -> None:
        if state.litter:
            await self._sender.remove(address(chat, state.litter), priority=Priority.TABLE)
            state.litter = None


def _reader(match: MatchView, seat: Seat) -> Player | None:
    """Whose private chat a seat's job writes to."""
    if match.offer and seat == 1:
        return match.offer.told_in_private
    return match.players[seat]


def _news(t: Locale, lease: Lease, match: MatchView) -> list[Callable[[], Screen]]:
    after_round = partial(leased_view, lease, match.seat)
    return boards.announcements(t, match, after_round, private=match.seat is not None)


def _priority(lease: Lease) -> Priority:
    """In a private chat the table waits behind the announcements, so they are as urgent."""
    return Priority.TABLE if lease.task.kind in SEATS else Priority.ANNOUNCEMENT


def _take_state(lease: Lease) -> DeliveryState:
    lease.state = state = lease.state_of(lease.task.kind)
    if lease.in_doubt:
        state.drawn = ""
    return state


def _is_absent(state: DeliveryState) -> bool:
    return state.closed and state.dealt_at is None


def _report(lease: Lease, error: Rejected) -> None:
    expected = isinstance(error, Unreachable | MessageGone)
    log.log(
        logging.INFO if expected else logging.ERROR,
        "%s is put off until its next change: %s",
        lease.task,
        error,
    )
