"""The match that waits while its player has the first hand."""

from contextlib import suppress

from bot.features.match.rules import offers
from bot.features.match.rules.view import MatchView
from bot.features.match.service.matches import Matches
from bot.refusals import Refused


class Learners:
    def __init__(self, matches: Matches) -> None:
        self._matches = matches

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
