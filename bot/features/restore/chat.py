"""Tells a chat of a restore, silently, ahead of whatever else its job has to send."""

import logging

from bot.errors import TryLater
from bot.features.match.service.matches import leased_view
from bot.features.match.store.deliveries import SEATS
from bot.features.people.rules.players import Group
from bot.features.people.store.people import People
from bot.features.restore.store import pending
from bot.features.restore.store.pending import RestoreNews
from bot.features.tournament.store import TOURNAMENT
from bot.locale import Locale, Locales
from bot.phrases import lines
from bot.storage import keys
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.storage.worker import Job
from bot.telegram.api import Migrated, Rejected
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen, moment, paragraphs

log = logging.getLogger(__name__)


def restore_news(t: Locale, news: RestoreNews) -> Screen:
    what = t(
        "♻️ <b>The bot was restored from a backup</b>\n"
        "The backup was made on {when}. Whatever was played after that is lost.",
        when=moment(t, news.made),
    )
    consequences = {
        "match": t("• Matches in progress go on, unrated."),
        "tournament": t("• The tournament's unfinished matches start over, on new decks."),
        "daily": t("• The daily deal counts for the streak, but stays off the tables."),
    }
    due = [words for play, words in consequences.items() if play in news.running]
    return Screen(paragraphs(what, lines(t("The cards may have been seen, so:"), *due) if due else None))


class RestoreDelivery:
    def __init__(self, store: Store, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._people = store.of(People)
        self._sender = sender
        self._locales = locales

    def before(self, job: Job) -> Job:
        """Wrap a job that delivers to one chat, so that it sends the news first."""

        async def run(lease: Lease) -> float | None:
            if news := pending.leased_news(lease):
                try:
                    await self._tell(lease, news)
                except Rejected as error:
                    log.info("%s is not told of the restore: %s", lease.task, error)
                await pending.drop_news(self._store.redis, lease.task)
            return await job(lease)

        return run

    async def _tell(self, lease: Lease, news: RestoreNews) -> None:
        if keys.kind_of(lease.task.subject) == TOURNAMENT.name:
            tournament = TOURNAMENT.leased(lease)
            if tournament.former_salt:
                await self._tell_group(tournament.venue, news)
            return
        match = leased_view(lease, None)
        if not match.origin.restored:
            return  # it ended before any bot acted on the restore
        if lease.task.kind in SEATS:
            player = match.players[SEATS.index(lease.task.kind)]
            if player.id is not None:
                screen = restore_news(self._locales.of(player.prefs.language), news)
                await self._sender.send(player.id, screen, priority=Priority.URGENT, sound=False)
        elif isinstance(match.venue, Group):
            await self._tell_group(match.venue, news)

    async def _tell_group(self, venue: Group, news: RestoreNews) -> None:
        club = await self._people.club(venue.club)
        if club.is_banned:
            return
        screen = restore_news(self._locales.of(club.profile.prefs.language), news)
        try:
            await self._sender.send(
                club.chat,
                screen,
                venue.topic,
                priority=Priority.ANNOUNCEMENT,
                reply_to=venue.reply_to,
                sound=False,
            )
        except Migrated as moved:
            await self._people.migrate(club.id, moved.chat)
            raise TryLater(str(moved)) from None
