"""Brings a group up to date with a tournament: the sign-up, a message for each tour, and the podium.

Only the latest is ever edited. It gets its last edit before the next is sent.
"""

from contextlib import suppress

from bot.features.match.chat.delivery.chat_update import ChatUpdate, GroupUpdate
from bot.features.people.store.people import People
from bot.features.tournament.chat import sign_up, tours
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.tournament import Stage, Tournament
from bot.features.tournament.service.tournaments import Tournaments
from bot.features.tournament.store import TOURNAMENT
from bot.locale import Locale, Locales
from bot.refusals import Refused
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.outbound.sender import Sender
from bot.telegram.screen import Screen


class TournamentPosts:
    def __init__(self, store: Store, tournaments: Tournaments, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._tournaments = tournaments
        self._sender = sender
        self._locales = locales

    async def run(self, lease: Lease) -> None:
        """A tournament's public job."""
        tournament = TOURNAMENT.leased(lease)
        club = await self._store.of(People).club(tournament.venue.club)
        if club.is_banned:
            return
        update = GroupUpdate(lease, self._store, self._sender, club, tournament.venue)
        t = self._locales.of(club.profile.prefs.language)
        is_refused = not await update.attempt(_post(update, t, tournament))
        if is_refused and tournament.stage is Stage.SIGN_UP and not update.state.calls:
            with suppress(Refused):  # no one has seen it, so it must not hold the chat
                await self._tournaments.change(tournament.id, entries.cancel)


async def _post(update: ChatUpdate, t: Locale, tournament: Tournament) -> None:
    """`announced` counts the messages that have had their last edit. `calls` is 1 once any has been sent."""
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
