"""The daily deal in groups: the morning post, and the table that is edited as results come."""

import logging
from dataclasses import replace
from datetime import tzinfo

from bot.club import daily
from bot.club.daily import Posting
from bot.service.daily_results import DailyResults
from bot.service.worker import TryLater
from bot.store.daily import BOARDS, POSTINGS
from bot.store.queue import Lease
from bot.store.store import Store
from bot.telegram.api import Migrated, Rejected
from bot.telegram.outbound.pacer import Priority
from bot.telegram.outbound.sender import Sender, address
from bot.telegram.ui import daily_group
from bot.words.locale import Locales

log = logging.getLogger(__name__)

REDRAW_SECONDS = 15
"""The least time between two edits of a table, which leaves a busy group's allowance to its matches."""


class DailyPosts:
    def __init__(self, store: Store, results: DailyResults, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._results = results
        self._sender = sender
        self._locales = locales
        self._zone: tzinfo = locales.default.zone

    async def redraw(self, lease: Lease) -> float | None:
        """A board's public job. When its day ends, the message stays as it is."""
        board, now = BOARDS.leased(lease), self._store.clock.wall()
        if board.day != daily.day_at(now, self._zone):
            await self._store.queue.bury(lease.task.subject)
            return None
        if 0 <= now - board.drawn_at < REDRAW_SECONDS:
            return board.drawn_at + REDRAW_SECONDS
        club = await self._store.people.club(int(board.id))
        t = self._locales.of(club.profile.prefs.language)
        screen = daily_group.bulletin(t, await self._results.bulletin(club.id), board.topic)
        try:
            await self._sender.edit(address(board.chat, board.message), screen, priority=Priority.BULK)
        except Rejected as error:
            log.info("%s is not redrawn: %s", lease.task.subject, error)
        await self._store.daily.boards.change(
            board.id, lambda last: replace(last, drawn_at=now), lambda *_: {}
        )
        return daily.time_of(board.day + 1, self._zone)

    async def run(self, lease: Lease) -> float | None:
        """A posting's public job. A crash between a post and its note repeats that one post."""
        posting, now = POSTINGS.leased(lease), self._store.clock.wall()
        if posting.is_due(now, self._zone):
            club, day = int(posting.id), daily.day_at(now, self._zone)
            had_players = await self._store.daily.had_players(club, range(day - daily.QUIET_DAYS, day + 1))
            if posting.has_lapsed(day, had_players=had_players):
                if not had_players:
                    await self._post(posting, is_last=True)
                await self._results.stop_posting(club)
                return None
            delivered = day if await self._post(posting, is_last=False) else posting.delivered
            await self._store.daily.postings.change(
                posting.id, lambda latest: replace(latest, done=day, delivered=delivered), lambda *_: {}
            )
        return daily.time_of(daily.next_post_day(now, self._zone), self._zone, daily.POST_HOUR)

    async def _post(self, posting: Posting, *, is_last: bool) -> bool:
        """False if the chat refuses it. The bot may be let back in, so tomorrow's is tried all the same."""
        club = await self._store.people.club(int(posting.id))
        if club.is_banned:
            return False
        t = self._locales.of(club.profile.prefs.language)
        if is_last:
            screen = daily_group.lapsed(t)
        else:
            screen = daily_group.bulletin(t, await self._results.bulletin(club.id), posting.topic)
        try:
            await self._sender.send(club.chat, screen, posting.topic, priority=Priority.BULK, sound=False)
        except Migrated as moved:
            await self._store.people.migrate(club.id, moved.chat)
            raise TryLater(str(moved)) from None
        except Rejected as error:
            log.info("Today's deal is not posted for %s: %s", POSTINGS.subject(posting.id), error)
            return False
        return True
