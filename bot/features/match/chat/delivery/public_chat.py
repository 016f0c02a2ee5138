"""Brings a group, or an inline message, up to date with one match.

What to send follows from the view and the chat's delivery state alone. So a job can be cut short or run
twice, and ten missed redraws cost one edit.
"""

from functools import partial

from bot.features.match.chat.delivery.chat_update import ChatUpdate, GroupUpdate, wait_for_summary
from bot.features.match.chat.screens import boards, opening
from bot.features.match.rules.outline import Inline
from bot.features.match.rules.view import MatchView
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import leased_view
from bot.features.match.store.deliveries import SEATS, delivery_state
from bot.features.people.rules.players import Club, Group
from bot.features.people.store.people import People
from bot.game import Seat
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Rejected
from bot.telegram.outbound.pacer import Superseded
from bot.telegram.outbound.sender import Sender


class PublicChats:
    def __init__(self, store: Store, lobby: Lobby, sender: Sender, locales: Locales) -> None:
        self._store = store
        self._lobby = lobby
        self._sender = sender
        self._locales = locales

    async def run(self, lease: Lease) -> float | None:
        """The public job: the challenge or heading, and then in a group the announcements."""
        match = leased_view(lease, None)
        if match.venue is None or not match.origin.public:
            return None
        if later := wait_for_summary(match, self._store.clock.wall()):
            return later
        absent = [seat for seat, kind in enumerate(SEATS) if delivery_state(lease, kind).is_absent]
        if isinstance(match.venue, Inline):
            await self._update_inline(lease, match, match.venue, absent)
        else:
            await self._update_group(lease, match, match.venue, absent)
        return None

    async def _update_inline(self, lease: Lease, match: MatchView, venue: Inline, absent: list[Seat]) -> None:
        update = ChatUpdate(lease, self._store.queue, self._sender, chat=0)
        screen = boards.public_board(self._locales.of(match.players[0].prefs.language), match, absent)
        try:
            await update.redraw({"inline_message_id": venue.message}, screen)
        except Superseded:
            pass  # the task is due again, with a newer view
        except Rejected as error:
            update.report(error)

    async def _update_group(self, lease: Lease, match: MatchView, venue: Group, absent: list[Seat]) -> None:
        club = await self._store.of(People).club(venue.club)
        if club.is_banned:
            return
        update = GroupUpdate(lease, self._store, self._sender, club, venue)
        is_refused = not await update.attempt(self._post(update, match, club, absent))
        if is_refused and match.offer and not match.offer.rematch and not update.state.board:
            await self._lobby.withdraw(match.id)

    async def _post(self, update: ChatUpdate, match: MatchView, club: Club, absent: list[Seat]) -> None:
        """Post what the group hasn't had. A challenge and the result sound, and the rounds between don't."""
        prefs, state = club.profile.prefs, update.state
        t, after_round = self._locales.of(prefs.language), partial(leased_view, update.lease, None)
        screen = boards.public_board(t, match, absent)
        news = boards.announcements(t, match, after_round, private=False, reveals=not prefs.results_only)
        if state.board and match.ending:
            # Where the allowance is short, a result matters more than its heading's last button.
            await update.announce(news, sound=True)
        if not await update.edit(screen) and (match.is_open or match.offer is None):
            state.board = await update.send(screen, sound=bool(match.offer and not match.offer.solo))
            state.drawn = screen.fingerprint
            await update.save()
        # Whoever accepted, or chose the computer, was taken to the private chat by that press.
        if 0 in absent and match.is_playing and not match.against_computer and not state.calls:
            await update.send(opening.mention_challenger(t, match), sound=True)
            state.calls = 1
            await update.save()
        await update.announce(news, sound=match.is_finished)
