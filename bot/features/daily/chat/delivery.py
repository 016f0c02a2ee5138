"""The daily deal in groups: the morning post, and the tables that are edited as results come."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.durations import HOUR, day_at, time_of
from bot.errors import TryLater
from bot.features.daily.chat import group_screens
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import GroupStatus, TableMessage
from bot.features.daily.rules.record import Subscription, TableMessages
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.results import DailyResults
from bot.features.daily.store import SUBSCRIPTIONS, TABLE_MESSAGES, DailyStore
from bot.features.people.store.people import People
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Migrated, Rejected
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender, address
from bot.telegram.screen import Screen

log = logging.getLogger(__name__)

REDRAW_SECONDS = 15
"""The pause that each edit of a table costs, which leaves a busy group's allowance to its matches."""
_LAST_RESULT_SECONDS = daily.GRACE_SECONDS + HOUR
"""For how long after a day's end its messages are looked after."""


class DailyDelivery:
    def __init__(
        self, store: Store, days: Daily, results: DailyResults, sender: Sender, locales: Locales
    ) -> None:
        self._store = store
        self._stored = store.of(DailyStore)
        self._people = store.of(People)
        self._days = days
        self._results = results
        self._sender = sender
        self._locales = locales

    async def redraw(self, lease: Lease) -> float | None:
        """Edit a chat's tables that are out of date, a few at a time."""
        tables, now = TABLE_MESSAGES.leased(lease), self._store.clock.wall()
        if not tables.messages:
            latest = await self._stored.table_messages.change(tables.id, TableMessages.closed_if_empty)
            if latest and latest.is_closed:
                await self._store.queue.bury(lease.task.subject)
            return None  # a message that has just come has marked the job again
        if 0 <= now - tables.drawn_at < tables.edits * REDRAW_SECONDS:
            return tables.drawn_at + tables.edits * REDRAW_SECONDS
        stale = await self._stale(tables)
        for edits, (post, screen) in enumerate(list(stale.items())[: daily.LIVE_POSTS], 1):
            is_kept = await self._edit(post, screen) and tables.is_live(post)
            drawn = replace(post, drawn=screen.fingerprint) if is_kept else None
            await self._save(tables.id, {post: drawn}, drawn_at=now, edits=edits)
        if len(stale) > daily.LIVE_POSTS:
            return now
        over = [one for one in tables.messages if now >= self._last_edit_at(one.day) and one not in stale]
        if over:
            await self._save(tables.id, dict.fromkeys(over))
        # Midnight changes what a message says, too.
        days = {post.day for post in tables.messages}
        times = (at for day in days for at in (self._days.end_of(day), self._last_edit_at(day)))
        return now if over else min((at for at in times if at > now), default=now)

    async def _stale(self, tables: TableMessages) -> dict[TableMessage, Screen]:
        """The messages that are out of date, latest first, and what to put in each."""
        club = await self._people.club(int(tables.id))
        t = self._locales.of(club.profile.prefs.language)
        news: dict[int, GroupStatus | None] = {}
        stale = {}
        for post in tables.messages:
            if post.day not in news:
                news[post.day] = await self._results.group_status_on(club.id, post.day)
            latest = news[post.day]
            if latest and post.drawn != group_screens.status(t, latest, post.topic).fingerprint:
                stale[post] = group_screens.status(t, latest, post.topic, with_table=tables.is_live(post))
        return stale

    async def _edit(self, post: TableMessage, screen: Screen) -> bool:
        """Edit a message. False if it is gone, or its chat is closed."""
        try:
            await self._sender.edit(address(post.chat, post.message), screen, priority=Priority.BULK)
        except Rejected as error:
            log.info("A daily table is not redrawn: %s", error)
            return False
        return True

    async def _save(
        self, club_id: str, changed: Mapping[TableMessage, TableMessage | None], **fields: Any
    ) -> None:
        """Store what the messages now show. None stands for one that needs no more edits."""

        def decide(tables: TableMessages) -> TableMessages:
            posts = (changed.get(post, post) for post in tables.messages)
            return replace(tables.with_posts(filter(None, posts)), **fields)

        await self._stored.table_messages.change(club_id, decide)

    def _last_edit_at(self, day: int) -> float:
        return self._days.end_of(day) + _LAST_RESULT_SECONDS

    async def post_daily(self, lease: Lease) -> float | None:
        """Send a chat its morning post when it is due. A crash before that is stored repeats the post."""
        subscription, now = SUBSCRIPTIONS.leased(lease), self._store.clock.wall()
        if subscription.is_due(now, self._days.zone):
            club, day = int(subscription.id), day_at(now, self._days.zone)
            had_players = await self._stored.had_players(club, range(day - daily.QUIET_DAYS, day + 1))
            if subscription.has_lapsed(day, had_players=had_players):
                if not had_players:
                    await self._post(subscription, is_last=True)
                await self._store.queue.bury(lease.task.subject)
                return None
            delivered = day if await self._post(subscription, is_last=False) else subscription.delivered
            await self._stored.subscriptions.change(
                subscription.id, lambda latest: replace(latest, done=day, delivered=delivered)
            )
        return time_of(daily.next_post_day(now, self._days.zone), self._days.zone, daily.POST_HOUR)

    async def _post(self, subscription: Subscription, *, is_last: bool) -> bool:
        """Send the post. False if the chat refuses it; tomorrow's is tried all the same."""
        club = await self._people.club(int(subscription.id))
        if club.is_banned:
            return False
        t = self._locales.of(club.profile.prefs.language)
        news = None if is_last else await self._results.group_status(club.id)
        screen = group_screens.status(t, news, subscription.topic) if news else group_screens.lapsed(t)
        try:
            message = await self._sender.send(
                club.chat, screen, subscription.topic, priority=Priority.BULK, sound=False
            )
        except Migrated as moved:
            await self._people.migrate(club.id, moved.chat)
            raise TryLater(str(moved)) from None
        except Rejected as error:
            log.info("Today's deal is not posted for %s: %s", SUBSCRIPTIONS.subject(subscription.id), error)
            return False
        if news:
            post = TableMessage(news.today.day, club.chat, message, subscription.topic, screen.fingerprint)
            await self._results.keep_updated(club.id, post)
        return True
