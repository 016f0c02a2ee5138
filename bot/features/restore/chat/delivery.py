"""Tells a chat of a restore, silently, ahead of whatever else its job has to send."""

import logging

from bot.errors import TryLater
from bot.features.match.service.matches import leased_view
from bot.features.match.store.deliveries import SEATS
from bot.features.people.rules.groups import Group
from bot.features.people.store.people import People
from bot.features.restore import store as restore_marks
from bot.features.restore.chat.screens import restore_note
from bot.features.restore.store import Note
from bot.features.tournament.store import TOURNAMENT
from bot.locale import Locales
from bot.storage import keys
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.storage.worker import Job
from bot.telegram.api import Migrated, Rejected
from bot.telegram.outbound.pacer import Priority
from bot.telegram.outbound.sender import Sender

log = logging.getLogger(__name__)


class RestoreNotes:
    def __init__(self, store: Store, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._sender = sender
        self._locales = locales

    def before(self, job: Job) -> Job:
        """A job that delivers to one chat, with the note as its first step."""

        async def run(lease: Lease) -> float | None:
            if note := restore_marks.leased_note(lease):
                try:
                    await self._tell(lease, note)
                except Rejected as error:
                    log.info("%s is not told of the restore: %s", lease.task, error)
                await restore_marks.drop_note(self._store.redis, lease.task)
            return await job(lease)

        return run

    async def _tell(self, lease: Lease, note: Note) -> None:
        if keys.kind_of(lease.task.subject) == TOURNAMENT.name:
            tournament = TOURNAMENT.leased(lease)
            if tournament.former_salt:
                await self._tell_group(tournament.venue, note)
            return
        match = leased_view(lease, None)
        if not match.origin.restored:
            return  # it ended under an older version
        if lease.task.kind in SEATS:
            player = match.players[SEATS.index(lease.task.kind)]
            if player.id is not None:
                screen = restore_note(self._locales.of(player.prefs.language), note)
                await self._sender.send(player.id, screen, priority=Priority.TABLE, sound=False)
        elif isinstance(match.venue, Group):
            await self._tell_group(match.venue, note)

    async def _tell_group(self, venue: Group, note: Note) -> None:
        club = await self._store.of(People).club(venue.club)
        if club.is_banned:
            return
        screen = restore_note(self._locales.of(club.profile.prefs.language), note)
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
            await self._store.of(People).migrate(club.id, moved.chat)
            raise TryLater(str(moved)) from None
