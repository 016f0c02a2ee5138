"""Tells a tournament's players, silently and in private, why they have no table: a wait, an exit, the end.

Only what is true now is sent, so a note that a slow chat has missed is skipped.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.errors import TryLater
from bot.features.match.service.chat_tables import is_choosing_a_discard
from bot.features.match.store.deliveries import delivery_state
from bot.features.match.store.private_chats import PrivateChatStates
from bot.features.people.store.people import People
from bot.features.tournament.chat.notes import last_game, note, occasion, removal
from bot.features.tournament.service.director import wait_for_results
from bot.features.tournament.store import TOURNAMENT
from bot.locale import Locale, Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Rejected
from bot.telegram.outbound.pacer import Priority, Superseded
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen

_LOOK_AGAIN_SECONDS = 2.0


class TournamentNotes:
    def __init__(
        self, store: Store, sender: Sender, chat_states: PrivateChatStates, locales: Locales
    ) -> None:
        self._store = store
        self._sender = sender
        self._chat_states = chat_states
        self._locales = locales

    async def run(self, lease: Lease) -> float | None:
        """A tournament's report job."""
        tournament, delay, later = TOURNAMENT.leased(lease), None, None
        lease.state = state = delivery_state(lease, lease.task.kind)
        due = {
            seed: news
            for seed in range(len(tournament.entrants))
            if (news := occasion(tournament, seed)) and state.told.get(seed) != news
        }
        games = {game for seed in due if (game := last_game(tournament, seed))}
        await wait_for_results(self._store.queue, tournament, games)
        # Those removed from the sign-up have no seeds, and go by -1, -2 and so on.
        removed = {-number: user_id for number, user_id in enumerate(tournament.removed, 1)}
        due |= {number: "out" for number in removed if number not in state.told}
        for seed, news in due.items():
            user_id = removed[seed] if seed in removed else tournament.players[seed].id
            screen = partial(removal if seed in removed else partial(note, seed=seed), tournament=tournament)
            # One that is about to be deleted can't wait.
            can_wait = tournament.is_live or tournament.podium
            if can_wait and user_id and await is_choosing_a_discard(self._store, self._chat_states, user_id):
                later = self._store.clock.wall() + _LOOK_AGAIN_SECONDS
                continue
            try:
                await self._tell(lease, user_id, screen)
            except Superseded:
                return None  # the task is due again, with a newer record
            except TryLater as error:
                delay = error  # one slow chat must not hold up the others
            else:
                state.told[seed] = news
                await self._store.queue.renew(lease, state)
        if delay:
            raise delay
        return later

    async def _tell(self, lease: Lease, user_id: int | None, screen: Callable[[Locale], Screen]) -> None:
        people = self._store.of(People)
        if user_id is None or await people.is_being_erased(user_id):
            return
        t = self._locales.of((await people.profile(user_id)).prefs.language)
        # A note that is out of date could bury the next tour's table.
        is_stale = partial(self._store.queue.is_marked_again, lease)
        if await is_stale():
            raise Superseded
        with suppress(Rejected):  # they have blocked the bot, and /tournament tells the same
            await self._sender.send(
                user_id, screen(t), priority=Priority.BULK, sound=False, is_stale=is_stale
            )
