"""One open page's table: what it has been sent, and its player's presence there."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from bot.durations import MINUTE
from bot.errors import Unreadable
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import LiveTable, Tables
from bot.features.match.store.presence import PRESENCE_SECONDS, MatchSeat, Presence, Presences, Renewal
from bot.game import Seat
from bot.refusals import Refused
from bot.storage.queue import Commit
from bot.storage.redis.connection import FAILURES
from bot.storage.store import Store

log = logging.getLogger(__name__)

ANSWER_SECONDS = 5.0
"""A page that is sent a turn and gives no sign of life for so long is gone, and the chat takes over."""
UNATTENDED_SECONDS = 3 * MINUTE
"""After so long at one turn or result, a page is taken to be open with no one in front of it."""

Watch = Callable[[Any, dict[str, int]], None]
"""Has a feed told of changes to these matches, which it knows at these revisions."""


class Viewer(Protocol):
    """The page's end of the feeds."""

    async def show_table(self, table: LiveTable) -> None: ...
    async def show_calls(self, matches: Iterable[MatchView]) -> None: ...
    async def show_refusal(self, error: Exception) -> None: ...
    async def ping(self) -> None: ...
    async def fail(self) -> None: ...


class Bookmark(NamedTuple):
    """Where a feed stopped. A page that polls brings it back, so that any replica can go on from there."""

    token: str
    visible_since: float | None
    shown: int
    """The last turn that the page was sent. To bring this back is to have got it."""


class TableFeed:
    """Sends a page its table and stores its presence, in one task at a time, so that nothing overtakes."""

    def __init__(self, page: Viewer, user_id: int, store: Store, tables: Tables, watch: Watch) -> None:
        self.revs: dict[str, int] = {}
        """Kept by `Watchers`."""
        self._page = page
        self._user_id = user_id
        self._clock, self._presences = store.clock, store.of(Presences)
        self._tables = tables
        self._watch = watch
        self._token = secrets.token_hex(4)
        self._match_id: str | None = None
        self._visible_since: float | None = None
        self._sent: LiveTable | None = None
        self._commit: Commit | None = None
        self._heard_at = 0.0
        self._lasts = PRESENCE_SECONDS
        """How long the presence outlasts a sign of life."""
        self._asked: tuple[int, float] | None = None
        """The number of a turn that was sent with no sign of life since, and when."""
        self._shown = -1
        self._stored: tuple[MatchSeat, Presence] | None = None
        self._is_stale = self._is_due = self._has_failed = False
        self._task: asyncio.Task[None] | None = None

    @property
    def is_asked(self) -> bool:
        """Whether the page has been asked for a sign of life."""
        return self._asked is not None

    def open(self, match_id: str | None, is_visible: bool) -> None:
        """Note which match the page shows. It is sent the table even if nothing has changed."""
        if match_id != self._match_id:
            self._shown = -1
        self._match_id, self._sent, self._asked = match_id, None, None
        self._visible_since = self._clock.now() if is_visible else None
        self._watch(self, {match_id: 0} if match_id else {})
        self.changed(match_id, None)

    async def resume(
        self, match_id: str | None, is_visible: bool, bookmark: Bookmark | None, lasts: float
    ) -> None:
        """Open the match for one poll, and send the table. The presence is to last so many seconds.

        The poll is a sign of life only if the page has the latest turn. Otherwise one that never took a turn
        in would keep its chat quiet and its clock still for ever.
        """
        self._lasts = lasts
        if bookmark and match_id:
            self._token = bookmark.token
            self._stored = await self._presences.of_page(match_id, bookmark.token)
            self._heard_at = self._stored[1].until - lasts if self._stored else 0
        self.open(match_id, is_visible)
        if bookmark:
            self._shown = bookmark.shown
            if self._visible_since is not None and bookmark.visible_since is not None:
                self._visible_since = min(self._visible_since, bookmark.visible_since)
        await self._until_idle()
        if not self._asked:
            self.hear()

    async def pause(self) -> Bookmark:
        """Stop until the page's next poll. Its presence is left to lapse, in case there is none."""
        await self._until_idle()
        self._watch(self, {})
        self._match_id = self._sent = self._stored = None
        return Bookmark(self._token, self._visible_since, self._asked[0] if self._asked else self._shown)

    def hear(self) -> None:
        """Note a frame, which proves that the page is alive and has the turn that it was sent before."""
        self._heard_at = self._clock.wall()
        if self._asked:
            self._shown, self._asked = self._asked[0], None
            self._settle()
        elif self._stored is None or self._has_failed:
            self._settle()

    def changed(self, _match_id: str | None, commit: Commit | None) -> None:
        """Have the table sent again. A commit spares a reading, which would wait behind its own work."""
        self._is_stale, self._commit = True, commit
        self._wake()

    @property
    def is_watched(self) -> bool:
        """Whether the page was last told of any onlookers."""
        return self._sent is not None and self._sent.match.onlookers > 0

    def tend(self, now: float) -> Renewal | None:
        """Return the presence to prolong, if the page has been heard from. Called every few seconds."""
        until = self._heard_at + self._lasts
        if self._has_failed or self._asked or until <= now:
            self._settle()
        if self._stored and self._stored[1].until != until:
            return Renewal(self._stored[0], until)
        return None

    def renewed(self, renewal: Renewal, *, is_kept: bool) -> None:
        if self._stored and self._stored[0] == renewal.place:
            here = replace(self._stored[1], until=renewal.until)
            # Another page of the player's may have taken the presence with it.
            self._stored = (renewal.place, here) if is_kept else None
            self._settle()

    async def close(self, *, leaves: bool) -> None:
        """Stop. A page that only loses its server will be back at once, so its presence is left to lapse."""
        if leaves:
            self.open(None, False)
        else:
            self._watch(self, {})
        if self._task:
            if not leaves:
                self._task.cancel()
            await asyncio.wait([self._task])

    async def _until_idle(self) -> None:
        while self._task:
            await asyncio.wait([self._task])

    def _settle(self) -> None:
        if self._has_failed or self._differs(self._presence()):
            self._wake()

    def _wake(self) -> None:
        self._is_due = True
        if self._task is None:
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._is_due:
                self._is_due = self._has_failed = False
                if self._is_stale:
                    await self._push()
                await self._store_presence()
            if self._match_id is None:
                self._watch(self, {})
        except FAILURES:
            self._has_failed = self._is_stale = True  # the next sweep tries again
            if self._stored and not self.revs:  # even if the page has gone, since its chat is waiting
                self._watch(self, {self._stored[0].match_id: 0})
        except Exception:
            log.exception("A page could not be brought up to date")
            await self._page.fail()
        finally:
            self._task = None

    async def _push(self) -> None:
        match_id, commit = self._match_id, self._commit
        self._is_stale, self._commit = False, None
        if match_id is None:
            return
        if commit and self._sent and commit.rev <= self._sent.rev:
            commit = None  # a reading has overtaken it
        try:
            table = await self._tables.get(match_id, self._user_id, commit)
        except (Refused, Unreadable) as error:
            if match_id == self._match_id:
                self.open(None, False)
                await self._page.show_refusal(error)
            return
        if match_id != self._match_id:
            return
        self._watch(self, dict(table.revs))
        before, self._sent, match = self._sent, table, table.match
        if before and before.looks_like(table):
            return
        await self._page.show_table(table)
        is_own_pick_up = before and before.match.turn == match.seat and match.round and match.round.new_card
        is_new_turn = match.round and match.turn == match.seat and match.number != self._shown
        if is_new_turn and not is_own_pick_up and self._visible_since is not None:
            self._asked = match.number, self._asked[1] if self._asked else self._clock.wall()
            await self._page.ping()

    async def until_sent(self) -> None:
        """Wait for a table that is on its way, since it is always the first answer to a page."""
        if self._task and self._sent is None:
            await asyncio.wait([self._task])

    def _presence(self) -> tuple[MatchSeat, Presence] | None:
        now, until = self._clock.wall(), self._heard_at + self._lasts
        if self._sent is None or self._visible_since is None or now >= until:
            return None
        match = self._sent.match
        # It lasts into the result, which then makes no sound.
        if match.seat is None or not (match.is_playing or self._stored):
            return None
        if self._asked and now - self._asked[1] > ANSWER_SECONDS:
            return None
        if _is_unattended(match, match.seat, self._visible_since, self._clock.now()):
            return None
        return MatchSeat(match.id, match.seat), Presence(self._token, self._visible_since, self._shown, until)

    def _differs(self, wanted: tuple[MatchSeat, Presence] | None) -> bool:
        """Whether the stored presence must change. Its end is ignored: all pages' are renewed together."""
        if wanted is None or self._stored is None:
            return wanted is not self._stored
        return (wanted[0], replace(wanted[1], until=self._stored[1].until)) != self._stored

    async def _store_presence(self) -> None:
        if self._match_id and self._sent is None:
            return  # the table is on its way, and a page that names its match again hasn't left
        wanted = self._presence()
        if not self._differs(wanted):
            return
        if self._stored and (wanted is None or wanted[0] != self._stored[0]):
            await self._presences.leave(self._stored[0], self._token)
            self._stored = None
        if wanted:
            await self._presences.arrive(*wanted)
            self._stored = wanted


def _is_unattended(match: MatchView, seat: Seat, opened_at: float, now: float) -> bool:
    """Whether no one seems to be at the page. Only the chat can sound, so it takes over for the reminder."""
    if match.is_playing and match.turn != seat:
        return False
    is_late = match.is_playing and match.alarm >= Alarm.REMINDED
    return is_late or now - max(opened_at, match.since, match.pressed[seat]) > UNATTENDED_SECONDS
