"""The daily deal in groups: the morning post, and the tables that are edited as results come."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from bot.durations import HOUR, day_at, time_of
from bot.errors import TryLater
from bot.features.daily.chat import group_screens
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import Board, Post, Posting
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.results import Bulletin, DailyResults
from bot.features.daily.store import BOARDS, POSTINGS, DailyStore
from bot.features.people.store.people import People
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Migrated, Rejected
from bot.telegram.outbound.pacer import Priority
from bot.telegram.outbound.sender import Sender, address
from bot.telegram.screen import Screen

log = logging.getLogger(__name__)

REDRAW_SECONDS = 15
"""The pause that each edit of a table costs, which leaves a busy group's allowance to its matches."""
_LAST_RESULT_SECONDS = daily.GRACE_SECONDS + HOUR
"""For how long after a day's end its messages are looked after."""


class DailyPosts:
    def __init__(
        self, store: Store, days: Daily, results: DailyResults, sender: Sender, locales: Locales
    ) -> None:
        self._store = store
        self._days = days
        self._results = results
        self._sender = sender
        self._locales = locales
        self._zone: tzinfo = locales.default.zone

    async def redraw(self, lease: Lease) -> float | None:
        """A board's public job: it edits the messages that are out of date, a few at a time."""
        board, now = BOARDS.leased(lease), self._store.clock.wall()
        if not board.standing:
            latest = await self._store.of(DailyStore).boards.change(
                board.id, Board.closed_if_empty, lambda *_: {}
            )
            if latest and latest.is_closed:
                await self._store.queue.bury(lease.task.subject)
            return None  # a message that has just come has marked the job again
        if 0 <= now - board.drawn_at < board.edits * REDRAW_SECONDS:
            return board.drawn_at + board.edits * REDRAW_SECONDS
        stale = await self._stale(board)
        for edits, (post, screen) in enumerate(list(stale.items())[: daily.LIVE_POSTS], 1):
            is_kept = await self._edit(post, screen) and board.is_live(post)
            drawn = replace(post, drawn=screen.fingerprint) if is_kept else None
            await self._note(board.id, {post: drawn}, drawn_at=now, edits=edits)
        if len(stale) > daily.LIVE_POSTS:
            return now
        if over := [post for post in board.standing if now >= self._end_of(post.day) and post not in stale]:
            await self._note(board.id, dict.fromkeys(over))
        # Midnight changes what a message says, too.
        days = {post.day for post in board.standing}
        times = (at for day in days for at in (self._days.end_of(day), self._end_of(day)))
        return now if over else min((at for at in times if at > now), default=now)

    async def _stale(self, board: Board) -> dict[Post, Screen]:
        """The messages that are out of date, latest first, and what to put in each."""
        club = await self._store.of(People).club(int(board.id))
        t = self._locales.of(club.profile.prefs.language)
        news: dict[int, Bulletin | None] = {}
        stale = {}
        for post in board.standing:
            if post.day not in news:
                news[post.day] = await self._results.bulletin_of(club.id, post.day)
            if (latest := news[post.day]) and post.drawn != group_screens.bulletin(
                t, latest, post.topic
            ).fingerprint:
                stale[post] = group_screens.bulletin(t, latest, post.topic, with_table=board.is_live(post))
        return stale

    async def _edit(self, post: Post, screen: Screen) -> bool:
        """False if the message is gone, or its chat is closed."""
        try:
            await self._sender.edit(address(post.chat, post.message), screen, priority=Priority.BULK)
        except Rejected as error:
            log.info("A daily table is not redrawn: %s", error)
            return False
        return True

    async def _note(self, board_id: str, changed: Mapping[Post, Post | None], **fields: Any) -> None:
        """None stands for a message that needs no more edits."""

        def decide(board: Board) -> Board:
            posts = (changed.get(post, post) for post in board.standing)
            return replace(board.with_posts(filter(None, posts)), **fields)

        await self._store.of(DailyStore).boards.change(board_id, decide, lambda *_: {})

    def _end_of(self, day: int) -> float:
        return self._days.end_of(day) + _LAST_RESULT_SECONDS

    async def run(self, lease: Lease) -> float | None:
        """A posting's public job. A crash between a post and its note repeats that one post."""
        posting, now = POSTINGS.leased(lease), self._store.clock.wall()
        if posting.is_due(now, self._zone):
            club, day = int(posting.id), day_at(now, self._zone)
            had_players = await self._store.of(DailyStore).had_players(
                club, range(day - daily.QUIET_DAYS, day + 1)
            )
            if posting.has_lapsed(day, had_players=had_players):
                if not had_players:
                    await self._post(posting, is_last=True)
                await self._results.stop_posting(club)
                return None
            delivered = day if await self._post(posting, is_last=False) else posting.delivered
            await self._store.of(DailyStore).postings.change(
                posting.id, lambda latest: replace(latest, done=day, delivered=delivered), lambda *_: {}
            )
        return time_of(daily.next_post_day(now, self._zone), self._zone, daily.POST_HOUR)

    async def _post(self, posting: Posting, *, is_last: bool) -> bool:
        """False if the chat refuses it. The bot may be let back in, so tomorrow's is tried all the same."""
        club = await self._store.of(People).club(int(posting.id))
        if club.is_banned:
            return False
        t = self._locales.of(club.profile.prefs.language)
        news = None if is_last else await self._results.bulletin(club.id)
        screen = group_screens.bulletin(t, news, posting.topic) if news else group_screens.lapsed(t)
        try:
            message = await self._sender.send(
                club.chat, screen, posting.topic, priority=Priority.BULK, sound=False
            )
        except Migrated as moved:
            await self._store.of(People).migrate(club.id, moved.chat)
            raise TryLater(str(moved)) from None
        except Rejected as error:
            log.info("Today's deal is not posted for %s: %s", POSTINGS.subject(posting.id), error)
            return False
        if news:
            post = Post(news.today.day, club.chat, message, posting.topic, screen.fingerprint)
            await self._results.keep_true(club.id, post)
        return True
