"""Who is in a group now. The bot isn't told who leaves one, so it asks Telegram, and remembers the answer."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import NamedTuple

from bot.durations import HOUR, MINUTE
from bot.errors import TryLater
from bot.features.people.rules.players import Club

FRESH_SECONDS = MINUTE
_RETRY_SECONDS = 10
_KEPT_SECONDS = HOUR
"""How long an answer stays once it is stale, in case Telegram is away."""


class Membership(Enum):
    IN = auto()
    OUT = auto()
    UNTOLD = auto()
    """Telegram won't say, as once the group has removed the bot."""
    UNKNOWN = auto()
    """Telegram is away, and has given no answer before."""


class _Answer(NamedTuple):
    membership: Membership
    until: float


class Members:
    def __init__(
        self, is_member: Callable[[int, int], Awaitable[bool | None]], wall: Callable[[], float]
    ) -> None:
        """`is_member` is given a chat's id and a person's."""
        self._is_member = is_member
        self._wall = wall
        self._answers: dict[tuple[int, int], _Answer] = {}
        """By chat and person, the oldest first."""
        self._questions: dict[tuple[int, int], asyncio.Task[Membership]] = {}

    async def of(self, club: Club, user_id: int) -> Membership:
        """No one is in a banned group. While Telegram is away, its last answer holds."""
        if club.is_banned:
            return Membership.OUT
        who = club.chat, user_id
        if (known := self._answers.get(who)) and known.until > self._wall():
            return known.membership
        if who not in self._questions:
            self._questions[who] = asyncio.create_task(self._ask(who))
        return await asyncio.shield(self._questions[who])

    async def _ask(self, who: tuple[int, int]) -> Membership:
        try:
            told = {True: Membership.IN, False: Membership.OUT, None: Membership.UNTOLD}
            membership, seconds = told[await self._is_member(*who)], FRESH_SECONDS
        except TryLater:
            known = self._answers.get(who)
            membership, seconds = known.membership if known else Membership.UNKNOWN, _RETRY_SECONDS
        finally:
            del self._questions[who]
        self._answers.pop(who, None)
        self._answers[who] = _Answer(membership, self._wall() + seconds)
        while self._answers[oldest := next(iter(self._answers))].until + _KEPT_SECONDS < self._wall():
            del self._answers[oldest]
        return membership
