"""Posts a season's podium in its chat, at most once."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import TryLater
from bot.features.daily.store import DailyStore
from bot.features.people.rules.players import Club
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.season.chat import screens
from bot.features.season.rules import ClubSeasons, Podium, post_time
from bot.features.season.store import SEASONS, SeasonStore
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Migrated, Rejected, Unreachable
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen

log = logging.getLogger(__name__)


class SeasonDelivery:
    def __init__(self, store: Store, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._stored = store.of(SeasonStore)
        self._people = store.of(People)
        self._sender = sender
        self._locales = locales

    async def run(self, lease: Lease) -> float | None:
        """A chat's public job. A podium is marked as posted first: a crash can lose it, not repeat it."""
        seasons, now = SEASONS.leased(lease), self._store.clock.wall()
        if not seasons.podiums or (podium := seasons.podiums[0]).month <= seasons.posted:
            return None
        club = await self._people.club(int(seasons.id))
        time_from = partial(post_time, podium.month, club.id, club.zone(self._locales.default.zone))
        if (at := time_from(now)) and at > now:
            return at
        may_be_out = (time_from() or 0) <= await self._stored.restored_at()
        if at is None or may_be_out or club.is_banned or not club.profile.season_post:
            await self._set_posted(seasons, podium.month)
            return None
        screen, topic = await self._screen(club, podium), await self._topic(seasons)
        await self._sender.api.me()  # while Telegram is away, it is this call that fails and is tried again
        if not await self._stored.records.commit(replace(seasons, posted=podium.month)):
            return now
        try:
            await self._send(lease, club, screen, topic)
        except Migrated as moved:
            await self._people.migrate(club.id, moved.chat)
            await self._set_posted(seasons, seasons.posted)
            return now
        except Superseded:
            await self._set_posted(seasons, seasons.posted)
        except TryLater as error:
            if error.had_no_effect:
                await self._set_posted(seasons, seasons.posted)
            raise
        except Rejected as error:
            log.info("The podium of %s is not posted: %s", lease.subject, error)
        return None

    async def _send(self, lease: Lease, club: Club, screen: Screen, topic: int | None) -> None:
        """Send to the topic, or if that is closed or gone, to the chat itself."""
        is_stale = partial(self._store.queue.is_marked_again, lease)
        send = partial(
            self._sender.send, club.chat, screen, priority=Priority.BULK, sound=False, is_stale=is_stale
        )
        if topic is not None:
            with suppress(Unreachable):
                await send(topic)
                return
        await send()

    async def _screen(self, club: Club, podium: Podium) -> Screen:
        players = await self._store.of(Roster).recall(club.id, [player for player, _ in podium.places])
        places = tuple(zip(players, (points for _, points in podium.places), strict=True))
        return screens.podium(self._locales.of(club.profile.prefs.language), replace(podium, places=places))

    async def _topic(self, seasons: ClubSeasons) -> int | None:
        """Where the chat last played, or if it has only had daily deals, where those are posted."""
        if seasons.topics:
            return seasons.topics[0]
        subscriptions = await self._store.of(DailyStore).subscriptions.readable([seasons.id])
        return subscriptions[0].topic if subscriptions else None

    async def _set_posted(self, seasons: ClubSeasons, month: int) -> None:
        await self._stored.records.change(seasons.id, lambda latest: replace(latest, posted=month))
