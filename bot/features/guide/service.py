"""What lies around the first hand: the match that waits meanwhile, and the lesson's place in the chat."""

from contextlib import suppress

from bot.features.match.rules import offers
from bot.features.match.rules.view import MatchView
from bot.features.match.service.matches import Matches
from bot.features.match.store.private_chats import PrivateChatStates
from bot.refusals import Refused
from bot.storage.store import Store


class Learners:
    def __init__(self, store: Store, matches: Matches) -> None:
        self._matches = matches
        self._chat_states = store.of(PrivateChatStates)

    async def waiting(self, user_id: int, username: str | None, match_id: str = "") -> MatchView | None:
        """What the lesson leads back to: this match or invitation, or else the most pressing match."""
        if match_id:
            with suppress(Refused):
                match = await self._matches.view(match_id, user_id)
                if match.seat is None:
                    offers.offer_to(match, user_id, username)
                if match.is_open or not match.offer:
                    return match
        return next(iter(await self._matches.agenda(user_id)), None)

    async def note_lesson(self, user_id: int, message: int) -> None:
        """Keep real tables from coming under a finger that is on this message."""
        await self._chat_states.note_lesson(user_id, message)
