"""Sends a tournament's messages to its players in private."""

from contextlib import suppress
from functools import partial

from bot.errors import TryLater
from bot.features.match.service.chat_tables import is_choosing_a_discard
from bot.features.match.store.deliveries import delivery_state
from bot.features.people.store.people import People
from bot.features.tournament.chat import private_news
from bot.features.tournament.rules.view import TournamentView
from bot.features.tournament.service.runner import wait_for_results
from bot.features.tournament.store import TOURNAMENT
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Rejected
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender

_LOOK_AGAIN_SECONDS = 2.0


class TournamentDelivery:
    def __init__(self, store: Store, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._people = store.of(People)
        self._sender = sender
        self._locales = locales

    async def to_players(self, lease: Lease) -> float | None:
        """Tell people of the start, or why they have no table. What is no longer true is skipped."""
        tournament, delay, later = TOURNAMENT.leased(lease), None, None
        lease.state = state = delivery_state(lease, lease.task.kind)
        notes = private_news.notes(tournament.view, self._store.clock.wall())
        due = [note for note in notes if state.told.get(note.key) != note.occasion]
        await wait_for_results(self._store.queue, tournament, {note.game for note in due if note.game})
        for note in due:
            # One that is about to be deleted can't wait.
            can_wait = tournament.is_live or tournament.podium
            if can_wait and note.user_id and await is_choosing_a_discard(self._store, note.user_id):
                later = self._store.clock.wall() + _LOOK_AGAIN_SECONDS
                continue
            try:
                await self._tell(lease, note)
            except Superseded:
                return None  # the task is due again, with a newer record
            except TryLater as error:
                delay = error  # one slow chat must not hold up the others
            else:
                state.told[note.key] = note.occasion
                await self._store.queue.renew(lease, state)
        if delay:
            raise delay
        return later

    async def welcome(self, tournament: TournamentView, user_id: int) -> bool:
        """Write to someone who has joined in the Mini App. False if the bot can't."""
        t = self._locales.of((await self._people.profile(user_id)).prefs.language)
        try:
            await self._sender.send(user_id, private_news.welcome(t, tournament), sound=False)
        except (Rejected, TryLater):
            return False
        return True

    async def _tell(self, lease: Lease, note: private_news.Note) -> None:
        user_id = note.user_id
        if user_id is None or await self._people.is_being_erased(user_id):
            return
        t = self._locales.of((await self._people.profile(user_id)).prefs.language)
        # A message that is out of date could bury the next tour's table.
        is_stale = partial(self._store.queue.is_marked_again, lease)
        if await is_stale():
            raise Superseded
        with suppress(Rejected):  # they have blocked the bot, and /tournament tells the same
            await self._sender.send(
                user_id, note.screen(t), priority=Priority.BULK, sound=note.sound, is_stale=is_stale
            )
