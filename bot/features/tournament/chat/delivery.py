"""Sends a tournament's messages: to its group, and to its players in private."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.errors import TryLater
from bot.features.match.chat.delivery.chat_update import ChatUpdate, GroupUpdate
from bot.features.match.service.chat_tables import is_choosing_a_discard
from bot.features.match.store.deliveries import delivery_state
from bot.features.people.store.people import People
from bot.features.tournament.chat import private_news, sign_up, tours
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.service.runner import wait_for_results
from bot.features.tournament.store import TOURNAMENT
from bot.locale import Locale, Locales
from bot.refusals import Refused
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Rejected
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.permits import Priority
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen

_LOOK_AGAIN_SECONDS = 2.0


class TournamentDelivery:
    def __init__(self, store: Store, changes: TournamentChanges, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._people = store.of(People)
        self._changes = changes
        self._sender = sender
        self._locales = locales

    async def to_group(self, lease: Lease) -> None:
        """Send the sign-up, each tour and the podium. Each gets its last edit before the next is sent."""
        tournament = TOURNAMENT.leased(lease)
        club = await self._people.club(tournament.venue.club)
        if club.is_banned:
            return
        update = GroupUpdate(lease, self._store, self._sender, club, tournament.venue)
        t = self._locales.of(club.profile.prefs.language)
        is_refused = not await update.attempt(_post(update, t, tournament.view))
        if is_refused and tournament.stage is Stage.SIGN_UP and not update.state.calls:
            with suppress(Refused):  # no one has seen it, so it must not hold the chat
                await self._changes.change(tournament.id, entries.cancel)

    async def to_players(self, lease: Lease) -> float | None:
        """Tell players, silently, why they have no table. What is no longer true by now is skipped."""
        tournament, delay, later = TOURNAMENT.leased(lease), None, None
        view = tournament.view
        lease.state = state = delivery_state(lease, lease.task.kind)
        due = {
            seed: news
            for seed in range(len(tournament.entrants))
            if (news := private_news.occasion(view, seed)) and state.told.get(seed) != news
        }
        games = {game for seed in due if (game := tournament.last_game(seed))}
        await wait_for_results(self._store.queue, tournament, games)
        # Those removed from the sign-up have no seeds, and go by -1, -2 and so on.
        removed = {-number: user_id for number, user_id in enumerate(tournament.removed, 1)}
        due |= {number: "out" for number in removed if number not in state.told}
        for seed, news in due.items():
            user_id = removed[seed] if seed in removed else tournament.players[seed].id
            screen = partial(private_news.message, tournament=view, seed=None if seed in removed else seed)
            # One that is about to be deleted can't wait.
            can_wait = tournament.is_live or tournament.podium
            if can_wait and user_id and await is_choosing_a_discard(self._store, user_id):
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

    async def welcome(self, tournament: TournamentView, user_id: int) -> bool:
        """Write to someone who has joined in the Mini App. False if the bot can't."""
        t = self._locales.of((await self._people.profile(user_id)).prefs.language)
        try:
            await self._sender.send(user_id, sign_up.welcome(t, tournament), sound=False)
        except (Rejected, TryLater):
            return False
        return True

    async def _tell(self, lease: Lease, user_id: int | None, screen: Callable[[Locale], Screen]) -> None:
        if user_id is None or await self._people.is_being_erased(user_id):
            return
        t = self._locales.of((await self._people.profile(user_id)).prefs.language)
        # A message that is out of date could bury the next tour's table.
        is_stale = partial(self._store.queue.is_marked_again, lease)
        if await is_stale():
            raise Superseded
        with suppress(Rejected):  # they have blocked the bot, and /tournament tells the same
            await self._sender.send(
                user_id, screen(t), priority=Priority.BULK, sound=False, is_stale=is_stale
            )


async def _post(update: ChatUpdate, t: Locale, tournament: TournamentView) -> None:
    """Bring the group up to date. `announced` counts finished messages, and `calls` is 1 once any is sent."""
    state, latest = update.state, len(tournament.tours)
    while state.announced <= latest:
        if state.announced:
            await _show(update, tours.post(t, tournament, state.announced))
        elif tournament.stage is Stage.SIGN_UP:
            await _show(update, sign_up.post(t, tournament))
        else:
            await update.edit(sign_up.post(t, tournament))  # a closed sign-up isn't worth a new message
        if state.announced == latest and tournament.is_live:
            return
        state.announced, state.board, state.drawn = state.announced + 1, None, ""
    if state.announced == latest + 1 and (latest or tournament.stage is Stage.FINISHED):
        await update.send(tours.ending(t, tournament), sound=bool(tournament.podium), is_final=True)
        state.announced += 1
        await update.save()


async def _show(update: ChatUpdate, screen: Screen) -> None:
    state = update.state
    if not await update.edit(screen):
        state.board = await update.send(screen, sound=not (state.calls or state.announced))
        state.drawn, state.calls = screen.fingerprint, 1
        await update.save()
