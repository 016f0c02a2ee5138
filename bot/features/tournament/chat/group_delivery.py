"""Sends a tournament's messages to its group."""

from contextlib import suppress

from bot.features.match.chat.delivery.chat_update import ChatUpdate, GroupUpdate
from bot.features.people.store.people import People
from bot.features.tournament.chat import group_sign_up, sign_up, tours
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.store import TOURNAMENT
from bot.locale import Locale, Locales
from bot.refusals import Refused
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen

_KEPT_FREE = 6
"""Of a group's calls in a minute, so many are left to commands and to other messages than a tour's scores."""
_LOOK_AGAIN_SECONDS = 3
_DEALING_SECONDS, _DEALING_STEP = 5, 0.05
"""How long a tour's message waits for its matches, whose buttons would otherwise cost an edit."""


class GroupDelivery:
    def __init__(self, store: Store, changes: TournamentChanges, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._people = store.of(People)
        self._changes = changes
        self._sender = sender
        self._locales = locales

    async def run(self, lease: Lease) -> float | None:
        """Send the sign-up, each tour and the podium. Each gets its last edit before the next is sent."""
        tournament = TOURNAMENT.leased(lease)
        club = await self._people.club(tournament.venue.club)
        if club.is_banned:
            return None
        update = GroupUpdate(lease, self._store, self._sender, club, tournament.venue)
        t = self._locales.of(club.profile.prefs.language, club.profile.zone)
        is_news_of_a_tour = tournament.is_live and update.state.announced == len(tournament.tours) > 0
        can_wait = is_news_of_a_tour and update.state.board and update.state.drawn
        if can_wait and await self._sender.pacer.left_in_minute(club.chat) <= _KEPT_FREE:
            return self._store.clock.wall() + _LOOK_AGAIN_SECONDS
        is_refused = not await update.attempt(_post(update, t, tournament.view, self._store.clock.wall()))
        if is_refused and tournament.stage is Stage.SIGN_UP and not update.state.calls:
            with suppress(Refused):  # no one has seen it, so it must not hold the chat
                await self._changes.change(tournament.id, entries.cancel)
        return None


async def _post(update: ChatUpdate, t: Locale, tournament: TournamentView, now: float) -> None:
    """Bring the group up to date. `announced` counts finished messages, and `calls` is 1 once any is sent."""
    state, latest = update.state, len(tournament.tours)
    while state.announced <= latest:
        if state.announced:
            if t.app_url and state.announced == latest and state.board is None:
                await _wait_for_tickets(update, tournament)
            await _show(update, tours.post(t, tournament, state.announced))
        else:
            await group_sign_up.keep_up(update, t, tournament, sign_up.post(t, tournament, now))
        if state.announced == latest and tournament.is_live:
            return
        state.announced, state.board, state.drawn = state.announced + 1, None, ""
    if state.announced == latest + 1 and (latest or tournament.stage is Stage.FINISHED):
        await update.send(tours.ending(t, tournament), sound=bool(tournament.podium), is_final=True)
        state.announced += 1
        await update.save()


async def _wait_for_tickets(update: ChatUpdate, tournament: TournamentView) -> None:
    """Raises `Superseded` once they are in the record, and the job runs again with them."""
    if tournament.is_live and not all(game.ticket for game in tournament.open_games):
        for _ in range(round(_DEALING_SECONDS / _DEALING_STEP)):
            await update.pause(_DEALING_STEP)


async def _show(update: ChatUpdate, screen: Screen) -> None:
    state = update.state
    if not await update.edit(screen):
        state.board = await update.send(screen, sound=False)
        state.drawn, state.calls = screen.fingerprint, 1
        await update.save()
