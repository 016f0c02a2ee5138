"""Brings one chat up to date with one match.

What to send follows from the record and the chat's note alone. So a job can be cut short or run twice, and
ten missed redraws cost one edit.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.game import Seat
from bot.service.lobby import Lobby
from bot.service.worker import TryLater
from bot.store.notes import Note
from bot.store.queue import SEATS, Lane, Lease, Task
from bot.store.record import Group, Inline, Player, Record
from bot.store.records import record_of
from bot.store.store import Store
from bot.telegram.api import MessageGone, Migrated, Rejected, Unreachable
from bot.telegram.post import Post, address
from bot.telegram.screen import Screen
from bot.telegram.screens import boards
from bot.telegram.voice import Voice, Voices

log = logging.getLogger(__name__)


class Delivery:
    def __init__(self, store: Store, lobby: Lobby, post: Post, voices: Voices) -> None:
        self._store = store
        self._lobby = lobby
        self._post = post
        self._voices = voices

    async def to_seat(self, lease: Lease) -> None:
        """The job of a seat's lane: its announcements in order, and then its table."""
        record, seat = record_of(lease), SEATS.index(lease.task.lane)
        player = _reader(record, seat)
        if player is None or player.id is None:
            return
        note = _take_note(lease)
        before = _is_absent(note), note.dealt_at
        try:
            await self._update_private(
                lease, note, record, seat, player.id, self._voices.of(player.prefs.language)
            )
            note.closed = False
        except Rejected as error:
            # The note keeps its place, and the player's /start makes the lane due again.
            note.closed = True
            _report(lease, error)
        # A job that was cut short may have written its note, and not got this far.
        if lease.in_doubt or before != (_is_absent(note), note.dealt_at):
            await self._store.queue.renew(lease, note)
            for lane in Lane.PUBLIC, Lane.CLOCK:
                await self._store.queue.mark(Task(lease.task.subject, lane))

    async def to_public(self, lease: Lease) -> None:
        """The job of the public lane: the challenge or heading, and then in a group the announcements."""
        record = record_of(lease)
        if record.venue is None:
            return
        note = _take_note(lease)
        absent = [seat for seat, lane in enumerate(SEATS) if _is_absent(lease.note_of(lane))]
        try:
            if isinstance(record.venue, Inline):
                await self._update_inline(note, record, record.venue, absent)
            else:
                await self._update_group(lease, note, record, record.venue, absent)
        except Rejected as error:
            _report(lease, error)
            if (
                isinstance(record.venue, Group)
                and record.offer
                and not record.offer.rematch
                and not note.board
            ):
                await self._lobby.withdraw(record.id)

    async def _update_private(
        self, lease: Lease, note: Note, record: Record, seat: Seat, chat: int, t: Voice
    ) -> None:
        await self._remove_litter(note, chat)
        try:
            await self._announce(lease, note, boards.announcements(t, record, private=True), chat)
        except Unreachable:
            raise
        except Rejected as error:
            _report(lease, error)  # it stays pending, and the player needs the table all the same
        if record.computer_to_move:
            return  # its reply is moments away, and one edit will show both moves
        screen = boards.private_board(t, record, seat)
        if screen is None:
            note.litter, note.board = note.board, None
        elif record.ending:
            await self._edit(note, chat, screen)  # a dead challenge isn't worth a new message
        elif note.buried or note.rings != record.rings[seat] or not await self._edit(note, chat, screen):
            note.litter, note.board = note.board, await self._post.send(chat, screen)
            note.drawn, note.buried, note.rings = screen.fingerprint, False, record.rings[seat]
            if record.is_playing and note.dealt_at is None:
                note.dealt_at = self._store.clock.now()
            await self._store.queue.renew(lease, note)
        await self._remove_litter(note, chat)

    async def _update_group(
        self, lease: Lease, note: Note, record: Record, venue: Group, absent: list[Seat]
    ) -> None:
        club = await self._store.people.club(venue.club)
        t = self._voices.of(club.profile.prefs.language)
        if note.chat != club.chat:
            note.chat, note.board = club.chat, None
        screen = boards.public_board(t, record, absent)
        try:
            if not await self._edit(note, club.chat, screen) and (record.is_open or record.offer is None):
                note.board, note.drawn = (
                    await self._post.send(club.chat, screen, venue.topic),
                    screen.fingerprint,
                )
                await self._store.queue.renew(lease, note)
            await self._announce(
                lease, note, boards.announcements(t, record, private=False), club.chat, venue.topic
            )
        except Migrated as moved:
            await self._store.people.migrate(club.id, moved.chat)
            raise TryLater(str(moved)) from None

    async def _update_inline(self, note: Note, record: Record, venue: Inline, absent: list[Seat]) -> None:
        screen = boards.public_board(self._voices.of(record.players[0].prefs.language), record, absent)
        if note.drawn != screen.fingerprint:
            await self._post.edit({"inline_message_id": venue.message}, screen)
            note.drawn = screen.fingerprint

    async def _announce(
        self,
        lease: Lease,
        note: Note,
        news: Sequence[Callable[[], Screen]],
        chat: int,
        topic: int | None = None,
    ) -> None:
        for announcement in news[note.announced :]:
            await self._post.send(chat, announcement(), topic)
            note.announced += 1
            note.buried = True
            await self._store.queue.renew(lease, note)

    async def _edit(self, note: Note, chat: int, screen: Screen) -> bool:
        """Make the board show the screen. False if there is no board to edit."""
        if note.board is None:
            return False
        with suppress(MessageGone):
            if note.drawn != (fingerprint := screen.fingerprint):
                await self._post.edit(address(chat, note.board), screen)
                note.drawn = fingerprint
            return True
        return False

    async def _remove_litter(self, note: Note, chat: int) -> None:
        if note.litter:
            await self._post.remove(address(chat, note.litter))
            note.litter = None


def _reader(record: Record, seat: Seat) -> Player | None:
    """Whose private chat a seat's lane writes to. Before the match, seat 1 is shown only a rematch."""
    if record.offer and seat == 1:
        return record.offer.invitee if record.offer.rematch else None
    return record.players[seat]


def _take_note(lease: Lease) -> Note:
    lease.note = note = lease.note_of(lease.task.lane)
    if lease.in_doubt:
        note.drawn = ""
    return note


def _is_absent(note: Note) -> bool:
    return note.closed and note.dealt_at is None


def _report(lease: Lease, error: Rejected) -> None:
    expected = isinstance(error, Unreachable | MessageGone)
    log.log(
        logging.INFO if expected else logging.ERROR,
        "%s is put off until its next change: %s",
        lease.task,
        error,
    )
